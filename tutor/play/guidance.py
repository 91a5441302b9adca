"""What the coach says before each move of a guided game. The board alone decides it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from gomoku import Point, Position, Shape, ShapeKind, five_points, shapes_at
from tutor.common.threats import blocking_points, distance, shapes_on_board
from tutor.i18n import N_, _

POINTS_OFFERED = 3


@dataclass(frozen=True)
class Tip:
    """Any of `points` does what the text asks."""

    template: str
    points: tuple[Point, ...]

    @property
    def text(self) -> str:
        return _(self.template)


@lru_cache(maxsize=1)
def tip_for(position: Position) -> Tip:
    """In the order that a beginner should learn to look: fours, then threes, then building."""
    me, other = position.to_move, position.to_move.opponent

    def tip(template: str, points: Iterable[Point]) -> Tip:
        legal = dict.fromkeys(filter(position.is_legal, points))
        return Tip(template, tuple(legal)[:POINTS_OFFERED])

    if wins := five_points(position, me):
        return tip(N_("One more stone makes five in a row. Play on a ring to win!"), wins)
    if losses := five_points(position, other):
        return tip(N_("Careful! Your opponent needs one more stone for five. Block it."), losses)
    mine = shapes_on_board(position, me, ShapeKind.OPEN_TWO)
    threes = shapes_on_board(position, other, ShapeKind.OPEN_THREE)
    if gains := _gains(mine, ShapeKind.OPEN_THREE):
        if threes:
            return tip(N_("You both have an open three, but you move first. Make it four!"), gains)
        return tip(N_("You have an open three. Make it four, with room at both ends."), gains)
    if threes:
        blocks = Counter(point for three in threes for point in blocking_points(position, three))
        text = N_("Careful! Your opponent has an open three. Block it before it grows.")
        return tip(text, _best_first(position, _commonest(blocks)))
    if gains := _gains(mine, ShapeKind.OPEN_TWO):
        text = N_("Add a third stone to your line. A three with open ends is a threat.")
        return tip(text, _best_first(position, gains))
    own = [point for point, color in position.stones.items() if color is me]
    if not own:
        centre = position.rules.centre
        free = sorted(position.legal_points(), key=lambda point: distance(point, centre))
        return tip(N_("Start in the middle, where there is most room. Click the ring."), free[:1])
    near = (it for it in position.legal_points() if any(distance(it, at) == 1 for at in own))
    text = N_("Keep your stones together. Play on a ring to build a line.")
    return tip(text, _best_first(position, near))


def _gains(shapes: list[Shape], kind: ShapeKind) -> list[Point]:
    return [point for shape in shapes if shape.kind is kind for point in shape.gains]


def _commonest(counts: Counter[Point]) -> list[Point]:
    return [point for point, count in counts.items() if count == max(counts.values())]


def _best_first(position: Position, points: Iterable[Point]) -> list[Point]:
    """Those that build the most. A four that can be blocked builds nothing."""

    points = filter(position.is_legal, points)

    def worth(point: Point) -> int:
        kinds = [shape.kind for shape in shapes_at(position, point, position.to_move)]
        return sum(kind**2 for kind in kinds if kind is not ShapeKind.FOUR)

    return _commonest(Counter({point: worth(point) for point in points}))
