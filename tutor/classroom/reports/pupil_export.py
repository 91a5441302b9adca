"""All that a data folder holds of one pupil, in forms that open without this program."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from accounts import Account
from records import RecordError, to_text
from storage import Store, atomic_file
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.attendance import Attendance
from tutor.classroom.roster.classroom import Classroom
from tutor.data.games import SavedGameStore
from tutor.data.merge_rules import LOCAL, RECORDS, REPORT_CACHE
from tutor.data.teacher_key import BUNDLES
from tutor.export.tables import Rows, csv_bytes
from tutor.i18n import _
from tutor.library.bulk_actions import commented

# Caches and keys. The account holds the hash of the pupil's code, so only its details are given.
_NOT_WORK = (LOCAL, RECORDS, REPORT_CACHE, BUNDLES, "index", "account", "account-spare")


def export_pupil(classroom: Classroom, pupil: Account, path: Path) -> None:
    """A zip file. The marks and attendance are those of all this teacher's classes."""
    session = classroom.session
    details = [
        [_("Name"), _("Account name"), _("Student number"), _("Class"), _("Home class")],
        [pupil.name, pupil.username, pupil.number, classroom.name, pupil.home_class],
    ]
    marks: Rows = [[_("Class"), _("Homework"), _("Status"), _("Mark")]]
    present: Rows = [[_("Class"), _("Present")]]
    for each in Classroom.all(session):
        book = TeacherHomeworkService(each)
        works = (work for work in book.work_of(pupil, book.all()) if work.is_set)
        marks += [[each.name, work.homework.title, work.status.label, work.mark] for work in works]
        days = Attendance(each).days().items()
        present += [[each.name, str(day)] for day, came in days if pupil.id in came]
    files = {
        "pupil.csv": csv_bytes(details),
        "marks.csv": csv_bytes(marks),
        "attendance.csv": csv_bytes(present),
        "games.sgf": "".join(_games(SavedGameStore(session, pupil.id))).encode("utf-8", "replace"),
        **dict(_stored(session.home_of(pupil.id), "data")),
    }
    with atomic_file(path) as file, ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _games(games: SavedGameStore) -> Iterator[str]:
    for entry in games.entries():
        with suppress(RecordError):  # What SGF cannot hold is still under `data`.
            yield to_text(commented(games, entry.id), "sgf")


def _stored(store: Store, folder: str) -> Iterator[tuple[str, bytes]]:
    for name, value in store.read_all(lambda value: value).items():
        if name not in _NOT_WORK:
            text = json.dumps(value, ensure_ascii=False, indent=1, default=_as_json)
            yield f"{folder}/{name}.json", text.encode("utf-8", "replace")
    for name in store.folders():
        if name not in _NOT_WORK:
            yield from _stored(store.at(name), f"{folder}/{name}")


def _as_json(value: bytes | set[object]) -> object:
    return value.hex() if isinstance(value, bytes) else list(value)
