"""Where a pupil starts: from their own answer, or from six positions."""

import random
from dataclasses import replace
from enum import IntEnum
from typing import Any

from gomoku import Rule
from storage import plain
from tutor.common.audience import Audience
from tutor.course import puzzles
from tutor.course.puzzles import Puzzle
from tutor.data.settings import (
    COURSE_START,
    FIRST_LEVEL,
    GAME_TERMS,
    STARTING_RATING,
    SUGGESTED_AUDIENCE,
    SettingDefinition,
)
from tutor.play.game import GameTerms
from tutor.players.ratings import suggested_level

FIRST_GUESS = 700
STEPS = (400, 300, 200, 150, 100, 50)  # up after a right answer, and down after a wrong one
SHORTLIST = 8


class PriorExperience(IntEnum):
    """The rating that each answer to "have you played before?" stands for."""

    NEW = 400
    SOME = 850
    CLUB = 1350


_BANDS = (
    (1600, "attack-and-defence", Audience.CLUB),
    (PriorExperience.CLUB, "chains", Audience.CLUB),
    (1100, "chains", Audience.IMPROVER),
    (FIRST_GUESS, "two-threats", Audience.BEGINNER),
    (0, "first-steps", Audience.BEGINNER),
)


def is_newcomer(rating: int) -> bool:
    return 0 < rating < FIRST_GUESS


def starting_settings(rating: int, terms: GameTerms) -> dict[SettingDefinition[Any], Any]:
    """The settings that suit a player of this strength. `terms` are those of their games."""
    stage, audience = next((stage, who) for least, stage, who in _BANDS if rating >= least)
    level = 1 if is_newcomer(rating) else suggested_level(rating)
    return {
        STARTING_RATING: int(rating),
        COURSE_START: stage,
        SUGGESTED_AUDIENCE: audience.value,
        FIRST_LEVEL: level,
        GAME_TERMS: plain(replace(terms, opponent=f"level{level}")),
    }


class PlacementTest:
    """Each position is as hard as the answers so far suggest that the pupil is strong."""

    def __init__(self, seed: int | None = None) -> None:
        self._dice = random.Random(seed)
        self._left = puzzles.matching(Rule.FREESTYLE)
        self.answers: list[bool] = []
        self.rating = FIRST_GUESS
        self.puzzle = self._pick()

    @property
    def is_over(self) -> bool:
        return len(self.answers) == len(STEPS)

    def answer(self, is_right: bool) -> None:
        step = STEPS[len(self.answers)]
        self.rating = max(PriorExperience.NEW, self.puzzle.rating + (step if is_right else -step))
        self.answers.append(is_right)
        self.puzzle = self._pick()

    def _pick(self) -> Puzzle:
        """Of those near the rating, one with few stones, so that it is quick to take in."""
        near = sorted(self._left, key=lambda it: abs(it.rating - self.rating) + 8 * it.stones)
        puzzle = self._dice.choice(near[:SHORTLIST])
        self._left.remove(puzzle)
        return puzzle
