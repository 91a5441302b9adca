"""Ratings by the Glicko method, replayed from a student's results so that nothing can drift."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tutor.players.levels import LEVELS

FIRST_RATING = 600.0
FIRST_DEVIATION = 300.0
# Children improve quickly, so the rating is never allowed to grow too sure of itself.
LEAST_DEVIATION = 80.0
LOWEST_RATING = 100.0
# Six even games bring the deviation this low. Until then the number is mostly the first guess.
SETTLED_DEVIATION = 135.0

_SCALE = math.log(10) / 400


@dataclass(frozen=True)
class Rating:
    """It rests on `results` games or puzzles, which scored `points` in all."""

    value: float = FIRST_RATING
    deviation: float = FIRST_DEVIATION
    results: int = 0
    points: float = 0.0

    @property
    def is_settled(self) -> bool:
        """Whether it may be shown. Wins alone, or losses alone, bound it from one side only."""
        return self.deviation <= SETTLED_DEVIATION and 0 < self.points < self.results

    def expected_score(self, opponent: float) -> float:
        return 1 / (1 + 10 ** ((opponent - self.value) / 400))

    def after(self, opponent: float, score: float) -> "Rating":
        """The rating after scoring 0 to 1 against a level or a puzzle of known rating."""
        expected = self.expected_score(opponent)
        precision = self.deviation**-2 + _SCALE**2 * expected * (1 - expected)
        value = self.value + _SCALE / precision * (score - expected)
        deviation = max(LEAST_DEVIATION, precision**-0.5)
        return Rating(max(LOWEST_RATING, value), deviation, self.results + 1, self.points + score)


def history(
    results: Iterable[tuple[float, float, float]], first: float = FIRST_RATING
) -> list[tuple[float, Rating]]:
    """The time and the rating after each (time, opponent's rating, score)."""
    rating, points = Rating(first), []
    for at, opponent, score in sorted(results):
        rating = rating.after(opponent, score)
        points.append((at, rating))
    return points


def suggested_level(rating: float) -> int:
    """The level that gives the most even game."""
    return min(LEVELS, key=lambda level: abs(level.rating - rating)).number
