"""What classic search and UCT have in common: boards, seeds, plain moves and proved wins."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from engine._board import mark_neighbourhood
from engine._board_loading import (
    BoardHolder,
    cell_of,
    legal_cells,
    point_of,
    require_unfinished,
    threat_cells,
)
from engine._board_memory import Board
from engine._evaluation import evaluate
from engine._search_lock import SearchLock
from engine._shapes import MAKES_FIVE
from engine._solver import Solver
from engine._timer import SearchTimer
from engine._vcf import mark_defences
from engine._weights import Evaluation, Weights
from gomoku import Analysis, Candidate, GomokuError, Limit, Point, Position, Proof, StopSignal

Progress = Callable[[Analysis], None]

MAX_THREADS = 64
SOLVER_SHARE = 0.12
LEVEL_SOLVER_SHARE, LEAD = 0.025, 200
"""Against a clock, the solver gets less where the mover's evaluation is below `LEAD`."""
FORCED_SHARE = 0.1
"""An only move is still searched a little, for its win rate."""


class Searcher(ABC):
    """A `Player` on compiled boards, one for each thread. One search may run at a time."""

    def __init__(
        self,
        evaluation: Evaluation | Weights,
        uses_solver: bool,
        seed: int | None,
        threads: int,
        memory_mb: int,
    ) -> None:
        if not 1 <= threads <= MAX_THREADS:
            raise GomokuError("the number of threads must be 1 to {limit}", limit=MAX_THREADS)
        self._seed = seed
        self._holders = [BoardHolder(evaluation) for _ in range(threads)]
        self._solver = Solver(memory_mb=memory_mb // 4) if uses_solver else None
        self._won: tuple[Position, Proof] | None = None
        self._lock = SearchLock()

    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        stop: StopSignal | None = None,
        on_progress: Progress | None = None,
        exclude: Collection[Point] = (),
    ) -> Analysis:
        """Choose a move in an unfinished game. A stopped search still gives its best so far.

        The points in `exclude` are left out for this move only. With no other point, it passes.
        """
        require_unfinished(position)
        clock = SearchTimer(limit, stop)
        # A repeatable search must not learn from the ones before it.
        afresh = self._seed is not None and limit.nodes is not None
        with self._lock.take():
            boards = [holder.load(position) for holder in self._holders]
            proof, spent = self._prove(position, limit, stop, afresh, evaluate(boards[0]) >= LEAD)
            if proof and proof.move in exclude:
                proof = None
            chance = random.Random(self._seed)
            for board in boards:
                board.random_state = chance.getrandbits(62)
            excluded = {cell_of(point) for point in exclude if position.is_legal(point)}
            task = SearchTask(position, boards, clock, afresh, proof, spent, excluded)
            analysis = self._search(task, on_progress)
        return replace(analysis, seconds=clock.elapsed)

    @abstractmethod
    def _search(self, task: "SearchTask", on_progress: Progress | None) -> Analysis: ...

    def _prove(
        self, position: Position, limit: Limit, stop: StopSignal | None, afresh: bool, leads: bool
    ) -> tuple[Proof | None, int]:
        """The shortest win that a slice of the budget finds, and the nodes that took."""
        if not self._solver:
            return None, 0
        known = None if afresh else self._rest_of_win(position)
        share = Limit(
            limit.seconds
            and limit.seconds * (SOLVER_SHARE if leads or known else LEVEL_SOLVER_SHARE),
            limit.nodes and max(1, int(limit.nodes * SOLVER_SHARE)),
        )
        longest = known.plies - 2 if known else None
        solution = self._solver.solve(position, share, max_plies=longest, stop=stop)
        proof = solution.proof or known
        self._won = (position.play(proof.move), proof) if proof else None
        return proof, solution.nodes

    def _rest_of_win(self, position: Position) -> Proof | None:
        """A win once proved is followed, even where this move's budget would not find it again."""
        if self._won and position.moves:
            before, proof = self._won
            if before.is_legal(position.moves[-1]) and before.play(position.moves[-1]) == position:
                return proof.answer(position.moves[-1])
        return None


@dataclass(eq=False)
class SearchTask:
    """One search: its position, its budget and what the solver found first."""

    position: Position
    boards: list[Board]
    clock: SearchTimer
    afresh: bool
    proof: Proof | None = None
    solver_nodes: int = 0
    excluded: Collection[int] = ()

    def root_cells(self, radius: int, fives: bool, defends: bool) -> list[int]:
        """The legal moves to choose from. None means that the side to move can only pass."""
        board = self.boards[0]
        if not board.stones and (centre := self._allowed([cell_of(self.position.rules.centre)])):
            return centre
        for side in (board.to_move, board.to_move ^ 1) if fives else ():
            cells = threat_cells(board, side, MAKES_FIVE)
            legal = [cell for cell in cells if self.position.is_legal(point_of(cell))]
            if allowed := self._allowed(legal):
                return allowed
            defends = defends and not cells
        if defends and fives and (defences := self._defences()):
            return defences
        mark_neighbourhood(board, radius or board.size)
        near = self._allowed(legal_cells(board.moves, board))
        return near or self._allowed(legal_cells(board.empty_rows, board))

    def _allowed(self, cells: list[int]) -> list[int]:
        return [cell for cell in cells if cell not in self.excluded] if self.excluded else cells

    def _defences(self) -> list[int]:
        """The moves that might stop the opponent's VCF, if there is one."""
        board = self.boards[0]
        board.node_limit, limit = board.nodes + 5000, board.node_limit
        plies = mark_defences(board)
        board.node_limit = limit
        return self._allowed(legal_cells(board.moves, board)) if plies else []

    def with_proof(self, analysis: Analysis) -> Analysis:
        """The analysis, with the proved win in first place if there is one."""
        if not self.proof:
            return analysis
        move, line = self.proof.move, self.proof.main_line(self.position)
        same = (each for each in analysis.candidates if each.move == move)
        best = replace(next(same, Candidate(move, 1.0)), win_rate=1.0, line=line)
        others = tuple(each for each in analysis.candidates if each.move != move)
        return replace(
            analysis,
            move=move,
            win_rate=1.0,
            depth=max(analysis.depth, len(line)),
            line=line,
            candidates=(best, *others),
            plies_to_win=self.proof.plies,
        )
