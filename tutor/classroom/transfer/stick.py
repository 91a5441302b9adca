"""The class's stick: where this computer last saw it, and a pupil's own work that is on it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from storage import StorageError, parser
from tutor.classroom.homework.model import Id
from tutor.data.files import file_name
from tutor.data.merge_rules import LOCAL
from tutor.data.session import Session
from tutor.data.stores import FolderStores
from tutor.sync.bundles import MAX_MEGABYTES, BundleKind, read_bundle
from tutor.sync.merge import SentFile
from tutor.sync.packing import unpack


@dataclass(frozen=True)
class HandedIn:
    pupil_id: Id
    entries: list[SentFile]


def own_work(session: Session, class_id: str) -> Iterator[list[SentFile]]:
    """What this pupil handed in, which the teacher may not have collected and sent back yet."""
    account, place, signer = session.refresh(), last_place(session.folder, class_id), session.signer
    pattern = f"{file_name(account.username)}*{BundleKind.WORK.suffix}"
    for path in sorted(place.glob(pattern)) if place else ():
        with suppress(StorageError, ValueError):  # The teacher is told of a bad file.
            bundle = read_bundle(path, BundleKind.WORK)
            if signer and (data := signer.open_shared(account.issuer, bundle.content(bytes))):
                yield unpack(data, HandedIn, MAX_MEGABYTES).entries


def remember_place(folder: FolderStores, class_id: str, place: Path) -> None:
    with suppress(StorageError):
        folder.classes.space(class_id).at(LOCAL).write("stick", str(place.absolute()))


def last_place(folder: FolderStores, class_id: str) -> Path | None:
    """None if it is not there now, as when the stick has been taken out."""
    place = folder.classes.space(class_id).at(LOCAL).read("stick", parser(str))
    with suppress(OSError):
        if place and Path(place).is_dir():
            return Path(place)
    return None
