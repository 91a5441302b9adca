"""Changing a position stone by stone, as the position editor does."""

from gomoku import Color, IllegalMoveError, Point, Position, Rules


def with_stone(position: Position, point: Point, color: Color | None) -> Position:
    """The position with a stone put on a point, or the point cleared. The move order is lost."""
    stones = {**position.stones, point: color}
    return _set_up(position.rules, stones, position.to_move)


def with_rules(position: Position, rules: Rules) -> Position:
    """The same stones around the centre of another board, as a game if the rules allow it."""
    shift = rules.centre.x - position.rules.centre.x
    moved = {point: Point(point.x + shift, point.y + shift) for point in position.stones}
    stones = {moved[point]: color for point, color in position.stones.items()}
    try:
        return Position(
            rules,
            tuple(move and moved[move] for move in position.moves),
            frozenset(moved[point] for point in position.black),
            frozenset(moved[point] for point in position.white),
            position.first,
        )
    except IllegalMoveError:
        inside: dict[Point, Color | None] = {p: c for p, c in stones.items() if rules.contains(p)}
        return _set_up(rules, inside, position.to_move)


def with_colors_swapped(position: Position) -> Position:
    setup = position.as_setup()
    return Position(setup.rules, (), setup.white, setup.black, setup.first.opponent)


def _set_up(rules: Rules, stones: dict[Point, Color | None], to_move: Color) -> Position:
    black, white = (frozenset(p for p in stones if stones[p] is color) for color in Color)
    return Position(rules, (), black, white, to_move)
