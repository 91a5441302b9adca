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
    RECEIVED_ROWS,
    RECEIVED_STRIDE,
    STRIDE,
    Board,
    tables_at,
)
from engine._intrinsics import LANES, lowest_bit, words_differ
from engine._jit import entry, i64, kernel
from engine._simd_vectors import filled, lane_sum, rectified, row_of, set_row

RECEIVED_UNIT = 512
"""The integer that stands for 1 in the codebook, and so in what a point receives."""
POOL_DIVISOR, POOL_FLOOR = 16, 0.01

# The rows of `board.layers`. Each but the first is made from the one before it.
POOLED, FIRST, SECOND, POLICY = range(4)


@kernel
def _place(view: int, cell: int) -> int:
    """A cell's row in `board.received`. Rows of `STRIDE` would compete for the same cache lines."""
    return view * RECEIVED_ROWS + (cell >> 5) * RECEIVED_STRIDE + (cell & 31)


@kernel
def _resend(board: Board, place: int, is_waiter: int, old: int, new: int) -> None:
    """Take back those of a point's four messages that have changed, and send the new ones."""
    codebook, received = tables_at(board.tables).codebook, board.received
    changed = old ^ new
    while changed:
        direction = lowest_bit(changed) >> 4
        shift, step = 16 * direction, (1, RECEIVED_STRIDE, RECEIVED_STRIDE + 1, 1 - RECEIVED_STRIDE)
        changed &= ~(0xFFFF << shift)
        section, away = (2 * is_waiter + (direction >> 1)) * MESSAGES, step[direction & 3]
        plus = (section + (new >> shift & 0xFFFF)) * (MESSAGE_REACH + 1)
        minus = (section + (old >> shift & 0xFFFF)) * (MESSAGE_REACH + 1)
        change = row_of(codebook, plus) - row_of(codebook, minus)
        set_row(received, place, row_of(received, place) + change)
        for distance in range(1, MESSAGE_REACH + 1):
            change = row_of(codebook, plus + distance) - row_of(codebook, minus + distance)
            ahead, behind = place + distance * away, place - distance * away
            set_row(received, ahead, row_of(received, ahead) + change)
            set_row(received, behind, row_of(received, behind) + change)


@kernel
def _update_view(board: Board) -> None:
    """Update the mover's view where the board differs from what that view last saw.

    So a move costs nothing until a position is evaluated, and nothing has to be taken back.
    """
    message_of = tables_at(board.tables).message_of
    view, offset = board.to_move & 1, board.black_offset & 0x10000
    for row in range(MARGIN, MARGIN + board.size):
        bits = words_differ(board.codes, row * STRIDE, board.seen, view * CELLS + row * STRIDE)
        while bits:
            column = lowest_bit(bits)
            bits &= bits - 1
            cell = row * STRIDE + column & 1023
            old, new = i64(board.seen[view, cell]), i64(board.codes[cell])
            board.seen[view, cell] = new
            sent = 0
            for side in range(2):
                half = 0 if side else offset
                before = message_of[(old >> 16 * side & 0xFFFF) + half]
                after = message_of[(new >> 16 * side & 0xFFFF) + half]
                _resend(board, _place(view, cell), side ^ view, before, after)
                sent |= after
            others = board.sending[view, row & 31] & ~(1 << column)
            board.sending[view, row & 31] = others | i64(sent != 0) << column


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
    """The value head. Each new depth of a search meets the same positions, so it remembers."""
    slot, check = board.key & len(board.scores) - 1, (board.key ^ board.vcf_salt) >> 16
    if board.scores[slot] >> 16 != check:
        _run_shared_layers(board)
        score = lane_sum(row_of(board.layers, SECOND) * row_of(tables_at(board.tables).value, 0))
        board.scores[slot] = check << 16 | max(-0x7FFF, min(int(score), 0x7FFF)) + 0x8000
    return (i64(board.scores[slot]) & 0xFFFF) - 0x8000


@kernel
def prepare_policy(board: Board) -> None:
    """The policy head: from the whole board, what a point should be receiving to be a good move."""
    _run_shared_layers(board)
    _apply_layer(board, POLICY, 1)


@kernel
def spatial_prior(board: Board, cell: int) -> int:
    view = board.to_move & 1
    if not board.sending[view, cell >> 5 & 31] >> (cell & 31) & 1:
        return 0
    units = rectified(row_of(board.received, _place(view, cell)))
    return max(-2000, min(int(lane_sum(units * units * row_of(board.layers, POLICY))), 2000))
