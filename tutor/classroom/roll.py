"""What anyone may see before signing in: the classes, and the names to pick from."""

from accounts import Account, SchoolClass
from tutor.data.contents import Contents


class Roll:
    def __init__(self, folder: Contents) -> None:
        self._classes = folder.classes

    def classes(self) -> list[SchoolClass]:
        return self._classes.all()

    def pupils(self, class_id: str) -> list[Account]:
        return self._classes.members(class_id)
