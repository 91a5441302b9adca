"""What the board alone shows: the shapes that stand on it, and what a stone does to them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import count, takewhile

from gomoku import Color, Point, Position, Shape, ShapeKind, five_points, shapes_at

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class ShapeName(StrEnum):
    FIVE = "five"
    OPEN_FOUR = "open-four"
    FOUR = "four"
    OPEN_THREE = "open-three"
    SPLIT_THREE = "split-three"
    CLOSED_THREE = "closed-three"
    OPEN_TWO = "open-two"
    CLOSED_TWO = "closed-two"


def name_of(shape: Shape) -> ShapeName:
    if shape.kind is ShapeKind.OPEN_THREE and distance(shape.stones[0], shape.stones[-1]) == 3:
        return ShapeName.SPLIT_THREE
    return ShapeName[shape.kind.name]


def is_split(shape: Shape) -> bool:
    """Whether there is a gap among its stones."""
    return distance(shape.stones[0], shape.stones[-1]) >= len(shape.stones)


def is_diagonal(shape: Shape) -> bool:
    first, last = shape.stones[0], shape.stones[-1]
    return first.x != last.x and first.y != last.y


def distance(one: Point, other: Point) -> int:
    return max(abs(one.x - other.x), abs(one.y - other.y))


def stones_of(shapes: Iterable[Shape]) -> tuple[Point, ...]:
    return tuple(sorted({stone for shape in shapes for stone in shape.stones}))


def stones_needed(kind: ShapeKind) -> int:
    return 4 if kind >= ShapeKind.FOUR else 3 if kind >= ShapeKind.CLOSED_THREE else 2


def shapes_on_board(position: Position, color: Color, weakest: ShapeKind) -> list[Shape]:
    """One side's shapes that are at least this strong, strongest first."""
    found: list[Shape] = []
    for group in _groups(position, color, stones_needed(weakest)):
        # Naming shapes is slow, so ask once for each group and not for each stone.
        if not any(set(group) <= set(shape.stones) for shape in found):
            found += [shape for shape in shapes_at(position, group[0], color) if shape not in found]
    strong = [shape for shape in found if shape.kind >= weakest]
    return sorted(strong, key=lambda shape: (-shape.kind, shape.stones))


def threat_marks(position: Position) -> list[Shape]:
    """Both sides' fours and open threes: what must be answered."""
    if position.outcome:
        return []
    return [
        shape for color in Color for shape in shapes_on_board(position, color, ShapeKind.OPEN_THREE)
    ]


def longest_row(position: Position, move: Point) -> list[Point]:
    """The longest unbroken row through a stone of the side to move on this point."""

    def run(dx: int, dy: int) -> Iterator[Point]:
        points = (Point(move.x + dx * offset, move.y + dy * offset) for offset in count(1))
        return takewhile(lambda point: position.stones.get(point) is position.to_move, points)

    return max((sorted([*run(-dx, -dy), move, *run(dx, dy)]) for dx, dy in DIRECTIONS), key=len)


def urgent_threats(position: Position) -> list[Shape]:
    """The opponent's fours, or else the open threes: a four makes them beside the point."""
    opponent = position.to_move.opponent
    weakest = ShapeKind.FOUR if five_points(position, opponent) else ShapeKind.OPEN_THREE
    return shapes_on_board(position, opponent, weakest)


def threats_made(position: Position, move: Point) -> list[Shape]:
    """The fours and open threes that the side to move makes with this stone."""
    shapes = shapes_at(position, move, position.to_move)
    return [shape for shape in shapes if shape.kind >= ShapeKind.OPEN_THREE]


def makes_four(position: Position, move: Point) -> bool:
    return any(shape.kind >= ShapeKind.FOUR for shape in threats_made(position, move))


def blocks(position: Position, move: Point, shape: Shape) -> bool:
    """Whether a stone of the side to move weakens the opponent's shape."""
    first, last = shape.stones[0], shape.stones[-1]
    in_line = (move.x - first.x) * (last.y - first.y) == (move.y - first.y) * (last.x - first.x)
    if not in_line or not position.is_legal(move):
        return False
    return not any(
        left.kind >= shape.kind and len(set(left.stones) & set(shape.stones)) > 1
        for left in shapes_at(position.play(move), first, shape.color)
    )


def blocking_points(position: Position, shape: Shape) -> tuple[Point, ...]:
    x, y = shape.stones[0]
    near = (Point(x + dx * by, y + dy * by) for dx, dy in DIRECTIONS for by in range(-5, 6))
    return tuple(sorted(point for point in near if blocks(position, point, shape)))


def _groups(position: Position, color: Color, needed: int) -> Iterator[list[Point]]:
    """Own stones that share an unblocked stretch of five points, for each first stone."""
    stones = position.stones
    for origin in sorted(point for point, owner in stones.items() if owner is color):
        for dx, dy in DIRECTIONS:
            group = [origin]
            for offset in range(1, 5):
                point = Point(origin.x + dx * offset, origin.y + dy * offset)
                owner = stones.get(point)
                if owner is color.opponent:
                    break
                if owner:
                    group.append(point)
            if len(group) >= needed:
                yield group
