"""How a mark was reached. For the teacher, it is also where a mark is corrected or excused."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

from accounts import Account, NotAllowedError
from tutor.classroom.homework.mark_explanation import MarkExplanationRow, parts_of, working_of
from tutor.classroom.homework.model import PupilHomeworkProgress
from tutor.classroom.homework.pupil_marks import PupilMarks
from tutor.i18n import _
from tutor.ui.classroom.homework.words import status_text
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import Paragraph, enable
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_MOST_ROWS, _MOST_CORRECTIONS = 6, 4  # More would not fit on a small screen.


def _add_breakdown(parent: tk.Misc, work: PupilHomeworkProgress) -> None:
    columns: list[TableColumn[MarkExplanationRow]] = [
        TableColumn(_("Task"), lambda part: part.task, 250),
        TableColumn(_("Result"), lambda part: part.how, 230),
        TableColumn(_("Pts"), lambda part: f"{part.points:g}", 60, "center"),
    ]
    parts, (total, *corrections) = parts_of(work), working_of(work)
    table = Table(parent, columns, height=min(len(parts), _MOST_ROWS))
    table.pack(fill="x")
    table.set_rows(parts)
    lines = [total, *corrections[-_MOST_CORRECTIONS:]]
    working = "\n".join(line for line in lines if line != status_text(work))
    Paragraph(parent, working).pack(fill="x", pady=px(8))


def show_mark(screen: Screen, work: PupilHomeworkProgress) -> None:
    dialog = Dialog(screen, work.homework.title, status_text(work), width=640)
    _add_breakdown(dialog.body, work)
    dialog.add_button(_("OK"), default=True)


def ask_to_correct(
    screen: Screen, pupil: Account, work: PupilHomeworkProgress, on_change: Callable[[], object]
) -> None:
    def save(change: Callable[..., None], *new_mark: int | None) -> None:
        saving = partial(change, work.homework, *new_mark, reason.get())
        dialog.attempt(saving, lambda _none: on_change())

    def give() -> None:
        if (text := mark.get().strip()).isdecimal():
            save(marks.correct, int(text[:9]))
        else:
            dialog.refuse(_("A mark is a whole number from 0 to 100."))

    try:
        marks = PupilMarks(screen.app.session, pupil)
    except NotAllowedError:  # The pupil has another teacher by now.
        show_mark(screen, work)
        return
    dialog = FormDialog(
        screen, f"{pupil.username} · {work.homework.title}", status_text(work), width=640
    )
    _add_breakdown(dialog.body, work)
    dialog.form.pack(side="bottom")
    mark, reason = dialog.add_entry(_("New mark")), dialog.add_entry(_("Reason"))
    dialog.note.set(_("The pupil will see the reason."))
    undo = partial(save, marks.undo_correction)
    enable(dialog.add_button(_("Undo the correction"), undo, closes=False), work.correction)
    dialog.add_button(_("Excuse"), partial(save, marks.correct, None), closes=False)
    dialog.add_submit(_("Change the mark"), give)
