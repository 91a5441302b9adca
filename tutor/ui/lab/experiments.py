"""The guided experiments: a question, one click, and what was measured."""

from __future__ import annotations

from functools import partial
from operator import itemgetter

import ttkbootstrap as ttk

from tutor.export.chart.layout import ems
from tutor.i18n import _
from tutor.lab import jobs
from tutor.lab.experiment_conclusions import Measurement
from tutor.lab.experiments import EXPERIMENTS
from tutor.lab.page_reports import experiment_report
from tutor.lab.report import LabReport
from tutor.lab.state import ExperimentRun
from tutor.ui.lab.captioned_chart import CaptionedChart
from tutor.ui.lab.measuring import BaseMeasuringPage
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, button
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px


def _column_width(heading: str) -> int:
    return round(12 * ems(_(heading))) + 14


class ExperimentsPage(BaseMeasuringPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._experiment = EXPERIMENTS[self.lab.experiment]
        self._run = self.lab.measured.get(self.lab.experiment)
        self._questions().pack(side="left", fill="y", padx=(0, px(16)))
        scroller = ScrollableFrame(self.body)
        scroller.pack(fill="both", expand=True)
        self._add_results(scroller.body)
        self.refresh()

    def report(self) -> LabReport | None:
        if not (self._run and self._run.rows):
            return None
        return experiment_report(self.lab.experiment, self._run.rows, self._run.seed)

    def _questions(self) -> ttk.Frame:
        frame = ttk.Frame(self.body)
        for name, experiment in EXPERIMENTS.items():
            style = "primary outline" if experiment is self._experiment else "neutral"
            choose = partial(self._choose, name)
            button(frame, _(experiment.question), choose, style).pack(fill="x", pady=(0, px(4)))
        Paragraph(frame, _(self._experiment.method), muted=True).pack(fill="x")
        assert self._experiment.sample
        position = self._experiment.sample.position
        explore = partial(self.reopen, position=position)
        button(frame, _("Compare on this position"), explore, "link").pack(side="bottom")
        board = BoardView(frame, side=120)
        board.pack(fill="both", expand=True, pady=(px(6), 0))
        board.show(position)
        return frame

    def _add_results(self, frame: ttk.Frame) -> None:
        experiment = self._experiment
        Paragraph(frame, _(experiment.question), font=theme.HEADING).pack(fill="x")
        row = ttk.Frame(frame)
        row.pack(fill="x", pady=px(6))
        self.add_controls(row, len(experiment.settings))
        self._figure = CaptionedChart(frame, _("Results appear here."), height=190)
        self._conclusion = Paragraph(frame)
        self._conclusion.pack(fill="x", pady=(0, px(6)))
        columns: list[TableColumn[Measurement]] = [
            TableColumn(
                _(heading),
                partial(experiment.cell, key),
                _column_width(heading),
                "e",
                itemgetter(key),
            )
            for key, (heading, _format) in experiment.columns.items()
        ]
        self.table = Table(frame, columns, height=len(experiment.settings))
        self._figure.pack(fill="both", expand=True, pady=(0, px(6)))
        self.table.pack(fill="x")

    def _choose(self, name: str) -> None:
        self.lab.experiment = name
        self.reopen()

    def start(self) -> None:
        self._run = self.lab.measured[self.lab.experiment] = ExperimentRun(self.lab.seed)
        self.collect(self._run.rows, jobs.measure, self.lab.experiment)

    def refresh(self) -> None:
        experiment, rows = self._experiment, self._run.rows if self._run else []
        self.start_button.configure(text=_("Stop") if self.is_waiting else _("Run the experiment"))
        self.progress.configure(value=len(rows))
        self.table.set_rows(rows)
        self._figure.show(experiment.chart(rows))
        outcome = experiment.outcome(rows) if self._run else ""
        self._conclusion.set(_("Measuring…") if self.is_waiting else outcome)
