"""A pupil's log of every attempt at a puzzle, a lesson's exercise or a retried mistake."""

from collections import defaultdict
from collections.abc import Iterable

from storage import parser, plain
from tutor.course.exercises import Attempt
from tutor.data.merge_rules import FACTS_LOCK, UnionMergeRule
from tutor.data.session import Session

SECONDS_A_DAY = 86_400

_FOLDER = "attempts"
_parse = parser(list[Attempt])
MERGE_RULE = UnionMergeRule(f"{_FOLDER}/*", check=_parse, is_dated=True)


def by_item(attempts: Iterable[Attempt]) -> defaultdict[str, list[Attempt]]:
    grouped = defaultdict[str, list[Attempt]](list)
    for attempt in attempts:
        grouped[attempt.item].append(attempt)
    return grouped


class AttemptLog:
    """One user's log. A teacher reaches a pupil's through `owner_id`."""

    def __init__(self, session: Session, owner_id: str | None = None) -> None:
        self._days = session.space_of(owner_id or session.id, _FOLDER)
        self._own = session if owner_id in (None, session.id) else None

    def add(self, attempt: Attempt) -> None:
        """Adding an attempt twice keeps one."""
        # A file a day: a year is quick to read, and a damaged file costs one day.
        day = f"day-{int(attempt.at // SECONDS_A_DAY)}"
        with self._days.lock(FACTS_LOCK):
            others = (each for each in self._days.read(day, _parse) or [] if each.id != attempt.id)
            self._days.write(day, plain([*others, attempt]))
        if self._own:
            self._own.announce(attempt)

    def all(self) -> list[Attempt]:
        """Oldest first."""
        days = self._days.read_all(_parse).values()
        return sorted((attempt for day in days for attempt in day), key=lambda attempt: attempt.at)
