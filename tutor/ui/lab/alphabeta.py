"""Alpha-beta, one node at a time."""

from __future__ import annotations

from gomoku import Color, format_move, format_moves
from tutor.i18n import _
from tutor.lab import workbench
from tutor.lab.alphabeta_steps import CUT_OFF, Node, Trace
from tutor.lab.compare import score_text
from tutor.lab.uct_steps import mover_at
from tutor.ui.lab.stepping import SHOWN_CHILDREN, SteppingPage
from tutor.ui.lab.tree import Twig
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.overlays import ghost_line
from tutor.ui.widgets.table import Column


class AlphaBetaPage(SteppingPage):
    def __init__(self, app: App) -> None:
        actions = {
            _("Restart"): lambda: self._go(0),
            _("Previous"): lambda: self._go(self.progress.step - 1),
            _("Next node"): lambda: self._go(self.progress.step + 1),
            _("Finish this node"): self._finish_node,
            _("Next cut-off"): self._next_cut_off,
            _("To the end"): lambda: self._go(None),
        }
        columns: list[Column[Node]] = [
            Column(_("Point"), lambda node: format_move(node.path[-1]), 50),
            Column("[α, β]", lambda node: node.window, 110, "center"),
            Column(_("Value"), self._value, 104, "e", lambda node: node.value),
        ]
        super().__init__(app, ("classic",), actions, columns)
        self.trace: Trace | None = None
        self.on_position()

    def on_position(self) -> None:
        self.trace = None
        self.footnote.set("")
        self.ask(workbench.alphabeta_trace, on_done=self._receive)

    def pick(self, key: Node) -> None:
        if self.trace:
            self._show(self.trace, key)

    def open_row(self, row: Node) -> None:
        self.pick(row)

    def _receive(self, trace: Trace) -> None:
        self.trace = trace
        if trace.steps:
            self._go(self.progress.step)
        else:
            self.story.set(_("The search has decided the game without visiting a node."))
            self.heading.set("")
            self.board.show(self.lab.position)
            self.tree.show(None)
            self.table.set_rows(())

    def _finish_node(self) -> None:
        """From a node that is finished already, finish its parent."""
        if self.trace and self.trace.steps:
            node = self.trace.node_at(self.progress.step)
            if node.is_done(self.progress.step) and node.parent is not None:
                node = self.trace.nodes[node.parent]
            self._go(node.left)

    def _next_cut_off(self) -> None:
        if self.trace and (step := self.trace.next_cut_off(self.progress.step)):
            self._go(step)
        elif self.trace:
            self.app.toast(_("There is no further cut-off."))

    def _go(self, step: int | None) -> None:
        """None is the last step."""
        if self.trace and self.trace.steps:
            last = len(self.trace.steps) - 1
            self.progress.step = last if step is None else max(0, min(step, last))
            self._show(self.trace, self.trace.node_at(self.progress.step))

    def _show(self, trace: Trace, focus: Node) -> None:
        step, position = self.progress.step, self.lab.position
        node = trace.node_at(step)
        self.heading.set(trace.headline(step))
        is_cut_short = step == len(trace.steps) - 1 and trace.nodes[0].left is None
        ending = _("The record ends here, though the search went on. A smaller depth shows it all.")
        self.story.set(ending if is_cut_short else trace.narrate(step))
        self.tree.show(
            self._twig(trace, trace.nodes[0], _ancestry(trace, node), _ancestry(trace, focus))
        )
        listed = focus if focus.children or focus.parent is None else trace.nodes[focus.parent]
        self.table.set_rows(self._entered_children(trace, listed))
        self.table.select(lambda row: row is focus)
        line = format_moves(listed.path, " ")
        caption = _("Moves after {line}").format(line=line) if line else _("Moves at the root")
        self.caption.set(
            f"{caption} · {'MAX' if listed.is_max else 'MIN'} {trace.window_at(listed, step)}"
        )
        self.board.show(position, ghost_line(focus.path, position.to_move))
        if position.to_move is Color.BLACK:
            self.footnote.set(
                _("Values are Black's: Black is MAX and White is MIN. A cut-off is marked ×.")
            )
        else:
            self.footnote.set(
                _("Values are White's: White is MAX and Black is MIN. A cut-off is marked ×.")
            )

    def _entered_children(self, trace: Trace, node: Node) -> list[Node]:
        children = (trace.nodes[index] for index in node.children)
        return [child for child in children if child.entered <= self.progress.step]

    def _value(self, node: Node) -> str:
        """A search that ends outside its window gives only a bound."""
        if not node.is_done(self.progress.step):
            return "…"
        bound = "≥ " if node.value >= node.beta else "≤ " if node.value <= node.alpha else ""
        cut = " ×" if node.reason == CUT_OFF else ""
        return f"{bound if node.children else ''}{score_text(node.value)}{cut}"

    def _twig(self, trace: Trace, node: Node, lit: list[int], opened: list[int]) -> Twig[Node]:
        """The latest children of the nodes on either path, which are named by `entered`."""
        children = []
        if node.entered in lit + opened:
            entered = self._entered_children(trace, node)
            shown = [
                child
                for age, child in enumerate(entered, -len(entered))
                if -age <= SHOWN_CHILDREN or child.entered in opened
            ]
            if hidden := len(entered) - len(shown):
                children.append(Twig(node, _("{count} more").format(count=hidden), ink=theme.MUTED))
            children += [self._twig(trace, child, lit, opened) for child in shown]
        is_done = node.is_done(self.progress.step)
        figures = self._value(node) if is_done else trace.window_at(node, self.progress.step)
        name = format_move(node.path[-1]) if node.path else _("Root")
        return Twig(
            node,
            f"{name}  {figures}",
            mover_at(self.lab.position, node.path) if node.path else None,
            children,
            is_lit=node.entered in lit,
            is_focus=node.entered == opened[0],
            ink=theme.DANGER if is_done and node.reason == CUT_OFF else theme.INK,
        )


def _ancestry(trace: Trace, node: Node) -> list[int]:
    above = [] if node.parent is None else _ancestry(trace, trace.nodes[node.parent])
    return [node.entered, *above]
