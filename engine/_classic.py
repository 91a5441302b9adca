"""Classic search as a player: iterative deepening over the kernels of `_alphabeta`."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine._alphabeta import search_root
from engine._board_loading import UNLIMITED, move_of, point_of, priors_of
from engine._board_memory import Board
from engine._classic_state import DECIDED, INFINITE, MAX_MOVES, WIN, ClassicState
from engine._jit import Words, new_record
from engine._searcher_base import FORCED_SHARE, Progress, Searcher, SearchTask
from engine._timer import helper_threads
from engine._weights import Evaluation, Weights, WinCurve, win_rate
from gomoku import Analysis, Candidate, Color, GomokuError, Rules

MAX_DEPTH = 60
_FIRST_WINDOW = 30
_ROOT_RADIUS = 3
_GLANCE_DEPTH = 3
_ENTRIES_PER_MB = 1 << 16
"""The table takes half of the memory."""


@dataclass(frozen=True)
class ClassicOptions:
    """The switches of classic search.

    `null` and `reductions` give up the exact minimax value for depth. Left as `None`,
    `reductions` are on unless `depth` is set. Both need `pruning`. The best `lines` moves get exact
    scores. With a `width`, each node searches only the moves with the best priors.
    The `curve` turns scores into win rates, and has no part in the search.
    """

    depth: int | None = None
    pruning: bool = True
    ordering: bool = True
    table: bool = True
    null: bool = False
    extensions: bool = True
    reductions: bool | None = None
    solver: bool = True
    lines: int = 1
    evaluation: Evaluation | Weights = "spatial"
    width: int | None = None
    curve: WinCurve = "people"

    def __post_init__(self) -> None:
        if self.depth is not None and not 1 <= self.depth <= MAX_DEPTH:
            raise GomokuError("the depth must be 1 to {limit}", limit=MAX_DEPTH)
        if not 1 <= self.lines <= MAX_MOVES:
            raise GomokuError("the number of lines must be 1 to {limit}", limit=MAX_MOVES)
        if self.width is not None and not 1 <= self.width <= MAX_MOVES:
            raise GomokuError("the width must be 1 to {limit}", limit=MAX_MOVES)


def new_search(options: ClassicOptions) -> ClassicState:
    search: ClassicState = new_record(ClassicState)
    search.pruning, search.ordering = options.pruning, options.ordering
    search.table, search.extensions = options.table, options.extensions
    search.solver, search.width = options.solver, options.width or 0
    search.null = options.pruning and options.null
    reduces = options.depth is None if options.reductions is None else options.reductions
    search.reductions = options.pruning and options.ordering and reduces
    search.logarithm[1:] = np.log(np.arange(1, MAX_MOVES + 1))
    return search


class ClassicSearch(Searcher):
    """Iterative-deepening alpha-beta. Extra threads search the same tree and share the table."""

    def __init__(
        self,
        options: ClassicOptions | None = None,
        *,
        seed: int | None = None,
        threads: int = 1,
        memory_mb: int = 128,
    ) -> None:
        self._options = options = options or ClassicOptions()
        # A fixed depth or width asks about that tree, and a proof from outside it is no answer.
        proves = options.solver and options.depth is None and options.width is None
        super().__init__(options.evaluation, proves, seed, threads, memory_mb)
        self._searches = [new_search(options) for _ in range(threads)]
        self._table = np.zeros(_power_of_two(max(1, memory_mb) * _ENTRIES_PER_MB), np.int64)
        self._rules: Rules | None = None

    def _search(self, task: SearchTask, on_progress: Progress | None) -> Analysis:
        options, clock = self._options, task.clock
        if task.proof and options.lines == 1:
            won = Candidate(task.proof.move, 1.0, score=WIN - task.proof.plies)
            color, nodes = task.position.to_move, task.solver_nodes
            return task.with_proof(Analysis(color, won.move, 1.0, nodes=nodes, candidates=(won,)))
        cells = task.root_cells(_ROOT_RADIUS, True, options.solver and options.lines == 1)
        if not cells:
            return Analysis(task.position.to_move, None, 0.5)
        table = self._table_for(task)
        main, *helpers = workers = [
            IterativeDeepening(board, search, table, options, cells, task.boards[0].random_state)
            for board, search in zip(task.boards, self._searches, strict=True)
        ]
        share = FORCED_SHARE * 2 if len(cells) == 1 and options.depth is None else 1.0

        def report() -> Analysis:
            nodes = task.solver_nodes + sum(int(worker.board.nodes) for worker in workers)
            return task.with_proof(replace(main.analysis(), nodes=nodes, seconds=clock.elapsed))

        main.first_look()
        for worker in workers:
            worker.board.node_limit = int(share * clock.nodes - task.solver_nodes) // len(workers)
        jobs: list[partial[deque[None]]] = [partial(deque, helper.run(), 0) for helper in helpers]
        with clock.alarm(task.boards, share), helper_threads(jobs, task.boards):
            for _ in main.run():
                if on_progress:
                    on_progress(report())
        main.drop_lost_moves()
        return report()

    def _table_for(self, task: SearchTask) -> Words:
        is_stale = self._rules not in (None, task.position.rules)
        self._rules = task.position.rules
        if is_stale:
            self._table[:] = 0
        if not task.afresh and self._options.depth is None:
            return self._table
        for search in self._searches:
            search.history[:] = search.generation = 0
        table = self._table[: _power_of_two(max(1024, min(task.clock.nodes, len(self._table))))]
        table[:] = 0
        return table


def _power_of_two(most: int) -> int:
    return 1 << most.bit_length() - 1


class IterativeDeepening:
    """One thread's search of the root, a ply deeper each time."""

    def __init__(
        self,
        board: Board,
        search: ClassicState,
        table: Words,
        options: ClassicOptions,
        cells: list[int],
        noise: int,
    ) -> None:
        self.board, self._search, self._table = board, search, table
        self._last_depth, self._color = options.depth or MAX_DEPTH, list(Color)[board.to_move]
        self._depth, self._value, self._curve = 0, 0, options.curve
        self._settled: list[Candidate] = []
        if options.width:
            ranked = sorted(zip(priors_of(board, cells).tolist(), cells, strict=True))
            cells = sorted(cell for _, cell in ranked[-options.width :])
        if options.ordering:
            cells = [cells[at] for at in np.argsort(-priors_of(board, cells), kind="stable")]
        search.root_moves[: len(cells)], search.root_count = cells, len(cells)
        search.root_scores[:] = -INFINITE
        search.lines = min(options.lines, len(cells))
        search.root_ply, search.noise = board.ply, noise
        search.generation += 1
        search.history[:] >>= 1
        search.killers[:] = 0

    def first_look(self) -> None:
        """Score the moves without the solver's help, so that even no time at all gives one."""
        search, solver = self._search, self._search.solver
        self.board.node_limit, search.solver = UNLIMITED, False
        self.search_depth(1, -INFINITE, INFINITE)
        self.board.nodes, search.solver = 0, solver

    def drop_lost_moves(self) -> None:
        """If time ran out as the moves tried so far turned out to lose, glance at the rest."""
        board, search = self.board, self._search
        done, count, nodes = search.root_done, search.root_count, board.nodes
        is_lost = search.root_scores[0] < -DECIDED < self._value
        if is_lost and 0 < done < count and search.lines == 1:
            search.root_moves[: count - done] = search.root_moves[done:count].copy()
            search.root_count, board.node_limit, board.stop[0] = count - done, UNLIMITED, 0
            self.search_depth(min(self._depth, _GLANCE_DEPTH), -INFINITE, INFINITE)
            board.nodes = nodes

    def search_depth(self, depth: int, alpha: int, beta: int) -> int | None:
        """The best value, or nothing if the budget ended first."""
        value = search_root(self.board, self._search, self._table, float(depth), alpha, beta)
        if self.board.nodes >= self.board.node_limit or self.board.stop[0]:
            return None
        if alpha < value < beta:
            self._depth, self._value = depth, value
            self._settled = self._candidates() if self._search.lines > 1 else []
        return value

    def run(self) -> Iterator[None]:
        """Iterative deepening. Pauses after each depth."""
        search, value, decided_for = self._search, 0, 0
        for depth in range(1, self._last_depth + 1):
            # Aspiration window: expect about the last value, which prunes more. Widen on a miss.
            aspires = search.reductions and search.lines == 1 and depth > 4
            width = _FIRST_WINDOW if aspires and abs(value) < DECIDED else 2 * INFINITE
            alpha, beta = max(value - width, -INFINITE), min(value + width, INFINITE)
            while (found := self.search_depth(depth, alpha, beta)) is not None:
                if alpha < found < beta:
                    break
                width *= 2 if abs(found) < DECIDED else INFINITE
                if found <= alpha:
                    alpha = max(found - width, -INFINITE)
                else:
                    beta = min(found + width, INFINITE)
            if found is None:
                return
            decided_for = decided_for + 1 if found == value and abs(found) > DECIDED else 0
            value = found
            yield
            if search.reductions and decided_for >= min(WIN - abs(value), 8):
                return
            is_seen_to_the_end = not search.reductions and depth >= WIN - abs(value)
            if is_seen_to_the_end and self._last_depth == MAX_DEPTH:
                return

    def _candidates(self) -> list[Candidate]:
        search, found = self._search, []
        for index in range(search.lines):
            cell, score = int(search.root_moves[index]), int(search.root_scores[index])
            length, *cells = search.root_lines[cell].tolist()
            line = tuple(map(move_of, cells[:length]))
            rate = win_rate(score, self._curve)
            found.append(Candidate(point_of(cell), rate, score=score, line=line))
        return found

    def analysis(self) -> Analysis:
        """An unfinished depth counts where it has already found a better move."""
        best, *_ = candidates = self._settled or self._candidates()
        return Analysis(
            self._color,
            best.move,
            best.win_rate,
            self._depth,
            line=best.line,
            candidates=tuple(candidates),
        )
