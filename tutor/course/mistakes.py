"""A student's mistakes as exercises, and when each is due again."""

import time
from collections import defaultdict
from dataclasses import dataclass

from gomoku import Color
from tutor.coach.analysis.review import Review
from tutor.coach.audience_choice import audience_of
from tutor.coach.review_store import Reviews, ReviewSummary, Slip
from tutor.common.audience import Audience
from tutor.course.attempts import Attempts
from tutor.course.exercises import Attempt, Exercise, from_mistake
from tutor.course.schedule import due_time
from tutor.data.session import Session

# A beginner's backlog grows by the game. One sitting stays short enough to finish.
SITTING = 10


@dataclass(frozen=True)
class _Entry:
    summary: ReviewSummary
    slip: Slip
    due: float


def retries_of(review: Review, side: Color, audience: Audience = Audience.CLUB) -> list[Exercise]:
    """One exercise for each mistake that is a fair question for the audience. Easiest first."""
    flagged = sorted(review.questions(side, audience), key=lambda move: move.difficulty)
    return [from_mistake(review, move) for move in flagged]


class Mistakes:
    """The owner's own mistakes in reviewed games, and any others that they chose to retry."""

    def __init__(self, session: Session, owner_id: str | None = None) -> None:
        self._session, self._owner_id = session, owner_id
        self._reviews = Reviews(session, owner_id)
        self._audience = audience_of(session)

    def due_count(self, now: float | None = None) -> int:
        return len(self._due(now))

    def due(self, now: float | None = None) -> list[Exercise]:
        """One sitting: those that have come back, then new ones from the latest games."""
        exercises = []
        for entry in self._due(now)[:SITTING]:
            review = self._reviews.behind(entry.summary)
            if review and entry.slip.number <= len(review.moves):
                exercises.append(from_mistake(review, review.moves[entry.slip.number - 1]))
        return exercises

    def next_due(self) -> float | None:
        """When the next one comes back, or None if there are no mistakes at all."""
        return min((entry.due for entry in self._entries()), default=None)

    def _due(self, now: float | None) -> list[_Entry]:
        now = time.time() if now is None else now
        due = (entry for entry in self._entries() if entry.due <= now)
        return sorted(due, key=lambda entry: (not entry.due, entry.due, -entry.summary.at))

    def _entries(self) -> list[_Entry]:
        tries: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in Attempts(self._session, self._owner_id).all():
            tries[attempt.item].append(attempt)
        knows = self._audience.knows
        # A mistake that was made again is new again, whatever its earlier tries were worth.
        latest = {
            slip.item: (summary, slip)
            for summary in sorted(self._reviews.summaries().values(), key=lambda each: each.at)
            for slip in summary.errors
            if slip.grade.is_mistake and slip.asked_of
            if slip.item in tries or (slip.color is summary.student and knows(slip.asked_of))
        }
        return [
            _Entry(summary, slip, due_time(each for each in tries[item] if each.at >= summary.at))
            for item, (summary, slip) in latest.items()
        ]
