"""A live lesson, on the teacher's screen and on the pupils'."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

SCREENS: dict[str, Destination] = {}
