"""A move from the shapes alone, for the seconds in which the searchers are still loading."""

from gomoku import Color, Point, Position, five_points

_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
_WINDOW_VALUES = (0, 1, 8, 60, 500)


def unsearched_move(position: Position) -> Point | None:
    """Make five, block five, or take the point on the most promising lines of both sides."""
    mover, centre = position.to_move, position.rules.centre
    values = _line_values(position)
    empty = (point for point in position.rules.points() if point not in position.stones)
    ranked = sorted(
        empty,
        key=lambda at: (-values.get(at, 0), abs(at.x - centre.x) + abs(at.y - centre.y)),
    )
    urgent = five_points(position, mover) + five_points(position, mover.opponent)
    return next(filter(position.is_legal, urgent + ranked), None)


def _line_values(position: Position) -> dict[Point, int]:
    """Every five points in a row that one side could still fill add to each of those points."""
    stones = position.stones
    windows = {
        (point.x - back * dx, point.y - back * dy, dx, dy)
        for point in stones
        for dx, dy in _DIRECTIONS
        for back in range(5)
    }
    values: dict[Point, int] = {}
    for x, y, dx, dy in windows:
        window = [Point(x + step * dx, y + step * dy) for step in range(5)]
        owners: list[Color] = [stones[point] for point in window if point in stones]
        fits = position.rules.contains(window[0]) and position.rules.contains(window[-1])
        if fits and len(set(owners)) == 1 and len(owners) < 5:
            weight = 3 if owners[0] is position.to_move else 2
            for point in window:
                values[point] = values.get(point, 0) + weight * _WINDOW_VALUES[len(owners)]
    return values
