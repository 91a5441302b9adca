"""Lookup tables: the shape that a stone makes on one line, and the threat of four shapes.

No shape is typed in. A five is counted; every other shape is named after the best that one more
stone makes of it.
"""

from functools import cache
from itertools import product

import numpy as np

from engine._jit import Array
from gomoku import Color, Rule, Rules

EMPTY, WALL = 0, 3
"""Two bits a point. A stone is its colour plus one."""

# Shapes on one line. "Wide" and "narrow" tell how many points raise the shape.
(
    DEAD,
    CLOSED_ONE,
    OPEN_ONE,
    CLOSED_TWO,
    NARROW_TWO,
    OPEN_TWO,
    WIDE_TWO,
    CLOSED_THREE,
    WIDE_CLOSED_THREE,
    NARROW_THREE,
    WIDE_THREE,
    CLOSED_FOUR,
    OPEN_FOUR,
    TWO_FOURS,
    OVERLINE,
    FIVE,
) = range(16)

# Threats: what a stone on a point makes in all four directions together, weakest first.
(
    NO_THREAT,
    FORBIDDEN,
    MAKES_TWO,
    MAKES_CLOSED_THREE,
    MAKES_DOUBLE_TWO,
    MAKES_CLOSED_THREE_PLUS,
    MAKES_THREE,
    MAKES_THREE_PLUS,
    MAKES_DOUBLE_THREE,
    MAKES_FOUR,
    MAKES_FOUR_PLUS,
    MAKES_FOUR_THREE,
    MAKES_OPEN_FOUR,
    MAKES_FIVE,
) = range(14)
THREATS = 14

CODES = 1 << 16
"""A point's code for one side is its four shapes, four bits each."""


def reach(rule: Rule) -> int:
    """How far along a line a stone matters. Telling five from six takes one point more."""
    return 4 if rule is Rule.FREESTYLE else 5


def _windows(radius: int) -> Array:
    """Every stretch of a line around an empty centre. Nothing lies beyond a wall."""
    halves = np.array(
        [
            [*inner, *[WALL] * (radius - length)]
            for length in range(radius + 1)
            for inner in product(range(3), repeat=length)
        ],
        np.int8,
    )
    left, right = np.divmod(np.arange(len(halves) ** 2), len(halves))
    return np.hstack([halves[left, ::-1], np.zeros((len(left), 1), np.int8), halves[right]])


def _name_shapes(run: Array, raised: Array, exact: bool, restricted: bool) -> Array:
    """Shapes, from the unbroken run at the centre and the shapes that one more stone makes."""

    def ways(weakest: int, strongest: int) -> Array:
        return np.asarray(((raised >= weakest) & (raised <= strongest)).sum(axis=1))

    fives, open_fours = ways(FIVE, FIVE), ways(OPEN_FOUR, OPEN_FOUR)
    fours, threes = ways(CLOSED_FOUR, CLOSED_FOUR), ways(NARROW_THREE, WIDE_THREE)
    first_match = [
        (exact & (run > 5), OVERLINE if restricted else DEAD),
        (run >= 5, FIVE),
        (restricted & (fives >= 2) & (run < 4), TWO_FOURS),
        (fives >= 2, OPEN_FOUR),
        (fives == 1, CLOSED_FOUR),
        (open_fours >= 2, WIDE_THREE),
        (open_fours == 1, NARROW_THREE),
        (fours >= 3, WIDE_CLOSED_THREE),
        (fours >= 1, CLOSED_THREE),
        (threes >= 4, WIDE_TWO),
        (threes == 3, OPEN_TWO),
        (threes >= 1, NARROW_TWO),
        (ways(CLOSED_THREE, WIDE_CLOSED_THREE) > 0, CLOSED_TWO),
        (ways(NARROW_TWO, WIDE_TWO) > 0, OPEN_ONE),
        (ways(CLOSED_TWO, CLOSED_TWO) > 0, CLOSED_ONE),
    ]
    return np.select([when for when, _ in first_match], [shape for _, shape in first_match], DEAD)


@cache
def shape_table(rule: Rule) -> Array:
    """A line's bits around an empty point give Black's shape there, plus 16 times White's."""
    radius, rules = reach(rule), Rules(rule)
    windows = _windows(radius)
    place = 4 ** np.arange(2 * radius + 1, dtype=np.int32)
    keys = windows @ place
    free = windows == EMPTY
    free[:, radius] = False
    free_count = free.sum(axis=1)
    table = np.zeros(4 * place[-1], np.uint8)
    for side, color in enumerate(Color):
        own = windows == side + 1
        outward = (own[:, radius - 1 :: -1], own[:, radius + 1 :])
        run = 1 + np.logical_and.accumulate(outward, axis=2).sum(axis=(0, 2))
        # Fullest first, so that what one more stone makes is already known.
        for count in range(2 * radius + 1):
            rows = np.flatnonzero(free_count == count)
            fuller = table[keys[rows, None] + free[rows] * (side + 1) * place] >> 4 * side
            shapes = _name_shapes(
                run[rows],
                (fuller & 15) * free[rows],
                rules.needs_exact_five(color),
                rules.restricts(color),
            )
            table[keys[rows]] |= shapes.astype(np.uint8) << 4 * side
    return table


@cache
def shapes_of_codes() -> Array:
    return (np.arange(CODES)[:, None] >> 4 * np.arange(4) & 15).astype(np.uint8)


def _lines_with(weakest: int, strongest: int) -> Array:
    shapes = shapes_of_codes()
    return np.asarray(((shapes >= weakest) & (shapes <= strongest)).sum(axis=1))


@cache
def looks_forbidden() -> Array:
    """Codes that are forbidden to Black in Renju, unless one of the threes proves false."""
    fouls = (_lines_with(NARROW_THREE, WIDE_THREE) >= 2) | (threat_table(True) == FORBIDDEN)
    return np.asarray(fouls & (_lines_with(FIVE, FIVE) == 0))


@cache
def threat_table(restricted: bool) -> Array:
    """The threat of every code. `restricted` is Black in Renju, whose double threats never win."""
    fours = _lines_with(CLOSED_FOUR, OPEN_FOUR)
    threes = _lines_with(NARROW_THREE, WIDE_THREE)
    closed_threes = _lines_with(CLOSED_THREE, WIDE_CLOSED_THREE)
    twos = _lines_with(NARROW_TWO, WIDE_TWO)
    first_match = [
        (_lines_with(FIVE, FIVE) > 0, MAKES_FIVE),
        (restricted & ((fours >= 2) | (_lines_with(TWO_FOURS, OVERLINE) > 0)), FORBIDDEN),
        (restricted & (threes >= 2) & (fours > 0), MAKES_FOUR_PLUS),
        (restricted & (threes >= 2), MAKES_THREE_PLUS),
        ((fours >= 2) | (_lines_with(OPEN_FOUR, OPEN_FOUR) > 0), MAKES_OPEN_FOUR),
        ((fours > 0) & (threes > 0), MAKES_FOUR_THREE),
        ((fours > 0) & (closed_threes + twos > 0), MAKES_FOUR_PLUS),
        (fours > 0, MAKES_FOUR),
        (threes >= 2, MAKES_DOUBLE_THREE),
        ((threes > 0) & (closed_threes + twos > 0), MAKES_THREE_PLUS),
        (threes > 0, MAKES_THREE),
        ((closed_threes > 0) & (closed_threes + twos > 1), MAKES_CLOSED_THREE_PLUS),
        (twos >= 2, MAKES_DOUBLE_TWO),
        (closed_threes > 0, MAKES_CLOSED_THREE),
        (twos > 0, MAKES_TWO),
    ]
    conditions, threats = zip(*first_match, strict=True)
    return np.asarray(np.select(conditions, threats, NO_THREAT), np.int8)
