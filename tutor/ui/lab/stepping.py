"""Every step-through page: a tree, over the game, the textbook's code and one node's numbers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.jobs.engine_process import EngineRequest
from tutor.lab.steps.scene import CodeListing, SearchStepDisplay
from tutor.lab.steps.tree_picture import MovePath
from tutor.ui.lab.code_view import CodeView
from tutor.ui.lab.page import BaseLabPage
from tutor.ui.lab.step_heading import SearchStepQuestionBar
from tutor.ui.lab.tree_view import SearchTreeView
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    Paragraph,
    ScrollingText,
    Switch,
    button,
)
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

# A presenter's clicker has only Page Up and Page Down.
_KEYS = ("Home", "Left Prior", "Right Next", "Down", "Control-Right", "End")
_MOST_SUMS = 4
_WIDTHS = {"[α, β]": 90, "n": 28, "P": 42, "UCB": 44}
Row = tuple[MovePath, Sequence[str]]


class BaseSteppingPage(BaseLabPage):
    """`actions` are Restart, Back, the main step and then longer ones, each with a key."""

    def __init__(
        self, app: App, actions: Mapping[str, Callable[[], object]], *, has_position: bool = True
    ) -> None:
        super().__init__(app, has_position=has_position)
        self.scene: SearchStepDisplay | None = None
        self.picked: MovePath | None = None
        self.request: EngineRequest | None = None
        self._add_buttons(actions)
        self.heading = SearchStepQuestionBar(self.body, list(actions.values())[2])
        self.heading.pack(fill="x")
        self._add_views()
        self.table: Table[Row] = self._new_table(())

    def redraw(self) -> None:
        """Called when `picked` or the wish for questions has changed."""

    def clear(self, heading: str, explanation: str) -> None:
        self.scene = None
        self.tree.show(None)
        self.code.show(CodeListing((), frozenset()))
        self.table.set_rows(())
        self.sums.set("")
        self.caption.set("")
        self.heading.show(heading)
        self.explanation.set(explanation)

    def show(self, scene: SearchStepDisplay) -> None:
        if not self.scene or self.scene.columns != scene.columns:
            self.table.destroy()
            self.table = self._new_table(scene.columns)
        self.scene = scene
        self.heading.show(scene.heading, scene.question if self.lab.predicts else None)
        self.explanation.set(scene.explanation)
        self.tree.show(scene.tree)
        self.code.show(scene.code)
        self.sums.set("\n".join(scene.sums))
        self.sums.text.configure(height=min(_MOST_SUMS, len(scene.sums)))
        self.caption.set(scene.caption)
        self.table.set_rows(scene.rows.items())
        self.table.select(lambda row: scene.line[: len(row[0])] == row[0])

    def pick(self, path: MovePath) -> None:
        self.picked = path
        self.redraw()

    def _add_buttons(self, actions: Mapping[str, Callable[[], object]]) -> None:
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
