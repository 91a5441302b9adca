"""A recorded run of classic search, to walk through one node at a time.

The engine scores each node for the side to move there. Here every value is turned to the view
of the side to move at the root, which gives the textbook's MAX and MIN nodes.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from gomoku import Limit, Move, Position, StopSignal, format_move
from tutor.i18n import N_, _
from tutor.lab.compare import score_text
from tutor.lab.uct_steps import Line
from tutor.players import PlayerSpec
from tutor.players.factory import classic_options

DEFAULT_DEPTH = 3
MAX_NODES = 5000
"""Only so many are recorded. The search itself goes on, up to `LIMIT`."""
LIMIT = Limit(nodes=5_000_000)
MINIMAX_LIMIT = Limit(nodes=1_000_000)
CUT_OFF = "cut-off"

_REASONS = {
    "leaf": N_("The depth is used up, so the evaluation gives the value: {value}."),
    "outcome": N_("The game is as good as decided here, so the value is {value}."),
    "fours": N_("The solver finds a win by fours, so the value is {value}."),
    "table": N_("The table remembers this position, with the value {value}."),
    "margin": N_("The evaluation {value} is so far outside the window that no move is tried."),
    "null": N_("Even a pass is good enough here, with {value}, so no move is tried."),
}


@dataclass
class Node:
    """`entered` and `left` are step numbers. A node that the record ends inside is never left."""

    path: Line
    alpha: int
    beta: int
    parent: int | None
    entered: int
    children: list[int] = field(default_factory=list)
    left: int | None = None
    value: int = 0
    reason: str = ""

    @property
    def is_max(self) -> bool:
        return len(self.path) % 2 == 0

    @property
    def window(self) -> str:
        return f"[{score_text(self.alpha)}, {score_text(self.beta)}]"

    def is_done(self, step: int) -> bool:
        return self.left is not None and self.left <= step


@dataclass(frozen=True)
class Trace:
    """`steps` names the node of each step: a leaf has one step, and any other node two.

    The counts are the nodes of each depth that this search, and real minimax, finished.
    `narrows` is whether a node's window closes in on its best child.
    """

    nodes: list[Node]
    steps: list[int]
    counts: tuple[int, ...]
    minimax_counts: tuple[int, ...]
    move: Move
    narrows: bool

    def window_at(self, node: Node, step: int) -> str:
        """An open node's window, as the children that are done by this step have narrowed it."""
        if node.is_done(step) or not self.narrows:
            return node.window
        children = (self.nodes[index] for index in node.children)
        # A move that is searched again has no value until then, and a pass is no move.
        latest = {child.path[-1]: child for child in children if child.entered <= step}
        values = [child.value for move, child in latest.items() if move and child.is_done(step)]
        if node.is_max:
            return replace(node, alpha=max([node.alpha, *values])).window
        return replace(node, beta=min([node.beta, *values])).window

    def headline(self, step: int) -> str:
        """The nodes so far beside minimax's, which are estimated where counting takes too long."""
        depth = len(self.counts)
        counted = self.minimax_counts[:depth] or (1,)
        branching = counted[-1] ** (1 / len(counted))
        if len(counted) == depth:
            text = _("Node {visited:,} of {total:,}. Minimax visits {all:,} ≈ {b:.0f}^{d}.")
        else:
            text = _(
                "Node {visited:,} of {total:,}. Minimax would visit about {b:.0f}^{d} ≈ {all:,}."
            )
        visited = max(self.steps[: step + 1]) + 1
        return text.format(
            visited=visited,
            total=self.counts[-1],
            b=branching,
            d=depth,
            all=round(branching**depth),
        )

    def node_at(self, step: int) -> Node:
        return self.nodes[self.steps[step]]

    def next_cut_off(self, step: int) -> int | None:
        cuts = (node.left or 0 for node in self.nodes if node.reason == CUT_OFF)
        return min((cut for cut in cuts if cut > step), default=None)

    def narrate(self, step: int) -> str:
        node = self.node_at(step)
        if not node.is_done(step):
            text = _entering(node)
        elif node.reason in _REASONS:
            text = _(_REASONS[node.reason])
        else:
            text = _leaving(node)
        values = {"value": node.value, "alpha": node.alpha, "beta": node.beta}
        texts = {name: score_text(value) for name, value in values.items()}
        return text.format(move=format_move(self.move), **texts)


def _entering(node: Node) -> str:
    if node.beta - node.alpha == 1:
        return _(
            "The window from α = {alpha} to β = {beta} holds no value. It only asks on which side"
            " the value lies, which is quicker to find out."
        )
    if node.is_max:
        return _("MAX looks for the highest value. Only α = {alpha} to β = {beta} matters.")
    return _("MIN looks for the lowest value. Only α = {alpha} to β = {beta} matters.")


def _leaving(node: Node) -> str:
    if node.parent is None:
        return _("The search is over. It plays {move}, with the value {value}.")
    if node.reason != CUT_OFF:
        return _("Every move has been tried. The best for the side to move gives {value}.")
    if node.is_max:
        return _(
            "Cut-off: {value} is at least β = {beta}. MIN already has something as good elsewhere"
            " and will not come here, so any other moves are skipped."
        )
    return _(
        "Cut-off: {value} is at most α = {alpha}. MAX already has something as good elsewhere"
        " and will not come here, so any other moves are skipped."
    )


def record(
    position: Position, spec: PlayerSpec, seed: int, stop: StopSignal | None = None
) -> Trace:
    """Run the search, and keep the nodes of its deepest iteration."""
    from engine import trace_search

    options = classic_options(spec)
    options = replace(options, depth=options.depth or DEFAULT_DEPTH)
    trace = trace_search(position, options, LIMIT, seed=seed, max_events=2 * MAX_NODES, stop=stop)
    nodes: list[Node] = []
    steps: list[int] = []
    current: int | None = None
    for event in trace.events:
        sign = -1 if len(event.path) % 2 else 1
        if event.score is None:
            alpha, beta = sorted((sign * event.alpha, sign * event.beta))
            if current is not None:
                nodes[current].children.append(len(nodes))
            nodes.append(Node(event.path, alpha, beta, current, len(steps)))
            steps.append(current := len(nodes) - 1)
        elif current is not None:
            node = nodes[current]
            if node.children:
                steps.append(current)
            node.left, node.value = len(steps) - 1, sign * event.score
            node.reason, current = event.reason or "", node.parent
    minimax = replace(options, pruning=False, table=False)
    counted = trace_search(position, minimax, MINIMAX_LIMIT, seed=seed, max_events=0, stop=stop)
    narrows = options.pruning and options.lines == 1
    # The engine does not count the root.
    counts, minimax_counts = (tuple(n + 1 for n in run.nodes_by_depth) for run in (trace, counted))
    return Trace(nodes, steps, counts, minimax_counts, trace.analysis.move, narrows)
