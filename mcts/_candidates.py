"""The moves of a node, in the order in which they are first tried."""

import math

from engine.kernels import (
    MAKES_FIVE,
    MARGIN,
    PRIOR_UNIT,
    STRIDE,
    Board,
    Rows,
    cell_in,
    count,
    entry,
    is_forbidden,
    kernel,
    lowest_bit,
    mark_defences,
    mark_neighbourhood,
    mark_shaped_points,
    prepare_priors,
    prior,
    promise_in,
    publish,
    random_below,
    ranked_move,
    recent_move,
    row_at_least,
    take_shared,
)
from mcts._tree import Edge, SearchNode, SearchTree, Simulation, edge_span

WIDEST = 24
"""With priors, the most moves that a node below the root keeps."""
SOFTENING = 1.6
"""Priors are flattened by this temperature, since the search must also look at surprises."""
SHAPE_RADIUS = 3
"""A point that makes or blocks a shape lies this near a stone."""


@kernel
def mark_candidates(board: Board, tree: SearchTree) -> bool:
    """Set `board.moves`. True if they are forced: every other move loses, or wins later."""
    for turn in range(2 if tree.fives else 0):
        side = board.to_move ^ turn  # its own five first, then the opponent's
        if count(board, side, MAKES_FIVE):
            for row in range(MARGIN, MARGIN + board.size):
                board.moves[row] = row_at_least(board, side, row, MAKES_FIVE)
            return True
    if tree.solver and tree.fives and mark_defences(board):
        return True
    if tree.priors and tree.radius == SHAPE_RADIUS:
        mark_shaped_points(board)  # fewer to rank, and the best priors are among them
    else:
        mark_neighbourhood(board, tree.radius if tree.radius else board.size)
    return False


@kernel
def _is_adjacent(board: Board, cell: int) -> bool:
    inside, row = (1 << board.size) - 1 << MARGIN, cell >> 5
    stones = 0
    for near in range(max(row - 1, MARGIN), min(row + 2, MARGIN + board.size)):
        stones |= inside & ~board.empty_rows[near]
    return stones >> (cell & 31) - 1 & 7 != 0


@kernel
def _rank(board: Board, tree: SearchTree, simulation: Simulation, most: int) -> int:
    """Sort the best `most` legal moves of `board.moves` into `simulation.candidates`."""
    # The block of a four is the only move, so the network is spared.
    is_block = tree.priors and tree.fives and count(board, board.to_move ^ 1, MAKES_FIVE) > 0
    if tree.priors and not is_block:
        prepare_priors(board)
    their_last, own_last = recent_move(board, 1), recent_move(board, 2)
    total = 0
    for row in range(MARGIN, MARGIN + board.size):
        bits = board.moves[row]
        while bits:
            cell = row * STRIDE + lowest_bit(bits)
            bits &= bits - 1
            if is_block:
                promise = 0
            elif tree.priors:
                promise = prior(board, cell, their_last, own_last) + random_below(board, 8)
            else:
                promise = 1024 * _is_adjacent(board, cell) + random_below(board, 1024)
            ranked = ranked_move(promise, cell)
            is_outranked = total == most and ranked < simulation.candidates[most - 1]
            if is_outranked or is_forbidden(board, cell):
                continue
            at = total
            while at and simulation.candidates[at - 1] < ranked:
                simulation.candidates[at] = simulation.candidates[at - 1]
                at -= 1
            simulation.candidates[at] = ranked
            total = min(total + 1, most)
    return total


@entry
def add_edges(
    board: Board,
    tree: SearchTree,
    simulation: Simulation,
    node: SearchNode,
    edges: Rows[Edge],
    most: int,
) -> int:
    """Give a node the moves in `board.moves`. Returns their number, or -1 if memory is full."""
    total = _rank(board, tree, simulation, most)
    first = take_shared(tree.edge_count, total)
    if first + total > len(edges):
        return -1
    weights = 0.0
    for at in range(total):
        behind = promise_in(simulation.candidates[0]) - promise_in(simulation.candidates[at])
        edge = edges[first + at]
        edge.cell, edge.child, edge.visits = cell_in(simulation.candidates[at]), 0, 0
        edge.prior = math.exp(-behind / (PRIOR_UNIT * SOFTENING)) if tree.priors else 1.0
        weights += edge.prior
    for at in range(total):
        edges[first + at].prior /= weights
    publish()
    node.edges = edge_span(first, total)
    return total
