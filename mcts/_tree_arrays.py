"""Owns a tree's arrays, sets the root in them, and reads the analysis back."""

import numpy as np

from engine.kernels import (
    Board,
    CompileProgress,
    Rows,
    SearchTask,
    curve_scale,
    make,
    new_record,
    new_rows,
    point_of,
    prepare_packages,
    unmake,
)
from gomoku import Analysis, Candidate, Point, Rules
from mcts._candidates import add_edges
from mcts._options import PLAYOUTS, UctOptions
from mcts._phases import mean_reward
from mcts._tree import (
    MAX_MOVES,
    NO_NODE,
    Edge,
    SearchNode,
    SearchTree,
    Simulation,
    add_node,
    end_of_edges,
    find_node,
    first_edge,
)

WELL_VISITED = 0.25
"""A win rate is trusted with this share of the visits that the most visited move has."""
_NODES_PER_MB, _EDGES_PER_MB = 6000, 28_000
"""With the index, these take three quarters of the memory."""


def prepare(on_progress: CompileProgress | None = None) -> None:
    """Compile or load all kernels now, reporting `(done, total)`. Searchers do so when made."""
    prepare_packages(("engine", "mcts"), on_progress)


class TreeArrays:
    def __init__(self, options: UctOptions, memory_mb: int) -> None:
        prepare()
        self.options, memory_mb = options, max(1, memory_mb)
        self.tree = tree = new_record(SearchTree)
        tree.exploration, tree.radius, tree.fives = options.c, options.radius, options.fives
        tree.playouts = PLAYOUTS.index(options.playouts)
        tree.priors, tree.solver = options.priors, options.solver
        tree.score_scale = curve_scale("people")
        self.nodes: Rows[SearchNode] = new_rows(SearchNode, memory_mb * _NODES_PER_MB)
        self.edges: Rows[Edge] = new_rows(Edge, memory_mb * _EDGES_PER_MB)
        self.index = np.zeros(1 << len(self.nodes).bit_length() - 1, np.int64)
        self._rules: Rules | None = None

    @property
    def root(self) -> SearchNode:
        return self.nodes[self.tree.root]

    def set_root(self, task: SearchTask, simulation: Simulation) -> None:
        """Make a root with every legal candidate. With priors, what is known of them is kept."""
        tree, board, options = self.tree, task.boards[0], self.options
        used = max(tree.node_count[0] / len(self.nodes), tree.edge_count[0] / len(self.edges))
        if task.afresh or not options.priors or used > 0.5 or self._rules != task.position.rules:
            if self._rules and options.priors:
                self.index[:] = NO_NODE
            tree.node_count[0], tree.edge_count[0] = NO_NODE + 1, 0
        self._rules = task.position.rules
        simulation.next_node = simulation.batch_end = 0
        cells = task.root_cells(options.radius, options.fives, defends=False)
        board.moves[:] = 0
        for cell in cells:
            board.moves[cell >> 5] |= 1 << (cell & 31)
        # A root may have moves that a node lacks, or no legal block, so nothing transposes to it.
        tree.root = add_node(tree, simulation, self.nodes, self.index, -1)
        add_edges(board, tree, simulation, self.root, self.edges, MAX_MOVES)
        if options.priors:
            self._adopt_children(board)

    def _adopt_children(self, board: Board) -> None:
        root = self.root
        for edge in self.edges_of(root):
            make(board, edge.cell)
            found = find_node(self.nodes, self.index, board.key)
            unmake(board)
            if found:
                child = self.nodes[found]
                edge.child, edge.visits = found, min(child.visits, 1 << 30)
                root.visits += child.visits
                root.reward += child.visits - child.reward
        # Selection stops at the first untried move, so those go last.
        rows = np.asarray(self.edges)[first_edge(root) : end_of_edges(root)]
        rows[:] = rows[np.argsort(rows["child"] == NO_NODE, kind="stable")]

    def edges_of(self, node: SearchNode) -> list[Edge]:
        return [self.edges[at] for at in range(first_edge(node), end_of_edges(node))]

    def _ranked(self, node: SearchNode) -> list[tuple[Edge, SearchNode]]:
        """Best first: the quickest win, then by the final choice, then the slowest loss."""
        children = [(edge, self.nodes[edge.child]) for edge in self.edges_of(node)]
        enough = WELL_VISITED * max((edge.visits for edge, _ in children), default=0)
        by_rate = self.options.choice == "win_rate"

        def merit(pair: tuple[Edge, SearchNode]) -> tuple[float, ...]:
            edge, child = pair
            if child.result and self.options.solver:
                return (1 if child.result > 0 else -1, -child.result)
            is_trusted = by_rate and edge.visits >= enough
            return (0, mean_reward(self.tree, node, child) if is_trusted else -1, edge.visits)

        return sorted(children, key=merit, reverse=True)

    def _line(self, edge: Edge) -> tuple[Point, ...]:
        line = [point_of(edge.cell)]
        while (node := self.nodes[edge.child]).edges and len(line) < 20:
            edge = self._ranked(node)[0][0]
            if not edge.visits:
                break
            line.append(point_of(edge.cell))
        return tuple(line)

    def analysis(self, task: SearchTask, per_thread: list[Simulation]) -> Analysis:
        color, root = task.position.to_move, self.root
        candidates: list[Candidate] = []
        for edge, child in self._ranked(root):
            rate = min(1.0, max(0.0, mean_reward(self.tree, root, child)))
            line = self._line(edge) if edge.visits and not candidates else ()
            candidates.append(Candidate(point_of(edge.cell), rate, int(edge.visits), line=line))
        if not candidates:
            return Analysis(color, None, 0.5)
        best = candidates[0]
        depth = max(int(simulation.deepest) for simulation in per_thread)
        simulations = sum(int(simulation.simulations) for simulation in per_thread)
        seconds, ranked = task.clock.elapsed, tuple(candidates)
        played = best.line or (best.move,)
        return task.with_proof(
            Analysis(color, best.move, best.win_rate, depth, simulations, seconds, played, ranked)
        )
