"""A class's pupils: adding them, their codes, and moving, archiving or erasing one."""

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from accounts import Account, Pupil
from tutor.classroom.pupil_erasure import erase_everywhere
from tutor.classroom.pupil_export import export_pupil
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.groups import Groups
from tutor.data.chosen_files import file_name
from tutor.i18n import _
from tutor.ui.classroom.class_page import BaseClassPage
from tutor.ui.classroom.roster.new_codes_dialog import show_cards
from tutor.ui.classroom.roster.term_reports import print_term_reports
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.progress_dialog import run_with_progress
from tutor.ui.shell.routes import AddPupilsRoute, ProgressRoute, RecordsRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import button, enable, pack_row, toolbar
from tutor.ui.widgets.table import Table, TableColumn


class PupilsPage(BaseClassPage):
    def __init__(self, screen: Screen, classroom: Classroom) -> None:
        super().__init__(screen, classroom)
        self._groups: dict[str, list[Account]] = {}
        top = toolbar(self)
        add = partial(self.app.show, AddPupilsRoute(class_id=classroom.id))
        self._all_cards = button(top, _("New cards for everyone…"), self._reset_all, icon="printer")
        self._reports = button(top, _("Term reports…"), self._print_reports)
        pack_row(button(top, _("Add pupils…"), add, "primary", icon="person-plus"))
        pack_row(self._all_cards, self._reports)
        self._code = ttk.Label(top, foreground=theme.MUTED)
        self._code.pack(side="right")

        row = toolbar(self, bottom=True)
        self._for_one = [
            button(row, _("Games"), self._open_games),
            button(row, _("Progress"), self._open_progress),
            button(row, _("Edit…"), self._edit),
            button(row, _("Export…"), self._export),
        ]
        self._archive = button(row, _("Archive"), self._toggle_archive)
        reset = button(row, _("Reset password"), self._reset, icon="key")
        others = [
            button(row, _("Group…"), self._group),
            button(row, _("Move…"), self._move),
            self._archive,
            button(row, _("Erase…"), self._erase, "danger outline"),
        ]
        self._for_any = [reset, *others]
        pack_row(reset, *self._for_one)
        pack_row(*others, side="right")

        columns: list[TableColumn[Account]] = [
            TableColumn(_("Student number"), lambda pupil: pupil.number, 100),
            TableColumn(_("Name"), lambda pupil: pupil.name, 200),
            TableColumn(_("Account name"), lambda pupil: pupil.username, 200),
            TableColumn(_("Home class"), lambda pupil: pupil.home_class),
            TableColumn(_("Group"), lambda pupil: ", ".join(self._groups_of(pupil))),
            TableColumn(_("Status"), lambda pupil: _("Archived") if pupil.archived else ""),
        ]
        self.table = Table(
            self,
            columns,
            on_open=lambda _pupil: self._open_games(),
            on_select=self._selected,
            multiple=True,
            empty_text=_(
                "No pupils yet. Paste their names, or open your class list. A pupil who already"
                " has an account joins with the class code, on their account page."
            ),
            color=lambda pupil: theme.MUTED if pupil.archived else None,
        )
        self.table.pack(fill="both", expand=True)
        self._selected([])
        self.load()
        self.settle_marks()  # for the term reports

    def load(self) -> None:
        def read() -> tuple[list[Account], str, dict[str, list[Account]]]:
            code, groups = self.classroom.school_class().code, Groups(self.classroom).made()
            return self.classroom.pupils(archived=True), code, groups

        def show(loaded: tuple[list[Account], str, dict[str, list[Account]]]) -> None:
            pupils, code, self._groups = loaded
            self.table.set_rows(pupils)
            text = _("Pupils: {count} · Class code: {code}")
            active = sum(not pupil.archived for pupil in pupils)
            self._code.configure(text=text.format(count=active, code=code))
            enable(self._all_cards, active)
            enable(self._reports, active)
            self._selected([])

        self.screen.run(read, show)

    def _selected(self, pupils: list[Account]) -> None:
        for widget in self._for_one:
            enable(widget, len(pupils) == 1)
        for widget in self._for_any:
            enable(widget, pupils)
        archived = bool(pupils) and all(pupil.archived for pupil in pupils)
        self._archive.configure(text=_("Bring back") if archived else _("Archive"))

    def _open_games(self) -> None:
        self.app.show(RecordsRoute(owner_id=self.table.selection[0].id))

    def _open_progress(self) -> None:
        self.app.show(ProgressRoute(user_id=self.table.selection[0].id))

    def _groups_of(self, pupil: Account) -> list[str]:
        return [name for name, members in self._groups.items() if pupil in members]

    def _group(self) -> None:
        def put(name: str) -> None:
            self.change(partial(Groups(self.classroom).place, pupils, name))

        pupils = self.table.selection
        prompt = _(
            "Which group do these pupils join? Leave it empty to take them out of all groups."
        )
        dialogs.ask_text(self, _("Group"), prompt, put)

    def _print_reports(self) -> None:
        print_term_reports(self.screen, self.classroom, self.table.selection)

    def _reset_all(self) -> None:
        self._confirm_reset([pupil for pupil in self.table.rows if not pupil.archived])

    def _reset(self) -> None:
        self._confirm_reset(self.table.selection)

    def _confirm_reset(self, pupils: list[Account]) -> None:
        title = _("Make {count} new cards?").format(count=len(pupils))
        message = _("The codes and passwords that these pupils have now will stop working.")
        if len(pupils) == 1:
            title = _("Make a new card for {name}?").format(name=pupils[0].username)
            message = _("The code or password that this pupil has now will stop working.")
        dialogs.confirm(self, title, message, _("Make cards"), partial(self._new_cards, pupils))

    def _new_cards(self, pupils: list[Account]) -> None:
        run_with_progress(
            self.screen,
            _("Making sign-in codes"),
            partial(self.classroom.new_cards, pupils),
            lambda cards: show_cards(self.screen, self.classroom.name, cards, self.table.focus_set),
        )

    def _edit(self) -> None:
        def save() -> None:
            line = Pupil(name.get(), number.get(), home.get())
            dialog.attempt(partial(self.classroom.edit, pupil, line), lambda _none: self.load())

        pupil = self.table.selection[0]
        dialog = FormDialog(self.screen, pupil.username)
        name = dialog.add_entry(_("Name"), pupil.name)
        number = dialog.add_entry(_("Student number"), pupil.number)
        home = dialog.add_entry(_("Home class"), pupil.home_class)
        dialog.add_submit(_("Save"), save)

    def _move(self) -> None:
        def move(target: Classroom | None) -> None:
            self._for_each(partial(self.classroom.move, target=target))

        def ask(classrooms: list[Classroom]) -> None:
            targets: dict[Classroom | None, str] = {
                each: each.name for each in classrooms if each.id != self.classroom.id
            }
            targets[None] = _("No class")
            message = _("Their games go with them. With no class, you no longer see their work.")
            title = _("Move to another class")
            dialogs.ask_choice(self, title, message, targets, move, verb=_("Move pupils"))

        self.screen.run(partial(Classroom.all, self.app.session), ask)

    def _toggle_archive(self) -> None:
        archived = not all(pupil.archived for pupil in self.table.selection)
        self._for_each(partial(self.classroom.archive, archived=archived))

    def _export(self) -> None:
        pupil = self.table.selection[0]
        write = partial(export_pupil, self.classroom, pupil)
        self.screen.save_file(_("Export…"), f"{file_name(pupil.username)}.zip", write, private=True)

    def _erase(self) -> None:
        def erased() -> None:
            if timer := self.app.state.backup_timer:  # so that the latest backup knows of it
                timer.back_up(at_once=True)

        def erase() -> None:
            self.change(
                lambda: list(map(partial(erase_everywhere, self.classroom), pupils)), erased
            )

        pupils = self.table.selection
        names = ", ".join(pupil.username for pupil in pupils)
        dialogs.confirm(
            self,
            _("Erase {name} and all their work?").format(name=names[:200]),
            _("This cannot be undone. To keep the work and only stop sign-in, archive instead."),
            _("Erase"),
            erase,
            danger=True,
        )

    def _for_each(self, change: Callable[[Account], None]) -> None:
        pupils = self.table.selection
        self.change(lambda: list(map(change, pupils)))
