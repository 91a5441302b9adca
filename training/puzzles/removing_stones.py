"""Takes off the stones that play no part in a puzzle."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain, zip_longest

from gomoku import Color, GomokuError, Point, Position
from tutor.common.threats import distance

IsSame = Callable[[Position], bool]


def stripped(position: Position, action: Collection[Point], is_same: IsSame) -> Position:
    """The game's moves, without as many pairs of stones as leave the puzzle the same.

    `action` holds the points of the solution. The stones farthest from it go first.
    """
    # A stone that only blocked a row is spare once that row has gone.
    while (barer := _stripped_once(position, action, is_same)) != position:
        position = barer
    return position


def _stripped_once(position: Position, action: Collection[Point], is_same: IsSame) -> Position:
    stones = position.stones
    spare = spare_stones(position, action, is_same)
    black, white = ([stone for stone in spare if stones[stone] is color] for color in Color)
    # A position is listed as a game, so each side must lose the same number of stones.
    for pairs in range(min(len(black), len(white)), 0, -1):
        game = _replayed(position, {*black[:pairs], *white[:pairs]})
        if game and is_same(game):
            return game
    return position


def spare_stones(position: Position, action: Collection[Point], is_same: IsSame) -> list[Point]:
    """Stones that can all go together, farthest first. A group that cannot is tried by halves."""
    spare: list[Point] = []

    def take_off(group: Sequence[Point]) -> None:
        if is_same(without(position, {*spare, *group})):
            spare.extend(group)
        elif len(group) > 1:
            take_off(group[: len(group) // 2])
            take_off(group[len(group) // 2 :])

    def remoteness(stone: Point) -> int:
        return sum(distance(stone, point) for point in action)

    ordered = sorted(position.stones, key=remoteness, reverse=True)
    if ordered:
        take_off(ordered)
    return sorted(spare, key=remoteness, reverse=True)


def without(position: Position, gone: Collection[Point]) -> Position:
    black, white = (frozenset(_kept(position, color, gone)) for color in Color)
    return Position(position.rules, (), black, white, position.to_move)


def _kept(position: Position, color: Color, gone: Collection[Point]) -> list[Point]:
    return [at for at, owner in position.stones.items() if owner is color and at not in gone]


def _replayed(position: Position, gone: Collection[Point]) -> Position | None:
    """Nothing if one of Black's moves is forbidden once the stones are gone."""
    turns = zip_longest(*(_kept(position, color, gone) for color in Color))
    try:
        game = Position(position.rules, tuple(filter(None, chain.from_iterable(turns))))
    except GomokuError:
        return None
    return None if game.outcome else game
