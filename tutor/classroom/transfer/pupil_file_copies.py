"""The two copies of a pupil's files, each with the merge rules of every store.

Both carriers, the stick and the network, reach the merge only through these.
"""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from functools import partial

from tutor.classroom.homework import store as homework_store
from tutor.classroom.homework.marking import (
    MarkingCache,
    TeacherAttemptMergeRule,
    TeacherGameMergeRule,
)
from tutor.course import attempts
from tutor.data import games, merge_rules, settings, teacher_key
from tutor.data.erasures import ERASED
from tutor.data.merge_rules import LOCAL, RECORDS, MergeRule, SyncDirection
from tutor.data.session import Session
from tutor.play import store as play_store
from tutor.sync import merge
from tutor.sync.merge import FileInTransit, MergeableFolder
from tutor.sync.merge_history import checksum
from tutor.sync.signing import FileVersionSigner
from tutor.sync.synced_files import CopyLayout

RULES = (
    *merge_rules.MERGE_RULES,
    *games.MERGE_RULES,
    teacher_key.MERGE_RULE,
    settings.MERGE_RULE,
    attempts.MERGE_RULE,
    play_store.MERGE_RULE,
    *homework_store.MERGE_RULES,
)
# Under `local`: the checksums of the values that are on their way, and of those that have arrived.
HANDED_IN, CONFIRMED = "handed-in", "confirmed"
_AN_HOUR = 3600


class TeacherSidePupilFolder:
    """It has stricter rules for `attempts` at homework and for `games`, which count what is new."""

    def __init__(self, teacher: Session, pupil_id: str, cache: MarkingCache | None = None) -> None:
        pupil = teacher.folder.classes.own_pupil(teacher.id, pupil_id)
        self.attempts = TeacherAttemptMergeRule(teacher, pupil_id, cache or MarkingCache())
        self.games = TeacherGameMergeRule(teacher, pupil_id)
        rules = (*RULES, self.attempts, self.games, MergeRule(f"{RECORDS}/**", SyncDirection.STAYS))
        rules += (MergeRule(homework_store.SET_HOMEWORK, SyncDirection.STAYS),)
        self._layout = CopyLayout(teacher.folder.directory.space(pupil.id), rules)
        keys = partial(teacher_key.keys_of, teacher, pupil.class_id)
        self._signatures = FileVersionSigner(keys, pupil_id)

    def opened(
        self, *, is_restored: bool = False, since: float = 0.0
    ) -> AbstractContextManager[MergeableFolder]:
        return merge.opened(self._layout, self._signatures, is_restored=is_restored, since=since)


def pupils_copy(session: Session) -> AbstractContextManager[MergeableFolder]:
    return merge.opened(CopyLayout(session.home_of(session.id), RULES))


def take_from_teacher(
    session: Session, copy: MergeableFolder, files: Iterable[FileInTransit], teachers_time: float
) -> list[str]:
    """Gives the keys that changed, or that were erased."""
    changed = copy.take(files, from_teacher=True)
    if teachers_time and abs(teachers_time - copy.history.teachers_time) > _AN_HOUR:
        copy.history.teachers_time = teachers_time
    erased = set(erased_ids(session))
    records = (key.split("/") for key in copy.inventory() if key.startswith(f"{RECORDS}/"))
    gone = ["/".join(key) for key in records if key[1] != ERASED and erased.intersection(key)]
    copy.discard(gone)
    return changed + gone


def erased_ids(session: Session) -> list[str]:
    """What this pupil's copy knows that the teacher has erased."""
    return session.space(RECORDS).at(ERASED).names()


def has_unsent(session: Session, *, within: tuple[str, ...] = ("",)) -> bool:
    """Whether the teacher may lack some of this pupil's files, of those `within` some folders."""
    with pupils_copy(session) as copy:
        return any(key.startswith(within) for key in _not_noted(session, copy, HANDED_IN))


def teacher_has_all(session: Session) -> bool:
    """Whether the host or a homework file has shown that the teacher has all of this pupil's work.

    Work that is only on a stick does not count, nor does a file that is too large to travel.
    Settings are not work.
    """
    with pupils_copy(session) as copy:
        missing = set(_not_noted(session, copy, CONFIRMED)) - {"settings"}
        return not copy.has_files_too_large and not missing


def held_by(copy: MergeableFolder, files: Iterable[FileInTransit]) -> dict[str, bytes]:
    """The checksums of those of the pupil's files to which `files` do full justice."""
    own = copy.own_work()
    return {
        file.key: known.checksum
        for file in files
        if (known := own.get(file.key))
        if known.digest == file.digest or known.checksum == checksum(file.versions[-1].packed)
    }


def note(session: Session, which: str, held: Mapping[str, bytes], *, adding: bool = False) -> None:
    store = session.space(LOCAL)
    known = store.read(which, dict) or {}
    if (checksums := (known if adding else {}) | dict(held)) != known:
        store.write(which, checksums, as_it_is=True)


def _not_noted(session: Session, copy: MergeableFolder, which: str) -> list[str]:
    noted = session.space(LOCAL).read(which, dict) or {}
    return [key for key, known in copy.own_work().items() if noted.get(key, b"") != known.checksum]
