"""The incremental board. A move changes four lines, and only their points are looked up again."""

from engine._board_memory import BLACK, CELLS, MARGIN, NO_CELL, STRIDE, WHITE, Board, tables_at
from engine._intrinsics import bytes_at_least, lowest_bit, read_shared
from engine._jit import Words, entry, i64, kernel
from engine._shapes import MAKES_THREE, WALL

_TURN_KEY = 0x1851F42D4C957F2D  # keys have 62 bits
_EVERY_POINT = 0x1555555555555555


@kernel
def line_of(cell: int, direction: int) -> int:
    column, row = cell & 31, cell >> 5 & 31
    if direction < 2:
        return column if direction else row
    return column - row + 31 if direction == 2 else column + row


@kernel
def shift_of(cell: int, direction: int) -> int:
    """Where a cell's two bits lie in its line."""
    return 2 * (cell >> 5 & 31 if direction == 1 else cell & 31)


@kernel
def step_of(direction: int) -> int:
    return (1, STRIDE, STRIDE + 1, 1 - STRIDE)[direction & 3]


@kernel
def toggle(board: Board, cell: int, contents: int) -> None:
    """Put `contents` on the lines, or take it off again. Nothing else is updated."""
    for direction in range(4):
        board.lines[direction, line_of(cell, direction) & 63] ^= contents << shift_of(
            cell, direction
        )


@kernel
def shape_on_line(board: Board, side: int, cell: int, direction: int) -> int:
    """The shape that a stone on this empty cell would make, read straight from the lines."""
    line = board.lines[direction, line_of(cell, direction) & 63]
    window = line >> shift_of(cell, direction) - 2 * board.reach & board.window_mask
    return i64(board.shape_of[window & 0x3FFFFF]) >> 4 * side & 15


@kernel
def code_at(board: Board, side: int, cell: int) -> int:
    """The index into the tables for a side's shapes on an empty cell."""
    codes = i64(board.codes[cell & 1023])
    return codes >> 16 if side else (codes & 0xFFFF) + (board.black_offset & 0x10000)


@kernel
def is_empty(board: Board, cell: int) -> bool:
    return i64(board.empty_rows[cell >> 5 & 31]) >> (cell & 31) & 1 != 0


@kernel
def count(board: Board, side: int, threat: int) -> int:
    """How many points offer exactly this threat, which is `MAKES_THREE` or stronger."""
    return i64(board.counts[board.ply, side]) >> 8 * (threat - MAKES_THREE) & 255


@kernel
def has_at_least(board: Board, side: int, threat: int) -> bool:
    return i64(board.counts[board.ply, side]) >> 8 * (threat - MAKES_THREE) != 0


@kernel
def row_at_least(board: Board, side: int, row: int, threat: int) -> int:
    """The points of a row that offer at least this threat, as a bit mask."""
    return bytes_at_least(board.threats, side * CELLS + row * STRIDE, threat)


@entry
def first_at_least(board: Board, side: int, threat: int) -> int:
    for row in range(MARGIN, MARGIN + board.size):
        bits = row_at_least(board, side, row, threat)
        if bits:
            return row * STRIDE + lowest_bit(bits)
    return NO_CELL


@kernel
def is_full(board: Board) -> bool:
    return board.stones == board.size * board.size


@kernel
def out_of_budget(board: Board) -> bool:
    return board.nodes >= board.node_limit or read_shared(board.stop) != 0


@kernel
def random_below(board: Board, bound: int) -> int:
    board.random_state = board.random_state * 6364136223846793005 + 1442695040888963407
    return (board.random_state >> 33 & 0x7FFFFFFF) * bound >> 31


@entry
def make(board: Board, cell: int) -> None:
    """Play an empty cell for the side to move, or pass with `NO_CELL`."""
    ply, side, offset = board.ply & 1023, board.to_move & 1, board.black_offset & 0x10000
    black_count, white_count = board.counts[ply, BLACK], board.counts[ply, WHITE]
    end = board.log_end[ply] & 0xFFFF
    if cell != NO_CELL:
        cell &= 1023
        toggle(board, cell, side + 1)
        board.empty_rows[cell >> 5] ^= 1 << (cell & 31)
        board.key ^= board.zobrist[side, cell]
        board.stones += 1
        black_count -= board.count_unit[board.threats[BLACK, cell] & 15]
        white_count -= board.count_unit[board.threats[WHITE, cell] & 15]
        board.threats[BLACK, cell] = board.threats[WHITE, cell] = 0
        board.log[end], board.log_of_new[end] = i64(board.codes[cell]) << 10 | cell, 0
        board.codes[cell] = 0
        end += 1
        reach, mask = board.reach, board.window_mask & 0x3FFFFF
        for direction in range(4):
            line = board.lines[direction, line_of(cell, direction) & 63]
            first = shift_of(cell, direction) - 2 * reach
            step, nibble = step_of(direction), 4 * direction
            empties = ~(line | line >> 1) >> first & _EVERY_POINT & mask
            while empties:
                bit = lowest_bit(empties)
                empties &= empties - 1
                near = cell + ((bit >> 1) - reach) * step & 1023
                shapes = i64(board.shape_of[line >> (first + bit - 2 * reach & 63) & mask])
                old = i64(board.codes[near])
                new = old & ~(0xF000F << nibble) | (shapes * 0x1001 & 0xF000F) << nibble
                board.log[end & 0xFFFF], board.log_of_new[end & 0xFFFF] = old << 10 | near, new
                end += 1
                board.codes[near] = new
                black, white = (new & 0xFFFF) + offset, new >> 16 & 0xFFFF
                black_threat, white_threat = board.threat_of[black], board.threat_of[white]
                black_count -= board.count_unit[board.threats[BLACK, near] & 15]
                white_count -= board.count_unit[board.threats[WHITE, near] & 15]
                black_count += board.count_unit[black_threat & 15]
                white_count += board.count_unit[white_threat & 15]
                board.threats[BLACK, near], board.threats[WHITE, near] = black_threat, white_threat
    board.played[ply] = cell
    board.valued, board.summed = min(board.valued, ply), min(board.summed, ply)
    board.counts[ply + 1, BLACK], board.counts[ply + 1, WHITE] = black_count, white_count
    board.log_end[ply + 1] = end
    board.ply = ply + 1
    board.to_move = side ^ 1
    board.key ^= _TURN_KEY


@entry
def add_up_shapes(board: Board) -> None:
    """Bring `board.values` to this ply. Most positions are never evaluated, so `make` leaves it."""
    offset, value_of = board.black_offset & 0x10000, tables_at(board.tables).value_of
    for ply in range(min(board.valued, board.ply), board.ply):
        black, white = board.values[ply, BLACK], board.values[ply, WHITE]
        for index in range(board.log_end[ply], board.log_end[ply + 1]):
            old, new = board.log[index & 0xFFFF] >> 10, i64(board.log_of_new[index & 0xFFFF])
            black -= value_of[(old & 0xFFFF) + offset]
            white -= value_of[old >> 16 & 0xFFFF]
            if index > board.log_end[ply]:  # the first is the point that was played
                black += value_of[(new & 0xFFFF) + offset]
                white += value_of[new >> 16 & 0xFFFF]
        board.values[ply + 1, BLACK], board.values[ply + 1, WHITE] = black, white
    board.valued = board.ply


@entry
def make_all(board: Board, cells: Words) -> None:
    """A call from Python costs as much as fifty moves, so a position is set up in one."""
    for at in range(len(cells)):
        make(board, cells[at])


@entry
def unmake(board: Board) -> None:
    ply, side, offset = board.ply - 1 & 1023, ~board.to_move & 1, board.black_offset & 0x10000
    cell = board.played[ply] & 1023
    if cell != NO_CELL:
        toggle(board, cell, side + 1)
        board.empty_rows[cell >> 5] ^= 1 << (cell & 31)
        board.key ^= board.zobrist[side, cell]
        board.stones -= 1
        for index in range(board.log_end[ply], board.log_end[ply + 1]):
            logged = board.log[index & 0xFFFF]
            near = logged & 1023
            board.codes[near] = logged >> 10
            board.threats[BLACK, near] = board.threat_of[(logged >> 10 & 0xFFFF) + offset]
            board.threats[WHITE, near] = board.threat_of[logged >> 26 & 0xFFFF]
    board.ply = ply
    board.to_move = side
    board.key ^= _TURN_KEY


@entry
def clear(board: Board) -> None:
    """Empty the board. The size and the tables are already set."""
    board.ply = board.stones = board.key = board.to_move = board.valued = board.summed = 0
    for side in range(2):
        board.values[0, side] = board.counts[0, side] = 0
    for index in range(4 * 64):
        board.lines[index >> 6, index & 63] = -1
    for row in range(STRIDE):
        inside = MARGIN <= row < MARGIN + board.size
        board.empty_rows[row] = (1 << board.size) - 1 << MARGIN if inside else 0
    for cell in range(CELLS):
        if is_empty(board, cell):
            toggle(board, cell, WALL)
    for cell in range(CELLS):
        board.codes[cell] = board.threats[BLACK, cell] = board.threats[WHITE, cell] = 0
        if is_empty(board, cell):
            for index in range(8):
                board.codes[cell] |= shape_on_line(board, index >> 2, cell, index & 3) << 4 * index
            for side in range(2):
                board.values[0, side] += tables_at(board.tables).value_of[
                    code_at(board, side, cell)
                ]


@entry
def mark_neighbourhood(board: Board, radius: int) -> None:
    """Set `board.moves` to the empty points within a square of this radius around any stone."""
    last, inside = MARGIN + board.size, (1 << board.size) - 1 << MARGIN
    for row in range(STRIDE):
        bits = inside & ~board.empty_rows[row] if MARGIN <= row < last else 0
        for _ in range(radius):
            bits |= bits << 1 | bits >> 1
        board.spread[row] = bits
    for row in range(MARGIN, last):
        bits = 0
        for other in range(row - radius, row + radius + 1):
            bits |= board.spread[other & 31]
        board.moves[row & 31] = bits & board.empty_rows[row & 31]
