"""The algorithm lab: one tab of the window, with a page for each way to study the searchers."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

SCREENS = {
    "lab": Destination("lab.page:open_page", N_("Lab"), "cpu"),
}
