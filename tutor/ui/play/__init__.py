"""Playing a game."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

SCREENS = {
    "play": Destination("play.screen:PlayScreen", N_("Play"), "play-circle"),
}
