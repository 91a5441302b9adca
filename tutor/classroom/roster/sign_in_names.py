"""What anyone may see before signing in: the classes, and the names to pick from."""

from collections import Counter
from collections.abc import Sequence

from accounts import Account, SchoolClass
from tutor.data.stores import FolderStores


class SignInNames:
    def __init__(self, folder: FolderStores) -> None:
        self._classes = folder.classes

    def classes(self) -> list[SchoolClass]:
        return self._classes.all()

    def pupils(self, class_id: str) -> list[Account]:
        return self._classes.members(class_id)


def name_labels(pupils: Sequence[Account]) -> list[str]:
    """Each pupil's name, with what tells them from a namesake."""

    def label(pupil: Account) -> str:
        if counts[pupil.name] == 1:
            return pupil.name
        return f"{pupil.name} ({pupil.number[:20]})" if pupil.number else pupil.username

    counts = Counter(pupil.name for pupil in pupils)
    return list(map(label, pupils))
