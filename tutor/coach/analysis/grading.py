"""Grades and accuracy, from drops in win chance. The scale is the one that Lichess made usual."""

import math
from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean, harmonic_mean, pstdev

INACCURACY_DROP = 0.05
MISTAKE_DROP = 0.10
BLUNDER_DROP = 0.15

# What a fact overlooked on the board is blamed for at the least, whatever the chances were.
OVERSIGHT_DROP = 0.3

# A defence is offered only if a deep search leaves it this chance. Below that, a still deeper
# one too often finds a loss.
HOLDS = 0.3
# Below this chance a defence is not worth a deep search.
HOPELESS = 0.2


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_good(self) -> bool:
        return self in (Grade.BEST, Grade.GOOD)

    @property
    def is_mistake(self) -> bool:
        return self in (Grade.MISTAKE, Grade.BLUNDER)


def grade_for(drop: float) -> Grade:
    if drop >= BLUNDER_DROP:
        return Grade.BLUNDER
    if drop >= MISTAKE_DROP:
        return Grade.MISTAKE
    return Grade.INACCURACY if drop >= INACCURACY_DROP else Grade.GOOD


def move_accuracy(drop: float) -> float:
    """From 100 for no drop down to 0."""
    return min(100.0, max(0.0, 103.17 * math.exp(-4.35 * drop) - 3.17))


def volatility(win_rates: Sequence[float], index: int) -> float:
    """How sharp the game is around one move: the spread of the nearby win chances, in points."""
    reach = min(8, max(2, len(win_rates) // 10))
    nearby = win_rates[max(0, index + 2 - reach) : index + 2]
    return min(12.0, max(0.5, 100 * pstdev(nearby)))


def game_accuracy(drops: Sequence[float], weights: Sequence[float]) -> float:
    """The harmonic mean, which one bad move pulls down, blended with one weighted by sharpness."""
    accuracies = [move_accuracy(drop) for drop in drops]
    # One move of accuracy 0 would make the harmonic mean 0 whatever else was played.
    harmonic = harmonic_mean([max(accuracy, 10.0) for accuracy in accuracies])
    return (harmonic + fmean(accuracies, weights)) / 2
