"""Weights that learn while you watch, and a board on which to play them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from operator import itemgetter

import ttkbootstrap as ttk

from gomoku import Color, Move, Point, Position
from tutor.i18n import _
from tutor.jobs.engine_process import EngineRequest
from tutor.lab import jobs
from tutor.lab.learning.rounds import (
    METHODS,
    ROUNDS,
    LearningRound,
    learning_curve,
    learning_report,
    weights_chart,
)
from tutor.lab.learning.weights import worths_of, write_weights
from tutor.lab.report import LabReport
from tutor.lab.state import LearningRun
from tutor.ui.lab.captioned_chart import CaptionedChart
from tutor.ui.lab.measuring import BaseMeasuringPage
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import DropDownChoice, MenuItem, Paragraph, button
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px


class WeightLearningPage(BaseMeasuringPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._reply: EngineRequest | None = None
        self._add_top()
        panes = ttk.Frame(self.body)
        panes.pack(fill="both", expand=True, pady=(px(6), 0))
        panes.columnconfigure((0, 1, 2), weight=1, uniform="thirds")
        panes.rowconfigure((0, 1), weight=1, uniform="halves")
        self._strength = CaptionedChart(panes, _("Results appear here."), height=60)
        self._weights = CaptionedChart(panes, _("Results appear here."), height=60)
        columns: list[TableColumn[tuple[str, int, int]]] = [
            TableColumn(_("An empty point where a stone…"), itemgetter(0), 270),
            TableColumn(_("Own point"), itemgetter(1), 80, "e"),
            TableColumn(_("Opponent's point"), itemgetter(2), 120, "e"),
        ]
        self.table = Table(panes, columns, height=2)
        self._strength.grid(row=0, column=0, sticky="nsew", padx=(0, px(10)))
        self._weights.grid(row=0, column=1, sticky="nsew", padx=(0, px(10)))
        self.table.grid(row=1, columnspan=2, sticky="nsew", padx=(0, px(10)), pady=(px(6), 0))
        self._game_pane(panes).grid(row=0, column=2, rowspan=2, sticky="nsew")
        self.refresh()
        self._new_game()

    @property
    def _round(self) -> LearningRound | None:
        rounds = self.lab.learning.rounds
        return rounds[self._shown.value] if rounds else None

    def report(self) -> LabReport | None:
        run = self.lab.learning
        return learning_report(run.method, run.seed, run.rounds) if run.rounds else None

    def other_exports(self) -> Iterator[MenuItem]:
        shown = self._round
        write = partial(write_weights, arrays=worths_of(shown.weights)) if shown else None
        yield _("Weights (JSON)…"), write and partial(self.save_as, "weights.json", write)

    def _add_top(self) -> None:
        row = ttk.Frame(self.body)
        row.pack(fill="x")
        titles = {name: _(method.title) for name, method in METHODS.items()}
        self._method = DropDownChoice(
            row, titles, self.lab.learning.method, lambda _key: self._reset(), 19
        )
        self._method.pack(side="left", padx=(0, px(6)))
        self.add_controls(row, ROUNDS + 1)
        self._explanation = Paragraph(self.body, muted=True)
        self._explanation.pack(fill="x", pady=px(4))
        self._summary = Paragraph(self.body, font=theme.BOLD)
        self._summary.pack(fill="x")

    def _game_pane(self, parent: ttk.Frame) -> ttk.Frame:
        pane = ttk.Frame(parent)
        row = ttk.Frame(pane)
        row.pack(fill="x")
        button(row, _("New game"), self._new_game).pack(side="right", padx=(px(6), 0))
        self._shown = DropDownChoice(row, {0: ""}, 0, lambda _number: self._show_round(), width=8)
        self._shown.pack(fill="x")
        self._turn_text = Paragraph(pane, font=theme.SMALL)
        self._turn_text.pack(side="bottom", fill="x")
        self.board = BoardView(pane, self._move, side=120)
        self.board.pack(fill="both", expand=True, pady=px(6))
        return pane

    def _reset(self) -> None:
        self.cancel_requests()
        self.lab.learning = LearningRun(self._method.value, self.lab.seed)
        self.refresh()

    def start(self) -> None:
        self._reset()
        run = self.lab.learning
        self.collect(run.rounds, jobs.learn, run.method, "lab 0")  # The board answers meanwhile.

    def refresh(self) -> None:
        run = self.lab.learning
        self.start_button.configure(text=_("Stop") if self.is_waiting else _("Start learning"))
        self.progress.configure(value=len(run.rounds))
        self._explanation.set(_(METHODS[run.method].explanation))
        self._strength.show(learning_curve(run.rounds))
        self._weights.show(weights_chart(run.rounds))
        names = {n: _("Round {number}").format(number=n) for n in range(1, len(run.rounds))}
        self._shown.set_options({0: _("Untrained")} | names, max(names, default=0))
        self._show_round()

    def _show_round(self) -> None:
        shown = self._round
        self.table.set_rows(shown.weight_rows() if shown else ())
        self._summary.set(shown.summary() if shown else _("All the weights start at 0."))

    def _new_game(self) -> None:
        if self._reply:
            self._reply.cancel()
        self._show_game(Position())

    def _move(self, point: Point) -> None:
        game, shown = self._game, self._round
        if not (game.outcome or (self._reply and self._reply.pending)) and game.is_legal(point):
            self._show_game(game.play(point))
            if not self._game.outcome:
                weights = shown.weights if shown else None
                self._reply = self.submit(jobs.reply, weights, self._game, on_done=self._answer)

    def _answer(self, move: Move) -> None:
        self._show_game(self._game.play(move))

    def _show_game(self, game: Position) -> None:
        self._game = game
        self.board.show(game)
        text = _("You are Black. White is classic search with these weights and the threat solver.")
        if game.outcome:
            results = {Color.BLACK: _("Black wins"), Color.WHITE: _("White wins"), None: _("Draw")}
            text = results[game.outcome.winner]
        self._turn_text.set(text)
