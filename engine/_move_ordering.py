"""Which moves classic search tries, and in what order."""

from engine._board import count, has_at_least, mark_neighbourhood, row_at_least
from engine._board_memory import CELLS, MARGIN, STRIDE, Board
from engine._classic_state import ClassicState
from engine._evaluation import prepare_priors, prior, recent_move
from engine._intrinsics import lowest_bit
from engine._jit import entry, i64, kernel, u64
from engine._renju import is_forbidden
from engine._shapes import MAKES_FIVE, MAKES_FOUR, MAKES_FOUR_THREE, MAKES_TWO
from engine._vcf import mark_defences

_CELL_BITS = CELLS.bit_length() - 1
_FEW_ROWS = 4
_WARY_DEPTH = 3
_HISTORY_LIMIT = 1 << 12
# In points of prior, so that what this search has seen can overrule what games have taught.
_HISTORY_BONUS, _KILLER_BONUS = 110, 15


@kernel
def ranked_move(promise: int, cell: int) -> int:
    """A move and its promise as one integer, so that the more promising move is the greater."""
    return promise << _CELL_BITS | cell


@kernel
def cell_in(ranked: int) -> int:
    return ranked & CELLS - 1


@kernel
def promise_in(ranked: int) -> int:
    return ranked >> _CELL_BITS


@kernel
def mark_shaped_points(board: Board) -> None:
    """Set `board.moves` to the points that make or block a shape, or to those near any stone."""
    rows = 0
    for row in range(MARGIN, MARGIN + board.size):
        bits = row_at_least(board, 0, row, MAKES_TWO) | row_at_least(board, 1, row, MAKES_TWO)
        board.moves[row] = bits
        rows += bits != 0
    if rows < _FEW_ROWS:
        mark_neighbourhood(board, 2)


@kernel
def _mark_candidates(board: Board, search: ClassicState, depth: float) -> None:
    opponent = board.to_move ^ 1
    if count(board, opponent, MAKES_FIVE):
        for row in range(MARGIN, MARGIN + board.size):
            board.moves[row] = row_at_least(board, opponent, row, MAKES_FIVE)
        return
    # Far from the leaves, it pays to look for less obvious threats too.
    looks = depth >= _WARY_DEPTH or has_at_least(board, opponent, MAKES_FOUR_THREE)
    if not (search.solver and looks and mark_defences(board)):
        mark_shaped_points(board)


@kernel
def pick_next(search: ClassicState, height: int, index: int, total: int) -> int:
    """Swap the best of the moves that are left into place. Most lists are never needed whole."""
    best = search.moves[height, index]
    for other in range(index + 1, total):
        best = max(best, search.moves[height, u64(other)])
    where = index
    while search.moves[height, where] != best:
        where += 1
    search.moves[height, where] = search.moves[height, index]
    search.moves[height, index] = best
    return i64(best)


@kernel
def _narrow(search: ClassicState, height: int, total: int) -> int:
    """Beam search: keep the `width` moves with the best priors."""
    kept = min(total, search.width)
    for index in range(kept):
        best = pick_next(search, height, index, total)
        search.moves[height, index] = best if search.ordering else cell_in(best)
    return kept


@entry
def list_moves(board: Board, search: ClassicState, height: int, depth: float, hint: int) -> int:
    """Fill this height's list with every candidate but `hint`, and give their number."""
    _mark_candidates(board, search, depth)
    side, total = board.to_move, 0
    # The block of a four is the only move, so the network is spared.
    ranks = (search.ordering or search.width) and not count(board, side ^ 1, MAKES_FIVE)
    if ranks:
        prepare_priors(board)
    their_last, own_last = recent_move(board, 1), recent_move(board, 2)
    first_killer, second_killer = search.killers[height, 0], search.killers[height, 1]
    for row in range(MARGIN, MARGIN + board.size):
        bits = board.moves[row]
        while bits:
            cell = row * STRIDE + lowest_bit(bits)
            bits &= bits - 1
            if cell == hint or is_forbidden(board, cell):
                continue
            promise = prior(board, cell, their_last, own_last) if ranks else 0
            if search.ordering and not search.width:
                promise += search.history[side, cell] * _HISTORY_BONUS >> 12
                promise += _KILLER_BONUS * ((cell == first_killer) | (cell == second_killer))
            search.moves[height, total] = ranked_move(promise, cell)
            total += 1
    return _narrow(search, height, total) if search.width else total


@kernel
def _nudge(search: ClassicState, side: int, cell: int, change: int) -> None:
    old = i64(search.history[side, cell])
    search.history[side, cell] = old + change - old * abs(change) // _HISTORY_LIMIT


@kernel
def reward(
    board: Board, search: ClassicState, height: int, cell: int, depth: float, tried: int
) -> None:
    """Killer and history heuristics: credit a move that cut off, and debit those before it."""
    side, change = board.to_move, min(int(8 * depth * depth + 24 * depth), _HISTORY_LIMIT // 2)
    if board.threats[side, cell] < MAKES_FOUR and search.killers[height, 0] != cell:
        search.killers[height, 1] = search.killers[height, 0]
        search.killers[height, 0] = cell
    _nudge(search, side, cell, change)
    for index in range(tried):
        _nudge(search, side, cell_in(search.moves[height, index]), -change)
