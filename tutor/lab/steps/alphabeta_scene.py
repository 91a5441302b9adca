"""A step of alpha-beta as a tree and a table."""

from __future__ import annotations

from gomoku import format_move
from tutor.i18n import _
from tutor.lab.steps.alphabeta_text import code_at, headline, narrate, question_at
from tutor.lab.steps.alphabeta_trace import CUT_OFF, AlphaBetaTrace, TraceNode
from tutor.lab.steps.scene import CHANCE, SearchStepDisplay, listing, moves_caption
from tutor.lab.steps.tree_picture import (
    SHOWN_CHILDREN,
    DrawnNode,
    MovePath,
    NodeStyle,
    grouped_moves,
)
from tutor.lab.textbook.alphabeta import alphabeta
from tutor.lab.textbook.game import Move


def alphabeta_scene(
    trace: AlphaBetaTrace, step: int, picked: MovePath | None = None, *, asks: bool = False
) -> SearchStepDisplay:
    """`picked` is a node to look at, instead of the one that the search is in.

    With `asks`, a step that has a question shows nothing that answers it.
    """
    columns = _("Move"), "[α, β]", _("Value")
    if not trace.steps:
        explanation = _("The search has decided the game without visiting a node.")
        return SearchStepDisplay(
            "", explanation, DrawnNode((), _("Root")), listing(alphabeta), (), "", columns, {}
        )
    question = question_at(trace, step) if asks else None
    view = _TreeAtStep(trace, step, picked, is_asking=bool(question))
    listed = view.listed()
    rows = {
        child.path: (trace.labels.move(child.path), view.window(child, -1), view.value(child))
        for child in view.best_first(listed)
    }
    for move in listed.pruned if listed.is_done(step) else ():
        rows[(*listed.path, move)] = format_move(move), "", _("pruned")
    return SearchStepDisplay(
        headline(trace, step),
        narrate(trace, step, is_asking=bool(question)),
        view.draw((), trace.root, is_skipped=False),
        code_at(trace, step),
        view.focus,
        moves_caption(listed.path),
        columns,
        rows,
        list(map(_, trace.labels.notes)),
        question,
    )


class _TreeAtStep:
    def __init__(
        self, trace: AlphaBetaTrace, step: int, picked: MovePath | None, is_asking: bool
    ) -> None:
        self._trace, self._step, self._window_step = trace, step, step - is_asking
        node = trace.steps[step].node
        self.focus = node.path if picked is None else picked
        # At the end, the best line is lit, as far as players choose it.
        while trace.root.is_done(step) and node.children and node.chooser != CHANCE:
            node = self.best_first(node)[0]
        self._lit = node.path

    def listed(self) -> TraceNode:
        """The last node on the way to the focus that has moves to show."""
        node = self._trace.root
        for move in self.focus:
            child = node.tried(self._step).get(move)
            if not (child and child.children):
                break
            node = child
        return node

    def best_first(self, node: TraceNode) -> list[TraceNode]:
        """Of equal values the earliest is best: a later one may be only a bound."""
        children = list(node.tried(self._step).values())
        if node.chooser != CHANCE and (answered := node.answered(self._step)):
            best = (max if node.is_max else min)(answered, key=lambda child: child.value)
            children.sort(key=lambda child: child is not best)
        return children

    def window(self, node: TraceNode, step: int) -> str:
        (alpha, beta), text = self._trace.window_at(node, step), self._trace.text
        return (
            f"[{text(alpha)}, {text(beta)}]"
            if self._trace.prunes and node.chooser != CHANCE
            else ""
        )

    def value(self, node: TraceNode) -> str:
        if not node.is_done(self._step):
            return "…"
        cut = " ×" if node.reason == CUT_OFF else ""
        return f"{node.sign}{self._trace.text(node.value)}{cut}"

    def draw(self, path: MovePath, node: TraceNode | None, is_skipped: bool) -> DrawnNode:
        """`node` is None where the search has not come; `is_skipped` says that it never will."""
        labels, is_done = self._trace.labels, node.is_done(self._step) if node else is_skipped
        if node is None:
            style, figures = (NodeStyle.PRUNED, "×") if is_skipped else (NodeStyle.UNSEEN, "")
            if path in labels.ends:
                figures = f"{self._trace.text(labels.ends[path])} {figures}".strip()
        else:
            style = NodeStyle.LIT if self._lit[: len(path)] == path else NodeStyle.SEEN
            figures = self.value(node) if is_done else self.window(node, self._window_step) or "…"
        if self._trace.whole:
            children = self._all_children(path, node, is_done)
        else:
            children = self._some_children(node) if node else []
        name, stone = labels.name(path, with_chooser=bool(children)), labels.stone(path)
        width = 1.5 if node and node.children else 1
        return DrawnNode(path, name, figures, style, stone, children, path == self.focus, width)

    def _all_children(
        self, path: MovePath, node: TraceNode | None, is_done: bool
    ) -> list[DrawnNode]:
        """Every move has its place from the first step, so that the picture stands still."""
        moves: list[Move] = [child.path[-1] for child in node.children] if node else []
        moves += self._trace.whole.get(path, [])
        tried = node.tried(self._step) if node else {}
        return [self.draw((*path, move), tried.get(move), is_done) for move in dict.fromkeys(moves)]

    def _some_children(self, node: TraceNode) -> list[DrawnNode]:
        """Along the two paths in view: the best move, the latest ones, and counts of the rest."""
        path, step = node.path, self._step
        ways = [way[: len(path) + 1] for way in (self._lit, self.focus) if way[: len(path)] == path]
        children = self.best_first(node) if ways else []
        shown = [
            self.draw(child.path, child, is_skipped=False)
            for rank, child in enumerate(children)
            if not 0 < rank <= len(children) - SHOWN_CHILDREN or child.path in ways
        ]
        more = grouped_moves(path, len(children) - len(shown), _("more"), NodeStyle.UNSEEN)
        pruned = len(node.pruned) if ways and node.is_done(step) else 0
        return [
            *shown[:1],
            *more,
            *shown[1:],
            *grouped_moves(path, pruned, _("pruned"), NodeStyle.PRUNED),
        ]
