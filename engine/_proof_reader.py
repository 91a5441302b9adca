"""Reads a win that the kernels have found into a `Proof`."""

from engine._board import first_at_least, make, unmake
from engine._board_loading import point_of, threat_cells
from engine._board_memory import NO_CELL, Board
from engine._proof_graph import ProofGraph
from engine._renju import is_forbidden
from engine._shapes import MAKES_FIVE
from engine._vcf import find_vcf
from gomoku import Proof


class OutOfTimeError(Exception):
    """The board was stopped while a proof was being read."""


def _four_of(board: Board, cell: int) -> Proof:
    """The proof of the last four, which is on the board and cannot be blocked."""
    first, *others = map(point_of, threat_cells(board, board.to_move ^ 1, MAKES_FIVE))
    return Proof(point_of(cell), {first: Proof(others[0])} if others else {}, Proof(first))


def read_vcf(board: Board, plies: int) -> Proof:
    """The line that `find_vcf` has just left on the board."""
    attacker, start = int(board.to_move), int(board.ply)
    *fours, last = board.attack_line[start : start + max(plies - 2, 1) : 2].tolist()
    if plies == 1:
        return Proof(point_of(last))
    blocks = []
    for cell in fours:
        make(board, cell)
        blocks.append(first_at_least(board, attacker, MAKES_FIVE))
        make(board, blocks[-1])
    make(board, last)
    proof = _four_of(board, last)
    for _ in range(plies - 2):
        unmake(board)
    for cell, block in zip(reversed(fours), map(point_of, reversed(blocks)), strict=True):
        proof = Proof(point_of(cell), {block: proof}, Proof(block))
    return proof


class GraphReader:
    """Walks the proved part of a graph, playing its moves on the board."""

    def __init__(self, board: Board, graph: ProofGraph) -> None:
        self._board, self._graph = board, graph
        self._known: dict[int, Proof] = {}

    def attack(self, node: int, plies: int) -> Proof:
        """The attacker is to move at this node."""
        if node not in self._known:
            wins = [edge for edge in self._edges(node) if self._graph.numbers[edge[1], 1] == 0]
            if wins:
                cell, child = wins[0]
                make(self._board, cell)
                self._known[node] = self.after(cell, child, plies - 1)
                unmake(self._board)
            else:
                self._known[node] = self._vcf(plies)
        return self._known[node]

    def after(self, cell: int, node: int, plies: int) -> Proof:
        """The attacker has just played `cell`, and the defender is to move at this node."""
        board = self._board
        fives = threat_cells(board, board.to_move ^ 1, MAKES_FIVE)
        if len(fives) > 1 or (fives and is_forbidden(board, fives[0])):
            return _four_of(board, cell)
        make(board, NO_CELL)
        otherwise = self._vcf(plies - 1)
        unmake(board)
        replies = {}
        for defence, child in self._edges(node):
            make(board, defence)
            replies[point_of(defence)] = self.attack(child, plies - 1)
            unmake(board)
        return Proof(point_of(cell), replies, otherwise)

    def _edges(self, node: int) -> list[tuple[int, int]]:
        graph = self._graph
        first = int(graph.first_edge[node])
        span = slice(first, first + int(graph.edges[node]))
        pairs = zip(graph.move[span].tolist(), graph.child[span].tolist(), strict=True)
        return [(cell, child) for cell, child in pairs if child]

    def _vcf(self, plies: int) -> Proof:
        # The same search as before gives the same line, which the defences were chosen against.
        length = find_vcf(self._board, plies, self._graph.focus)
        if not length:
            raise OutOfTimeError
        return read_vcf(self._board, length)
