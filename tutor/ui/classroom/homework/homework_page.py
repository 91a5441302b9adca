"""A class's homework, and who has done it. It follows the pupils as they work."""

from collections.abc import Callable
from functools import partial

from accounts import Account
from tutor.classroom.homework.model import Homework, PupilHomeworkProgress, PuzzleTask
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.reports.class_report import MistakeExample
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.date_parsing import parse_date
from tutor.i18n import _
from tutor.ui.classroom.class_page import BaseClassPage
from tutor.ui.classroom.homework.fields import DueField, InstructionsField
from tutor.ui.classroom.homework.mark_dialog import ask_to_correct
from tutor.ui.classroom.homework.words import limits_text, status_color
from tutor.ui.classroom.homework.worksheet import print_worksheet
from tutor.ui.classroom.transfer import teacher_side
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.routes import (
    AssignHomeworkRoute,
    ClassQuestionsRoute,
    HomeworkAttemptsRoute,
    MistakeSlidesRoute,
)
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import button, enable, halves, pack_row, toolbar
from tutor.ui.widgets.table import Table, TableColumn

Line = tuple[Account, PupilHomeworkProgress]
_Loaded = tuple[object, list[Account], list[Homework], dict[str, list[Line]]]


class ClassHomeworkPage(BaseClassPage):
    def __init__(self, screen: Screen, classroom: Classroom) -> None:
        super().__init__(screen, classroom)
        self._assigned = TeacherHomeworkService(classroom)
        self._lines: dict[str, list[Line]] = {}
        self._pupils: list[Account] = []
        self._stamps: object = None
        top = toolbar(self)
        assign = partial(self.app.show, AssignHomeworkRoute(class_id=classroom.id))
        pack_row(button(top, _("Set homework…"), assign, "primary", icon="plus-lg"))
        send = partial(teacher_side.send, screen, classroom)
        collect = partial(teacher_side.collect, screen, self.load)
        pack_row(
            button(top, _("Send by USB stick…"), send, icon="usb-drive"),
            button(top, _("Collect work…"), collect, icon="inbox"),
            side="right",
        )
        row = toolbar(self, bottom=True)
        self._close = button(row, _("Close it"), self._toggle_closed)
        self._key = button(row, _("Answer key"), self._show_key)
        self._print = button(row, _("Print…"), self._print_puzzles, icon="printer")
        self._questions = button(row, _("By question"), self._open_questions)
        self._for_homework = [button(row, _("Edit…"), self._edit), self._close]
        self._for_homework.append(button(row, _("Delete…"), self._delete, "danger outline"))
        self._attempts = button(row, _("See attempts"), self._open_attempts)
        pack_row(self._questions, self._key, self._print, *self._for_homework)
        self._mark = button(row, _("Mark…"), self._open_mark)
        pack_row(self._attempts, self._mark, side="right")
        self._build_tables()
        self._selected([])
        self.load()
        screen.keep_reading(lambda: self._assigned.stamps(self._pupils), self._follow)

    def _build_tables(self) -> None:
        left, right = halves(self, (3, 2))
        columns: list[TableColumn[Homework]] = [
            TableColumn(_("Homework"), lambda homework: homework.title, 110),
            TableColumn(_("Task"), Homework.describe, 150),
            TableColumn(_("Set to"), self._recipients, 100),
            TableColumn(_("Due"), lambda each: _("Closed") if each.closed else each.due, 90),
            TableColumn(_("Done"), self._handed_in, 60, "center"),
        ]
        self.homework = Table(
            left,
            columns,
            on_select=self._selected,
            empty_text=_("Set lessons, puzzles or games. Pupils see them when they sign in."),
            color=lambda homework: theme.MUTED if homework.closed else None,
        )
        self.homework.pack(fill="both", expand=True)
        by_pupil: list[TableColumn[Line]] = [
            TableColumn(_("Pupil"), lambda line: line[0].username, 130),
            TableColumn(_("Status"), lambda line: line[1].status.label, 105),
            TableColumn(_("Mark"), lambda line: line[1].counted_mark, 50, "center"),
            TableColumn(_("Attempts"), lambda line: len(line[1].attempts) or None, 70, "center"),
        ]
        self.pupils = Table(
            right,
            by_pupil,
            on_open=lambda _line: self._open_attempts(),
            on_select=self._pupil_selected,
            color=lambda line: status_color(line[1]),
        )
        self.pupils.pack(fill="both", expand=True)

    def load(self) -> None:
        def read() -> _Loaded:
            pupils, lines = self.classroom.pupils(), dict[str, list[Line]]()
            stamps = self._assigned.stamps(pupils)
            for pupil, works in self._assigned.gradebook():
                for work in works:
                    if work.is_set:
                        lines.setdefault(work.homework.id, []).append((pupil, work))
            return stamps, pupils, self._assigned.all(), lines

        self.screen.run(read, self._show)

    def _show(self, loaded: _Loaded) -> None:
        self._stamps, self._pupils, homework, self._lines = loaded
        last = self.app.state.homework_id
        known = any(each.id == last for each in homework)
        self.homework.set_rows(reversed(homework))
        self.homework.select(lambda each: each.id == last or not known)
        self._selected(self.homework.selection)
        if any(work.is_doubtful for each in self._lines.values() for _pupil, work in each):
            self.settle_marks()

    def _follow(self, stamps: object) -> None:
        if stamps != self._stamps:
            self.load()

    def _recipients(self, homework: Homework) -> str:
        names = (pupil.username for pupil, _work in self._lines.get(homework.id, []))
        return homework.group or (", ".join(names) if homework.pupils else _("Everyone"))

    def _handed_in(self, homework: Homework) -> str:
        lines = self._lines.get(homework.id, [])
        done = [work.status.is_done for _pupil, work in lines if work.is_expected]
        return f"{sum(done)} / {len(done)}"

    def _selected(self, chosen: list[Homework]) -> None:
        for widget in self._for_homework:
            enable(widget, chosen)
        for widget in (self._key, self._print):
            enable(widget, chosen and chosen[0].tasks_of(PuzzleTask))
        enable(self._questions, chosen and chosen[0].items)
        self._pupil_selected([])
        self._close.configure(text=_("Reopen") if chosen and chosen[0].closed else _("Close it"))
        lines = self._lines.get(chosen[0].id, []) if chosen else []
        before, top = self.pupils.selected, self.pupils.tree.yview()[0]
        self.pupils.set_rows(sorted(lines, key=lambda line: not line[1].is_owed))
        if before and chosen and before[1].homework.id == chosen[0].id:
            self.pupils.select(lambda line: line[0].id == before[0].id)
        self.pupils.tree.yview_moveto(top)
        if chosen:
            self.app.state.homework_id = chosen[0].id

    def _pupil_selected(self, lines: list[Line]) -> None:
        for widget in (self._attempts, self._mark):
            enable(widget, lines)

    def _open_mark(self) -> None:
        ask_to_correct(self.screen, *self.pupils.selection[0], self.load)

    def _open_attempts(self) -> None:
        pupil, work = self.pupils.selection[0]
        self.app.show(HomeworkAttemptsRoute(pupil=pupil, work=work))

    def _open_questions(self) -> None:
        homework = self.homework.selection[0]
        self.app.show(ClassQuestionsRoute(class_id=self.classroom.id, homework=homework))

    def _with_key(self, use: Callable[[str, list[MistakeExample]], object]) -> None:
        homework = self.homework.selection[0]
        read = partial(self._assigned.answer_key, homework)
        self.screen.run(read, lambda key: use(homework.title, [*map(MistakeExample, key)]))

    def _print_puzzles(self) -> None:
        self._with_key(partial(print_worksheet, self.screen))

    def _show_key(self) -> None:
        self._with_key(
            lambda title, key: self.app.show(MistakeSlidesRoute(title=title, slides=key))
        )

    def _edit(self) -> None:
        def save() -> None:
            name, day, words = title.get(), due.get(), instructions.words
            dialog.attempt(
                lambda: self._assigned.change(homework, name, parse_date(day), words),
                lambda _changed: self.load(),
            )

        homework = self.homework.selection[0]
        dialog = FormDialog(self.screen, homework.title, limits_text(homework))
        form, title = dialog.form, dialog.add_entry(_("Title"), homework.title)
        due = form.add(_("Due"), DueField(form, homework.due))
        instructions = form.add(_("Instructions"), InstructionsField(form, homework.instructions))
        dialog.add_submit(_("Save"), save)

    def _toggle_closed(self) -> None:
        homework = self.homework.selection[0]
        self.change(partial(self._assigned.close, homework, closed=not homework.closed))

    def _delete(self) -> None:
        homework = self.homework.selection[0]
        dialogs.confirm(
            self,
            _("Delete {name}?").format(name=homework.title),
            _("Its marks go with it. To keep them, close the homework instead."),
            _("Delete"),
            partial(self.change, partial(self._assigned.delete, homework)),
            danger=True,
        )
