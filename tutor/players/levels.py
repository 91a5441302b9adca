"""Eight opponents, from one that a beginner beats to a strong club player.

Budgets are in nodes, so a level is the same on any PC. A weak level plays as a learner does: it
overlooks some moves and plays the best of those that it sees. None overlooks a five.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from gomoku import Analysis, Limit, Position, StopSignal, five_points
from tutor.i18n import N_, _


@dataclass(frozen=True)
class Level:
    """`sight` is the chance that the level considers any one move."""

    number: int
    _name: str
    rating: int
    nodes: int
    depth: int
    sight: float

    @property
    def name(self) -> str:
        return _(self._name)


LEVELS = (
    Level(1, N_("Newcomer"), 400, 500, 1, 0.2),
    Level(2, N_("Beginner"), 600, 500, 1, 0.4),
    Level(3, N_("Learner"), 800, 1_000, 2, 0.6),
    Level(4, N_("Improver"), 1000, 2_000, 2, 0.8),
    Level(5, N_("Club player"), 1200, 2_000, 4, 1.0),
    Level(6, N_("Strong player"), 1400, 5_000, 6, 1.0),
    Level(7, N_("Expert"), 1600, 20_000, 10, 1.0),
    Level(8, N_("Master"), 1800, 80_000, 30, 1.0),
)


def level_numbered(number: int) -> Level:
    return {level.number: level for level in LEVELS}[number]


class LevelPlayer:
    """A level keeps to its own node budget; of a caller's limit it heeds only the time."""

    def __init__(self, number: int, *, seed: int | None = None) -> None:
        self.level = level_numbered(number)
        self._seed = random.getrandbits(30) if seed is None else seed

    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        stop: StopSignal | None = None,
        on_progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        from engine import ClassicOptions, ClassicSearch

        level = self.level
        options = ClassicOptions(depth=level.depth, lines=1 if level.sight == 1 else 8)
        search = ClassicSearch(options, seed=self._seed, memory_mb=4)
        analysis = search.analyse(position, Limit(limit.seconds, level.nodes), stop=stop)
        if five_points(position, position.to_move) or five_points(
            position, position.to_move.opponent
        ):
            return analysis
        chance = random.Random(f"{self._seed} {sorted(position.stones.items())}")
        for candidate in analysis.candidates:
            if chance.random() < level.sight:
                return replace(analysis, move=candidate.move, line=(candidate.move,))
        return analysis
