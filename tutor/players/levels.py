"""Ten opponents, from one that a beginner beats to one that a strong club player seldom does.

Budgets are in nodes, so a level is the same on any PC. The weak levels play on sight: like a
learner, they notice only some points, those near the latest moves above all, and take the one that
looks best. The three weakest have a child's habits too: they answer a plain three but overlook a
split or slanting one, and they hurry to lengthen their own rows. The middle levels sometimes stop
to think. No level overlooks a five.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from gomoku import (
    Analysis,
    Candidate,
    Limit,
    Point,
    Position,
    Shape,
    ShapeKind,
    StopSignal,
    five_points,
)
from tutor.common.threats import (
    DIRECTIONS,
    blocking_points,
    distance,
    is_diagonal,
    is_split,
    shapes_on_board,
)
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
class LevelMistakeRates:
    """`overlooks` holds the chance of missing an open three, either side's, by how hidden it is.

    With the chance `haste`, a level that need not block lengthens a row, without asking whether
    the row will be open.
    """

    overlooks: tuple[float, float, float, float]  # straight, diagonal, split, split and diagonal
    haste: float

    def sees(self, three: Shape, chance: random.Random) -> bool:
        return chance.random() >= self.overlooks[2 * is_split(three) + is_diagonal(three)]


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
    habits: LevelMistakeRates | None = None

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
    Level(1, N_("Newcomer"), 400, sight=0.2, habits=LevelMistakeRates((0.2, 0.35, 0.5, 0.65), 0.5)),
    Level(2, N_("Beginner"), 600, sight=0.7, habits=LevelMistakeRates((0, 0.02, 0.08, 0.33), 0.55)),
    Level(3, N_("Learner"), 850, sight=0.72, habits=LevelMistakeRates((0, 0.01, 0.05, 0.2), 0.37)),
    Level(4, N_("Improver"), 1100, sight=0.95, care=0.35),
    Level(5, N_("Club player"), 1350, care=0.8, nodes=600),
    Level(6, N_("Strong player"), 1600, care=1, nodes=1_000),
    Level(7, N_("Expert"), 1850, care=1, nodes=3_700),
    Level(8, N_("Master"), 2100, care=1, nodes=13_000),
    Level(9, N_("Grandmaster"), 2350, care=1, nodes=6_300, evaluation="spatial"),
    Level(10, N_("Champion"), 2600, care=1, nodes=35_000, evaluation="spatial"),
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
        move = _move_on_sight(position, level, chance)
        return _playing(analysis, Candidate(move, analysis.win_rate)) if move else analysis


def _move_on_sight(position: Position, level: Level, chance: random.Random) -> Point | None:
    """The best-looking point of those noticed; nothing where the search's move is the only one."""
    from engine import move_priors

    sides = (position.to_move, position.to_move.opponent)
    if not position.stones or any(five_points(position, side) for side in sides):
        return None
    recent = [move for move in position.moves[-2:] if move]
    priors = move_priors(position)
    ranked = sorted(priors, key=lambda point: (-priors[point], chance.random()))
    if level.habits:
        ranked = _in_mind(position, ranked, level.habits, chance)
    for point in ranked:
        away = min((distance(point, move) for move in recent), default=1)
        if chance.random() < level.sight ** (1 + (away - 1) / ATTENTION_SPAN):
            return point
    return next(iter(ranked), None)


def _in_mind(
    position: Position, ranked: list[Point], habits: LevelMistakeRates, chance: random.Random
) -> list[Point]:
    """Those of the points that a child would think of. Among equals, a child does not compare."""

    def any_of(points: Collection[Point]) -> list[Point]:
        legal = [point for point in ranked if point in points]
        return chance.sample(legal, min(1, len(legal)))

    side, is_hasty = position.to_move, chance.random() < habits.haste
    overlooked: set[Point] = set()
    for color in (side, side.opponent):
        for three in shapes_on_board(position, color, ShapeKind.OPEN_THREE):
            points = three.gains if color is side else blocking_points(position, three)
            if not habits.sees(three, chance):
                overlooked.update(points)
            elif move := any_of(_lengthening(position) if color is side and is_hasty else points):
                return move
    hasty = any_of(_lengthening(position) - overlooked) if is_hasty else []
    return hasty or [point for point in ranked if point not in overlooked] or ranked


def _lengthening(position: Position) -> set[Point]:
    """The points that add to the mover's longest rows of two or more, open or closed alike."""
    stones, side = position.stones, position.to_move
    by_length: dict[int, set[Point]] = {}
    for x, y in (stone for stone, owner in stones.items() if owner is side):
        for (dx, dy), start in product(DIRECTIONS, range(-4, 1)):
            row = [Point(x + dx * at, y + dy * at) for at in range(start, start + 5)]
            owners = [stones.get(point) for point in row]
            if side.opponent not in owners and all(map(position.rules.contains, row[::4])):
                by_length.setdefault(owners.count(side), set()).update(set(row) - stones.keys())
    longest = max(by_length, default=0)
    return by_length[longest] if longest > 1 else set()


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
