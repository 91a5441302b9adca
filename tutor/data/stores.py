"""The stores that a data folder holds."""

from pathlib import Path

from accounts import Classes, Directory
from storage import Problem, Store


class FolderStores:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = Store(path)
        self.directory = Directory(self.store)
        self.classes = Classes(self.store)

    @property
    def problems(self) -> list[Problem]:
        """Files that were found damaged, or too new, since the folder was opened."""
        return self.store.problems
