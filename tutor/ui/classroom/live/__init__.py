"""A live lesson, on the teacher's screen and on the pupils'."""

from tutor.ui.shell.destination import Destination

SCREENS: dict[str, Destination] = {}
