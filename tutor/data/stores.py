"""The stores that a data folder holds."""

from pathlib import Path

from accounts import AccountDirectory, ClassDirectory
from storage import FileProblem, Store


class FolderStores:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = Store(path)
        self.directory = AccountDirectory(self.store)
        self.classes = ClassDirectory(self.store)

    @property
    def problems(self) -> list[FileProblem]:
        """Files that were found damaged, or too new, since the folder was opened."""
        return self.store.problems
