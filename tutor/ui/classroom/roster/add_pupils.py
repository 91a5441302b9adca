"""Adding pupils: pasted names or a file on the left, and on the right what will be made of it."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import ttkbootstrap as ttk

from accounts import Pupil, SignInCard
from tutor.classroom.roster.class_list_reader import choose_sheet, other_sheets, read_roster
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.renumbering import doubts, status
from tutor.classroom.roster.spreadsheet_reader import Sheet, read_sheets, sheet_from_text
from tutor.i18n import _, explain
from tutor.jobs.background_thread import BackgroundJob
from tutor.ui.classroom.roster.new_codes_dialog import show_cards
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_open
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.progress_dialog import run_with_progress
from tutor.ui.shell.routes import AddPupilsRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    DropDownChoice,
    Header,
    ScrollingText,
    Switch,
    button,
    enable,
    halves,
    pack_if,
    pack_row,
    toolbar,
)
from tutor.ui.widgets.encoding_picker import encoding_choice
from tutor.ui.widgets.scrolling import add_scrollbar
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_TYPING_MILLISECONDS = 250
_SHOWN_ROWS = 600

Line = tuple[Pupil, bool, str]  # whether the pupil is new to the class, and any change of number


class AddPupilsScreen(Screen):
    def __init__(self, app: App, route: AddPupilsRoute) -> None:
        super().__init__(app)
        self.route = route
        self._classroom = Classroom(app.session, route.class_id)
        self._sheets: list[Sheet] = []  # of a file, until its text is edited
        self._path = Path()
        self._pupils: list[Pupil] = []
        self._reading: BackgroundJob | None = None
        self._edits = 0
        header = Header(
            self,
            _("Add pupils to {name}").format(name=self._classroom.name),
            _("Paste or type one name a line, with or without student numbers, or open a file."),
        )
        self._add = button(header.actions, _("Add pupils"), self._enrol, "primary")
        opener = button(header.actions, _("Open a file…"), self._pick_file, icon="folder2-open")
        pack_row(opener, self._add, side="right")
        enable(self._add, False)
        source, preview = halves(self)
        self._build_source(source)
        self._build_preview(preview)
        self.text.insert("1.0", route.text)

    def remember(self) -> Route:
        return replace(self.route, text=self.text.get("1.0", "end-1c"))

    def on_show(self) -> None:
        self.text.focus_set()

    def _build_source(self, frame: ttk.Frame) -> None:
        row = toolbar(frame, bottom=True)
        self._names, self._numbers = (
            DropDownChoice[int | None](row, {}, None, self._preview, width=10) for _n in (1, 2)
        )
        self._offer_columns(Sheet([]))
        labels = [ttk.Label(row, text=text) for text in (_("Name"), _("Student number"))]
        pack_row(labels[0], self._names, labels[1], self._numbers)
        self._box = ttk.Frame(frame)
        self._box.pack(fill="both", expand=True)
        self._sheet = DropDownChoice(frame, {0: ""}, 0, lambda _index: self._show_sheet())
        self._file_row = ttk.Frame(frame)
        self._encoding = encoding_choice(
            self._file_row, lambda name: self.open_file(self._path, name)
        )
        pack_row(ttk.Label(self._file_row, text=_("Text encoding")), self._encoding)
        self.text = tk.Text(self._box, width=1, height=1, wrap="none", font=theme.BODY, undo=True)
        self.text.configure(background=theme.PAPER, padx=px(8), pady=px(6), tabs=px(110))
        self.text.grid(row=0, column=0, sticky="nsew")
        add_scrollbar(self._box, self.text)
        self.text.bind("<<Modified>>", self._edited)

    def _build_preview(self, frame: ttk.Frame) -> None:
        self._notes = ScrollingText(frame, height=4)
        same = _("A known name with a new number is the same pupil")
        self._by_name = Switch(frame, same, True, self._preview)
        columns: list[TableColumn[Line]] = [
            TableColumn(_("Student number"), lambda line: line[0].number),
            TableColumn(_("Name"), lambda line: line[0].name, 130),
            TableColumn(_("Home class"), lambda line: line[0].home_class, 100),
            TableColumn(_("Status"), _status, 150),
        ]
        self.table = Table(
            frame,
            columns,
            empty_text=_("The pupils appear here before anything is saved."),
            height=3,
            color=lambda line: None if line[1] else theme.INFO if line[2] else theme.MUTED,
        )
        self.table.pack(fill="both", expand=True)

    def _edited(self, _event: object) -> None:
        def pause(edits: int) -> None:
            if edits == self._edits:
                self._preview()

        if self.text.edit_modified():
            self.text.edit_modified(False)
            self._sheets = []
            self._sheet.pack_forget()
            self._file_row.pack_forget()
            self._edits += 1
            enable(self._add, False)
            self.later(_TYPING_MILLISECONDS, partial(pause, self._edits))

    def _pick_file(self) -> None:
        kinds = {_("Class lists"): "*.xlsx *.csv *.tsv *.txt *.xls"}
        if path := ask_to_open(self, _("Open a class list"), kinds):
            self.open_file(path)

    def open_file(self, path: Path, encoding: str | None = None) -> None:
        def opened(sheets: list[Sheet]) -> None:
            self._sheets = sheets
            titles = dict(enumerate(sheet.title for sheet in sheets))
            self._sheet.set_options(titles, sheets.index(choose_sheet(sheets)))
            pack_if(self._sheet, len(sheets) > 1, before=self._box, fill="x", pady=(0, px(6)))
            is_text = not sheets[0].title
            pack_if(self._file_row, is_text, before=self._box, fill="x", pady=(0, px(6)))
            self._show_sheet()

        self._path, self._encoding.value = path, encoding
        self.run(partial(read_sheets, path, encoding), opened)

    def _show_sheet(self) -> None:
        rows = self._sheets[self._sheet.value].rows[:_SHOWN_ROWS]
        self.text.replace("1.0", "end", "\n".join("\t".join(row).rstrip() for row in rows))
        self.text.edit_modified(False)
        self._names.value = self._numbers.value = None
        self._preview()

    def _offer_columns(self, sheet: Sheet) -> None:
        used = sorted({at for row in sheet.rows for at, text in enumerate(row, 1) if text})
        columns = [(at, _("Column {number}").format(number=at)) for at in used]
        for choice, extra in ((self._names, []), (self._numbers, [(0, _("None"))])):
            value = choice.value if choice.current() >= 0 else None
            choice.set_options(dict([(None, _("Automatic")), *extra, *columns]), value)

    def _preview(self, _choice: object = None) -> None:
        text = self.text.get("1.0", "end-1c")
        sheet = self._sheets and self._sheets[self._sheet.value]
        self._show([], [])
        if self._reading:
            self._reading.cancel()
        if text.strip():
            self._reading = self.run(
                lambda: sheet or sheet_from_text(text), self._read, self._refuse
            )

    def _read(self, sheet: Sheet) -> None:
        self._offer_columns(sheet)
        columns, sheets = (self._names.value, self._numbers.value), self._sheets
        by_name = self._by_name.value

        def read() -> tuple[list[Line], list[str]]:
            roster = read_roster(sheet, *columns)
            matches = self._classroom.renumbered(roster.pupils) if by_name else {}
            new = {id(pupil) for pupil in self._classroom.newcomers(roster.pupils)}
            lines = [
                (each, False, status(each, matches))
                if each in matches
                else (each, id(each) in new, "")
                for each in roster.pupils
            ]
            return lines, [*other_sheets(sheets, sheet), *doubts(matches), *roster.notes]

        self._reading = self.run(read, lambda found: self._show(*found), self._refuse)

    def _refuse(self, error: Exception) -> None:
        self._show([], [explain(error)], theme.DANGER)

    def _show(self, lines: list[Line], notes: list[str], color: str = theme.INK) -> None:
        self._pupils = [line[0] for line in lines]
        self.table.set_rows(lines)
        self._notes.set("\n".join(notes))
        self._notes.text.configure(foreground=color)
        pack_if(self._notes, notes, side="bottom", fill="x", pady=(px(8), 0), before=self.table)
        count, has_numbers = sum(line[1] for line in lines), any(line[2] for line in lines)
        is_asked = has_numbers or not self._by_name.value
        pack_if(self._by_name, is_asked, anchor="w", pady=(0, px(6)), before=self.table)
        has_homes = any(pupil.home_class for pupil in self._pupils)
        label = _("Add pupils ({count})").format(count=count) if count else _("Add pupils")
        if not count and (has_numbers or has_homes):
            label = _("Update student numbers") if has_numbers else _("Update home classes")
        self._add.configure(text=label)
        enable(self._add, count or has_numbers or has_homes)

    def _enrol(self) -> None:
        def enrolled(cards: list[SignInCard]) -> None:
            if cards:
                show_cards(self, self._classroom.name, cards, self.app.back)
            else:
                self.app.back()

        def work(on_progress: Callable[[int, int], None]) -> list[SignInCard]:
            lines = self._classroom.renumber(pupils) if by_name else pupils
            return self._classroom.enrol(lines, on_progress)

        pupils, by_name = self._pupils, self._by_name.value
        run_with_progress(self, _("Making sign-in codes"), work, enrolled)


def _status(line: Line) -> str:
    return line[2] or (_("New pupil") if line[1] else _("Already here"))
