"""UCT as a player: budgets, threads and progress around the kernels of `_phases`."""

from functools import partial

from engine.kernels import (
    FORCED_SHARE,
    Board,
    Progress,
    Searcher,
    SearchTask,
    helper_threads,
    new_record,
)
from gomoku import Analysis
from mcts._options import GUIDED, UctOptions
from mcts._phases import run
from mcts._tree import Simulation
from mcts._tree_arrays import TreeArrays

_FIRST_REPORT = 100
_MOST_BETWEEN_REPORTS = 40_000


class UctSearch(Searcher):
    """Monte Carlo tree search. Extra threads grow the same tree."""

    def __init__(
        self,
        options: UctOptions = GUIDED,
        *,
        seed: int | None = None,
        threads: int = 1,
        memory_mb: int = 128,
    ) -> None:
        self._arrays = TreeArrays(options, memory_mb)
        super().__init__(options.evaluation, options.solver, seed, threads, memory_mb)

    def _search(self, task: SearchTask, on_progress: Progress | None) -> Analysis:
        arrays, boards = self._arrays, task.boards
        per_thread: list[Simulation] = [new_record(Simulation) for _ in boards]
        arrays.set_root(task, per_thread[0])
        moves = len(arrays.edges_of(arrays.root))
        if not moves:
            return arrays.analysis(task, per_thread)
        share = FORCED_SHARE if task.proof or moves == 1 else 1.0
        each, spare = divmod(task.clock.nodes, len(boards))
        helpers = zip(boards[1:], per_thread[1:], strict=True)
        jobs = [partial(self._run, board, simulation, each) for board, simulation in helpers]
        with task.clock.alarm(boards, share), helper_threads(jobs, boards):
            board, simulation, goal = boards[0], per_thread[0], each + spare
            while on_progress and simulation.simulations < goal and not self._has_ended(board):
                step = min(max(simulation.simulations, _FIRST_REPORT), _MOST_BETWEEN_REPORTS)
                self._run(board, simulation, min(goal, simulation.simulations + step))
                on_progress(arrays.analysis(task, per_thread))
            if not (simulation.simulations and self._has_ended(board)):
                self._run(board, simulation, goal)
        return arrays.analysis(task, per_thread)

    def _has_ended(self, board: Board) -> bool:
        return bool(board.stop[0] or self._arrays.root.result)

    def _run(self, board: Board, simulation: Simulation, simulations: int) -> None:
        arrays = self._arrays
        run(board, arrays.tree, simulation, arrays.nodes, arrays.edges, arrays.index, simulations)
