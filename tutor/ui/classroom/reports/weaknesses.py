"""The dashboard's table of what the class overlooks in its games, and who does."""

import tkinter as tk
from collections.abc import Callable

from tutor.classroom.reports.class_profile import ClassTrait, class_traits
from tutor.classroom.roster.classroom import Classroom
from tutor.i18n import _
from tutor.jobs.engine_worker import JobContext
from tutor.profile import words
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.table import Column, Table


def weakness_table(
    parent: tk.Misc, screen: Screen, classroom: Classroom, say: Callable[[str], object]
) -> Table[ClassTrait]:
    """It fills itself, and again when the new games are examined. A click `say`s the names."""

    def examine(context: JobContext) -> list[ClassTrait]:
        context.report(class_traits(classroom, 0))
        return class_traits(classroom, None, context.stop)

    def show(rows: list[ClassTrait]) -> None:
        if table.winfo_exists():
            table.set_rows(rows)

    columns: list[Column[ClassTrait]] = [
        Column(_("Overlooked in games"), lambda it: words.name(it.trait), 170),
        Column(_("Missed"), lambda it: f"{it.tally.miss_rate:.0%}", 55, "center", lambda it: it.tally.miss_rate),
        Column(_("Pupils"), lambda it: len(it.weak), 55, "center"),
    ]
    table = Table(
        parent,
        columns,
        on_select=lambda rows: [say(it.summary) for it in rows],
        empty_text=_("No finished games yet."),
        height=3,
    )
    task = screen.run_job(examine, show, on_progress=show)
    table.bind("<Destroy>", lambda _event: task.cancel())
    return table
