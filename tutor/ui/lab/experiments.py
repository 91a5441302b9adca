"""The guided experiments: a question, one click, and what was measured."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import itemgetter

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.jobs.engine_process import Request
from tutor.lab import workbench
from tutor.lab.experiments import EXPERIMENTS, Row
from tutor.lab.export import rows_csv
from tutor.ui.lab.controls import seed_choice
from tutor.ui.lab.figure import Figure
from tutor.ui.lab.page import LabPage
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, Scroller, button, enable, menu_button
from tutor.ui.widgets.table import Column, Table
from tutor.ui.widgets.theme import px


class ExperimentsPage(LabPage):
    def __init__(self, app: App) -> None:
        super().__init__(app, has_position=False)
        self._experiment = EXPERIMENTS[self.lab.experiment]
        self._rows = self.lab.measured.setdefault(self.lab.experiment, [])
        self._request: Request | None = None
        self._questions().pack(side="left", fill="y", padx=(0, px(16)))
        scroller = Scroller(self.body)
        scroller.pack(fill="both", expand=True)
        self._report(scroller.body)
        self._refresh()

    def _questions(self) -> ttk.Frame:
        frame = ttk.Frame(self.body)
        for name, experiment in EXPERIMENTS.items():
            style = "primary outline" if experiment is self._experiment else "neutral"
            choose = partial(self._choose, name)
            button(frame, _(experiment.question), choose, style).pack(fill="x", pady=(0, px(4)))
        position = self._experiment.sample.position
        explore = partial(self.app.replace, "lab", position=position)
        button(frame, _("Compare on this position"), explore, "link").pack(side="bottom")
        board = BoardView(frame, side=300)
        board.pack(fill="both", expand=True, pady=(px(6), 0))
        board.show(position)
        return frame

    def _report(self, frame: ttk.Frame) -> None:
        experiment = self._experiment
        Paragraph(frame, _(experiment.question), font=theme.HEADING).pack(fill="x")
        Paragraph(frame, _(experiment.method), muted=True).pack(fill="x")
        row = ttk.Frame(frame)
        row.pack(fill="x", pady=px(6))
        self._go = button(row, "", self._start_or_stop, "primary")
        self._go.pack(side="left")
        seed = seed_choice(row, self.lab.seed, self.lab.set_seed)
        seed.pack(side="left", padx=(px(6), 0))
        name = self.lab.experiment
        self._figure = Figure(frame, _("Results appear here."), height=170)
        exports: dict[str, Callable[[], object]] = {
            _("Chart (SVG)…"): partial(self.export, f"{name}.svg", self._figure.svg),
            _("Figures (CSV)…"): lambda: self.export(f"{name}.csv", partial(rows_csv, self._rows)),
        }
        self._exports = menu_button(row, _("Export"), exports)
        self._exports.pack(side="right")
        self._progress = ttk.Progressbar(row, maximum=len(experiment.settings))
        self._progress.pack(fill="x", expand=True, padx=px(12))
        self._conclusion = Paragraph(frame)
        self._conclusion.pack(fill="x", pady=(0, px(6)))
        columns: list[Column[Row]] = [
            Column(_(heading), partial(experiment.cell, key), 100, "e", itemgetter(key))
            for key, (heading, _format) in experiment.columns.items()
        ]
        self.table = Table(frame, columns, height=len(experiment.settings))
        self.table.pack(fill="x")
        self._figure.pack(fill="both", expand=True, pady=(px(6), 0))

    def _choose(self, name: str) -> None:
        self.lab.experiment = name
        self.app.replace("lab")

    def _start_or_stop(self) -> None:
        if self._request and self._request.pending:
            self._request.cancel()
        else:
            self._rows.clear()
            self._request = self.submit(
                workbench.measure,
                self.lab.experiment,
                self.lab.seed,
                on_progress=self._add,
                on_done=lambda _result: self._refresh(),
                on_error=self._fail,
            )
        self._refresh()

    def _add(self, row: Row) -> None:
        self._rows.append(row)
        self._refresh()

    def _fail(self, error: Exception) -> None:
        self._refresh()
        self.app.report(error)

    def _refresh(self) -> None:
        experiment, rows = self._experiment, self._rows
        is_running = self._request and self._request.pending
        self._go.configure(text=_("Stop") if is_running else _("Run the experiment"))
        self._progress.configure(value=len(rows))
        enable(self._exports, rows)
        self.table.set_rows(rows)
        self._figure.show(experiment.chart(rows))
        if len(rows) == len(experiment.settings):
            self._conclusion.set(experiment.conclusion(rows))
        else:
            self._conclusion.set(_("Measuring…") if is_running else "")
