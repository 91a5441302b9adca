"""The classroom: the screens of teachers and of their pupils."""
