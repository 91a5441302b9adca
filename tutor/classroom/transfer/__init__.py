"""A class on its way to the pupils' computers, and their work on its way back."""
