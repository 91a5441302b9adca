"""What the lab's pages share: the row of page tabs, the position and saving files."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import filedialog
from typing import Any

import ttkbootstrap as ttk

from gomoku import GomokuError, Point, Position
from storage import write_atomically
from tutor.i18n import N_, _, explain
from tutor.lab.samples import SAMPLES
from tutor.lab.workbench import Defaults, Lab, default_switches
from tutor.ui.lab.position import ask_position
from tutor.ui.shell.app import App
from tutor.ui.shell.destination import Destination, Page
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import button, enable, menu_button
from tutor.ui.widgets.theme import px

PAGES = {
    "compare": Destination("lab.compare:ComparePage", N_("Compare")),
    "uct": Destination("lab.uct:UctPage", N_("UCT steps")),
    "alphabeta": Destination("lab.alphabeta:AlphaBetaPage", N_("Alpha-beta steps")),
    "evaluation": Destination("lab.evaluation:EvaluationPage", N_("Evaluation")),
    "arena": Destination("lab.arena:ArenaPage", N_("Arena")),
    "experiments": Destination("lab.experiments:ExperimentsPage", N_("Experiments")),
}


def lab_of(app: App) -> Lab:
    lab: Lab = app.kept.setdefault("lab", Lab())
    return lab


def open_page(app: App, page: str = "", position: Position | None = None) -> Page:
    """A position from another screen opens on Compare."""
    lab = lab_of(app)
    if position:
        lab.bring(position)
    lab.page = page or ("compare" if position else lab.page)
    return PAGES[lab.page].load()(app)


def _come_back(app: App, position: Position) -> None:
    lab_of(app).bring(position)
    app.back()


class LabPage(Screen):
    """Fill `body`. A page that shows the position overrides `on_position`."""

    def __init__(self, app: App, *, has_position: bool = True) -> None:
        super().__init__(app, padding=10)
        self.lab = lab_of(app)
        row = ttk.Frame(self)
        row.pack(fill="x", pady=(0, px(8)))
        for name, page in PAGES.items():
            style = "primary outline" if name == self.lab.page else "link"
            go = partial(app.replace, "lab", page=name)
            button(row, _(page.title), go, style).pack(side="left", padx=(0, px(2)))
        self._take_back = button(row, "", self._step_back, icon="chevron-left")
        self._replay = button(row, "", self._step_forward, icon="chevron-right")
        ttk.ToolTip(self._take_back, text=_("Take back the last move"))
        ttk.ToolTip(self._replay, text=_("Play the next move again"))
        self._turn = ttk.Label(row, foreground=theme.MUTED)
        if has_position:
            self._position_menu(row).pack(side="right")
            self._replay.pack(side="right", padx=(px(2), px(6)))
            self._take_back.pack(side="right", padx=(px(6), 0))
            self._turn.pack(side="right")
        self.body = ttk.Frame(self)
        self.body.pack(fill="both", expand=True)
        self._describe_position()
        if not self.lab.defaults:
            self.submit(default_switches, on_done=self._learn_defaults)

    def remember(self) -> dict[str, Any]:
        return {"page": self.lab.page}

    def on_position(self) -> None:
        """Called when the lab has a new position."""

    def set_position(self, position: Position) -> None:
        self.lab.set_position(position)
        self._describe_position()
        self.on_position()

    def play(self, point: Point) -> None:
        try:
            position = self.lab.position.play(point)
        except GomokuError as error:
            self.app.toast(explain(error), "warning")
        else:
            self.set_position(position)

    def can_search(self) -> bool:
        if self.lab.position.outcome:
            self.app.toast(_("The game is over. Take back a move to search."), "warning")
        return not self.lab.position.outcome

    def export(self, name: str, render: Callable[[], bytes]) -> None:
        """Ask where to save a file, suggesting `name`. `render` runs on a thread."""
        suffix = Path(name).suffix
        kinds = [(suffix[1:].upper(), f"*{suffix}")]
        if chosen := filedialog.asksaveasfilename(
            parent=self, initialfile=name, defaultextension=suffix, filetypes=kinds
        ):
            note = _("Saved {file}").format(file=Path(chosen).name)
            self.run(
                lambda: write_atomically(Path(chosen), render()),
                lambda _result: self.app.toast(note, "success"),
            )

    def _step_back(self) -> None:
        self.set_position(self.lab.position.rewind(-1))

    def _step_forward(self) -> None:
        self.set_position(self.lab.position.play(self.lab.ahead[0], allow_forbidden=True))

    def _learn_defaults(self, defaults: Defaults) -> None:
        self.lab.defaults.update(defaults)

    def _describe_position(self) -> None:
        position = self.lab.position
        enable(self._take_back, position.moves)
        enable(self._replay, self.lab.ahead)
        turn = _("Black to move") if position.to_move == "black" else _("White to move")
        self._turn.configure(text=_("Game over") if position.outcome else turn)

    def _position_menu(self, parent: tk.Misc) -> ttk.Menubutton:
        actions: dict[str, Callable[[], object]] = {
            _(sample.title): partial(self.set_position, sample.position) for sample in SAMPLES
        }
        actions[_("Empty board")] = lambda: self.set_position(Position(self.lab.position.rules))
        actions[_("Rule, size and moves…")] = lambda: ask_position(
            self, self.lab.position, self.set_position
        )
        app, take = self.app, partial(_come_back, self.app)
        actions[_("Set up stones…")] = lambda: app.show(
            "editor", position=self.lab.position, on_done=take
        )
        actions[_("From my records…")] = lambda: app.show(
            "records", on_pick=lambda record: take(record.played())
        )
        return menu_button(parent, _("Position"), actions)
