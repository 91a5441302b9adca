"""Where a class's files were last opened or handed in on this computer."""

from contextlib import suppress
from pathlib import Path

from storage import StorageError, parser
from tutor.classroom.merge import LOCAL
from tutor.data.contents import Contents


def remember_place(folder: Contents, class_id: str, place: Path) -> None:
    with suppress(StorageError):
        folder.classes.space(class_id).at(LOCAL).write("stick", str(place.absolute()))


def last_place(folder: Contents, class_id: str) -> Path | None:
    """None if it is not there now, as when the stick has been taken out."""
    place = folder.classes.space(class_id).at(LOCAL).read("stick", parser(str))
    with suppress(OSError):
        if place and Path(place).is_dir():
            return Path(place)
    return None
