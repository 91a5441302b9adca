"""Where homework and the attempts at it are stored."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from storage import Store, parser, plain, with_unknown_fields
from tutor.classroom.homework.model import Homework, HomeworkAttempt, PupilHomeworkProgress
from tutor.data.chosen_files import was_damaged
from tutor.data.erasures import note_erased
from tutor.data.merge_rules import (
    FACTS_LOCK,
    LOCAL,
    RECORDS,
    FieldByFieldMergeRule,
    SyncDirection,
    UnionMergeRule,
)
from tutor.data.session import Session

ATTEMPTS = "homework"  # the folder, among a pupil's own
SET_HOMEWORK = f"{RECORDS}/homework/**"

_HAS_RECORDS = "has-records"


class HomeworkAttemptStore:
    """A pupil's attempts, a file for each homework. Adding one again changes nothing."""

    def __init__(self, session: Session, pupil_id: str | None = None) -> None:
        self._store = session.space_of(pupil_id or session.id, ATTEMPTS)

    def work_on(self, homework: Homework) -> PupilHomeworkProgress:
        work = PupilHomeworkProgress(homework, self.at(homework.id))
        is_lost = not work.status.is_done and was_damaged(self._store, homework.id)
        return replace(work, is_damaged=is_lost)

    def at(self, homework_id: str) -> tuple[HomeworkAttempt, ...]:
        return self._store.read(homework_id, parse_attempts) or ()

    def all(self) -> dict[str, tuple[HomeworkAttempt, ...]]:
        return self._store.read_all(parse_attempts)

    def add(self, homework_id: str, attempt: HomeworkAttempt) -> None:
        """Give an attempt that was made on this computer its turn, and keep it."""

        def added(known: dict[str, HomeworkAttempt]) -> HomeworkAttempt:
            if not attempt.is_newer_than(earlier := known.get(attempt.id)):
                return known[attempt.id]
            turns = (each.turn for each in known.values() if each.item == attempt.item)
            return replace(attempt, turn=earlier.turn if earlier else max(turns, default=0) + 1)

        self._put(homework_id, added)

    def correct(self, homework_id: str, attempt: HomeworkAttempt) -> None:
        self._put(homework_id, lambda _known: attempt)

    def _put(
        self, homework_id: str, make: Callable[[dict[str, HomeworkAttempt]], HomeworkAttempt]
    ) -> None:
        with self._store.lock(FACTS_LOCK):
            known = {each.id: each for each in self.at(homework_id)}
            attempt = make(known)
            known[attempt.id] = attempt
            self._store.write(homework_id, plain(in_order(known.values())))


class PupilAttemptMergeRule(UnionMergeRule):
    """On a pupil's computer. Where both sides have an attempt, the teacher's is the record."""

    is_teachers = False

    def __init__(self) -> None:
        super().__init__(f"{ATTEMPTS}/*", is_dated=True)

    def united(self, name: str, own: list[Any], other: list[Any], *, own_is_final: bool) -> Any:
        logs = (other, own) if own_is_final and not self.is_teachers else (own, other)
        attempts = in_order(self.unite(name, *map(parse_attempts, logs)))
        return with_unknown_fields([*other, *own], plain(attempts))

    def unite(
        self, _homework_id: str, own: Sequence[HomeworkAttempt], other: Sequence[HomeworkAttempt]
    ) -> Iterable[HomeworkAttempt]:
        recorded = {each.id: each for each in other}
        return (recorded | {e.id: e for e in own if e.is_newer_than(recorded.get(e.id))}).values()


def check_homework(data: object) -> None:
    _parse_homework(data).exercises()


MERGE_RULES = (
    PupilAttemptMergeRule(),
    FieldByFieldMergeRule(SET_HOMEWORK, SyncDirection.TO_PUPIL, check_homework),
)


class HomeworkStore:
    """A class's homework, as its pupils may see it."""

    def __init__(self, class_space: Store, folder: str = "homework") -> None:
        self._store = class_space.at(folder)

    def all(self) -> list[Homework]:
        """Oldest first."""
        found = self._store.read_all(_parse_homework).values()
        return sorted(found, key=lambda homework: (homework.created, homework.id))

    def get(self, homework_id: str) -> Homework | None:
        return self._store.read(homework_id, _parse_homework)

    def put(self, homework: Homework) -> Homework:
        self._store.write(homework.id, plain(homework))
        return homework

    def replace_all(self, homework: Sequence[Homework]) -> None:
        """As a homework file of version 1 or 2 asks."""
        known = {each.id: each for each in self.all()}
        for each in homework:
            if plain(known.pop(each.id, None)) != plain(each):
                self.put(each)
        for gone in known:
            self._store.delete(gone)

    def remove(self, homework_id: str) -> None:
        note_erased(self._store, homework_id)
        self._store.delete(homework_id)


def homework_for(session: Session, class_id: str) -> list[Homework]:
    """What a pupil's computer holds of their class's homework, whether or not it is for them."""
    if _HAS_RECORDS in session.space(LOCAL):
        return HomeworkStore(session.space(RECORDS).at("homework"), class_id).all()
    stores = HomeworkStore(session.folder.classes.space(class_id)), personal_homework(session)
    return list({each.id: each for store in stores for each in store.all()}.values())


def note_has_records(session: Session) -> None:
    """The teacher's records have come, and replace what files of earlier versions brought."""
    if _HAS_RECORDS not in session.space(LOCAL):
        session.space(LOCAL).write(_HAS_RECORDS, True)


def personal_homework(session: Session) -> HomeworkStore:
    """What a homework file of version 2 brought for this pupil alone."""
    return HomeworkStore(session.space(LOCAL))


def in_order(attempts: Iterable[HomeworkAttempt]) -> list[HomeworkAttempt]:
    """As they are stored and listed. Marks go by `turn` instead."""
    return sorted(attempts, key=lambda each: (each.at, each.id))


def parse_attempts(data: object) -> tuple[HomeworkAttempt, ...]:
    """The first release counted no turns, so they are taken from the order of the list."""
    attempts, turns = [], Counter[str]()
    for each in parser(tuple[HomeworkAttempt, ...])(data):
        turns[each.item] += 1
        attempts.append(each if each.turn else replace(each, turn=turns[each.item]))
    return tuple(attempts)


def _parse_homework(data: object) -> Homework:
    homework = parser(Homework)(data)
    if not all(isinstance(item, str) for item in homework.items):
        raise ValueError("a puzzle has no id")
    return homework
