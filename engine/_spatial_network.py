"""The spatial network, which sees how shapes lie to one another along the lines.

A point sends a message along each of its lines that matters, saying what a stone there would make
on that line and on the other three. A codebook turns the message into a vector for each distance,
and every point adds up what it receives. From these sums come the value and the policy.

Line features in a codebook, followed by a local convolution, are the idea of Jin, Duan and Hang,
"Rapfi: Distilling Efficient Neural Network for the Game of Gomoku" (2025).
"""

import math

from engine._board_memory import (
    BLACK,
    CELLS,
    MARGIN,
    MESSAGE_REACH,
    MESSAGES,
    POINTS,
    POLICIES,
    RECEIVED_ROWS,
    RECEIVED_STRIDE,
    STRIDE,
    Board,
    tables_at,
)
from engine._intrinsics import LANES, lowest_bit, words_differ
from engine._jit import entry, i64, kernel, u64
from engine._simd_vectors import filled, lane_sum, rectified, row_of, set_row, widened
from gomoku import MAX_SIZE

RECEIVED_UNIT = 64
"""The integer that stands for 1 in the codebook, and so in what a point receives."""
POOL_DIVISOR, POOL_FLOOR = 16, 0.01
_STEPS = 1 | RECEIVED_STRIDE << 8 | RECEIVED_STRIDE + 1 << 16 | RECEIVED_STRIDE - 1 << 24
"""From a row of `board.received` to the next on its line, a byte for each direction."""

# The rows of `board.layers`. Each but the first is made from the one before it.
POOLED, FIRST, SECOND, POLICY = range(4)


@kernel
def _place(view: int, cell: int) -> int:
    """A cell's row in `board.received`. Rows of `STRIDE` would compete for the same cache lines."""
    return view * RECEIVED_ROWS + (cell >> 5) * RECEIVED_STRIDE + (cell & 31)


@kernel
def _list_changes(board: Board) -> int:
    """Fill `board.resends` with the messages that differ from what the mover's view last saw.

    So a move costs nothing until a position is evaluated, and nothing has to be taken back.
    """
    message_of, total = tables_at(board.tables).message_of, 0
    view, offset = board.to_move & 1, board.black_offset & 0x10000
    for row in range(MARGIN, MARGIN + board.size):
        bits = words_differ(board.codes, row * STRIDE, board.seen, view * CELLS + row * STRIDE)
        sending = board.sending[view, row & 31] & ~bits
        while bits:
            column = lowest_bit(bits)
            bits &= bits - 1
            cell = row * STRIDE + column & 1023
            codes = board.seen[view, cell] = i64(board.codes[cell])
            black, white = message_of[(codes & 0xFFFF) + offset], message_of[codes >> 16 & 0xFFFF]
            sending |= i64(black | white != 0) << column
            for side in range(2):
                old, new = board.sent[view, cell, side], white if side else black
                board.sent[view, cell, side] = new
                for direction in range(4):
                    before, after = old >> 16 * direction & 0xFFFF, new >> 16 * direction & 0xFFFF
                    section = (2 * (side ^ view) + (direction >> 1)) * MESSAGES
                    where = _place(view, cell) << 2 | direction
                    # Written even if nothing changed, since a branch here could not be predicted.
                    board.resends[u64(total)] = (
                        where << 32 | section + after << 16 | section + before
                    )
                    total += before != after
        board.sending[view, row & 31] = sending
    return total


@kernel
def _update_view(board: Board) -> None:
    """Take back each message that has changed, and send the new one."""
    codebook, received = tables_at(board.tables).codebook, board.received
    for index in range(_list_changes(board)):
        resend = board.resends[index]
        plus = (resend >> 16 & 0xFFFF) * (MESSAGE_REACH + 1)
        minus = (resend & 0xFFFF) * (MESSAGE_REACH + 1)
        place, away = resend >> 34, _STEPS >> 8 * (resend >> 32 & 3) & 255
        change = widened(row_of(codebook, plus)) - widened(row_of(codebook, minus))
        set_row(received, place, row_of(received, place) + change)
        for distance in range(1, MESSAGE_REACH + 1):
            change = widened(row_of(codebook, plus + distance))
            change = change - widened(row_of(codebook, minus + distance))
            ahead, behind = place + distance * away, place - distance * away
            set_row(received, ahead, row_of(received, ahead) + change)
            set_row(received, behind, row_of(received, behind) + change)


@kernel
def _pool(board: Board) -> None:
    """Add up the points that send. Squaring multiplies their messages, two by two."""
    view, total = board.to_move & 1, filled(0)
    for row in range(MARGIN, MARGIN + board.size):
        bits = board.sending[view, row & 31]
        while bits:
            units = rectified(row_of(board.received, _place(view, row * STRIDE) + lowest_bit(bits)))
            bits &= bits - 1
            total = total + units * units
    set_row(board.layers, POOLED, total)
    for unit in range(LANES):
        pooled = board.layers[POOLED, unit] / (POOL_DIVISOR * RECEIVED_UNIT**2)
        board.layers[POOLED, unit] = math.sqrt(pooled + POOL_FLOOR)


@kernel
def _apply_layer(board: Board, layer: int, bias: int) -> None:
    tables = tables_at(board.tables)
    even, odd = row_of(tables.layer_biases, bias), filled(0)
    for unit in range(0, LANES, 2):
        at = (layer - 1) * LANES + unit
        even = even + filled(board.layers[layer - 1, unit]) * row_of(tables.layers, at)
        odd = odd + filled(board.layers[layer - 1, unit + 1]) * row_of(tables.layers, at + 1)
    set_row(board.layers, layer, even + odd)


@entry
def setting_of(board: Board) -> int:
    """Freestyle, standard, Renju as Black or Renju as White. Each has its own first bias."""
    if board.is_renju:
        return 2 if board.to_move == BLACK else 3
    return 0 if board.reach == 4 else 1


@kernel
def _run_shared_layers(board: Board) -> None:
    """The layers that the value and the policy share."""
    if board.layers_key == board.key:
        return
    board.layers_key, layers = board.key, board.layers
    _update_view(board)
    _pool(board)
    _apply_layer(board, FIRST, 2 + setting_of(board))
    set_row(layers, FIRST, rectified(row_of(layers, FIRST)))
    _apply_layer(board, SECOND, 0)
    set_row(layers, SECOND, rectified(row_of(layers, SECOND)) + row_of(layers, FIRST))


@kernel
def spatial_score(board: Board) -> int:
    """The value head."""
    _run_shared_layers(board)
    return int(lane_sum(row_of(board.layers, SECOND) * row_of(tables_at(board.tables).value, 0)))


@kernel
def _point(cell: int) -> int:
    return ((cell >> 5) - MARGIN) * MAX_SIZE + (cell & 31) - MARGIN


@kernel
def prepare_policy(board: Board) -> None:
    """The policy head: from the whole board, what a point should be receiving to be a good move."""
    view, slot = board.to_move & 1, board.key & POLICIES - 1
    if board.policy_keys[slot] == board.key ^ board.rules_salt:
        return
    board.policy_keys[slot] = board.key ^ board.rules_salt
    _run_shared_layers(board)
    _apply_layer(board, POLICY, 1)
    wanted = row_of(board.layers, POLICY)
    for point in range(POINTS):
        board.policies[slot, point] = 0
    for row in range(MARGIN, MARGIN + board.size):
        bits = board.sending[view, row & 31]
        while bits:
            cell = row * STRIDE + lowest_bit(bits)
            bits &= bits - 1
            units = rectified(row_of(board.received, _place(view, cell)))
            match = int(lane_sum(units * units * wanted))
            board.policies[slot, u64(_point(cell))] = max(-2000, min(match, 2000))


@kernel
def spatial_prior(board: Board, cell: int) -> int:
    return i64(board.policies[board.key & POLICIES - 1, u64(_point(cell))])
