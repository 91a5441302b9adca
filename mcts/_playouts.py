"""Three ways to guess who wins from a position. Each gives the reward of the side to move."""

import math

from engine.kernels import (
    BLACK,
    MAKES_FIVE,
    MARGIN,
    NO_CELL,
    PRIOR_UNIT,
    STRIDE,
    Board,
    count,
    evaluate,
    first_at_least,
    is_forbidden,
    is_foul_on_lines,
    is_full,
    kernel,
    line_of,
    lowest_bit,
    make,
    mark_shaped_points,
    outcome_in_sight,
    prepare_priors,
    prior,
    random_below,
    recent_move,
    toggle,
)
from mcts._tree import SearchTree, Simulation

GUIDED_PLIES = 8
_MOST_MISSES = 10_000
"""After so many, every point that is left must be forbidden, and the playout is a draw."""
_EVERY_POINT = 0x1555555555555555


@kernel
def estimate(board: Board, tree: SearchTree) -> float:
    """No playout: the shapes on the board, as a chance of winning."""
    if tree.priors:
        prepare_priors(board)  # for its expansion, while the network is at this position
    return 1 / (1 + math.exp(-evaluate(board) / tree.score_scale))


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
def random_playout(board: Board, tree: SearchTree, simulation: Simulation) -> float:
    """Random moves among `board.moves`, and the points that they bring near, to the game's end.

    Nothing needs shapes here, so the stones go onto the bare lines, and come off again. Drawing
    any point until one is a candidate is quicker than keeping a list of them.
    """
    for row in range(STRIDE):
        simulation.empty_rows[row] = board.empty_rows[row]
    side, size, radius = board.to_move, board.size, tree.radius
    reward, length, misses = 0.5, 0, 0
    while board.stones + length < size * size and misses < _MOST_MISSES:
        row, column = MARGIN + random_below(board, size) & 31, MARGIN + random_below(board, size)
        cell = row * STRIDE + column
        misses += 1
        if not (board.moves[row] & simulation.empty_rows[row]) >> column & 1:
            continue
        if board.is_renju and side == BLACK and is_foul_on_lines(board, cell):
            continue
        toggle(board, cell, side + 1)
        simulation.empty_rows[row] ^= 1 << column
        simulation.playout[length] = cell
        length += 1
        if _has_five(board, side, cell):
            reward = 1.0 if side == board.to_move else 0.0
            break
        square = (2 << 2 * radius) - 1 << column - radius
        for away in range(-3, 4):
            board.moves[row + away & 31] |= square if abs(away) <= radius else 0
        side, misses = side ^ 1, 0
    for at in range(length):
        toggle(board, simulation.playout[at], (board.to_move + at & 1) + 1)
    simulation.playout_length = length
    return reward


@kernel
def _likely_move(board: Board) -> int:
    if count(board, board.to_move ^ 1, MAKES_FIVE):
        return first_at_least(board, board.to_move ^ 1, MAKES_FIVE)
    mark_shaped_points(board)
    prepare_priors(board)
    their_last, own_last = recent_move(board, 1), recent_move(board, 2)
    best, best_promise = NO_CELL, -(1 << 30)
    for row in range(MARGIN, MARGIN + board.size):
        bits = board.moves[row]
        while bits:
            cell = row * STRIDE + lowest_bit(bits)
            bits &= bits - 1
            promise = prior(board, cell, their_last, own_last) + random_below(board, 2 * PRIOR_UNIT)
            if promise > best_promise and not is_forbidden(board, cell):
                best, best_promise = cell, promise
    return best


@kernel
def guided_playout(board: Board, tree: SearchTree, simulation: Simulation, plies: int) -> float:
    """Likely moves for some plies, and any forced block after them, then an estimate."""
    side, length = board.to_move, 0
    while True:
        outcome = outcome_in_sight(board)
        is_quiet = length >= plies and not count(board, board.to_move ^ 1, MAKES_FIVE)
        if outcome or is_quiet or is_full(board):
            break
        simulation.playout[length] = _likely_move(board)
        make(board, simulation.playout[length])
        length += 1
    simulation.playout_length = length
    if outcome:
        reward = 1.0 if outcome > 0 else 0.0
    else:
        reward = 0.5 if is_full(board) else estimate(board, tree)
    return reward if board.to_move == side else 1 - reward
