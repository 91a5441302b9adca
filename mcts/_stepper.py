"""Runs UCT one phase at a time, on the kernels that play."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from engine.kernels import (
    BoardHolder,
    SearchTask,
    SearchTimer,
    cell_of,
    move_of,
    new_record,
    point_of,
    require_unfinished,
)
from gomoku import Analysis, Limit, Move, Point, Position
from mcts._options import PLAIN, UctOptions
from mcts._phases import (
    back_up,
    choose_edge,
    expand,
    exploration_bonus,
    mean_reward,
    select,
    simulate,
)
from mcts._tree import SearchNode, Simulation
from mcts._tree_arrays import TreeArrays


@dataclass(frozen=True)
class ChildStatistics:
    """A move as selection sees it. `mean` belongs to the player who makes it."""

    move: Point
    visits: int
    mean: float
    bonus: float
    prior: float
    decided: bool
    parent_visits: int


@dataclass(frozen=True)
class UctStep:
    """One phase, just done. `path` leads from the root to where it worked.

    Selection gives the children that it weighed at each node of its path; its last move may not
    be in the tree yet. From the playout on, `reward` belongs to the player of the path's last move.
    """

    phase: Literal["select", "expand", "simulate", "back_up"]
    path: tuple[Move, ...]
    levels: tuple[tuple[ChildStatistics, ...], ...] = ()
    playout: tuple[Move, ...] = ()
    reward: float | None = None


class UctStepper:
    """After n simulations, its tree is that of a `UctSearch` with this seed and n nodes."""

    def __init__(
        self, position: Position, options: UctOptions = PLAIN, *, seed: int | None = None
    ) -> None:
        require_unfinished(position)
        self._arrays = TreeArrays(options, memory_mb=128)
        self._board = board = BoardHolder(options.evaluation).load(position)
        board.random_state = random.Random(seed).getrandbits(62)
        self._task = SearchTask(position, [board], SearchTimer(Limit(nodes=1), None), afresh=True)
        self._simulation: Simulation = new_record(Simulation)
        self._arrays.set_root(self._task, self._simulation)
        self._simulation.root_ply = board.ply
        self._steps = self._phases()

    def step(self) -> UctStep | None:
        """Do the next phase. There is none once the solver has decided the game."""
        return next(self._steps, None)

    def analysis(self) -> Analysis:
        return self._arrays.analysis(self._task, [self._simulation])

    def children(self, path: Sequence[Point] = ()) -> tuple[ChildStatistics, ...]:
        """The moves of the node that a path leads to; none if it is not listed yet."""
        arrays, node = self._arrays, self._arrays.root
        for move in path:
            found = (edge.child for edge in arrays.edges_of(node) if edge.cell == cell_of(move))
            node = arrays.nodes[next(found, 0)]
        return self._children_of(node)

    def _children_of(self, node: SearchNode) -> tuple[ChildStatistics, ...]:
        tree, nodes = self._arrays.tree, self._arrays.nodes
        return tuple(
            ChildStatistics(
                point_of(edge.cell),
                int(edge.visits),
                mean_reward(tree, node, nodes[edge.child]),
                exploration_bonus(tree, node, edge),
                float(edge.prior),
                bool(nodes[edge.child].result),
                max(int(node.visits), 1),
            )
            for edge in self._arrays.edges_of(node)
        )

    def _preview_selection(self) -> UctStep:
        """Read before `select` runs, since it changes the visits as it goes."""
        arrays, node = self._arrays, self._arrays.root
        path, levels = [], []
        while node.edges and not node.result:
            edge = arrays.edges[choose_edge(arrays.tree, arrays.nodes, arrays.edges, node)]
            path.append(point_of(edge.cell))
            levels.append(self._children_of(node))
            node = arrays.nodes[edge.child]
        return UctStep("select", tuple(path), tuple(levels))

    def _phases(self) -> Iterator[UctStep]:
        board, simulation, arrays = self._board, self._simulation, self._arrays
        tree, nodes, edges = arrays.tree, arrays.nodes, arrays.edges
        while arrays.root.edges and not arrays.root.result:
            selection = self._preview_selection()
            select(board, tree, simulation, nodes, edges)
            yield selection
            expand(board, tree, simulation, nodes, edges, arrays.index)
            path = tuple(map(move_of, board.played[simulation.root_ply : board.ply]))
            yield UctStep("expand", path)
            reward = simulate(board, tree, simulation, nodes)
            playout = tuple(map(move_of, simulation.playout[: simulation.playout_length]))
            yield (played := UctStep("simulate", path, playout=playout, reward=reward))
            back_up(tree, simulation, nodes, edges, reward)
            yield replace(played, phase="back_up")
