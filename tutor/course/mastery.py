"""What a pupil's attempts say: a puzzle rating, and how well each concept is known."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.common.concepts import Concept
from tutor.course.exercises import Attempt
from tutor.players import ratings
from tutor.players.ratings import Rating

# Mastery is the score in this many of the latest exercises, so old misses are forgiven.
WINDOW = 10
# Fewer exercises than this cannot show that a concept is mastered.
ENOUGH = 5


@dataclass(frozen=True)
class ConceptMastery:
    """`score` was earned in the latest `tried` exercises."""

    tried: int = 0
    score: float = 0.0

    @property
    def level(self) -> float:
        """From 0 to 1."""
        return self.score / max(ENOUGH, self.tried)

    @property
    def weakness(self) -> float:
        """The chance of a miss, a half when nothing is known."""
        return (self.tried - self.score + 1) / (self.tried + 2)


def mastery_of(attempts: Sequence[Attempt]) -> dict[Concept, ConceptMastery]:
    """Each exercise counts once, by its latest attempt. `attempts` are oldest first."""
    scores: dict[Concept, dict[str, float]] = {concept: {} for concept in Concept}
    for attempt in reversed(attempts):
        for concept in attempt.concepts:
            if len(scores[concept]) < WINDOW:
                scores[concept].setdefault(attempt.item, attempt.score)
    return {concept: ConceptMastery(len(it), sum(it.values())) for concept, it in scores.items()}


def puzzle_history(attempts: Sequence[Attempt]) -> list[tuple[float, Rating]]:
    """The time and the rating after each puzzle. Only a first attempt is rated."""
    first_attempts = {
        attempt.item: (attempt.at, attempt.rating, attempt.score)
        for attempt in reversed(attempts)
        if attempt.rating is not None
    }
    return ratings.history(first_attempts.values(), first_puzzle_rating(attempts).value)


def first_puzzle_rating(attempts: Sequence[Attempt], placed_at: int = 0) -> Rating:
    """The first rated attempt fixes it, so that every computer replays the same history."""
    first = next((each.starting_rating for each in attempts if each.rating is not None), placed_at)
    return Rating(first if first > 0 else ratings.FIRST_RATING)


def puzzle_rating(attempts: Sequence[Attempt], placed_at: int = 0) -> Rating:
    history = puzzle_history(attempts)
    return history[-1][1] if history else first_puzzle_rating(attempts, placed_at)
