"""Both step-through pages: a tree, over the board, the textbook's code and one node's numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.jobs.engine_process import Request
from tutor.jobs.engine_worker import Job
from tutor.lab.page_reports import steps_report
from tutor.lab.report import LabReport
from tutor.lab.steps.scene import Scene
from tutor.lab.steps.tree_picture import MovePath
from tutor.players import PlayerSpec
from tutor.ui.lab.code import CodeView
from tutor.ui.lab.controls import SEARCHERS, SwitchesDialog
from tutor.ui.lab.heading_bar import HeadingBar
from tutor.ui.lab.page import LabPage
from tutor.ui.lab.tree import SearchTreeView
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import (
    MenuItem,
    Paragraph,
    ScrollingText,
    Switch,
    button,
    menu_button,
)
from tutor.ui.widgets.overlays import Overlay
from tutor.ui.widgets.table import Column, Table
from tutor.ui.widgets.theme import px

# A presenter's clicker has only Page Up and Page Down.
_KEYS = ("Home", "Left Prior", "Right Next", "Down", "Control-Right", "End")
_MOST_SUMS = 4
_WIDTHS = {"[α, β]": 90, "n": 28, "P": 42, "UCB": 44}
Row = tuple[MovePath, Sequence[str]]


class SteppingPage(LabPage):
    """`actions` are Restart, Back, the main step and then longer ones, each with a key."""

    def __init__(
        self, app: App, searchers: Sequence[str], actions: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(app)
        self.progress = self.lab.stepping[self.lab.page]
        self.scene: Scene | None = None
        self.picked: MovePath | None = None
        self._request: Request | None = None
        self._searchers = searchers
        menu_button(self.tools, _("Searcher"), self._settings).pack(side="right")
        self._add_buttons(actions)
        self.heading = HeadingBar(self.body, list(actions.values())[2])
        self.heading.pack(fill="x")
        self._add_views()
        self.table: Table[Row] = self._new_table(())

    def redraw(self) -> None:
        """Called when `picked` or the wish for questions has changed."""

    def ask(self, job: Job, *arguments: object, on_done: Callable[[Any], object]) -> None:
        """Only the latest question is answered."""
        if self._request:
            self._request.cancel()
        lab = self.lab
        if lab.position.outcome:
            self.scene = None
            self.board.show(lab.position)
            self.tree.show(None)
            self.table.set_rows(())
            self.heading.show(_("Game over"))
            self.explanation.set(_("The game is over. Take back a move to search."))
        else:
            subject = lab.position, self.progress.spec, lab.seed
            self._request = self.submit(job, *subject, *arguments, on_done=on_done, lane="lab 0")

    def show(self, scene: Scene, overlays: Sequence[Overlay]) -> None:
        if not self.scene or self.scene.columns != scene.columns:
            self.table.destroy()
            self.table = self._new_table(scene.columns)
        self.scene = scene
        self.heading.show(scene.heading, scene.question if self.lab.predicts else None)
        self.explanation.set(scene.explanation)
        self.tree.show(scene.tree)
        self.code.show(scene.code)
        self.board.show(self.lab.position, overlays)
        self.sums.set("\n".join(scene.sums))
        self.sums.text.configure(height=min(_MOST_SUMS, len(scene.sums)))
        self.caption.set(scene.caption)
        self.table.set_rows(scene.rows.items())
        self.table.select(lambda row: scene.line[: len(row[0])] == row[0])

    def report(self) -> LabReport | None:
        lab, progress = self.lab, self.progress
        if self.scene is None or (self._request and self._request.pending):
            return None
        return steps_report(
            self.scene, lab.position, progress.spec, lab.seed, progress.step, self.picked
        )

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
        self.board = BoardView(frame, self.play, side=120, arrow_keys=False)
        self.board.grid(row=2, column=0, sticky="nsew")
        self.board.show(self.lab.position)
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
        columns: list[Column[Row]] = [
            Column(title, partial(_cell, at), _WIDTHS.get(title, 50), "center", partial(_order, at))
            for at, title in enumerate(headings)
        ]
        table = Table(self._numbers, columns, on_open=lambda row: self.pick(row[0]), height=1)
        table.pack(fill="both", expand=True)
        return table

    def _settings(self) -> Iterator[MenuItem | None]:
        spec, lab = self.progress.spec, self.lab
        yield _("The tiny case"), self._return_to_tiny_case
        for name in self._searchers:
            yield _(SEARCHERS[name]), partial(self._change_player, PlayerSpec(name))
        defaults = lab.defaults.get(spec.name, {})
        yield _("Switches…"), partial(SwitchesDialog, self, spec, defaults, self._change_player)
        yield None
        yield _("Seed {number}").format(number=lab.seed), None
        yield _("Next seed"), partial(self._change_seed, lab.seed + 1)
        yield _("Previous seed"), partial(self._change_seed, lab.seed - 1) if lab.seed > 1 else None

    def _set_predicts(self, wanted: bool) -> None:
        self.lab.predicts = wanted
        self.redraw()

    def _return_to_tiny_case(self) -> None:
        self.lab.return_to_tiny_case()
        self.describe_position()
        self.on_position()

    def _change_player(self, spec: PlayerSpec) -> None:
        self.progress.spec, self.progress.step = spec, 0
        self.on_position()

    def _change_seed(self, seed: int) -> None:
        self.lab.set_seed(seed)
        self.on_position()


def _cell(index: int, row: Row) -> str:
    return row[1][index]


def _order(index: int, row: Row) -> float | str:
    with suppress(ValueError):
        return float(_cell(index, row).strip("≥≤× ").replace("∞", "inf"))
    return _cell(index, row)
