"""All that a data folder holds of one pupil, in forms that open without this program."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from accounts import Account
from records import RecordError, to_text
from storage import Store, atomic_file, plain
from tutor.classroom.events.standings import standings
from tutor.classroom.events.store import EventStore
from tutor.classroom.events.words import plain_number
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.attendance import Attendance
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.teaching.lesson_log import LessonLogStore
from tutor.data.games import SavedGameStore
from tutor.data.merge_rules import LOCAL, RECORDS, REPORT_CACHE
from tutor.data.teacher_key import BUNDLES
from tutor.export.tables import Rows, csv_bytes
from tutor.i18n import _
from tutor.library.bulk_actions import commented

# Caches and keys. The account holds the hash of the pupil's code, so only its details are given.
_NOT_WORK = (LOCAL, RECORDS, REPORT_CACHE, BUNDLES, "index", "account", "account-spare")


def export_pupil(classroom: Classroom, pupil: Account, path: Path) -> None:
    """A zip file. Marks, attendance, lessons and events are those of all this teacher's classes."""
    session = classroom.session
    details = [
        [_("Name"), _("Account name"), _("Student number"), _("Class"), _("Home class")],
        [pupil.name, pupil.username, pupil.number, classroom.name, pupil.home_class],
    ]
    marks: Rows = [[_("Class"), _("Homework"), _("Status"), _("Mark")]]
    present: Rows = [[_("Class"), _("Present")]]
    lessons: list[object] = []
    for each in Classroom.all(session):
        book = TeacherHomeworkService(each)
        works = (work for work in book.work_of(pupil, book.all()) if work.is_set)
        marks += [[each.name, work.homework.title, work.status.label, work.mark] for work in works]
        days = Attendance(each).days().items()
        present += [[each.name, str(day)] for day, came in days if pupil.id in came]
        logs = (log for log in LessonLogStore(each).all() if pupil.id in log.pupils)
        lessons += [plain(log.of_pupils([pupil.id])) for log in logs]
    files = {
        "pupil.csv": csv_bytes(details),
        "marks.csv": csv_bytes(marks),
        "attendance.csv": csv_bytes(present),
        "events.csv": csv_bytes(_event_rounds(EventStore(session), pupil.id)),
        "lessons.json": _json_bytes(lessons),
        "games.sgf": "".join(_games(SavedGameStore(session, pupil.id))).encode("utf-8", "replace"),
        **dict(_stored(session.home_of(pupil.id), "data")),
    }
    with atomic_file(path) as file, ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _event_rounds(events: EventStore, pupil_id: str) -> Rows:
    """The rank is the pupil's in the whole event. A round that has no result yet has no points."""
    rows: Rows = [[_("Event"), _("Date"), _("Rank"), _("Round"), _("Pts")]]
    for event in events.all():
        for own in standings(event):
            if event.entrants[own.player].pupil_id == pupil_id:
                for number, result in enumerate(own.round_results, 1):
                    won = result.points
                    points = "" if won is None else plain_number(won * event.win_points)
                    rows.append([event.name, event.date, own.place, number, points])
    return rows


def _games(games: SavedGameStore) -> Iterator[str]:
    for entry in games.entries():
        with suppress(RecordError):  # What SGF cannot hold is still under `data`.
            yield to_text(commented(games, entry.id), "sgf")


def _stored(store: Store, folder: str) -> Iterator[tuple[str, bytes]]:
    for name, value in store.read_all(lambda value: value).items():
        if name not in _NOT_WORK:
            yield f"{folder}/{name}.json", _json_bytes(value)
    for name in store.folders():
        if name not in _NOT_WORK:
            yield from _stored(store.at(name), f"{folder}/{name}")


def _json_bytes(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, indent=1, default=_as_json)
    return text.encode("utf-8", "replace")


def _as_json(value: bytes | set[object]) -> object:
    return value.hex() if isinstance(value, bytes) else list(value)
