"""What the lab's pages share: the row of page tabs, the position, exports and the projector."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tkinter import font
from typing import Any

import ttkbootstrap as ttk

from gomoku import GomokuError, Point, Position
from storage import write_atomically
from tutor.data.settings import XIANGQI_GAME
from tutor.i18n import N_, _, explain
from tutor.jobs.engine_process import EngineRequest
from tutor.jobs.engine_worker import Job
from tutor.lab.report import LabReport
from tutor.lab.sample_positions import SAMPLES, SamplePosition
from tutor.lab.state import LabState
from tutor.lab.xiangqi.game import XiangqiGame
from tutor.ui.lab.position_dialog import ask_position
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_save
from tutor.ui.shell.navigation import Route, load
from tutor.ui.shell.routes import LabRoute, PositionEditorRoute, RecordsRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    MenuItem,
    button,
    copy_to_clipboard,
    enable,
    menu_button,
    pack_if,
)
from tutor.ui.widgets.theme import px

PROJECTOR_SIZE = 1.25
PAGES = {
    "compare": (N_("Compare"), "lab.side_by_side:SideBySidePage"),
    "comparison": (N_("Which is better?"), "lab.which_is_better:WhichIsBetterPage"),
    "uct": (N_("UCT steps"), "lab.engine_stepping:EngineSteppingPage"),
    "alphabeta": (N_("Alpha-beta steps"), "lab.engine_stepping:EngineSteppingPage"),
    "textbook": (N_("Textbook"), "lab.textbook:TextbookSearchPage"),
    "evaluation": (N_("Evaluation"), "lab.evaluation_breakdown:PositionEvaluationPage"),
    "arena": (N_("Arena"), "lab.arena:ArenaPage"),
    "experiments": (N_("Experiments"), "lab.experiments:ExperimentsPage"),
    "learning": (N_("Learning"), "lab.learning:WeightLearningPage"),
    "xiangqi": (N_("Xiangqi"), "lab.xiangqi:XiangqiPage"),
}


def lab_of(app: App) -> LabState:
    if app.state.lab is None:
        app.state.lab = lab = LabState()
        with suppress(ValueError):  # None is kept, or a later version's.
            lab.xiangqi = XiangqiGame.from_bytes(app.session.settings.get(XIANGQI_GAME).encode())
            lab.xiangqi.is_saved = not lab.xiangqi.played
    return app.state.lab


def open_page(app: App, route: LabRoute) -> Screen:
    """A position from another screen opens on Compare."""
    lab = lab_of(app)
    if route.position:
        lab.open_position(route.position)
    lab.turn_to(route.page or ("compare" if route.position else lab.page))
    screen: Screen = load(PAGES[lab.page][1])(app)
    return screen


def _come_back(app: App, position: Position) -> None:
    lab_of(app).open_position(position)
    app.back()


def _magnify(root: tk.Tk, factor: float) -> None:
    """The rows of a table do not follow its font by themselves."""
    theme.magnify(root, factor)
    ttk.Style().configure("Treeview", rowheight=font.nametofont(theme.BODY).metrics("linespace"))


class BaseLabPage(Screen):
    """Fill `body`, and override `report`. A page that shows the position overrides `on_position`.

    `tools` is the right end of the top row.
    """

    def __init__(self, app: App, *, has_position: bool = True) -> None:
        self.lab = lab_of(app)
        if self.lab.is_projected:
            _magnify(app.root, PROJECTOR_SIZE)
            app.fill_screen(True)
        super().__init__(app, padding=8)
        self._stays_in_lab = False
        self.requests: list[EngineRequest] = []
        self._add_top_row(has_position)
        self.body = ttk.Frame(self)
        self.body.pack(fill="both", expand=True)
        self.key("<F11>", self._toggle_projector)
        if self.lab.is_projected:
            self.key("<Escape>", self._toggle_projector)
        self.describe_position()

    def report(self) -> LabReport | None:
        """What the page shows, if it shows a result yet."""
        return None

    def other_exports(self) -> Iterable[MenuItem]:
        return ()

    @property
    def is_waiting(self) -> bool:
        return any(request.pending for request in self.requests)

    def ask(self, job: Job, *arguments: object, **options: Any) -> None:
        """Like `submit`, for the page's main work, which `cancel_requests` ends."""
        self.requests.append(self.submit(job, *arguments, **options))

    def cancel_requests(self) -> None:
        while self.requests:  # The last first, so that none starts as the one before it ends.
            self.requests.pop().cancel()

    def on_leave(self) -> None:
        if self.lab.is_projected and not self._stays_in_lab:
            self._end_projection()

    def reopen(self, page: str = "", position: Position | None = None) -> None:
        """Go to a page of the lab, without a flicker of the projector."""
        self._stays_in_lab = True
        self.app.replace(LabRoute(page=page, position=position))

    def remember(self) -> Route:
        return LabRoute(page=self.lab.page)

    def on_position(self) -> None:
        """Called when the lab has a new position."""

    def set_position(self, position: Position) -> None:
        self.lab.set_position(position)
        self.describe_position()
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

    def save_as(self, name: str, write: Callable[[Path], object]) -> None:
        """Ask where to save a file, suggesting `name`. `write` runs on a thread."""
        if path := ask_to_save(self, _("Export"), name):
            self.run(partial(write, path), lambda _result: self.say_saved(path))

    def export(self, name: str, render: Callable[[], bytes]) -> None:
        self.save_as(name, lambda path: write_atomically(path, render()))

    def _exports(self) -> Iterator[MenuItem]:
        report = self.report()
        for label, suffix, is_offered in (
            (_("Report (web page)…"), "html", True),
            (_("Picture (SVG)…"), "svg", report and report.picture),
            (_("Figures (CSV)…"), "csv", True),
        ):
            name = f"{self.lab.page}.{suffix}"
            yield label, partial(self.save_as, name, report.save) if report and is_offered else None
        commands = report.commands if report else ()
        yield _("Copy the command"), partial(self._copy, commands) if commands else None
        yield from self.other_exports()

    def _copy(self, commands: Sequence[str]) -> None:
        copy_to_clipboard(self, "\n".join(commands))
        self.app.toast(_("The command is on the clipboard."), "success")

    def _add_top_row(self, has_position: bool) -> None:
        row = ttk.Frame(self)
        row.pack(fill="x", pady=(0, px(6)))
        self.tools = tools = ttk.Frame(row)
        tools.pack(side="right")
        leave_or_enter = _("Leave (Esc)") if self.lab.is_projected else _("Projector")
        button(tools, leave_or_enter, self._toggle_projector).pack(side="right")
        menu_button(tools, _("Export"), self._exports).pack(side="right", padx=px(4))
        self._take_back = button(tools, "", self._step_back, icon="chevron-left")
        self._replay = button(tools, "", self._step_forward, icon="chevron-right")
        ttk.ToolTip(self._take_back, text=_("Take back the last move"))
        ttk.ToolTip(self._replay, text=_("Play the next move again"))
        if has_position:
            self._position_menu(tools).pack(side="right")
            self._replay.pack(side="right", padx=(px(2), px(4)))
            self._take_back.pack(side="right", padx=(px(4), 0))
        self._turn = ttk.Label(row, foreground=theme.MUTED)
        tabs = ttk.Frame(row)
        pages = {_(page[0]): partial(self.reopen, page=name) for name, page in PAGES.items()}
        title = _(PAGES[self.lab.page][0])
        for label, go in pages.items():
            button(tabs, label, go, "primary outline" if label == title else "link").pack(
                side="left"
            )
        menu = menu_button(row, title, pages)

        def fit(event: tk.Event[ttk.Frame]) -> None:
            """The tabs become a menu where they have no room."""
            room = event.width - tools.winfo_reqwidth()
            chooser = tabs if tabs.winfo_reqwidth() <= room else menu
            for widget in (tabs, menu):
                pack_if(widget, widget is chooser, side="left")
            spare = room - chooser.winfo_reqwidth()
            pack_if(self._turn, has_position and spare > px(110), side="right", padx=px(6))

        row.bind("<Configure>", fit)

    def _toggle_projector(self) -> None:
        if self.lab.is_projected:
            self._end_projection()
        self.lab.is_projected = not self.lab.is_projected
        self.reopen()

    def _end_projection(self) -> None:
        _magnify(self.app.root, 1)
        self.app.fill_screen(False)

    def _step_back(self) -> None:
        self.set_position(self.lab.position.rewind(-1))

    def _step_forward(self) -> None:
        self.set_position(self.lab.position.play(self.lab.taken_back[0], allow_forbidden=True))

    def describe_position(self) -> None:
        position = self.lab.position
        enable(self._take_back, position.moves)
        enable(self._replay, self.lab.taken_back)
        turn = _("Black to move") if position.to_move == "black" else _("White to move")
        self._turn.configure(text=_("Game over") if position.outcome else turn)

    def _open_sample(self, sample: SamplePosition) -> None:
        self.set_position(sample.position)

    def _position_menu(self, parent: tk.Misc) -> ttk.Menubutton:
        actions: dict[str, Callable[[], object]] = {
            _(sample.title): partial(self._open_sample, sample) for sample in SAMPLES
        }
        actions[_("Empty board")] = lambda: self.set_position(Position(self.lab.position.rules))
        actions[_("Rule, size and moves…")] = lambda: ask_position(
            self, self.lab.position, self.set_position
        )
        app, take = self.app, partial(_come_back, self.app)
        actions[_("Set up stones…")] = lambda: app.show(
            PositionEditorRoute(position=self.lab.position, on_done=take)
        )
        actions[_("From my records…")] = lambda: app.show(
            RecordsRoute(on_pick=lambda record: take(record.played()))
        )
        return menu_button(parent, _("Position"), actions)
