"""How good a position looks, and how promising a move: the one interface to every evaluation.

The shapes on the empty points give both, and a network, if there is one, corrects them.
"""

from engine._board import add_up_shapes, code_at
from engine._board_memory import (
    CELLS,
    COUNTED,
    NO_CELL,
    SPATIAL_NETWORK,
    SUMMED_NETWORK,
    Board,
    tables_at,
)
from engine._jit import Words, entry, i64, kernel
from engine._small_network import network_score
from engine._spatial_network import prepare_policy, spatial_prior, spatial_score

SCORE_UNIT = 200
"""Points of score for one unit of log-odds."""

PRIOR_UNIT = 64
"""Points of prior for one unit of log-probability."""

FINE = 16
"""Weights are in parts of a point, since hundreds of them are summed."""

MAX_EVALUATION = 4000


@kernel
def _shape_score(board: Board) -> int:
    add_up_shapes(board)
    ply, side = board.ply & 1023, board.to_move & 1
    tables = tables_at(board.tables)
    own = board.values[ply, side] << 32 >> 32
    theirs = board.values[ply, side ^ 1] + (1 << 31) >> 32
    own_counts, their_counts = board.counts[ply, side], board.counts[ply, side ^ 1]
    own_best = their_best = 0
    for threat in range(COUNTED):
        mine, yours = own_counts >> 8 * threat & 255, their_counts >> 8 * threat & 255
        own += tables.pressure[0, threat, min(mine, 3)]
        theirs += tables.pressure[1, threat, min(yours, 3)]
        own_best = threat + 1 if mine else own_best
        their_best = threat + 1 if yours else their_best
    return i64(own - theirs + tables.race[own_best, their_best]) // FINE


@kernel
def _bounded(score: int) -> int:
    return max(-MAX_EVALUATION, min(MAX_EVALUATION, score))


@entry
def evaluate(board: Board) -> int:
    """The mover's shapes minus the opponent's, and the network's correction if there is one."""
    if board.network != SPATIAL_NETWORK:
        correction = network_score(board) if board.network == SUMMED_NETWORK else 0
        return _bounded(_shape_score(board) + correction)
    slot, check = board.key & len(board.scores) - 1, (board.key ^ board.rules_salt) >> 16
    if board.scores[slot] >> 16 != check:
        score = _bounded(_shape_score(board) + spatial_score(board))
        board.scores[slot] = check << 16 | score + 0x8000
    return (i64(board.scores[slot]) & 0xFFFF) - 0x8000


@kernel
def recent_move(board: Board, plies_ago: int) -> int:
    return i64(board.played[board.ply - plies_ago]) if board.ply >= plies_ago else NO_CELL


@kernel
def prepare_priors(board: Board) -> None:
    """Call this in a position before asking for any `prior` there."""
    if board.network == SPATIAL_NETWORK:
        prepare_policy(board)


@kernel
def prior(board: Board, cell: int, their_last: int, own_last: int) -> int:
    """What a move builds, what it blocks, and how it lies to the last two moves."""
    side, cell = board.to_move & 1, cell & 1023
    tables = tables_at(board.tables)
    correction = spatial_prior(board, cell) if board.network == SPATIAL_NETWORK else 0
    return correction + i64(
        tables.attack_prior[code_at(board, side, cell)]
        + tables.defence_prior[code_at(board, side ^ 1, cell)]
        + tables.both_prior[board.threats[side, cell] & 15, board.threats[side ^ 1, cell] & 15]
        + tables.near_prior[0, cell - their_last + CELLS & 2047]
        + tables.near_prior[1, cell - own_last + CELLS & 2047]
    )


@entry
def replace_by_priors(board: Board, cells: Words) -> None:
    prepare_priors(board)
    for at in range(len(cells)):
        cells[at] = prior(board, cells[at], recent_move(board, 1), recent_move(board, 2))
