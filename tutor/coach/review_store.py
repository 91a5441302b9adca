"""Stored reviews, and the small summaries that progress pages and class reports read."""

import math
import time
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any

from gomoku import Color, Position, format_move
from storage import parser, plain
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.opening_decisions import TournamentOpening
from tutor.coach.analysis.review import GameToReview, Review, parse_review
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.common.stored_forms import key_of, mistake_id
from tutor.data.session import Session

# Raise this when grading changes: older reviews are then made again when they are next needed.
COACH_VERSION = 7


@dataclass(frozen=True)
class BadMove:
    """A move graded inaccuracy or worse. `item` names its position among the retries.

    `asked_of` is the least audience that it is a fair question for, if any.
    """

    number: int
    color: Color
    move: str
    grade: Grade
    best: str
    concepts: tuple[Concept, ...]
    item: str
    asked_of: Audience | None = Audience.BEGINNER


@dataclass(frozen=True)
class ReviewSummary:
    """`student` is the side that the owner played, if known. `key` finds the whole review.

    `coach` is the version of the coach that made it.
    """

    key: str
    student: Color | None
    at: float
    accuracy: dict[Color, float]
    errors: tuple[BadMove, ...]
    coach: int = 0

    @property
    def is_outdated(self) -> bool:
        return self.coach < COACH_VERSION

    @property
    def own_accuracy(self) -> float | None:
        return self.accuracy.get(self.student) if self.student else None

    @property
    def own_mistakes(self) -> list[BadMove]:
        return [
            error for error in self.errors if error.color is self.student and error.grade.is_mistake
        ]


class ReviewStore:
    """One user's reviews. A teacher reaches a pupil's through `owner_id`.

    A review is filed under its moves, so an edited game never shows an old game's review.
    """

    def __init__(self, session: Session, owner_id: str | None = None) -> None:
        self._reviews = session.space_of(owner_id or session.id, "reviews")
        self._summaries = self._reviews.at("summaries")

    def load(self, final: Position, opening: TournamentOpening | None = None) -> Review | None:
        review = self._reviews.read(key_of(final), _current)
        return (
            review
            if review and (review.final, review.tournament_opening) == (final, opening)
            else None
        )

    def stored(self, final: Position) -> Review | None:
        """The review of these moves, whichever version of the coach made it."""
        review = self._reviews.read(key_of(final), parse_review)
        return review if review and review.final == final else None

    def behind(self, summary: ReviewSummary) -> Review | None:
        """The review that a summary was made from, whichever version of the coach made it."""
        return self._reviews.read(summary.key, parse_review)

    def cache(self, review: Review) -> None:
        """Keep a review for `load` alone: it is nobody's progress."""
        self._reviews.write(key_of(review.final), {"version": COACH_VERSION, **plain(review)})

    def save(
        self,
        review: Review,
        game_id: str = "",
        student: Color | None = None,
        played_at: float | None = None,
    ) -> None:
        """Keep a review. It counts in the owner's progress if the side they played is known."""
        key = key_of(review.final)
        self.cache(review)
        self._summarise(review, game_id or key, student, played_at)
        if game_id not in ("", key):
            self._summaries.delete(key)  # The same game, reviewed before it was saved.

    def keep(self, game: GameToReview, review: Review) -> None:
        """Save the review of a game, unless it is stored just so already."""
        key = key_of(review.final)
        name = game.game_id or next(
            (name for name, summary in self.summaries().items() if summary.key == key), key
        )
        known = self.summary(name)
        is_summarised = known and known.key == key and game.student in (None, known.student)
        is_current = known and is_summarised and not known.is_outdated
        if not (is_current and self.load(review.final, review.tournament_opening)):
            self.save(review, name, game.student, game.played_at)

    def outdated(self, keys: Container[str] | None = None) -> Iterator[GameToReview]:
        """The games whose reviews an older coach made, the latest first."""
        for name, summary in sorted(self.summaries().items(), key=lambda entry: -entry[1].at):
            is_wanted = summary.is_outdated and (keys is None or summary.key in keys)
            if is_wanted and (old := self.behind(summary)):
                yield GameToReview(old.final, name, tournament_opening=old.tournament_opening)

    def stamps(self) -> dict[str, tuple[int, int]]:
        """Changes whenever a summary does."""
        return self._summaries.stamps()

    def summary(self, game_id: str) -> ReviewSummary | None:
        return self._summaries.read(game_id, parser(ReviewSummary))

    def summaries(self) -> dict[str, ReviewSummary]:
        """By game id, or by `key` for a game that was never saved."""
        return self._summaries.read_all(parser(ReviewSummary))

    def forget(self, game_id: str) -> None:
        """Drop a deleted game's review, and its mistakes with it."""
        summaries = self.summaries()
        if gone := summaries.pop(game_id, None):
            self._summaries.delete(game_id)
            if all(summary.key != gone.key for summary in summaries.values()):
                self._reviews.delete(gone.key)

    def accuracy_history(self) -> list[tuple[float, float]]:
        """The time of each reviewed game, and the owner's accuracy in it."""
        points = ((summary.at, summary.own_accuracy) for summary in self.summaries().values())
        return sorted((at, accuracy) for at, accuracy in points if accuracy is not None)

    def _summarise(
        self, review: Review, name: str, student: Color | None, played_at: float | None
    ) -> None:
        if earlier := self.summary(name):
            student, played_at = student or earlier.student, played_at or earlier.at
        accuracy = {side: rate for side in Color if (rate := review.accuracy(side)) is not None}
        errors = tuple(
            BadMove(
                move.number,
                move.color,
                format_move(move.move),
                move.grade,
                format_move(move.best),
                move.concepts,
                mistake_id(review.before(move)),
                move.asked_of,
            )
            for move in review.moves
            if not move.grade.is_good
        )
        at = min(played_at or math.inf, time.time())  # A record's date may lie in the future.
        summary = ReviewSummary(key_of(review.final), student, at, accuracy, errors, COACH_VERSION)
        self._summaries.write(name, plain(summary))


def _current(data: Any) -> Review | None:
    return parse_review(data) if data["version"] == COACH_VERSION else None
