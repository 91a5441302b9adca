"""Black's forbidden moves in Renju."""

from enum import StrEnum

from gomoku._lines import (
    Direction,
    completions,
    five_through,
    is_straight_four,
    run_ends,
    run_extent,
)
from gomoku._points_and_rules import DIRECTIONS, Color, Point, Rules, Stones

BLACK = Color.BLACK


class Foul(StrEnum):
    OVERLINE = "overline"
    DOUBLE_FOUR = "double-four"
    DOUBLE_THREE = "double-three"


def foul_at(rules: Rules, stones: Stones, point: Point) -> Foul | None:
    """Why Black may not play this empty point, if so. An exact five overrides every foul."""
    if not rules.restricts(BLACK):
        return None
    lengths = [sum(run_extent(stones, BLACK, point, line)) + 1 for line in DIRECTIONS]
    if 5 in lengths:
        return None
    if max(lengths) > 5:
        return Foul.OVERLINE
    fours = [_count_fours(rules, stones, point, line) for line in DIRECTIONS]
    if sum(fours) >= 2:
        return Foul.DOUBLE_FOUR
    after = {**stones, point: BLACK}
    threes = [
        ends
        for line, four in zip(DIRECTIONS, fours, strict=True)
        if not four and (ends := _straight_four_points(rules, after, point, line))
    ]
    if len(threes) < 2:
        return None
    # A three is false when Black could not go on to play its straight four.
    real = sum(any(can_extend_three(rules, after, end) for end in ends) for ends in threes)
    return Foul.DOUBLE_THREE if real >= 2 else None


def can_extend_three(rules: Rules, stones: Stones, point: Point) -> bool:
    return not five_through(rules, stones, BLACK, point) and foul_at(rules, stones, point) is None


def _count_fours(rules: Rules, stones: Stones, point: Point, direction: Direction) -> int:
    ways = len(completions(rules, stones, BLACK, point, direction))
    return 1 if ways == 2 and is_straight_four(rules, stones, BLACK, point, direction) else ways


def _straight_four_points(
    rules: Rules, stones: Stones, point: Point, direction: Direction
) -> list[Point]:
    return [
        end
        for end in run_ends(rules, stones, BLACK, point, direction)
        if is_straight_four(rules, stones, BLACK, end, direction)
    ]
