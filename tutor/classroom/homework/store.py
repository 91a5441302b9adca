"""Where homework and the tries at it are stored."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from storage import Store, parser, plain
from tutor.classroom.homework.model import Homework, PupilWork, Try
from tutor.data.files import was_damaged


class TryStore:
    """A pupil's tries, a file for each homework. Adding the same tries again changes nothing."""

    FEATURE = "homework"

    def __init__(self, store: Store) -> None:
        self._store = store

    def work_on(self, homework: Homework) -> PupilWork:
        work = PupilWork(homework, self.tries(homework.id))
        is_lost = not work.status.is_done and was_damaged(self._store, homework.id)
        return replace(work, is_damaged=is_lost)

    def tries(self, homework_id: str) -> tuple[Try, ...]:
        return self._store.read(homework_id, parse_tries) or ()

    def all(self) -> dict[str, tuple[Try, ...]]:
        return self._store.read_all(parse_tries)

    def add(self, homework_id: str, entry: Try) -> None:
        """Give a try that was made on this computer its turn, and keep it."""

        def added(known: dict[str, Try]) -> Try:
            if not entry.moves_on(earlier := known.get(entry.id)):
                return known[entry.id]
            turns = (each.turn for each in known.values() if each.item == entry.item)
            return replace(entry, turn=earlier.turn if earlier else max(turns, default=0) + 1)

        self._put(homework_id, added)

    def correct(self, homework_id: str, entry: Try) -> None:
        self._put(homework_id, lambda _known: entry)

    def _put(self, homework_id: str, make: Callable[[dict[str, Try]], Try]) -> None:
        def changed(tries: tuple[Try, ...] | None) -> object:
            known = {each.id: each for each in tries or ()}
            entry = make(known)
            return plain(in_order((known | {entry.id: entry}).values()))

        self._store.update(homework_id, parse_tries, changed)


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


def in_order(tries: Iterable[Try]) -> list[Try]:
    """As they are stored and listed. Marks go by `turn` instead."""
    return sorted(tries, key=lambda each: (each.at, each.id))


def parse_tries(data: object) -> tuple[Try, ...]:
    """The first release counted no turns, so its tries take theirs from their place in the list."""
    tries, turns = [], Counter[str]()
    for each in parser(tuple[Try, ...])(data):
        turns[each.item] += 1
        tries.append(each if each.turn else replace(each, turn=turns[each.item]))
    return tuple(tries)


def _parse_homework(data: object) -> Homework:
    homework = parser(Homework)(data)
    if not all(isinstance(item, str) for item in homework.items):
        raise ValueError("a puzzle has no id")
    return homework
