"""The learned evaluation's network, in integers, so that every computer gives the same score.

Each empty point adds an embedding of its shapes to its side's sums. The mover's and the waiter's
sums make the first layer, a second layer follows, and then the score.
"""

from engine._board_memory import SECOND_LAYER, SUMS, Board, tables_at
from engine._intrinsics import LANES, add_changes, rectified_dot
from engine._jit import entry, i64, kernel

UNIT = 512
"""The integer that stands for 1 in the first layer, and in the second layer's weights."""
OUTPUT_UNIT = 64
"""The output weights are in such parts of a point of score."""


@entry
def catch_up(board: Board) -> None:
    """Bring the sums to this ply. Many positions are never evaluated, so `make` leaves it."""
    tables = tables_at(board.tables)
    for step in range(2 * min(board.summed, board.ply), 2 * board.ply):
        ply, side = step >> 1, step & 1
        offset, count = 0 if side else board.black_offset & 0x10000, 0
        for index in range(board.log_end[ply], board.log_end[ply + 1]):
            old = board.log[index & 0xFFFF] >> 10 + 16 * side & 0xFFFF
            new = i64(board.log_of_new[index & 0xFFFF]) >> 16 * side & 0xFFFF
            minus, plus = (
                i64(tables.embedding_of[old + offset]),
                i64(tables.embedding_of[new + offset]),
            )
            board.changes[count & 63] = (plus << 32 | minus) * SUMS
            count += plus != minus
        at = step * SUMS
        add_changes(board.sums, at + 2 * SUMS, at, tables.embeddings, board.changes, count)
    board.summed = board.ply


@kernel
def network_score(board: Board) -> int:
    catch_up(board)
    mover = (2 * board.ply + board.to_move) * SUMS
    waiter = (2 * board.ply + (board.to_move ^ 1)) * SUMS + LANES
    total, tables = 0, tables_at(board.tables)
    for unit in range(SECOND_LAYER):
        value = rectified_dot(board.sums, mover, waiter, tables.second_weights, unit * LANES)
        total += max(value + tables.second_biases[unit], 0) * tables.output_weights[unit]
    return total // (UNIT * UNIT * OUTPUT_UNIT)
