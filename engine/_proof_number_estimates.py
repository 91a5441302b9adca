"""The work that the proof-number search expects below a move, until it tries the move.

A guess only decides what is searched first, so a bad one costs time and never truth. The numbers in
`guess_by_network` were fitted to the time that composed Renju problems take.
"""

import math

from engine._board_memory import Board
from engine._evaluation import PRIOR_UNIT, SCORE_UNIT, evaluate, prepare_priors, prior, recent_move
from engine._jit import i64, kernel
from engine._proof_graph import INFINITE, MAX_GUESS, ProofGraph
from engine._shapes import MAKES_CLOSED_THREE, MAKES_FOUR, MAKES_THREE


@kernel
def _rank(board: Board, graph: ProofGraph, first: int, is_guided: bool) -> int:
    """Leave the promise of each edge from `first` on in its `guess`, and give the best."""
    side, best = board.to_move, -INFINITE
    their_last, own_last = recent_move(board, 1), recent_move(board, 2)
    for edge in range(first, graph.edge_count):
        cell = i64(graph.move[edge])
        promise = prior(board, cell, their_last, own_last) if graph.edge_count - first > 1 else 0
        threat = board.threats[side, cell]
        # A quiet attack leaves many defences to refute, and a four uses up a resource.
        is_quiet = side == graph.attacker and threat < MAKES_THREE
        if is_guided:
            odds = (graph.outcomes[side, cell, 0] + 1) / (graph.outcomes[side, cell, 1] + 5)
            cost = is_quiet * (0.75 if threat >= MAKES_CLOSED_THREE else 1.05)
            promise += int(PRIOR_UNIT * (0.27 * math.log(odds) - cost))
        elif is_quiet or threat >= MAKES_FOUR:
            promise -= PRIOR_UNIT
        graph.guess[edge, 1], best = promise, max(best, promise)
    return best


@kernel
def guess_by_shapes(board: Board, graph: ProofGraph, first: int) -> None:
    """An attack is expected to take more work, the further its promise is behind the best."""
    best, is_attack = _rank(board, graph, first, False), board.to_move == graph.attacker
    for edge in range(first, graph.edge_count):
        behind = (best - graph.guess[edge, 1]) / PRIOR_UNIT if is_attack else 0.0
        graph.guess[edge, 0], graph.guess[edge, 1] = 1, 2 + int(behind * (2 + behind))


@kernel
def guess_by_network(board: Board, graph: ProofGraph, first: int) -> None:
    """The policy ranks defences too. An attack looks harder as it grows long or loses its value."""
    prepare_priors(board)
    best, is_attack = _rank(board, graph, first, True), board.to_move == graph.attacker
    odds = evaluate(board) / SCORE_UNIT * (1 if is_attack else -1)
    doubt = 1 / (1 + math.exp(0.85 * (odds - 0.9)))
    hardness = (1 + 0.37 * (board.ply - graph.root_ply)) * (1 + 7.2 * doubt)
    hardness *= math.exp(-0.19 * max(-4.0, min(odds, 8.0)))
    for edge in range(first, graph.edge_count):
        behind = (best - graph.guess[edge, 1]) / PRIOR_UNIT
        if is_attack:
            to_prove = hardness * (4.2 + behind * (1.2 + 0.43 * behind))
            to_refute = 1 + 80 * (1 - doubt) * math.exp(-1.16 * behind)
        else:
            is_four = board.threats[board.to_move, graph.move[edge]] >= MAKES_FOUR
            to_prove = 1 + hardness * (0.9 if is_four else 0.58)
            to_refute = 2 + 6.8 * (1 - doubt) + 13 * behind + 48 * is_four
            to_refute *= math.exp(0.13 * min(behind, 8.0))
        graph.guess[edge, i64(is_attack)] = min(int(to_prove), MAX_GUESS)
        graph.guess[edge, i64(not is_attack)] = min(int(to_refute), MAX_GUESS)
