"""Ten opponents, from one that a beginner beats to one that a strong club player seldom does.

Budgets are in nodes, so a level is the same on any PC. The weak levels play on sight: like a
learner, they notice only some points, those near the latest moves above all, and take the one that
looks best. The middle levels sometimes stop to think. No level overlooks a five.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from gomoku import Analysis, Candidate, Limit, Point, Position, StopSignal, five_points
from tutor.common.threats import distance
from tutor.i18n import N_, _

if TYPE_CHECKING:
    from engine import ClassicOptions, Evaluation

# Up to this many stones, a level picks among moves that are nearly as good as its best.
VARIED_STONES = 8
VARIED_LINES = 4
NEARLY_AS_GOOD = 0.04
# A point this far from the last two moves must be noticed twice to be noticed at all.
ATTENTION_SPAN = 6
# Enough for a rough win rate beside a move that is played on sight.
GLANCE = Limit(nodes=50)


@dataclass(frozen=True)
class Level:
    """With the chance `care`, a level searches `nodes`.

    Otherwise it plays on sight, and notices a point beside the last moves with the chance `sight`.
    """

    number: int
    english_name: str
    rating: int
    sight: float = 1.0
    care: float = 0.0
    nodes: int = 300
    evaluation: Evaluation = "learned"

    @property
    def name(self) -> str:
        return _(self.english_name)

    def options(self, lines: int = 1) -> ClassicOptions:
        """Pupils' ratings rest on these, so the levels on `learned` keep their null move."""
        from engine import ClassicOptions

        is_learned = self.evaluation == "learned"
        return ClassicOptions(
            evaluation=self.evaluation, null=is_learned, lines=lines, curve="self-play"
        )


LEVELS = (
    Level(1, N_("Newcomer"), 400, sight=0.27),
    Level(2, N_("Beginner"), 600, sight=0.47),
    Level(3, N_("Learner"), 850, sight=0.69),
    Level(4, N_("Improver"), 1100, sight=0.95, care=0.35),
    Level(5, N_("Club player"), 1350, care=0.8, nodes=500),
    Level(6, N_("Strong player"), 1600, care=1, nodes=900),
    Level(7, N_("Expert"), 1850, care=1, nodes=3_200),
    Level(8, N_("Master"), 2100, care=1, nodes=13_000),
    Level(9, N_("Grandmaster"), 2350, care=1, nodes=13_000, evaluation="spatial"),
    Level(10, N_("Champion"), 2600, care=1, nodes=70_000, evaluation="spatial"),
)


def level_numbered(number: int) -> Level:
    return {level.number: level for level in LEVELS}[number]


class LevelPlayer:
    """A level keeps to its own budget, whatever the caller's limit, unless it is stopped."""

    def __init__(self, level: int | Level, *, seed: int | None = None) -> None:
        from engine import ClassicSearch

        self._level = level_numbered(level) if isinstance(level, int) else level
        self._seed = seed
        # Always seeded, since an unseeded search grows stronger on what it remembers.
        search = partial(ClassicSearch, seed=random.Random(seed).getrandbits(32), memory_mb=8)
        self._search = search(self._level.options())
        self._varied = search(self._level.options(VARIED_LINES))

    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        stop: StopSignal | None = None,
        on_progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        level, stones = self._level, sorted(position.stones.items())
        chance = random.Random(None if self._seed is None else f"{self._seed} {stones}")
        if chance.random() < level.care:
            search = self._varied if len(stones) <= VARIED_STONES else self._search
            return _vary(search.analyse(position, Limit(nodes=level.nodes), stop=stop), chance)
        analysis = self._search.analyse(position, GLANCE, stop=stop)
        move = _noticed_move(position, level.sight, chance)
        return _playing(analysis, Candidate(move, analysis.win_rate)) if move else analysis


def _noticed_move(position: Position, sight: float, chance: random.Random) -> Point | None:
    """The best-looking point of those noticed; nothing where the search's move is the only one."""
    from engine import move_priors

    sides = (position.to_move, position.to_move.opponent)
    if not position.stones or any(five_points(position, side) for side in sides):
        return None
    recent = [move for move in position.moves[-2:] if move]
    priors = move_priors(position)
    ranked = sorted(priors, key=lambda point: (-priors[point], chance.random()))
    for point in ranked:
        away = min((distance(point, move) for move in recent), default=1)
        if chance.random() < sight ** (1 + (away - 1) / ATTENTION_SPAN):
            return point
    return next(iter(ranked), None)


def _vary(analysis: Analysis, chance: random.Random) -> Analysis:
    # In a decided game all moves have one win rate, but the search knows the quickest or longest.
    if not analysis.candidates or not 0.05 < analysis.win_rate < 0.95:
        return analysis
    floor = analysis.win_rate - NEARLY_AS_GOOD
    near = [each for each in analysis.candidates if each.win_rate >= floor]
    return _playing(analysis, chance.choice(near))


def _playing(analysis: Analysis, chosen: Candidate) -> Analysis:
    if chosen.move == analysis.move:
        return analysis
    return replace(
        analysis,
        move=chosen.move,
        win_rate=chosen.win_rate,
        line=chosen.line or (chosen.move,),
        candidates=(chosen,),
        plies_to_win=None,
    )
