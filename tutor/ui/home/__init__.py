"""A pupil's first five minutes, and their next step each day."""

from tutor.ui.shell.destination import Destination

SCREENS: dict[str, Destination] = {}
