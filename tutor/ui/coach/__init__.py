"""The review of a game, and its proofs."""

from tutor.ui.shell.destination import Destination

SCREENS = {
    "review": Destination("coach.screen:ReviewScreen"),
}
