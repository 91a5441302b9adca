"""The shapes that a stone makes, named as a teacher names them."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from gomoku._lines import Direction, completions, is_five, run_extent, step
from gomoku._points_and_rules import DIRECTIONS, Color, Point, Rules, Stones
from gomoku._position import Position
from gomoku._renju import can_extend_three


class ShapeKind(IntEnum):
    """Ordered by strength. Each is defined by the best that one more stone makes of it."""

    CLOSED_TWO = 1
    OPEN_TWO = 2
    CLOSED_THREE = 3
    OPEN_THREE = 4
    FOUR = 5
    OPEN_FOUR = 6
    FIVE = 7


@dataclass(frozen=True)
class Shape:
    """Stones on one line, and the empty points that raise them to the next shape."""

    kind: ShapeKind
    color: Color
    stones: tuple[Point, ...]
    gains: tuple[Point, ...]


_ONE_STONE_SHORT_OF = {
    ShapeKind.OPEN_FOUR: ShapeKind.OPEN_THREE,
    ShapeKind.FOUR: ShapeKind.CLOSED_THREE,
    ShapeKind.OPEN_THREE: ShapeKind.OPEN_TWO,
    ShapeKind.CLOSED_THREE: ShapeKind.CLOSED_TWO,
}


def shapes_at(position: Position, point: Point, color: Color) -> list[Shape]:
    """The shapes through a stone of `color` on the point, played or not, strongest first.

    In Renju, a black three whose open four would be forbidden counts as closed.
    """
    rules, stones, (x, y), found = position.rules, {**position.stones, point: color}, point, []
    for dx, dy in DIRECTIONS:
        line = frozenset((p, c) for p, c in stones.items() if (p.x - x) * dy == (p.y - y) * dx)
        shape = _shape_alone(rules, line, color, point, (dx, dy))
        if shape and shape.kind < ShapeKind.FOUR and rules.restricts(color):
            shape = _shape(rules, stones, color, point, (dx, dy))  # Other lines may forbid a gain.
        found.append(shape)
    return sorted(filter(None, found), key=lambda shape: -shape.kind)


def five_points(position: Position, color: Color) -> list[Point]:
    """The empty points where `color` would make five."""
    stones = dict(position.stones)
    found = {
        end
        for point, owner in stones.items()
        if owner is color
        for line in DIRECTIONS
        for end in completions(position.rules, stones, color, point, line)
    }
    return sorted(found)


@lru_cache(maxsize=2**12)
def _shape_alone(
    rules: Rules, line: frozenset[tuple[Point, Color]], color: Color, point: Point, way: Direction
) -> Shape | None:
    """Most lines are the same from one move to the next."""
    return _shape(rules, dict(line), color, point, way) if len(line) > 1 else None


def _shape(
    rules: Rules, stones: Stones, color: Color, point: Point, direction: Direction
) -> Shape | None:
    behind, ahead = run_extent(stones, color, point, direction)
    if is_five(rules, color, behind + 1 + ahead):
        row = tuple(step(point, direction, offset) for offset in range(-behind, ahead + 1))
        return Shape(ShapeKind.FIVE, color, row, ())
    windows = _fullest_windows(rules, stones, color, point, direction)
    members = sorted({cell for window in windows for cell in window if cell in stones})
    if len(members) < 2:
        return None
    if gains := completions(rules, stones, color, point, direction):
        kind = ShapeKind.OPEN_FOUR if len(gains) == 2 else ShapeKind.FOUR
        return Shape(kind, color, tuple(members), tuple(sorted(gains)))
    raised: dict[ShapeKind, list[Point]] = {}
    for cell in sorted({cell for window in windows for cell in window if cell not in stones}):
        after = _shape(rules, {**stones, cell: color}, color, point, direction)
        if after is None:
            continue
        is_false = (
            after.kind is ShapeKind.OPEN_FOUR
            and rules.restricts(color)
            and not can_extend_three(rules, stones, cell)
        )
        raised.setdefault(ShapeKind.FOUR if is_false else after.kind, []).append(cell)
    if not raised or max(raised) not in _ONE_STONE_SHORT_OF:
        return None
    return Shape(
        _ONE_STONE_SHORT_OF[max(raised)], color, tuple(members), tuple(raised[max(raised)])
    )


def _fullest_windows(
    rules: Rules, stones: Stones, color: Color, point: Point, direction: Direction
) -> list[list[Point]]:
    """Of the five-point stretches through the point that can still win, those with most stones."""
    line = [step(point, direction, offset) for offset in range(-5, 6)]
    by_count: dict[int, list[list[Point]]] = {}
    for start in range(1, 6):
        window = line[start : start + 5]
        if any(not rules.contains(cell) or stones.get(cell, color) is not color for cell in window):
            continue
        flanks = (stones.get(line[start - 1]), stones.get(line[start + 5]))
        if not (rules.needs_exact_five(color) and color in flanks):
            by_count.setdefault(sum(cell in stones for cell in window), []).append(window)
    return by_count[max(by_count)] if by_count else []
