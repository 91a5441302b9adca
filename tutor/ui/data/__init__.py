"""Choosing the data folder, backing it up and restoring it."""

from tutor.ui.shell.destination import Destination

SCREENS = {
    "data-folder": Destination("data.folder:DataFolderScreen"),
}
