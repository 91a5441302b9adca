"""A pupil's mistakes as exercises, and when each is due again."""

import time
from dataclasses import dataclass

from gomoku import Color
from tutor.coach.analysis.review import GameToReview, Review
from tutor.coach.audience_choice import audience_of
from tutor.coach.review_store import BadMove, ReviewStore, ReviewSummary
from tutor.common.audience import Audience
from tutor.course.attempts import AttemptLog, by_item
from tutor.course.exercises import Exercise, from_mistake
from tutor.course.retry_schedule import due_time
from tutor.data.session import Session

# A beginner's backlog grows by the game. One round stays short enough to finish.
ROUND_SIZE = 10


@dataclass(frozen=True)
class _Entry:
    summary: ReviewSummary
    error: BadMove
    due: float


def retries_of(review: Review, side: Color, audience: Audience = Audience.CLUB) -> list[Exercise]:
    """One exercise for each mistake that is a fair question for the audience. Easiest first."""
    flagged = sorted(review.questions(side, audience), key=lambda move: move.difficulty)
    return [from_mistake(review, move) for move in flagged]


class MistakeExerciseStore:
    """The owner's own mistakes in reviewed games, and any others that they chose to retry."""

    def __init__(self, session: Session, owner_id: str | None = None) -> None:
        self._session, self._owner_id = session, owner_id
        self._reviews = ReviewStore(session, owner_id)
        self._audience = audience_of(session)

    def due_count(self, now: float | None = None) -> int:
        return len(self._due(now))

    def due(self, now: float | None = None) -> list[Exercise]:
        """One round: those that have come back, then new ones from the latest games."""
        exercises = []
        for entry in self._due(now)[:ROUND_SIZE]:
            review = self._reviews.behind(entry.summary)
            if review and entry.error.number <= len(review.moves):
                exercises.append(from_mistake(review, review.moves[entry.error.number - 1]))
        return exercises

    def outdated(self) -> list[GameToReview]:
        """The games behind the next round that an older coach reviewed."""
        keys = {entry.summary.key for entry in self._due(None)[:ROUND_SIZE]}
        return list(self._reviews.outdated(keys))

    def next_due(self) -> float | None:
        """When the next one comes back, or None if there are no mistakes at all."""
        return min((entry.due for entry in self._entries()), default=None)

    def _due(self, now: float | None) -> list[_Entry]:
        now = time.time() if now is None else now
        due = (entry for entry in self._entries() if entry.due <= now)
        return sorted(due, key=lambda entry: (not entry.due, entry.due, -entry.summary.at))

    def _entries(self) -> list[_Entry]:
        attempts = by_item(AttemptLog(self._session, self._owner_id).all())
        knows = self._audience.knows
        # A mistake that was made again is new again, whatever its earlier attempts were worth.
        latest = {
            error.item: (summary, error)
            for summary in sorted(self._reviews.summaries().values(), key=lambda each: each.at)
            for error in summary.errors
            if error.grade.is_mistake and error.asked_of
            if error.item in attempts or (error.color is summary.student and knows(error.asked_of))
        }
        return [
            _Entry(
                summary, error, due_time(each for each in attempts[item] if each.at >= summary.at)
            )
            for item, (summary, error) in latest.items()
        ]
