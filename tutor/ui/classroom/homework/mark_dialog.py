"""How a mark was reached. For the teacher, it is also where a mark is corrected or excused."""

from collections.abc import Callable
from functools import partial

from accounts import Account
from gomoku import ExplainedError
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.mark_explanation import MarkExplanationRow, parts_of, working_of
from tutor.classroom.homework.model import PupilHomeworkProgress
from tutor.classroom.homework.pupil_marks import PupilMarks
from tutor.i18n import _, explain
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Form, Paragraph, enable, entry
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_MOST_ROWS, _MOST_CORRECTIONS = 6, 4  # More would not fit on a small screen.


class MarkBreakdownDialog(Dialog):
    def __init__(self, screen: Screen, title: str, work: PupilHomeworkProgress) -> None:
        super().__init__(screen, title, status_text(work), width=640)
        columns: list[TableColumn[MarkExplanationRow]] = [
            TableColumn(_("Task"), lambda part: part.task, 250),
            TableColumn(_("Result"), lambda part: part.how, 230),
            TableColumn(_("Pts"), lambda part: f"{part.points:g}", 60, "center"),
        ]
        parts, (total, *corrections) = parts_of(work), working_of(work)
        table = Table(self.body, columns, height=min(len(parts), _MOST_ROWS))
        table.pack(fill="x")
        table.set_rows(parts)
        lines = [total, *corrections[-_MOST_CORRECTIONS:]]
        working = "\n".join(line for line in lines if line != status_text(work))
        Paragraph(self.body, working).pack(fill="x", pady=px(8))


def status_text(work: PupilHomeworkProgress) -> str:
    mark = "" if work.mark is None else " · " + _("Mark: {mark}").format(mark=work.mark)
    return work.status.label + mark


def show_mark(screen: Screen, work: PupilHomeworkProgress) -> None:
    MarkBreakdownDialog(screen, work.homework.title, work).add_button(_("OK"), default=True)


class CorrectionDialog(MarkBreakdownDialog):
    def __init__(
        self,
        screen: Screen,
        pupil: Account,
        work: PupilHomeworkProgress,
        on_change: Callable[[], object],
    ) -> None:
        super().__init__(screen, f"{pupil.name} · {work.homework.title}", work)
        self._screen, self._homework, self._on_change = screen, work.homework, on_change
        self._marks = PupilMarks(screen.app.session, pupil)
        form = Form(self.body)
        form.pack(fill="x")
        self._mark = self.first_focus = form.add(_("New mark"), entry(form, ""))
        self._reason = form.add(_("Reason"), entry(form, ""))
        self._note = Paragraph(self.body, _("The pupil will see the reason."), muted=True)
        self._note.pack(fill="x")
        enable(self.add_button(_("Undo the correction"), self._undo, closes=False), work.correction)
        self.add_button(_("Excuse"), partial(self._give, None), closes=False)
        self.add_submit(_("Change the mark"), self._change)

    def _change(self) -> None:
        if (text := self._mark.get().strip()).isdecimal():
            self._give(int(text[:9]))
        else:
            self._refuse(ClassroomError("A mark is a whole number from 0 to 100."))

    def _give(self, mark: int | None) -> None:
        self._save(partial(self._marks.correct, self._homework, mark, self._reason.get()))

    def _undo(self) -> None:
        self._save(partial(self._marks.undo_correction, self._homework, self._reason.get()))

    def _save(self, change: Callable[[], None]) -> None:
        """One small write, made at once so that a double click cannot undo twice."""
        try:
            change()
        except ExplainedError as error:
            self._refuse(error)
        else:
            self.destroy()
            self._on_change()

    def _refuse(self, error: Exception) -> None:
        self._note.set(explain(error), theme.DANGER)
