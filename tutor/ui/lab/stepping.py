"""Every step-through page: a tree, over the game, the textbook's code and one node's numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import ttkbootstrap as ttk

from gomoku import format_move
from tutor.i18n import _
from tutor.lab.steps.alphabeta_scene import alphabeta_scene
from tutor.lab.steps.alphabeta_trace import AlphaBetaTrace
from tutor.lab.steps.scene import CodeListing, SearchStepDisplay
from tutor.lab.steps.textbook_run import RecordedSearch
from tutor.lab.steps.tree_picture import MovePath
from tutor.lab.steps.uct_scene import next_question, uct_scene
from tutor.lab.steps.uct_snapshot import PHASES, UctSnapshot
from tutor.ui.lab.code_view import CodeView
from tutor.ui.lab.page import BaseLabPage
from tutor.ui.lab.step_heading import SearchStepQuestionBar
from tutor.ui.lab.tree_view import SearchTreeView
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import HeatPatch, Overlay, RingOverlay, ghost_line
from tutor.ui.widgets.controls import Paragraph, ScrollingText, Switch, button
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

# A presenter's clicker has only Page Up and Page Down.
_KEYS = ("Home", "Left Prior", "Right Next", "Down", "Control-Right", "End")
_MOST_SUMS = 4
_WIDTHS = {"[α, β]": 90, "n": 28, "P": 42, "UCB": 44}
Row = tuple[MovePath, Sequence[str]]


class BaseSteppingPage(BaseLabPage):
    """Override `show_game`, and hand a recorded search to `receive`."""

    def __init__(self, app: App, *, is_uct: bool, has_position: bool = True) -> None:
        super().__init__(app, has_position=has_position)
        self.is_uct = is_uct
        self.trace: RecordedSearch | None = None
        self.snapshot: UctSnapshot | None = None
        self.scene: SearchStepDisplay | None = None
        self.picked: MovePath | None = None
        self._asked: int | None = None
        """The depth at which UCT's selection waits for the class's guess."""
        self._add_buttons()
        self.heading = SearchStepQuestionBar(self.body, self._go_on)
        self.heading.pack(fill="x")
        self._add_views()
        self.table: Table[Row] = self._new_table(())

    @property
    def step(self) -> int:
        return self.lab.steps[self.lab.page]

    @property
    def shown_scene(self) -> SearchStepDisplay | None:
        """That of `step`, once it has come and unless a question hides a part of it."""
        return None if self.is_waiting or (self.scene and self.scene.question) else self.scene

    def show_game(self, line: MovePath) -> None:
        """Called with the moves that lead to the node in view."""

    def receive(self, trace: RecordedSearch) -> None:
        self.trace = trace
        self.go(self.step)

    def go(self, step: int) -> None:
        last = self.trace.last_step if self.trace else step
        self.lab.steps[self.lab.page], self.picked = max(0, min(step, last)), None
        self._asked = None
        self.redraw()

    def redraw(self) -> None:
        if isinstance(self.trace, AlphaBetaTrace):
            self._show(alphabeta_scene(self.trace, self.step, self.picked, asks=self.lab.predicts))
        elif self.trace:
            self.show_snapshot(self.trace.snapshot(self.step, self.picked or ()))

    def show_snapshot(self, snapshot: UctSnapshot, depth: int = 0) -> None:
        """Selection is shown down to `depth`, and on to its next question if there is one."""
        self.snapshot, self.lab.steps[self.lab.page] = snapshot, snapshot.steps
        asks = self.lab.predicts and self.picked is None
        self._asked = next_question(snapshot, depth) if asks else None
        self._show(uct_scene(snapshot, self.picked, self._asked))

    def overlays(self, line: MovePath) -> list[Overlay]:
        """For a Gomoku board: the line, with UCT's playout or its visits."""
        mover, snapshot = self.lab.position.to_move, self.snapshot
        if not snapshot:
            return ghost_line(line, mover)
        if self.picked is None and snapshot.phase != "back_up":
            rings = [RingOverlay(move) for move in line if move]
            return [*ghost_line(line + snapshot.playout, mover), *rings]
        line = self.picked or ()
        tried = [stats for stats in snapshot.moves_at[line] if stats.visits]
        most = max((stats.visits for stats in tried), default=1)
        heat = [HeatPatch(stats.move, stats.visits / most, str(stats.visits)) for stats in tried]
        return [*ghost_line(line, mover), *heat]

    def clear(self, heading: str, explanation: str) -> None:
        self.trace = self.snapshot = self.scene = self._asked = None
        self.show_game(())
        self.tree.show(None)
        self.code.show(CodeListing((), frozenset()))
        self.table.set_rows(())
        self.sums.set("")
        self.caption.set("")
        self.heading.show(heading)
        self.explanation.set(explanation)

    def _show(self, scene: SearchStepDisplay) -> None:
        if not self.scene or self.scene.columns != scene.columns:
            self.table.destroy()
            self.table = self._new_table(scene.columns)
        self.scene = scene
        self.heading.show(scene.heading, scene.question)
        self.explanation.set(scene.explanation)
        self.tree.show(scene.tree)
        self.code.show(scene.code)
        self.sums.set("\n".join(scene.sums))
        self.sums.text.configure(height=min(_MOST_SUMS, len(scene.sums)))
        self.caption.set(scene.caption)
        self.table.set_rows(scene.rows.items())
        self.table.select(lambda row: scene.line[: len(row[0])] == row[0])
        self.show_game(scene.line)

    def pick(self, path: MovePath) -> None:
        """While the class is asked for UCT's next move, a click on a move is its answer."""
        if self._asked is None or not self.snapshot:
            self.picked = path
            self.redraw()
        elif path and path[:-1] == self.snapshot.path[: self._asked]:
            self.heading.answer(format_move(path[-1]))

    def _go_on(self) -> None:
        if self._asked is None or not self.snapshot:
            self.go(self.step + 1)
        else:
            self.show_snapshot(self.snapshot, self._asked + 1)

    def _simulate(self, count: int) -> None:
        self.go((self.step // len(PHASES) + count) * len(PHASES))

    def _jump(self, find: Callable[[AlphaBetaTrace, int], int | None]) -> None:
        if isinstance(self.trace, AlphaBetaTrace) and self.trace.steps:
            if (step := find(self.trace, self.step)) is None:
                self.app.toast(_("There is no further cut-off."))
            else:
                self.go(step)

    def _add_buttons(self) -> None:
        actions: dict[str, Callable[[], object]] = {
            _("Restart"): lambda: self.go(0),
            _("Previous"): lambda: self.go(self.step - 1),
        }
        if self.is_uct:
            actions |= {
                _("Next phase"): self._go_on,
                _("Finish the simulation"): partial(self._simulate, 1),
                "+10": partial(self._simulate, 10),
                "+100": partial(self._simulate, 100),
            }
        else:
            actions |= {
                _("Next step"): self._go_on,
                _("Finish this node"): partial(self._jump, AlphaBetaTrace.end_of_node),
                _("Next cut-off"): partial(self._jump, AlphaBetaTrace.next_cut_off),
                _("To the end"): partial(self._jump, lambda trace, _step: trace.last_step),
            }
        row = ttk.Frame(self.body)
        row.pack(fill="x")
        for keys, (text, action) in zip(_KEYS, actions.items(), strict=True):
            style = "primary" if "Next" in keys else "neutral"
            button(row, text, action, style).pack(side="left", padx=(0, px(4)))
            for key in keys.split():
                self.key(f"<{key}>", action)
        Switch(row, _("Predict"), self.lab.predicts, self._set_predicts).pack(side="right")

    def _add_views(self) -> None:
        frame = ttk.Frame(self.body)
        frame.pack(fill="both", expand=True)
        frame.grid_propagate(False)
        frame.rowconfigure(0, minsize=px(44))  # Room for two lines keeps the tree still.
        frame.rowconfigure(1, weight=9, uniform="rows")
        frame.rowconfigure(2, weight=10, uniform="rows")
        for column, weight in enumerate((10, 15, 14)):
            frame.columnconfigure(column, weight=weight, uniform="columns")
        self.explanation = Paragraph(frame)
        self.explanation.grid(row=0, columnspan=3, sticky="new")
        self.tree = SearchTreeView(frame, self.pick)
        self.tree.grid(row=1, columnspan=3, sticky="nsew", pady=(0, px(6)))
        self.game_pane = ttk.Frame(frame)
        self.game_pane.grid(row=2, column=0, sticky="nsew")
        self.game_pane.pack_propagate(False)
        self.code = CodeView(frame)
        self.code.grid(row=2, column=1, sticky="nsew", padx=px(6))
        self._numbers = ttk.Frame(frame)
        self._numbers.grid(row=2, column=2, sticky="nsew")
        self._numbers.pack_propagate(False)
        self.sums = ScrollingText(self._numbers, height=1)
        self.sums.text.configure(font=theme.sized_font(px(13)), padx=px(3), pady=0)
        self.sums.pack(fill="x")
        self.caption = Paragraph(self._numbers, font=theme.SMALL)
        self.caption.pack(fill="x")

    def _new_table(self, headings: Sequence[str]) -> Table[Row]:
        columns: list[TableColumn[Row]] = [
            TableColumn(
                title, partial(_cell, at), _WIDTHS.get(title, 50), "center", partial(_order, at)
            )
            for at, title in enumerate(headings)
        ]
        table = Table(self._numbers, columns, on_open=lambda row: self.pick(row[0]), height=1)
        table.pack(fill="both", expand=True)
        return table

    def _set_predicts(self, wanted: bool) -> None:
        self.lab.predicts = wanted
        self.redraw()


def _cell(index: int, row: Row) -> str:
    return row[1][index]


def _order(index: int, row: Row) -> float | str:
    with suppress(ValueError):
        return float(_cell(index, row).strip("≥≤× ").replace("∞", "inf"))
    return _cell(index, row)
