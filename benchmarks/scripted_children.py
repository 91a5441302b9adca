"""Scripted children, and a checker of what they overlook. Neither uses the coach or its shapes.

The checker knows only the referee: it puts stones down and asks whether the game is won.
"""

import random
from collections import Counter
from collections.abc import Iterator

from gomoku import Color, Point, Position, Rule, Rules

_LINES = ((1, 0), (0, 1), (1, 1), (1, -1))


def _windows(position: Position, color: Color, own: int) -> Iterator[list[Point]]:
    """The empty points of each stretch of five that holds just so many stones, all of a colour."""
    stones, inside = position.stones, position.rules.contains
    starts = Counter(
        (x - dx * back, y - dy * back, dx, dy)
        for (x, y), owner in stones.items()
        if owner is color
        for dx, dy in _LINES
        for back in range(5)
    )
    for x, y, dx, dy in sorted(start for start, count in starts.items() if count == own):
        window = [Point(x + dx * at, y + dy * at) for at in range(5)]
        if color.opponent not in map(stones.get, window) and all(map(inside, window)):
            yield [point for point in window if point not in stones]


def _with(position: Position, color: Color, point: Point) -> Position | None:
    turned = position if position.to_move is color else position.as_setup(color)
    return turned.play(point) if turned.is_legal(point) else None


def fives(position: Position, color: Color) -> set[Point]:
    tried = ((point, _with(position, color, point)) for (point,) in _windows(position, color, 4))
    return {
        point for point, after in tried if after and after.outcome and after.outcome.winner is color
    }


def open_fours(position: Position, color: Color) -> set[Point]:
    """The points that make four in a row with a five at each end."""
    found = set()
    for point in {point for window in _windows(position, color, 3) for point in window}:
        ends = fives(after, color) if (after := _with(position, color, point)) else set()
        if any(Point(x + 5 * dx, y + 5 * dy) in ends for x, y in ends for dx, dy in _LINES):
            found.add(point)
    return found


def oversight(position: Position, move: Point) -> str:
    """What the move overlooks: "five", "four", "open four", "three", or nothing."""
    side, other = position.to_move, position.to_move.opponent
    if own := fives(position, side):
        return "" if move in own else "five"
    if theirs := fives(position, other):
        return "four" if move not in theirs and any(map(position.is_legal, theirs)) else ""
    after = position.play(move)
    made = fives(after, side)
    if open_fours(position, side):
        return "" if len(made) > 1 or not all(map(after.is_legal, made)) else "open four"
    if made or not (before := open_fours(position, other)) or not open_fours(after, other):
        return ""
    near = {point for window in _windows(position, other, 3) for point in window}
    left = [open_fours(position.play(it), other) for it in near if position.is_legal(it)]
    if not all(left):
        return "three"
    # No stone stops every three, so it is enough to have got in the way of one.
    return (
        "three" if open_fours(after, other) == before and any(it != before for it in left) else ""
    )


def childs_game(seed: int, longest: int = 60) -> Position:
    """Both children build their own lines, and notice what is urgent only some of the time."""
    chance = random.Random(seed)
    position = Position(Rules(list(Rule)[seed % 3])).play(Point(7, 7))
    care = {color: chance.uniform(0.4, 0.9) for color in Color}
    while not position.outcome and len(position.moves) < longest:
        side = position.to_move
        looks = ((look, color) for look in (fives, open_fours) for color in (side, side.opponent))
        seen = (look(position, color) for look, color in looks if chance.random() < care[side])
        points = sorted(next(filter(None, seen), ()))
        position = position.play(childs_move(position, points, chance))
    return position


def childs_move(position: Position, points: list[Point], chance: random.Random) -> Point:
    """One of the `points` that were noticed, or else a move that builds, or any move nearby."""
    if not points and chance.random() < 0.6:
        own = chance.choice((1, 2, 2, 3))
        points = [point for window in _windows(position, position.to_move, own) for point in window]
    x, y = chance.choice([move for move in position.moves[-4:] if move])
    near = [Point(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    legal = [*filter(position.is_legal, points)] or [*filter(position.is_legal, near)]
    return chance.choice(legal or position.legal_points())
