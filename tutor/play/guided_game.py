"""What the coach says before each move of a guided game. The board alone decides it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from gomoku import Point, Position, ShapeKind, shapes_at
from tutor.coach.analysis.board_facts import BoardFactKind, fact_at
from tutor.coach.analysis.stone_effects import threats_of
from tutor.common.threats import distance, shapes_on_board
from tutor.i18n import N_, _

POINTS_OFFERED = 3
_URGENT = {
    BoardFactKind.MAKE_FIVE: N_("One more stone makes five in a row. Play on a ring to win!"),
    BoardFactKind.BLOCK_FOUR: N_("Careful! Your opponent needs one more stone for five. Block it."),
    BoardFactKind.MAKE_OPEN_FOUR: N_(
        "You have an open three. Make it four, with room at both ends."
    ),
    BoardFactKind.BLOCK_THREE: N_(
        "Careful! Your opponent has an open three. Block it before it grows."
    ),
}


@dataclass(frozen=True)
class GuidedTip:
    """Any of `points` does what the text asks."""

    template: str
    points: tuple[Point, ...]

    @property
    def text(self) -> str:
        return _(self.template)


@lru_cache(maxsize=1)
def tip_for(position: Position) -> GuidedTip:
    """In the order that a beginner should learn to look: fours, then threes, then building."""
    me = position.to_move

    def tip(template: str, points: Iterable[Point]) -> GuidedTip:
        legal = dict.fromkeys(filter(position.is_legal, points))
        return GuidedTip(template, tuple(legal)[:POINTS_OFFERED])

    if fact := fact_at(position):
        if fact.kind is BoardFactKind.BLOCK_THREE:
            return tip(_URGENT[fact.kind], _best_first(position, fact.answers))
        if fact.kind is BoardFactKind.MAKE_OPEN_FOUR and threats_of(position, me.opponent):
            text = N_("You both have an open three, but you move first. Make it four!")
            return tip(text, fact.answers)
        return tip(_URGENT[fact.kind], fact.answers)
    twos = shapes_on_board(position, me, ShapeKind.OPEN_TWO)
    if gains := [gain for two in twos if two.kind is ShapeKind.OPEN_TWO for gain in two.gains]:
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


def _best_first(position: Position, points: Iterable[Point]) -> list[Point]:
    """Those that build the most. A four that can be blocked builds nothing."""

    def worth(point: Point) -> int:
        kinds = [shape.kind for shape in shapes_at(position, point, position.to_move)]
        return sum(kind**2 for kind in kinds if kind is not ShapeKind.FOUR)

    worths = {point: worth(point) for point in filter(position.is_legal, points)}
    return [point for point, it in worths.items() if it == max(worths.values())]
