"""Wins by threats (VCT), by depth-first proof-number search over a graph of positions.

A threat is any move after which the attacker, given another move, has a VCF. A node's proof number
estimates the work left to prove the win from there, and its disproof number the work to refute it.
The search always goes where the least work is left.
"""

from engine._board import (
    count,
    first_at_least,
    has_at_least,
    make,
    out_of_budget,
    row_at_least,
    unmake,
)
from engine._board_memory import CELLS, MARGIN, NO_CELL, SPATIAL_NETWORK, STRIDE, Board
from engine._graph_compaction import make_room
from engine._intrinsics import lowest_bit
from engine._jit import entry, i64, kernel
from engine._proof_graph import INFINITE, MAX_NODES, ROOT, ProofGraph, work_after
from engine._proof_number_estimates import guess_by_network, guess_by_shapes
from engine._renju import is_forbidden
from engine._shapes import (
    MAKES_CLOSED_THREE,
    MAKES_FIVE,
    MAKES_FOUR,
    MAKES_OPEN_FOUR,
    MAKES_TWO,
    NO_THREAT,
)
from engine._vcf import EVERY_FOUR, LINKED_FOURS, find_vcf, mark_zone

WIDTHS = (MAKES_CLOSED_THREE, MAKES_TWO, NO_THREAT)
"""The weakest attacking move tried, pass by pass. Only the last pass can rule a win out."""
FOURS_ONLY = MAKES_FIVE
"""As a width: the attacker has no moves but those of a VCF."""
QUIET_PLIES = 3
"""A guided search tries every point this near the root: a win may start with a mere closed two."""


@kernel
def _add_edges(board: Board, graph: ProofGraph, node: int) -> None:
    """One edge for each legal move in `board.zone`, with a guess at the work that it will need."""
    first = graph.edge_count
    for row in range(MARGIN, MARGIN + board.size):
        bits = board.zone[row] & board.empty_rows[row]
        while bits:
            cell = row * STRIDE + lowest_bit(bits)
            bits &= bits - 1
            if not is_forbidden(board, cell):
                graph.move[graph.edge_count], graph.child[graph.edge_count] = cell, 0
                graph.edge_count += 1
    graph.edges[node] = graph.edge_count - first
    # An only move is played at once whatever its promise, so the network is spared.
    if board.network == SPATIAL_NETWORK and graph.edges[node] > 1:
        guess_by_network(board, graph, first)
    else:
        guess_by_shapes(board, graph, first)


@kernel
def _mark_moves(board: Board, graph: ProofGraph, plies: int) -> bool:
    """Set `board.zone` to the moves worth trying. True if the side to move has won already."""
    side = board.to_move
    is_attacker = side == graph.attacker
    for row in range(STRIDE):
        board.zone[row] = 0
    if plies < 1:
        return not is_attacker
    if count(board, side, MAKES_FIVE):
        return True
    if is_attacker and find_vcf(board, plies, graph.focus):
        return True
    if plies < (5 if is_attacker else 2):
        return not is_attacker
    fives = count(board, side ^ 1, MAKES_FIVE)
    if fives:
        block = first_at_least(board, side ^ 1, MAKES_FIVE)
        board.zone[block >> 5] = (fives == 1) << (block & 31)
    elif is_attacker:
        weakest = graph.weakest_attack
        if board.network == SPATIAL_NETWORK and board.ply - graph.root_ply < QUIET_PLIES:
            weakest = NO_THREAT
        if not has_at_least(board, side, MAKES_FOUR) or (plies < 7 and not board.is_renju):
            weakest = max(weakest, MAKES_CLOSED_THREE)  # nothing less can threaten a VCF here
        for row in range(MARGIN, MARGIN + board.size):
            board.zone[row] = row_at_least(board, side, row, weakest)
    elif count(board, side, MAKES_OPEN_FOUR):
        return True
    else:
        make(board, NO_CELL)
        threat = find_vcf(board, plies - 1, graph.focus)
        if threat:
            mark_zone(board, threat)
        unmake(board)
        return threat == 0
    return False


@kernel
def _node_here(board: Board, graph: ProofGraph, plies: int) -> int:
    """The node of the position on the board, made if new. 0 when time or memory has run out."""
    slot = board.key & len(graph.by_key) - 1
    node = i64(graph.by_key[slot])
    if 0 < node < graph.node_count and graph.key[node] == board.key:
        return node
    board.nodes += 1
    has_won = _mark_moves(board, graph, plies)
    is_full = graph.node_count == MAX_NODES or graph.edge_count + 400 > graph.edge_limit
    if is_full or out_of_budget(board):
        return 0
    node = graph.node_count
    graph.node_count += 1
    graph.key[node], graph.by_key[slot], graph.edges[node] = board.key, node, 0
    graph.first_edge[node], graph.effort[node] = graph.edge_count, 0
    graph.numbers[node, 0], graph.numbers[node, 1] = 0, INFINITE
    if not has_won:
        _add_edges(board, graph, node)
        graph.numbers[node, 0] = 1
    return node


@kernel
def _descend(
    board: Board, graph: ProofGraph, node: int, plies: int, win_bound: int, loss_bound: int
) -> bool:
    """Work below a node until one of its numbers reaches its bound. False if out of budget."""
    if graph.numbers[node, 0] == 0:
        return True
    first, side = i64(graph.first_edge[node]), board.to_move
    is_guided = board.network == SPATIAL_NETWORK
    while True:
        # To win, the easiest move must work. To lose, all of them must fail.
        least = second = INFINITE
        total = most = best = best_share = 0
        for edge in range(first, first + graph.edges[node]):
            work, share = work_after(graph, edge, True), work_after(graph, edge, False)
            total, most = total + share, max(most, share)
            if work < least:
                least, second, best, best_share = work, least, edge, share
            elif work < second:
                second = work
        if is_guided and side == graph.attacker:
            total -= (total - most) // 2  # one defence often refutes several attacks
        if least == 0 and graph.edges[node] > 1:
            graph.outcomes[side, graph.move[best], 0] += 1
        total = min(total, INFINITE - 1) if least else INFINITE
        graph.numbers[node, 0], graph.numbers[node, 1] = least, total
        if least >= win_bound or total >= loss_bound:
            return True
        if out_of_budget(board):
            return False

        make(board, graph.move[best])
        child, spent = i64(graph.child[best]), board.nodes
        if not child:
            child = graph.child[best] = _node_here(board, graph, plies - 1)
        # Some slack past the second best saves switching back and forth between the two.
        stay_bound = min(win_bound, second + second // (7 if is_guided else 4) + 1)
        share_bound = min(INFINITE, loss_bound - total + best_share)
        going = child != 0 and _descend(
            board, graph, i64(child), i64(plies - 1), i64(share_bound), i64(stay_bound)
        )
        unmake(board)
        graph.effort[child] = min(graph.effort[child] + board.nodes - spent, INFINITE)
        if not going:
            return False
        if graph.numbers[child, 0] == 0 and graph.edges[child]:
            graph.outcomes[side, graph.move[best], 1] += 1


@entry
def prove(board: Board, graph: ProofGraph, attacker: int, plies: int, weakest: int) -> int:
    """1 if the attacker has a VCT within `plies`, -1 if not at this width, 0 if out of budget."""
    graph.attacker, graph.weakest_attack = attacker, weakest
    graph.focus = EVERY_FOUR if weakest in (NO_THREAT, FOURS_ONLY) else LINKED_FOURS
    graph.node_count, graph.edge_count = ROOT, 0
    graph.root_ply = board.ply
    for cell in range(CELLS):
        for side in range(2):
            graph.outcomes[side, cell, 0] = graph.outcomes[side, cell, 1] = 0
    if _node_here(board, graph, plies):
        going = True
        while going and not _descend(board, graph, ROOT, plies, INFINITE, INFINITE):
            going = not out_of_budget(board) and make_room(graph, board.to_move == attacker)
        for other in range(2):
            if graph.numbers[ROOT, other] == 0:
                return 1 if board.to_move ^ other == attacker else -1
    return 0
