"""What a class needs to learn next, and the batch review that finds it out."""

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from tutor.classroom.reports.class_report import (
    ClassReport,
    CommonMistake,
    MistakeExample,
    PupilReport,
    answers_job,
)
from tutor.classroom.reports.class_review import review_class
from tutor.classroom.reports.mark_book import export_marks
from tutor.classroom.reports.worksheet import WORKSHEET_POSITIONS
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.sign_in_names import some_names
from tutor.common import concept_words
from tutor.common.concepts import Concept
from tutor.data.chosen_files import file_name
from tutor.i18n import _
from tutor.jobs.engine_worker import JobContext
from tutor.ui.classroom.class_page import BaseClassPage
from tutor.ui.classroom.homework.worksheet import print_worksheet
from tutor.ui.classroom.reports.heat_map import PupilConceptHeatMap
from tutor.ui.classroom.reports.weaknesses import WeaknessTable
from tutor.ui.classroom.roster.term_reports import print_term_reports
from tutor.ui.shell.routes import MistakeExamplesRoute, MistakeSlidesRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    DropDownChoice,
    Paragraph,
    button,
    enable,
    menu_button,
    pack_row,
    restyle,
    toolbar,
)
from tutor.ui.widgets.dialogs import ProgressDialog
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

PROJECTED_POSITIONS = 12


class Dashboard(BaseClassPage):
    def __init__(self, screen: Screen, classroom: Classroom) -> None:
        super().__init__(screen, classroom)
        self.report: ClassReport | None = None
        top = toolbar(self)
        self._review = button(top, _("All games are reviewed"), self._start_review, icon="cpu")
        periods = {None: _("All games"), 30: _("Last 30 days"), 7: _("Last 7 days")}
        self._period = DropDownChoice(
            top, periods, self.app.state.report_days, self._set_period, width=12
        )
        self._totals = ttk.Label(top, foreground=theme.MUTED)
        pack_row(self._review, self._period, self._totals)
        exports = {
            _("For Excel (xlsx)…"): partial(self._export, ".xlsx"),
            _("As CSV…"): partial(self._export, ".csv"),
            _("To print…"): partial(self._export, ".html"),
            _("Term reports…"): partial(print_term_reports, screen, classroom, ()),
        }
        self._exports = menu_button(top, _("Export marks"), exports)
        pack_row(self._exports, side="right")
        self._build_side().pack(side="right", fill="y", padx=(px(12), 0))
        left_out = _("Games from a set position are not counted. They are under Records.")
        Paragraph(self, left_out, muted=True, font=theme.SMALL).pack(side="bottom", fill="x")
        legend = _("Numbers count mistakes in games and homework. Darker is more often. Click one.")
        self._status = Paragraph(self, legend, muted=True, font=theme.SMALL)
        self._status.pack(side="bottom", fill="x", pady=(px(4), 0))
        self.heat_map = PupilConceptHeatMap(self, self._open_cases, self._status.set)
        self.heat_map.pack(fill="both", expand=True)
        self.heat_map.body.bind("<Leave>", lambda _event: self._status.set(legend))
        for widget in (self._review, self._exports, self._project, self._worksheet):
            enable(widget, False)
        self.load()

    def _build_side(self) -> ttk.Frame:
        side = ttk.Frame(self)
        row = toolbar(side, bottom=True)
        self._project = button(row, _("Projector"), self._show_examples, icon="easel")
        self._worksheet = button(row, _("Worksheet…"), self._print_worksheet, icon="printer")
        pack_row(self._project, self._worksheet)
        self._missing = Paragraph(side, font=theme.SMALL)
        self._missing.pack(side="bottom", fill="x", pady=(px(6), 0))
        self.weaknesses = WeaknessTable(side, self.screen, self.classroom)
        self.weaknesses.pack(fill="both", expand=True, pady=(0, px(8)))
        columns: list[TableColumn[CommonMistake | None]] = [
            TableColumn(_("Commonest errors"), _error_title, 170),
            TableColumn(_("Times"), lambda error: error and error.mistakes, 55, "center"),
            TableColumn(_("Pupils"), lambda error: error and error.pupils, 55, "center"),
        ]
        self.errors = Table(side, columns, on_open=lambda _error: self._show_examples(), height=3)
        self.errors.pack(fill="both", expand=True)
        return side

    def load(self) -> None:
        self.screen.run(partial(ClassReport, self.classroom, self._period.value), self._show)

    def _show(self, report: ClassReport) -> None:
        self.report = report
        self.heat_map.show(report.rows)
        errors = report.common_errors()
        self.errors.set_rows([None, *errors] if errors else [])
        self.errors.select(lambda error: error is None)
        self._totals.configure(text=_("Games reviewed: {count}").format(count=report.reviewed))
        waiting = _("Review new games ({count})").format(count=report.waiting)
        self._review.configure(text=waiting if report.waiting else _("All games are reviewed"))
        restyle(self._review, "primary" if report.waiting else "neutral", "cpu")
        enable(self._review, report.waiting)
        enable(self._exports, report.rows)
        for widget in (self._project, self._worksheet):
            enable(widget, self.errors.rows)
        late = [row.pupil.username for row in report.rows if row.missing]
        text = _("Not finished ({count}): {names}").format(count=len(late), names=some_names(late))
        is_overdue = any(row.is_overdue for row in report.rows)
        self._missing.set(text if late else "", theme.DANGER if is_overdue else theme.MUTED)
        if any(work.is_doubtful for row in report.rows for work in row.work):
            self.settle_marks()

    def _set_period(self, days: int | None) -> None:
        self.app.state.report_days = days
        self.load()

    def _open_cases(self, row: PupilReport | None, concept: Concept | None) -> None:
        if self.report:
            self.app.show(MistakeExamplesRoute(report=self.report, row=row, concept=concept))

    def _start_review(self) -> None:
        def work(context: JobContext) -> tuple[int, int]:
            return review_class(
                self.classroom, stop=context.stop, on_progress=lambda *step: context.report(step)
            )

        def advance(step: tuple[int, int]) -> None:
            dialog.advance(*step, _("{done} of {total} games").format(done=step[0], total=step[1]))

        def end(outcome: tuple[int, int] | Exception) -> None:
            dialog.destroy()
            self.load()
            if isinstance(outcome, Exception):
                self.app.report(outcome)
            elif outcome[0] < outcome[1]:
                self.app.toast(_("The finished reviews are kept. Start again to do the rest."))

        enable(self._review, False)
        dialog = ProgressDialog(self, _("Reviewing games"), on_cancel=lambda: task.stop())
        task = self.screen.run_job(work, end, on_progress=advance, on_error=end)

    @property
    def _concept(self) -> Concept | None:
        """The error that is selected. The first row has none, and mixes them."""
        return self.errors.selected.concept if self.errors.selected else None

    def _with_slides(self, count: int, use: Callable[[list[MistakeExample]], object]) -> None:
        def answer(slides: list[MistakeExample]) -> None:
            if all(each.exercise.line() for each in slides):
                use(slides)
            else:
                self.screen.submit(answers_job, slides, on_done=use)

        if report := self.report:
            self.screen.run(partial(report.slides, count, self._concept), answer)

    def _show_examples(self) -> None:
        title = concept_words.title(self._concept) if self._concept else _("Commonest errors")
        self._with_slides(
            PROJECTED_POSITIONS,
            lambda slides: self.app.show(MistakeSlidesRoute(title=title, slides=slides)),
        )

    def _print_worksheet(self) -> None:
        save = partial(print_worksheet, self.screen, self.classroom.name)
        self._with_slides(WORKSHEET_POSITIONS, save)

    def _export(self, suffix: str) -> None:
        name = file_name(self.classroom.name, _("Marks")) + suffix
        if self.report:
            write = partial(export_marks, self.report)
            self.screen.save_file(_("Export marks"), name, write, private=True)


def _error_title(error: CommonMistake | None) -> str:
    return concept_words.title(error.concept) if error else _("Mixed")
