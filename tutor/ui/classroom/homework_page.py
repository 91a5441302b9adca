"""A class's homework, who has done it, and the bundles that carry it out and back."""

from functools import partial

import ttkbootstrap as ttk

from accounts import Account
from tutor.classroom import collecting, sending
from tutor.classroom.homework import Homework, Work
from tutor.classroom.teacher import Classroom, parse_due
from tutor.i18n import _
from tutor.ui.classroom.common import STATUS_COLORS, DueField, limits_text
from tutor.ui.classroom.page import Page
from tutor.ui.shell.files import ask_for_folder, ask_to_save
from tutor.ui.shell.progress import run_with_progress
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import Form, Prose, button, enable, pack_row, toolbar
from tutor.ui.widgets.table import Column, Table
from tutor.ui.widgets.theme import px

Line = tuple[Account, Work]


class HomeworkPage(Page):
    def __init__(self, screen: Screen, classroom: Classroom) -> None:
        super().__init__(screen, classroom)
        self._lines: dict[str, list[Line]] = {}
        top = toolbar(self)
        assign = partial(self.app.show, "class-assign", class_id=classroom.id)
        pack_row(button(top, _("Set homework…"), assign, "primary", icon="plus-lg"))
        pack_row(
            ttk.Label(top, text=_("No shared folder?"), foreground=theme.MUTED),
            button(top, _("Send by USB stick…"), self._send, icon="usb-drive"),
            button(top, _("Collect work…"), self._collect, icon="inbox"),
            side="right",
        )
        row = toolbar(self, bottom=True)
        self._close = button(row, _("Close it"), self._toggle_closed)
        self._key = button(row, _("Answer key"), self._show_key)
        self._for_homework = [button(row, _("Edit…"), self._edit), self._close]
        self._for_homework.append(button(row, _("Delete…"), self._delete, "danger outline"))
        self._attempts = button(row, _("See attempts"), self._open_attempts)
        pack_row(self._key, *self._for_homework)
        pack_row(self._attempts, side="right")
        self._build_tables()
        self._selected([])
        self.load()

    def _build_tables(self) -> None:
        halves = ttk.Frame(self)
        halves.pack(fill="both", expand=True)
        halves.columnconfigure(0, weight=3)
        halves.columnconfigure(1, weight=1)
        halves.rowconfigure(0, weight=1)
        columns: list[Column[Homework]] = [
            Column(_("Homework"), lambda homework: homework.title, 110),
            Column(_("Task"), Homework.describe, 220),
            Column(_("Due"), lambda each: _("Closed") if each.closed else each.due, 90),
            Column(_("Done"), self._handed_in, 60, "center"),
        ]
        self.homework = Table(
            halves,
            columns,
            on_select=self._selected,
            empty_text=_("Set lessons, puzzles or games. Pupils see them when they sign in."),
            color=lambda homework: theme.MUTED if homework.closed else None,
        )
        self.homework.grid(row=0, column=0, sticky="nsew", padx=(0, px(12)))
        by_pupil: list[Column[Line]] = [
            Column(_("Pupil"), lambda line: line[0].username, 100),
            Column(_("Status"), lambda line: line[1].status.label, 90),
            Column(_("Mark"), lambda line: line[1].mark, 50, "center"),
            Column(_("Attempts"), lambda line: len(line[1].tries) or None, 70, "center"),
        ]
        self.pupils = Table(
            halves,
            by_pupil,
            on_open=lambda _line: self._open_attempts(),
            on_select=lambda lines: enable(self._attempts, lines),
            color=lambda line: STATUS_COLORS[line[1].status],
        )
        self.pupils.grid(row=0, column=1, sticky="nsew")

    def load(self) -> None:
        def read() -> tuple[list[Homework], dict[str, list[Line]]]:
            lines: dict[str, list[Line]] = {}
            for pupil, works in self.classroom.gradebook():
                for work in works:
                    lines.setdefault(work.homework.id, []).append((pupil, work))
            return self.classroom.homework(), lines

        def show(loaded: tuple[list[Homework], dict[str, list[Line]]]) -> None:
            homework, self._lines = loaded
            self.homework.set_rows(reversed(homework))
            self._selected([])
            last = self.app.kept.get("class homework")
            known = any(each.id == last for each in homework)
            self.homework.select(lambda each: each.id == last or not known)

        self.screen.run(read, show)

    def _handed_in(self, homework: Homework) -> str:
        lines = self._lines.get(homework.id, [])
        return f"{sum(work.status.is_done for _pupil, work in lines)} / {len(lines)}"

    def _selected(self, chosen: list[Homework]) -> None:
        for widget in self._for_homework:
            enable(widget, chosen)
        enable(self._key, chosen and chosen[0].puzzles)
        enable(self._attempts, False)
        self._close.configure(text=_("Reopen") if chosen and chosen[0].closed else _("Close it"))
        lines = self._lines.get(chosen[0].id, []) if chosen else []
        self.pupils.set_rows(sorted(lines, key=lambda line: line[1].status.is_done))
        if chosen:
            self.app.kept["class homework"] = chosen[0].id

    def _open_attempts(self) -> None:
        pupil, work = self.pupils.selection[0]
        self.app.show("class-attempts", pupil=pupil, work=work)

    def _show_key(self) -> None:
        homework = self.homework.selection[0]
        self.screen.run(
            partial(self.classroom.answer_key, homework),
            lambda key: self.app.show("class-projector", title=homework.title, slides=key),
        )

    def _edit(self) -> None:
        def save() -> None:
            changed = title.get(), parse_due(due.get())
            dialog.destroy()
            self.change(partial(self.classroom.change_homework, homework, *changed))

        homework = self.homework.selection[0]
        dialog = dialogs.Dialog(self, homework.title, limits_text(homework))
        form = Form(dialog.body)
        form.pack(fill="x")
        title = dialog.first_focus = form.add(_("Title"), ttk.Entry(form))
        due = form.add(_("Due"), DueField(form, homework.due))
        title.insert(0, homework.title)
        dialog.add_button(_("Cancel"))
        dialog.add_button(_("Save"), save, default=True, closes=False)

    def _toggle_closed(self) -> None:
        homework = self.homework.selection[0]
        self.change(partial(self.classroom.close_homework, homework, closed=not homework.closed))

    def _delete(self) -> None:
        homework = self.homework.selection[0]
        dialogs.confirm(
            self,
            _("Delete {name}?").format(name=homework.title),
            _("Its marks go with it. To keep them, close the homework instead."),
            _("Delete"),
            partial(self.change, partial(self.classroom.delete_homework, homework)),
            danger=True,
        )

    def _send(self) -> None:
        def explain_next_step(_result: None) -> None:
            text = _(
                "On each pupil's computer, choose Pick your name, then Open a homework file. "
                "Pupils hand in from their Homework page, to the same stick."
            )
            dialogs.tell(self, _("The homework file is saved"), text)

        name = sending.homework_file_name(self.classroom)
        if path := ask_to_save(self, _("Save the homework file"), name):
            self.screen.run(partial(sending.send_homework, self.classroom, path), explain_next_step)

    def _collect(self) -> None:
        def collected(deliveries: list[collecting.Delivery]) -> None:
            self.load()
            refused_first = sorted(deliveries, key=lambda delivery: delivery.error is None)
            merged = sum(delivery.error is None for delivery in deliveries)
            title = _("Collected {count} of {total} files").format(
                count=merged, total=len(deliveries)
            )
            dialog = dialogs.Dialog(self, title, width=520)
            text = "\n".join(delivery.describe() for delivery in refused_first)
            Prose(dialog.body, text, height=8).pack(fill="x")
            dialog.add_button(_("OK"), default=True)

        if folder := ask_for_folder(self, _("Choose the stick or folder with the work")):
            run_with_progress(
                self.screen,
                _("Collecting work"),
                lambda report: list(collecting.collect(self.app.session, [folder], report)),
                collected,
            )
