"""Rows of stones. Every function reads the board as if `color` had a stone on `point`."""

from gomoku._points_and_rules import DIRECTIONS, Color, Point, Rules, Stones

Direction = tuple[int, int]


def step(point: Point, direction: Direction, distance: int) -> Point:
    return Point(point[0] + direction[0] * distance, point[1] + direction[1] * distance)


def _reach(stones: Stones, color: Color, x: int, y: int, dx: int, dy: int) -> int:
    count = 0
    # A plain tuple finds a Point key, and is several times cheaper to build.
    while stones.get((x := x + dx, y := y + dy)) is color:  # type: ignore[call-overload]
        count += 1
    return count


def run_extent(stones: Stones, color: Color, point: Point, direction: Direction) -> tuple[int, int]:
    """How many unbroken stones lie behind the point, and how many ahead of it."""
    (x, y), (dx, dy) = point, direction
    return _reach(stones, color, x, y, -dx, -dy), _reach(stones, color, x, y, dx, dy)


def is_five(rules: Rules, color: Color, length: int) -> bool:
    return length == 5 or (length > 5 and not rules.needs_exact_five(color))


def five_through(rules: Rules, stones: Stones, color: Color, point: Point) -> tuple[Point, ...]:
    """The winning row through the point, or nothing."""
    for direction in DIRECTIONS:
        behind, ahead = run_extent(stones, color, point, direction)
        if is_five(rules, color, behind + 1 + ahead):
            return tuple(step(point, direction, offset) for offset in range(-behind, ahead + 1))
    return ()


def run_ends(
    rules: Rules, stones: Stones, color: Color, point: Point, direction: Direction
) -> list[Point]:
    """The empty points that touch either end of the unbroken row through the point."""
    behind, ahead = run_extent(stones, color, point, direction)
    ends = (step(point, direction, -behind - 1), step(point, direction, ahead + 1))
    return [end for end in ends if end not in stones and rules.contains(end)]


def completions(
    rules: Rules, stones: Stones, color: Color, point: Point, direction: Direction
) -> list[Point]:
    """The empty points that would make a five through the point along one line."""
    (x, y), (dx, dy) = point, direction
    # A five has one gap at most, so one of its stones is this near. Most lines have none.
    for distance in (-1, 1, -2, 2):
        if stones.get((x + dx * distance, y + dy * distance)) is color:  # type: ignore[call-overload]
            break
    else:
        return []
    behind, ahead = run_extent(stones, color, point, direction)
    found = []
    for sign, distance in ((-1, -behind - 1), (1, ahead + 1)):
        end_x, end_y = x + dx * distance, y + dy * distance
        beyond = _reach(stones, color, end_x, end_y, sign * dx, sign * dy)
        if is_five(rules, color, behind + ahead + beyond + 2):
            end = Point(end_x, end_y)
            if end not in stones and rules.contains(end):
                found.append(end)
    return found


def is_straight_four(
    rules: Rules, stones: Stones, color: Color, point: Point, direction: Direction
) -> bool:
    """Four in an unbroken row that makes five at either end."""
    return (
        sum(run_extent(stones, color, point, direction)) == 3
        and len(completions(rules, stones, color, point, direction)) == 2
    )
