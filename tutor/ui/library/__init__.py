"""The list of records, the study board and the screens around them."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

SCREENS = {
    "records": Destination("library.library:LibraryScreen", N_("Records"), "collection"),
    "study": Destination("library.study:StudyScreen", N_("Study"), "diagram-3"),
    "editor": Destination("library.editor:EditorScreen"),
    "explorer": Destination("library.explorer:ExplorerScreen"),
    "projector": Destination("library.projector:project"),
}
