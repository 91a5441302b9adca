"""UCT as a player: budgets, threads and progress around the kernels of `_phases`."""

from functools import partial

from engine.kernels import FORCED_SHARE, Board, Progress, Searcher, SearchTask, helping, new_record
from gomoku import Analysis
from mcts._grove import Grove
from mcts._options import GUIDED, UctOptions
from mcts._phases import run
from mcts._tree import Simulation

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
        self._grove = Grove(options, memory_mb)
        super().__init__(options.evaluation, options.solver, seed, threads, memory_mb)

    def _search(self, task: SearchTask, on_progress: Progress | None) -> Analysis:
        grove, boards = self._grove, task.boards
        walks: list[Simulation] = [new_record(Simulation) for _ in boards]
        grove.plant(task, walks[0])
        moves = len(grove.edges_of(grove.root))
        if not moves:
            return grove.analysis(task, walks)
        share = FORCED_SHARE if task.proof or moves == 1 else 1.0
        each, spare = divmod(task.clock.nodes, len(boards))
        helpers = zip(boards[1:], walks[1:], strict=True)
        jobs = [partial(self._run, board, walk, each) for board, walk in helpers]
        with task.clock.alarm(boards, share), helping(jobs, boards):
            board, walk, goal = boards[0], walks[0], each + spare
            while on_progress and walk.simulations < goal and not self._has_ended(board):
                step = min(max(walk.simulations, _FIRST_REPORT), _MOST_BETWEEN_REPORTS)
                self._run(board, walk, min(goal, walk.simulations + step))
                on_progress(grove.analysis(task, walks))
            if not (walk.simulations and self._has_ended(board)):
                self._run(board, walk, goal)
        return grove.analysis(task, walks)

    def _has_ended(self, board: Board) -> bool:
        return bool(board.stop[0] or self._grove.root.result)

    def _run(self, board: Board, walk: Simulation, simulations: int) -> None:
        grove = self._grove
        run(board, grove.tree, walk, grove.nodes, grove.edges, grove.index, simulations)
