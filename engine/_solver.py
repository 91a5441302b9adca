"""The threat solver: forced wins with their proofs, and the moves that make or stop them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from engine._board import make, unmake
from engine._board_loading import (
    UNLIMITED,
    BoardHolder,
    cell_of,
    forget_vcfs,
    point_of,
    require_unfinished,
    threat_cells,
)
from engine._board_memory import NO_CELL, NO_NETWORK, SPATIAL_NETWORK, Board
from engine._jit import new_record
from engine._proof_graph import MAX_EDGES, ROOT, ProofGraph
from engine._proof_reader import GraphReader, OutOfTimeError, read_vcf
from engine._search_lock import SearchLock
from engine._shapes import MAKES_FIVE
from engine._timer import SearchTimer
from engine._vcf import EVERY_FOUR, LINKED_FOURS, find_vcf
from engine._vct import FOURS_ONLY, WIDTHS, prove
from gomoku import GomokuError, Limit, Point, Position, Proof, Solution, StopSignal, Verdict

Kind = Literal["vcf", "vct"]
Answer = Proof | Verdict

ANY_LENGTH = 401
QUICK_LOOK = 3000
"""The nodes that a search by threats gets before the network is asked to guide it."""
_EDGES_PER_MB = 1 << 16


class Solver:
    """Finds wins by fours (`vcf`) or by any threats (`vct`). One thread may use it at a time.

    With a limit in nodes, an answer depends only on the question.
    """

    def __init__(self, *, memory_mb: int = 64) -> None:
        self._holder = BoardHolder("spatial")
        self._graph: ProofGraph = new_record(ProofGraph)
        self._graph.edge_limit = min(MAX_EDGES, max(1, memory_mb) * _EDGES_PER_MB)
        self._lock = SearchLock()

    def solve(
        self,
        position: Position,
        limit: Limit,
        *,
        kind: Kind = "vct",
        max_plies: int | None = None,
        shortest: bool = True,
        stop: StopSignal | None = None,
    ) -> Solution:
        """Whether the side to move wins by force, within `max_plies` if given.

        With `shortest`, what is left of the limit goes on looking for a quicker win.
        """
        with self._call(position, limit, kind, max_plies, shortest, stop) as call:
            return call.answer(NO_CELL)

    def winning_moves(
        self,
        position: Position,
        limit: Limit,
        *,
        kind: Kind = "vct",
        moves: Iterable[Point] | None = None,
        max_plies: int | None = None,
        shortest: bool = False,
        stop: StopSignal | None = None,
    ) -> dict[Point, Solution]:
        """For each legal move, or each of `moves`: whether it starts a forced win.

        The limit's nodes are for each move, and its seconds for them all.
        """
        with self._call(position, limit, kind, max_plies, shortest, stop) as call:
            return call.for_each(_legal(position, moves), call.answer)

    def defences(
        self,
        position: Position,
        limit: Limit,
        *,
        kind: Kind = "vct",
        moves: Iterable[Point] | None = None,
        max_plies: int | None = None,
        shortest: bool = False,
        stop: StopSignal | None = None,
    ) -> dict[Point, Solution]:
        """For each legal move, or each of `moves`: whether the opponent then has a forced win.

        `NO_THREAT_WIN` marks the moves that stop it. The limit is shared as in `winning_moves`.
        """
        with self._call(position, limit, kind, max_plies, shortest, stop) as call:
            return call.for_each(_legal(position, moves), call.answer_after)

    @contextmanager
    def _call(
        self,
        position: Position,
        limit: Limit,
        kind: Kind,
        max_plies: int | None,
        shortest: bool,
        stop: StopSignal | None,
    ) -> Iterator["_SolverCall"]:
        if kind not in ("vcf", "vct"):
            raise GomokuError("the kind of win must be vcf or vct, not {kind}", kind=repr(kind))
        require_unfinished(position)
        plies = ANY_LENGTH if max_plies is None else min(max_plies, ANY_LENGTH)
        with self._lock.take():
            clock, board = SearchTimer(limit, stop), self._holder.load(position)
            with clock.alarm([board]):
                yield _SolverCall(board, self._graph, clock, kind, plies, shortest)


def _legal(position: Position, moves: Iterable[Point] | None) -> list[Point]:
    return list(filter(position.is_legal, position.rules.points() if moves is None else moves))


class _SolverCall:
    """One call's work. `first` is the move that the attacker must start with, or `NO_CELL`."""

    def __init__(
        self,
        board: Board,
        graph: ProofGraph,
        clock: SearchTimer,
        kind: Kind,
        plies: int,
        shortest: bool,
    ) -> None:
        self._board, self._graph, self._clock = board, graph, clock
        self._kind, self._plies, self._shortest = kind, plies, shortest
        self._nodes = clock.nodes

    def for_each(self, moves: list[Point], ask: Callable[[int], Solution]) -> dict[Point, Solution]:
        """Under a time limit, budgets grow by rounds so that no hard move starves the others."""
        solutions = dict.fromkeys(moves, Solution(Verdict.UNKNOWN))
        most = self._clock.nodes
        self._nodes = min(most, 1000) if self._clock.seconds < UNLIMITED else most
        while True:
            for move in moves:
                if not self._clock.has_used():
                    solutions[move] = ask(cell_of(move))
            moves = [move for move in moves if solutions[move].verdict is Verdict.UNKNOWN]
            if not moves or self._nodes >= most or self._clock.has_used():
                return solutions
            self._nodes = min(most, 4 * self._nodes)

    def answer_after(self, cell: int) -> Solution:
        if self._board.threats[self._board.to_move, cell] == MAKES_FIVE:
            return Solution(Verdict.NO_THREAT_WIN)
        make(self._board, cell)
        solution = self.answer(NO_CELL)
        unmake(self._board)
        return solution

    def answer(self, first: int) -> Solution:
        board, started = self._board, self._clock.elapsed
        board.nodes = 0
        forget_vcfs(board)
        found = self._search(first, self._plies)
        while self._shortest and isinstance(found, Proof) and found.plies > 3:
            shorter = self._search(first, found.plies - 2)
            if not isinstance(shorter, Proof):
                break
            found = shorter
        verdict, proof = (Verdict.WIN, found) if isinstance(found, Proof) else (found, None)
        return Solution(verdict, proof, int(board.nodes), self._clock.elapsed - started)

    def _search(self, first: int, plies: int) -> Answer:
        board, ply = self._board, self._board.ply
        board.node_limit = self._nodes
        try:
            if plies < 1:
                return Verdict.NO_THREAT_WIN
            if first != NO_CELL:
                return self._starting_with(first, plies)
            by_fours = self._fours(plies)
            if self._kind == "vcf" or isinstance(by_fours, Proof):
                return by_fours
            return self._threats(NO_CELL, plies)
        except OutOfTimeError:
            return Verdict.UNKNOWN
        finally:
            while board.ply > ply:
                unmake(board)

    def _is_spent(self) -> bool:
        return bool(self._board.nodes >= self._board.node_limit or self._board.stop[0])

    def _fours(self, plies: int) -> Answer:
        for focus in (LINKED_FOURS, EVERY_FOUR):
            if length := find_vcf(self._board, plies, focus):
                return read_vcf(self._board, length)
        return Verdict.UNKNOWN if self._is_spent() else Verdict.NO_THREAT_WIN

    def _starting_with(self, first: int, plies: int) -> Answer:
        board, attacker = self._board, self._board.to_move
        if board.threats[attacker, first] == MAKES_FIVE:
            return Proof(point_of(first))
        make(board, first)
        if self._kind == "vcf" and not threat_cells(board, attacker, MAKES_FIVE):
            return Verdict.NO_THREAT_WIN
        return self._threats(first, plies - 1)

    def _threats(self, played: int, plies: int) -> Answer:
        """Most questions are easy, and a look by shapes alone answers them soonest.

        The guided search starts with quiet attacks already in: with threes and fours alone, it
        might never run out of lines to try.
        """
        board = self._board
        board.network = NO_NETWORK
        if self._kind == "vcf":
            return self._passes((FOURS_ONLY,), played, plies)
        board.node_limit = min(self._nodes, board.nodes + QUICK_LOOK)
        found = self._passes(WIDTHS, played, plies)
        board.node_limit = self._nodes
        if found is not Verdict.UNKNOWN or self._is_spent():
            return found
        board.network = SPATIAL_NETWORK
        return self._passes(WIDTHS[1:], played, plies)

    def _passes(self, widths: tuple[int, ...], played: int, plies: int) -> Answer:
        board, graph = self._board, self._graph
        attacker = int(board.to_move) ^ (played != NO_CELL)
        for weakest in widths:
            result = prove(board, graph, attacker, plies, weakest)
            if result == 0:
                return Verdict.UNKNOWN
            if result > 0:
                board.node_limit, nodes = UNLIMITED, board.nodes
                reader = GraphReader(board, graph)
                proof = reader.after(played, ROOT, plies) if played else reader.attack(ROOT, plies)
                board.nodes = nodes
                return proof
        return Verdict.NO_THREAT_WIN
