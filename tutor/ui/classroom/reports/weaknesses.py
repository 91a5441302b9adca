"""The dashboard's table of what the class overlooks in its games, and who does."""

import tkinter as tk
from operator import attrgetter

import ttkbootstrap as ttk

from tutor.classroom.reports.class_profile import ClassWeaknessSummary, class_traits
from tutor.classroom.roster.classroom import Classroom
from tutor.i18n import _
from tutor.jobs.engine_worker import JobContext
from tutor.profile import words
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Paragraph
from tutor.ui.widgets.table import Table, TableColumn


class WeaknessTable(ttk.Frame):
    """It fills itself, and again when the new games are examined. Under it stand the names."""

    def __init__(self, parent: tk.Misc, screen: Screen, classroom: Classroom) -> None:
        super().__init__(parent)
        rate = attrgetter("tally.miss_rate")
        columns: list[TableColumn[ClassWeaknessSummary]] = [
            TableColumn(_("Overlooked in games"), lambda it: words.name(it.trait), 170),
            TableColumn(_("Missed"), lambda it: f"{rate(it):.0%}", 65, "center", rate),
            TableColumn(_("Pupils"), lambda it: len(it.weak), 55, "center"),
        ]
        self._names = Paragraph(self, font=theme.SMALL)
        self._names.pack(side="bottom", fill="x")
        self.table = Table(self, columns, on_select=self._say_who, height=3)
        self.table.pack(fill="both", expand=True)

        def examine(context: JobContext) -> list[ClassWeaknessSummary]:
            context.report(class_traits(classroom, 0, context.stop))
            return class_traits(classroom, None, context.stop)

        task = screen.run_job(examine, self._show, on_progress=self._show)
        self.bind("<Destroy>", lambda _event: task.cancel())

    def _show(self, rows: list[ClassWeaknessSummary]) -> None:
        self.table.set_rows(rows)
        self.table.select()

    def _say_who(self, rows: list[ClassWeaknessSummary]) -> None:
        self._names.set(rows[0].summary if rows else "")
