"""A student's log of every try at a puzzle, a lesson's exercise or a retried mistake."""

from typing import Any

from storage import Store
from tutor.course.exercises import Attempt
from tutor.data.session import Session

SECONDS_A_DAY = 86_400


def save_attempt(session: Session, attempt: Attempt, user_id: str | None = None) -> None:
    """Add an attempt to a log. Saving it twice keeps one."""

    def added(earlier: list[Attempt] | None) -> object:
        others = (each for each in earlier or [] if each.id != attempt.id)
        return [each.to_data() for each in (*others, attempt)]

    # A file a day: a year is quick to read, and a damaged file costs one day.
    _log(session, user_id).update(f"day-{int(attempt.at // SECONDS_A_DAY)}", _parse, added)


def attempts_of(session: Session, user_id: str | None = None) -> list[Attempt]:
    """Oldest first. A teacher reaches a pupil's through `user_id`."""
    days = _log(session, user_id).read_all(_parse).values()
    return sorted((attempt for day in days for attempt in day), key=lambda attempt: attempt.at)


def _log(session: Session, user_id: str | None) -> Store:
    return session.space_of(user_id or session.id, "attempts")


def _parse(data: Any) -> list[Attempt]:
    return [Attempt.from_data(each) for each in data]
