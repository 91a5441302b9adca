"""The screens for setting homework, doing it, and seeing how it went."""
