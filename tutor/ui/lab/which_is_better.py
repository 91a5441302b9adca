"""Which is better, and why? The page runs every experiment of the comparison in turn."""

from __future__ import annotations

from functools import partial

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.lab import jobs
from tutor.lab.experiment_conclusions import Measurement
from tutor.lab.page_reports import comparison_answer, comparison_report
from tutor.lab.report import LabReport
from tutor.lab.state import ExperimentRun
from tutor.lab.which_is_better import COMPARISON
from tutor.ui.lab.captioned_chart import CaptionedChart
from tutor.ui.lab.measuring import BaseMeasuringPage
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Card, Paragraph, button
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px


class WhichIsBetterPage(BaseMeasuringPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        row = ttk.Frame(self.body)
        row.pack(fill="x", pady=(0, px(6)))
        title = ttk.Label(row, text=_("Which is better, and why?"), font=theme.HEADING)
        title.pack(side="left", padx=(0, px(8)))
        self.add_controls(row, sum(len(experiment.settings) for experiment in COMPARISON.values()))
        scroller = ScrollableFrame(self.body)
        scroller.pack(fill="both", expand=True)
        self._answer = Paragraph(scroller.body, font=theme.BOLD)
        self._answer.pack(fill="x")
        self._parts = {name: self._add_part(scroller.body, name) for name in COMPARISON}
        self.refresh()

    @property
    def _rows(self) -> dict[str, list[Measurement]]:
        measured = self.lab.measured
        return {name: measured[name].rows for name in COMPARISON if name in measured}

    def report(self) -> LabReport | None:
        if not any(self._rows.values()):
            return None
        return comparison_report(self._rows, self.lab.measured[next(iter(COMPARISON))].seed)

    def _add_part(self, parent: ttk.Frame, name: str) -> tuple[CaptionedChart, Paragraph]:
        experiment = COMPARISON[name]
        card = Card(parent, _(experiment.question), padding=8)
        card.pack(fill="x", pady=(px(8), 0))
        card.body.columnconfigure((0, 1), weight=1, uniform="halves")
        words, figure = ttk.Frame(card.body), CaptionedChart(card.body, height=130)
        words.grid(row=0, column=0, sticky="nsew", padx=(0, px(12)))
        figure.grid(row=0, column=1, sticky="nsew")
        if experiment.sample:
            board = BoardView(card.body, side=200)
            board.grid(row=0, column=2, sticky="nsew", padx=(px(12), 0))
            board.show(experiment.sample.position)
            explore = partial(self.reopen, position=experiment.sample.position)
            link = button(words, _("Compare on this position"), explore, "link")
            link.pack(side="bottom", anchor="w")
        Paragraph(words, _(experiment.method), muted=True, font=theme.SMALL).pack(fill="x")
        conclusion = Paragraph(words)
        conclusion.pack(fill="x", pady=(px(6), 0))
        return figure, conclusion

    def start(self) -> None:
        for name in COMPARISON:  # One lane, so that no experiment takes time from another.
            run = self.lab.measured[name] = ExperimentRun(self.lab.seed)
            self.collect(run.rows, jobs.measure, name)

    def refresh(self) -> None:
        measured, is_running = self._rows, self.is_waiting
        self.start_button.configure(text=_("Cancel") if is_running else _("Run the experiments"))
        self.progress.configure(value=sum(map(len, measured.values())))
        answer = _("Five experiments answer this on your computer, in a few minutes.")
        if measured:
            answer = _("Measuring…") if is_running else comparison_answer(measured)
        self._answer.set(answer)
        for name, (figure, conclusion) in self._parts.items():
            experiment, rows = COMPARISON[name], measured.get(name, [])
            figure.show(experiment.chart(rows))
            is_unfinished = is_running and len(rows) < len(experiment.settings)
            conclusion.set(experiment.outcome(rows) if rows and not is_unfinished else "")
