"""A recorded run of classic search, to walk through one step at a time.

The engine scores each node for the side to move there. Here every value is turned to the view
of the side to move at the root, which gives the textbook's MAX and MIN nodes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from gomoku import Color, Limit, Position, StopSignal
from tutor.i18n import N_
from tutor.lab.side_by_side import score_text
from tutor.lab.steps.scene import CHANCE, MAX, MIN, CodeListing, TreeLabels
from tutor.lab.steps.tree_picture import WHOLE_LEAVES, MovePath
from tutor.lab.textbook.game import Move
from tutor.players import PlayerSpec
from tutor.players.factory import classic_options

if TYPE_CHECKING:
    from engine import SearchEvent, SearchTrace

DEFAULT_DEPTH = 3
MAX_NODES = 5000
"""Only so many are recorded. The search itself goes on, up to `LIMIT`."""
LIMIT = Limit(nodes=5_000_000)
MINIMAX_LIMIT = Limit(nodes=1_000_000)
CUT_OFF = "cut-off"
_END = 10**9
_EXACT_REASONS = ("leaf", "end", "outcome", "fours")
SIDES = {
    Color.BLACK: N_("Black is MAX, and White is MIN."),
    Color.WHITE: N_("White is MAX, and Black is MIN."),
}
TEXTBOOK_SWITCHES = "table=off,null=off,extensions=off,reductions=off,solver=off"
"""With these and `ordering=off`, classic search is the textbook's alpha-beta."""


@dataclass
class TraceNode:
    """`entered` and `left` are step numbers. A node that the record ends inside is never left.

    `pruned` are the moves that its cut-off skipped.
    """

    path: MovePath
    alpha: float
    beta: float
    entered: int
    parent: TraceNode | None = field(repr=False, compare=False)
    children: list[TraceNode] = field(default_factory=list)
    left: int | None = None
    value: float = 0
    reason: str = ""
    pruned: MovePath = ()
    chooser: str = MAX

    @property
    def is_max(self) -> bool:
        return self.chooser == MAX

    @cached_property
    def bounds(self) -> tuple[float, float]:
        """What the finished search of this node proves about its value."""
        if self.alpha < self.value < self.beta or self.reason in _EXACT_REASONS:
            return self.value, self.value
        children = self.answered(_END)
        if self.chooser == CHANCE or (children and not self.pruned and self.reason != "null"):
            best = max if self.is_max else min
            low, high = map(best, zip(*(child.bounds for child in children), strict=True))
            if self.chooser == CHANCE or low == high == self.value:
                return self.value, self.value
        return (self.value, inf) if self.value >= self.beta else (-inf, self.value)

    @property
    def sign(self) -> str:
        """What stands before a value that is only a bound."""
        low, high = self.bounds
        return "" if low == high else "≥ " if high == inf else "≤ "

    def is_done(self, step: int) -> bool:
        return self.left is not None and self.left <= step

    def tried(self, step: int) -> dict[Move, TraceNode]:
        """The children so far. A move that is searched twice counts by its latest search."""
        return {child.path[-1]: child for child in self.children if child.entered <= step}

    def answered(self, step: int) -> list[TraceNode]:
        """The children whose values this node has taken in. A pass is no move."""
        return [
            child for move, child in self.tried(step).items() if move and child.is_done(step - 1)
        ]


class TraceStep(NamedTuple):
    """A node is entered or left, or it takes in the value of `child`."""

    node: TraceNode
    child: TraceNode | None = None


@dataclass(frozen=True)
class AlphaBetaTrace:
    """The counts are the nodes of each depth that this search, and real minimax, finished.

    `whole` gives the moves of each node of minimax's tree, if that is small enough to draw.
    A run of the textbook itself has the `code` of each step.
    """

    steps: list[TraceStep]
    counts: tuple[int, ...]
    minimax_counts: tuple[int, ...]
    whole: dict[MovePath, list[Move]]
    move: Move
    prunes: bool
    lines: int
    labels: TreeLabels
    text: Callable[[float], str] = score_text
    code: Sequence[CodeListing] = ()

    @property
    def root(self) -> TraceNode:
        return self.steps[0].node

    @property
    def last_step(self) -> int:
        return max(0, len(self.steps) - 1)

    @property
    def nodes(self) -> list[TraceNode]:
        return [node for at, (node, _child) in enumerate(self.steps) if node.entered == at]

    def window_at(self, node: TraceNode, step: int) -> tuple[float, float]:
        """A node's window, as its children have narrowed it by this step."""
        narrows = self.prunes and node.chooser != CHANCE
        values = [child.value for child in node.answered(step)] if narrows else []
        if node.parent is None:  # To score several moves exactly, it keeps to the worst of them.
            values = sorted(values, reverse=True)[self.lines - 1 :]
        if node.is_max:
            return max([node.alpha, *values]), node.beta
        return node.alpha, min([node.beta, *values])

    def end_of_node(self, step: int) -> int:
        """From a node that is finished already, that of its parent."""
        node = self.steps[step].node
        left = (node.parent or node).left if node.is_done(step) else node.left
        return self.last_step if left is None else left

    def next_cut_off(self, step: int) -> int | None:
        cuts = (node.left or 0 for node in self.nodes if node.reason == CUT_OFF)
        return min((cut for cut in cuts if cut > step), default=None)


def record_trace(
    position: Position, spec: PlayerSpec, seed: int, stop: StopSignal | None = None
) -> AlphaBetaTrace:
    """Run the search, and keep the nodes of its deepest iteration."""
    from engine import trace_search

    options = classic_options(spec)
    options = replace(options, depth=options.depth or DEFAULT_DEPTH)
    run = trace_search(position, options, LIMIT, seed=seed, max_events=2 * MAX_NODES, stop=stop)
    minimax = replace(options, pruning=False, table=False)
    full = trace_search(position, minimax, MINIMAX_LIMIT, seed=seed, max_events=500, stop=stop)
    counts, minimax_counts = node_counts(run), node_counts(full)
    whole = _small_tree(full.events) if len(counts) == len(minimax_counts) else {}
    steps, move = _steps(run.events), run.analysis.move
    labels = TreeLabels(position.to_move, [SIDES[position.to_move]])
    return AlphaBetaTrace(
        steps, counts, minimax_counts, whole, move, options.pruning, options.lines, labels
    )


def node_counts(run: SearchTrace) -> tuple[int, ...]:
    """The nodes of each iteration's own tree. The engine does not count the root."""
    return tuple(count + 1 for count in run.nodes_by_depth)


def _steps(events: Iterable[SearchEvent]) -> list[TraceStep]:
    steps: list[TraceStep] = []
    node: TraceNode | None = None
    for event in events:
        sign = -1 if len(event.path) % 2 else 1
        if event.score is None:
            alpha, beta = sorted((sign * event.alpha, sign * event.beta))
            node = TraceNode(event.path, alpha, beta, len(steps), node)
            node.chooser = MAX if sign == 1 else MIN
            if node.parent:
                node.parent.children.append(node)
            steps.append(TraceStep(node))
        elif node:
            if node.children:  # A leaf is entered and left in one step.
                steps.append(TraceStep(node))
            node.left, node.value = len(steps) - 1, sign * event.score
            node.reason, tried = event.reason or "", node.tried(len(steps))
            node.pruned = tuple(move for move in event.moves if move not in tried)
            if node.parent:
                steps.append(TraceStep(node.parent, node))
            node = node.parent
    return steps


def _small_tree(events: tuple[SearchEvent, ...]) -> dict[MovePath, list[Move]]:
    moves: dict[MovePath, list[Move]] = {event.path: [] for event in events}
    for path in filter(None, moves):
        moves[path[:-1]].append(path[-1])
    is_complete = bool(events) and events[-1].score is not None and not events[-1].path
    leaves = sum(not children for children in moves.values())
    return moves if is_complete and leaves <= WHOLE_LEAVES else {}
