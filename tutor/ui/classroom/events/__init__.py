"""Club events: the list of a class, one event's desk, and its slides."""

from tutor.ui.shell.destination import Destination

SCREENS = {
    "event": Destination("classroom.events.screen:EventScreen"),
    "event-projector": Destination("classroom.events.slides:EventProjector"),
}
