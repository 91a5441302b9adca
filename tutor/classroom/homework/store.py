"""Where homework and the attempts at it are stored."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from storage import Store, parser, plain
from tutor.classroom.homework.model import Homework, HomeworkAttempt, PupilWork
from tutor.data.files import was_damaged
from tutor.data.merge_rules import LOCAL, FileVersion, MergeRule
from tutor.data.session import Session

ATTEMPTS = "homework"  # the folder, among a pupil's own


class HomeworkAttempts:
    """A pupil's attempts, a file for each homework. Adding one again changes nothing."""

    def __init__(self, session: Session, pupil_id: str | None = None) -> None:
        self._store = session.space_of(pupil_id or session.id, ATTEMPTS)

    def work_on(self, homework: Homework) -> PupilWork:
        work = PupilWork(homework, self.at(homework.id))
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
        def changed(attempts: tuple[HomeworkAttempt, ...] | None) -> object:
            known = {each.id: each for each in attempts or ()}
            attempt = make(known)
            return plain(in_order((known | {attempt.id: attempt}).values()))

        self._store.update(homework_id, parse_attempts, changed)


class KeepEveryAttempt(MergeRule):
    """On a pupil's computer. Where both sides have an attempt, the teacher's is the record."""

    def merge(self, _store: Store, name: str, mine: FileVersion | None, theirs: FileVersion) -> Any:
        own, other = (parse_attempts((each and each.value) or ()) for each in (mine, theirs))
        return plain(in_order(self.unite(name, own, other))) or None

    def unite(
        self, _homework_id: str, own: Sequence[HomeworkAttempt], other: Sequence[HomeworkAttempt]
    ) -> Iterable[HomeworkAttempt]:
        recorded = {each.id: each for each in other}
        return (recorded | {e.id: e for e in own if e.is_newer_than(recorded.get(e.id))}).values()


MERGE_RULE = KeepEveryAttempt(f"{ATTEMPTS}/*")


class HomeworkStore:
    """A class's homework, as its pupils may see it."""

    def __init__(self, class_space: Store) -> None:
        self._store = class_space.at("homework")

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
        known = {each.id: each for each in self.all()}
        for each in homework:
            if plain(known.pop(each.id, None)) != plain(each):
                self.put(each)
        for gone in known:
            self.remove(gone)

    def remove(self, homework_id: str) -> None:
        self._store.delete(homework_id)


def personal_homework(session: Session) -> HomeworkStore:
    """The homework that came to this computer for this pupil alone."""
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
