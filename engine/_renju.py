"""Forbidden moves on the compiled board."""

from engine._board import line_of, shape_on_line, shift_of, step_of, toggle
from engine._board_memory import BLACK, Board
from engine._jit import entry, i64, kernel
from engine._shapes import (
    CLOSED_FOUR,
    EMPTY,
    FIVE,
    FORBIDDEN,
    MAKES_THREE_PLUS,
    NARROW_THREE,
    OPEN_FOUR,
    WIDE_THREE,
)

_LEGAL, _FOUL, _FIVE = range(3)


@kernel
def _straight_four_point(board: Board, cell: int, direction: int, sign: int) -> int:
    """The cell at one end of Black's row through `cell`, if it makes a straight four; else 0."""
    line, shift = board.lines[direction, line_of(cell, direction)], shift_of(cell, direction)
    distance = sign
    while line >> shift + 2 * distance & 3 == BLACK + 1:
        distance += sign
    if line >> shift + 2 * distance & 3 != EMPTY:
        return 0
    end = cell + distance * step_of(direction)
    return end if shape_on_line(board, BLACK, end, direction) == OPEN_FOUR else 0


@kernel
def _judge(board: Board, cell: int) -> int:
    fours = threes = 0
    for direction in range(4):
        shape = shape_on_line(board, BLACK, cell, direction)
        if shape == FIVE:
            return _FIVE
        if shape >= CLOSED_FOUR:
            fours += 1 if shape <= OPEN_FOUR else 2
        elif shape >= NARROW_THREE:
            threes |= 1 << direction
    if fours >= 2:
        return _FOUL
    if threes & threes - 1 == 0:
        return _LEGAL
    # A three is real only if Black may go on to its straight four, which is this question again.
    real = 0
    toggle(board, cell, BLACK + 1)
    for index in range(8):
        direction = index >> 1
        if threes >> direction & 1:
            end = _straight_four_point(board, cell, direction, 1 - 2 * (index & 1))
            if end and _judge(board, i64(end)) == _LEGAL:
                real += 1
                threes ^= 1 << direction
    toggle(board, cell, BLACK + 1)
    return _FOUL if real >= 2 else _LEGAL


@kernel
def is_foul_on_lines(board: Board, cell: int) -> bool:
    """Whether Black may not play here, by the lines alone: toggled stones count."""
    return _judge(board, cell) == _FOUL


@kernel
def shows_two_threes(board: Board, cell: int) -> bool:
    threes = 0
    for direction in range(4):
        threes += NARROW_THREE <= shape_on_line(board, BLACK, cell, direction) <= WIDE_THREE
    return threes >= 2


@entry
def is_forbidden(board: Board, cell: int) -> bool:
    """Whether the side to move may not play this empty cell."""
    if not board.is_renju or board.to_move != BLACK:
        return False
    threat = i64(board.threats[BLACK, cell])
    return threat == FORBIDDEN or (threat >= MAKES_THREE_PLUS and is_foul_on_lines(board, cell))
