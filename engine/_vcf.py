"""Wins by fours alone (VCF), and the defences against one.

Every search here uses these kernels: the solver for its threats, classic search and UCT at their
leaves and to narrow their replies.
"""

from engine._board import (
    count,
    first_at_least,
    has_at_least,
    make,
    out_of_budget,
    row_at_least,
    toggle,
    unmake,
)
from engine._board_memory import BLACK, MARGIN, NO_CELL, STRIDE, VCF_CACHE, WHITE, Board
from engine._intrinsics import lowest_bit
from engine._jit import entry, i64, kernel
from engine._renju import is_forbidden, is_foul_on_lines, shows_two_threes
from engine._shapes import (
    FORBIDDEN,
    MAKES_DOUBLE_THREE,
    MAKES_FIVE,
    MAKES_FOUR,
    MAKES_FOUR_PLUS,
    MAKES_FOUR_THREE,
    MAKES_OPEN_FOUR,
)

EVERY_FOUR = -1
"""As the `focus` of a VCF: try all fours, so that failure proves there is none."""
LINKED_FOURS = 0
"""As the `focus` of a VCF: try only fours that build something, each in line with the last."""

QUICK_PLIES = 31
_PLY_BITS = 9
_MOST_PLIES = (1 << _PLY_BITS) - 1


@kernel
def _cache_slot(key: int) -> int:
    return key >> _PLY_BITS & VCF_CACHE - 1


@kernel
def _cache_entry(board: Board, key: int, plies: int) -> int:
    """A key with the plies in its low bits, so that a longer search makes a greater entry."""
    return ((key ^ board.vcf_salt) & ~_MOST_PLIES) + min(plies, _MOST_PLIES)


@kernel
def _has_failed_before(board: Board, key: int, plies: int) -> bool:
    """Whether a search of at least so many plies has found no VCF here."""
    stored = i64(board.vcf_cache[_cache_slot(key)])
    return _cache_entry(board, key, plies) <= stored <= _cache_entry(board, key, _MOST_PLIES)


@kernel
def _remember_failure(board: Board, key: int, plies: int) -> None:
    board.vcf_cache[_cache_slot(key)] = _cache_entry(board, key, plies)


@kernel
def _in_line(cell: int, other: int) -> bool:
    across, along = abs((cell & 31) - (other & 31)), abs((cell >> 5) - (other >> 5))
    return max(across, along) <= 4 and (across == along or across * along == 0)


@kernel
def _weakest_four(board: Board, side: int, focus: int) -> int:
    # In Renju a bare four can win for White, when its block is forbidden.
    bare = focus == EVERY_FOUR or (board.is_renju and side == WHITE)
    return MAKES_FOUR if bare else MAKES_FOUR_PLUS


@entry
def outcome_in_sight(board: Board) -> int:
    """Plies to a five that the counts alone foretell: the mover's, or negative for the other's."""
    side = board.to_move
    if count(board, side, MAKES_FIVE):
        return 1
    fives = count(board, side ^ 1, MAKES_FIVE)
    if fives:
        is_lost = fives > 1 or is_forbidden(board, first_at_least(board, side ^ 1, MAKES_FIVE))
        return -2 if is_lost else 0
    if count(board, side, MAKES_OPEN_FOUR):
        return 3
    if has_at_least(board, side ^ 1, MAKES_FOUR) or (board.is_renju and side == BLACK):
        return 0
    return 5 if count(board, side, MAKES_FOUR_THREE) + count(board, side, MAKES_DOUBLE_THREE) else 0


@entry
def find_vcf(board: Board, plies: int, focus: int) -> int:
    """The length of a win by fours within `plies`, or 0 for none found.

    The attacker's moves are left in `board.attack_line`, each at its own ply, up to the last four.
    """
    side, ply = board.to_move, board.ply
    if count(board, side, MAKES_FIVE):
        board.attack_line[ply] = first_at_least(board, side, MAKES_FIVE)
        return 1
    must_block = count(board, side ^ 1, MAKES_FIVE)
    weakest = MAKES_FOUR if must_block else _weakest_four(board, side, focus)
    if plies < 3 or must_block > 1 or not has_at_least(board, side, weakest):
        return 0
    if not must_block and count(board, side, MAKES_OPEN_FOUR):
        board.attack_line[ply] = first_at_least(board, side, MAKES_OPEN_FOUR)
        return 3

    key = board.key ^ focus * 0x2545F4914F6CDD1D
    if _has_failed_before(board, key, plies):
        return 0

    for threat in range(MAKES_OPEN_FOUR, weakest - 1, -1):
        if not count(board, side, threat):
            continue
        for row in range(MARGIN, MARGIN + board.size):
            bits = row_at_least(board, side, row, threat)
            bits &= ~row_at_least(board, side, row, threat + 1)
            if must_block:
                bits &= row_at_least(board, side ^ 1, row, MAKES_FIVE)
            while bits:
                cell = row * STRIDE + lowest_bit(bits)
                bits &= bits - 1
                is_focused = focus > 0 and not must_block and threat < MAKES_FOUR_THREE
                if (is_focused and not _in_line(cell, focus)) or is_forbidden(board, cell):
                    continue
                if out_of_budget(board):
                    return 0
                board.nodes += 1
                make(board, cell)
                block = first_at_least(board, side, MAKES_FIVE)
                rest = 1
                if count(board, side, MAKES_FIVE) == 1 and not is_forbidden(board, block):
                    board.nodes += 1
                    make(board, block)
                    following = focus if focus == EVERY_FOUR else 0 if must_block else cell
                    rest = find_vcf(board, i64(plies - 2), i64(following))
                    unmake(board)
                unmake(board)
                if rest:
                    board.attack_line[ply] = cell
                    return rest + 2
    if not out_of_budget(board):
        _remember_failure(board, key, plies)
    return 0


@kernel
def _mark_status_changers(board: Board, cell: int, side: int) -> None:
    """Add the points where a stone of `side` would change whether `cell` is forbidden."""
    is_foul = is_foul_on_lines(board, cell)
    for row in range(MARGIN, MARGIN + board.size):
        bits = board.empty_rows[row]
        while bits:
            other = row * STRIDE + lowest_bit(bits)
            bits &= bits - 1
            if other != cell:
                toggle(board, other, side + 1)
                if is_foul_on_lines(board, cell) != is_foul:
                    board.zone[row] |= 1 << (other & 31)
                toggle(board, other, side + 1)


@kernel
def mark_zone(board: Board, plies: int) -> None:
    """Set `board.zone` to every point where a defender's stone could spoil the VCF just found.

    The stone must take a point that the line needs, or join the forced blocks to make a four, or
    in Renju change what is forbidden. Against any other stone the same line still wins.
    """
    attacker, start = board.to_move, board.ply
    defender, last_row = attacker ^ 1, MARGIN + board.size
    for row in range(STRIDE):
        board.zone[row] = 0
    for remaining in range(plies, 1, -2):
        cell = board.attack_line[board.ply]
        board.zone[cell >> 5] |= 1 << (cell & 31)
        for row in range(MARGIN, last_row):
            fouls = row_at_least(board, defender, row, FORBIDDEN)
            fouls &= ~row_at_least(board, defender, row, FORBIDDEN + 1)
            board.zone[row] |= row_at_least(board, defender, row, MAKES_FOUR) | fouls
        if board.is_renju and attacker == BLACK and shows_two_threes(board, cell):
            _mark_status_changers(board, cell, WHITE)
        make(board, cell)
        for row in range(MARGIN, last_row):
            board.zone[row] |= row_at_least(board, attacker, row, MAKES_FIVE)
        block = first_at_least(board, attacker, MAKES_FIVE)
        if remaining > 3:
            make(board, block)
        elif count(board, attacker, MAKES_FIVE) == 1:
            _mark_status_changers(board, block, BLACK)
    while board.ply > start:
        unmake(board)


@entry
def mark_defences(board: Board) -> int:
    """Pass, and see whether the opponent then has a quick VCF. Returns its length, or 0.

    If so, `board.moves` holds the only moves that might stop it. Nobody may have a four.
    """
    attacker = board.to_move ^ 1
    if not has_at_least(board, attacker, _weakest_four(board, attacker, LINKED_FOURS)):
        return 0
    make(board, NO_CELL)
    plies = find_vcf(board, QUICK_PLIES, LINKED_FOURS)
    if plies:
        mark_zone(board, plies)
        tried, last_row = board.attack_line[board.ply], MARGIN + board.size
        for row in range(MARGIN, last_row):
            board.moves[row] = board.zone[row] & board.empty_rows[row]
        # A defence must stop every open four, not just the first.
        for row in range(MARGIN, last_row if count(board, attacker, MAKES_OPEN_FOUR) > 1 else 0):
            bits = row_at_least(board, attacker, row, MAKES_OPEN_FOUR)
            while bits:
                cell = row * STRIDE + lowest_bit(bits)
                bits &= bits - 1
                if cell != tried:
                    board.attack_line[board.ply] = cell
                    mark_zone(board, 3)
                    for other in range(MARGIN, last_row):
                        board.moves[other] &= board.zone[other]
    unmake(board)
    return plies
