"""The class's stick: where this computer last saw it, and the work files that are on it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from storage import StorageError, parser
from tutor.classroom.homework.model import Id
from tutor.course.exercises import Time
from tutor.data.chosen_files import file_name
from tutor.data.merge_rules import LOCAL
from tutor.data.session import Session
from tutor.data.stores import FolderStores
from tutor.sync.bundles import MAX_MEGABYTES, BundleKind, read_bundle
from tutor.sync.merge import FileInTransit, Format2FileInTransit
from tutor.sync.packing import unpack

_FileId = Annotated[str, msgspec.Meta(max_length=24)]


class HandedInWork(msgspec.Struct, frozen=True):
    """It leaves out what is in the files that it `follows`, which lie beside it.

    It `replaces` those that the others follow, but that have been damaged or taken away.
    `teachers_time` is the teacher's clock when the pupil's computer last heard from them.
    """

    pupil_id: Id
    entries: list[FileInTransit]
    id: _FileId = ""
    follows: tuple[_FileId, ...] = ()
    teachers_time: Time = 0.0
    replaces: tuple[_FileId, ...] = ()


class _Version2Work(msgspec.Struct):
    pupil_id: Id
    entries: list[Format2FileInTransit]


def unpack_work(data: bytes, version: int) -> HandedInWork:
    if version > 2:
        return unpack(data, HandedInWork, MAX_MEGABYTES)
    work = unpack(data, _Version2Work, MAX_MEGABYTES)
    return HandedInWork(work.pupil_id, [file.converted() for file in work.entries])


def work_prefix(session: Session) -> str:
    """How the names of a pupil's work files begin. It does not say who they are."""
    return f"work-{session.id[:8]}-"


def own_work(session: Session, place: Path | None) -> Iterator[HandedInWork]:
    """What this pupil handed in there, and their code still opens."""
    account, signer = session.refresh(), session.signer
    starts = work_prefix(session), file_name(account.username)  # the second as in version 2
    patterns = [f"{start}*{BundleKind.WORK.suffix}" for start in starts]
    for path in sorted({path for each in patterns for path in place.glob(each)}) if place else ():
        with suppress(StorageError, ValueError):  # The teacher is told of a bad file.
            bundle = read_bundle(path, BundleKind.WORK)
            if signer and (data := signer.open_shared(account.issuer, bundle.content(bytes))):
                yield unpack_work(data, bundle.version)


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
