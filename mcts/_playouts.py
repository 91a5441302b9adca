"""Three ways to guess who wins from a position. Each gives the reward of the side to move."""

import math

from engine._board import count, is_full, line_of, make, random_below, toggle
from engine._evaluation import PRIOR_UNIT, SCORE_UNIT, evaluate, prior, recent_move
from engine._intrinsics import lowest_bit
from engine._jit import i64, kernel
from engine._layout import BLACK, MARGIN, NO_CELL, STRIDE, Board
from engine._moves import mark_shaped_points
from engine._renju import is_forbidden, is_foul_on_lines
from engine._shapes import MAKES_FIVE
from engine._vcf import outcome_in_sight
from mcts._tree import Tree, Walk

GUIDED_PLIES = 8
_EVERY_POINT = 0x1555555555555555


@kernel
def estimate(board: Board) -> float:
    """No playout: the shapes on the board, as a chance of winning."""
    return 1 / (1 + math.exp(-evaluate(board) / SCORE_UNIT))


@kernel
def _has_five(board: Board, side: int, cell: int) -> bool:
    is_exact = board.reach == 5 and not (board.is_renju and side != BLACK)
    found = 0
    for direction in range(4):
        line = board.lines[direction, line_of(cell, direction) & 63]
        own = line >> side & ~(line >> 1 - side) & _EVERY_POINT
        starts = own & own >> 2 & own >> 4 & own >> 6 & own >> 8
        found |= starts & ~(own >> 10) & ~(own << 2) if is_exact else starts
    return found != 0


@kernel
def _list_points(walk: Walk, total: int, row: int, bits: int) -> int:
    bits &= ~walk.listed[row & 31]
    walk.listed[row & 31] |= bits
    while bits:
        walk.candidates[total] = row * STRIDE + lowest_bit(bits)
        bits &= bits - 1
        total += 1
    return total


@kernel
def random_playout(board: Board, tree: Tree, walk: Walk) -> float:
    """Random moves among `board.moves`, and the points that they bring near, to the game's end.

    Nothing needs shapes here, so the stones go onto the bare lines, and come off again.
    """
    total = length = 0
    for row in range(STRIDE):
        walk.listed[row] = ~board.empty_rows[row]
    for row in range(MARGIN, MARGIN + board.size):
        total = _list_points(walk, total, row, board.moves[row])
    side, reward, choices, radius = board.to_move, 0.5, total, tree.radius
    while choices:
        at = random_below(board, choices)
        cell = i64(walk.candidates[at])
        walk.candidates[at], walk.candidates[choices - 1] = walk.candidates[choices - 1], cell
        if board.is_renju and side == BLACK and is_foul_on_lines(board, cell):
            choices -= 1  # set aside for this turn only
            continue
        total -= 1
        walk.candidates[choices - 1] = walk.candidates[total]
        toggle(board, cell, side + 1)
        walk.playout[length] = cell
        length += 1
        if _has_five(board, side, cell):
            reward = 1.0 if side == board.to_move else 0.0
            break
        square = (2 << 2 * radius) - 1 << (cell & 31) - radius
        for row in range((cell >> 5) - radius, (cell >> 5) + radius + 1):
            total = _list_points(walk, total, row, square)
        side, choices = side ^ 1, total
    for at in range(length):
        toggle(board, walk.playout[at], (board.to_move + at) % 2 + 1)
    walk.playout_length = length
    return reward


@kernel
def _likely_move(board: Board) -> int:
    mark_shaped_points(board)
    their_last, own_last = recent_move(board, 1), recent_move(board, 2)
    best, best_promise = NO_CELL, -(1 << 30)
    for row in range(MARGIN, MARGIN + board.size):
        bits = board.moves[row]
        while bits:
            cell = row * STRIDE + lowest_bit(bits)
            bits &= bits - 1
            promise = prior(board, cell, their_last, own_last) + random_below(board, 2 * PRIOR_UNIT)
            promise += (board.threats[board.to_move ^ 1, cell] == MAKES_FIVE) << 20
            if promise > best_promise and not is_forbidden(board, cell):
                best, best_promise = cell, promise
    return best


@kernel
def guided_playout(board: Board, walk: Walk, plies: int) -> float:
    """Likely moves for some plies, and any forced block after them, then an estimate."""
    side, length = board.to_move, 0
    while True:
        outcome = outcome_in_sight(board)
        is_quiet = length >= plies and not count(board, board.to_move ^ 1, MAKES_FIVE)
        if outcome or is_quiet or is_full(board):
            break
        walk.playout[length] = _likely_move(board)
        make(board, walk.playout[length])
        length += 1
    walk.playout_length = length
    reward = 1.0 if outcome > 0 else 0.0 if outcome else 0.5 if is_full(board) else estimate(board)
    return reward if board.to_move == side else 1 - reward
