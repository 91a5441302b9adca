"""A pupil's first five minutes, and their next step each day."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

SCREENS = {
    "home": Destination("home.screen:HomeScreen", N_("Home"), "house", "learners"),
    "welcome": Destination("home.welcome:WelcomeScreen"),
    "placement": Destination("home.placement:PlacementScreen"),
    "first-five": Destination("home.first_five:FirstFiveScreen"),
}
ON_ENTER = "home.screen:keep_diary"
