"""Signing in as a class does: pick your name, and type the code on your card."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from accounts import Account, SchoolClass, WrongPasswordError
from tutor.classroom import sending
from tutor.classroom.envelope import Kind
from tutor.classroom.roll import Roll
from tutor.data.session import Session
from tutor.i18n import _, explain
from tutor.ui.shell.app import App
from tutor.ui.shell.files import ask_to_open
from tutor.ui.shell.navigation import SCREENS
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Choice, Header, Paragraph, Scroller, button, enable, pack_row
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.theme import px

_COLUMNS = 5
_LETTERS_ACROSS, _LETTERS_SPARE = 110, 6  # in the smallest window; a Chinese character is two
_BUTTONS_AT_ONCE = 20
_LAST_CLASS = "last-class"


def open_homework_file(screen: Screen, on_done: Callable[[sending.Arrival], object]) -> None:
    def arrived(arrival: sending.Arrival) -> None:
        on_done(arrival)
        screen.app.toast(arrival.describe(), "success" if arrival.is_news else "warning")

    kinds = {_("Homework files"): f"*{Kind.HOMEWORK.suffix}"}
    if path := ask_to_open(screen, _("Open a homework file"), kinds):
        screen.run(partial(sending.receive_homework, screen.app.folder, path), arrived)


class ClassSignInScreen(Screen):
    def __init__(self, app: App, class_id: str = "") -> None:
        super().__init__(app, padding=20)
        self._class_id = class_id or app.session.settings.get(_LAST_CLASS, "")
        self._header = Header(self, _("Pick your name"), _("Then type the code on your card."))
        self._header.pack(fill="x")
        opener = partial(open_homework_file, self, lambda got: self._switch(got.school_class.id))
        pack_row(
            button(self._header.actions, _("Open a homework file…"), opener, icon="usb-drive"),
            side="right",
        )
        if "live-join" in SCREENS:
            join = button(self._header.actions, _("Join a lesson"), partial(app.show, "live-join"))
            pack_row(join, side="right")
        scroller = Scroller(self)
        scroller.pack(fill="both", expand=True)
        self._grid = scroller.body
        self.run(Roll(app.folder).classes, self._show_classes)

    def remember(self) -> dict[str, Any]:
        return {"class_id": self._class_id}

    def _switch(self, class_id: str) -> None:
        self.app.replace("class-sign-in", class_id=class_id)

    def _show_classes(self, classes: list[SchoolClass]) -> None:
        if not classes:
            self._header.subtitle.set(
                _(
                    "There is no class on this computer yet. Open the homework file from your "
                    "teacher, or go back and choose the school's data folder."
                )
            )
            return
        names = {each.id: each.name for each in classes}
        choice = Choice(self._header.actions, names, self._class_id, self._switch, width=18)
        pack_row(ttk.Label(self._header.actions, text=_("Class")), choice, side="right")
        self._class_id = choice.value
        self.run(partial(Roll(self.app.folder).pupils, self._class_id), self._show_names)

    def _show_names(self, pupils: list[Account], first: int = 0) -> None:
        longest = max((len(pupil.name.encode("gbk", "replace")) for pupil in pupils), default=0)
        columns = max(1, min(_COLUMNS, _LETTERS_ACROSS // (longest + _LETTERS_SPARE)))
        self._grid.columnconfigure(tuple(range(columns)), weight=1, uniform="name")
        counts = Counter(pupil.name for pupil in pupils)
        for index, pupil in enumerate(pupils[first : first + _BUTTONS_AT_ONCE], first):
            label = pupil.name
            if counts[label] > 1:
                label = f"{label} ({pupil.number})" if pupil.number else pupil.username
            name = button(self._grid, label, partial(self._ask_for_code, pupil), "primary outline")
            row, column = divmod(index, columns)
            name.grid(row=row, column=column, sticky="ew", padx=px(4), pady=px(4), ipady=px(8))
        if first + _BUTTONS_AT_ONCE < len(pupils):
            self.later(1, partial(self._show_names, pupils, first + _BUTTONS_AT_ONCE))

    def _ask_for_code(self, pupil: Account) -> None:
        def sign_in() -> None:
            typed = entry.get()
            digits = "".join(unicodedata.normalize("NFKC", typed).split())
            # A pupil who chose a password of their own types that instead.
            code = digits if digits.isdigit() and len(digits) == 6 else typed
            if code:
                enable(go, False)
                self.run(
                    partial(sending.sign_in, self.app.folder, pupil.username, code), enter, refuse
                )

        def enter(session: Session) -> None:
            if dialog.winfo_exists():
                dialog.destroy()
                self.app.save_setting(_LAST_CLASS, self._class_id)
                self.app.enter(session, "homework")

        def refuse(error: Exception) -> None:
            if dialog.winfo_exists():
                wrong = _("That is not your code. Try again, or ask your teacher for a new one.")
                problem.set(wrong if isinstance(error, WrongPasswordError) else explain(error))
                entry.delete(0, "end")
                enable(go, True)

        dialog = Dialog(self, pupil.name, _("Type your code or password."), width=340)
        entry = dialog.first_focus = ttk.Entry(dialog.body, show="•", justify="center")
        entry.configure(font=theme.TITLE, width=8)
        entry.pack(fill="x")
        problem = Paragraph(dialog.body)
        problem.set("", theme.DANGER)
        problem.pack(fill="x")
        dialog.add_button(_("Cancel"))
        go = dialog.add_button(_("Sign in"), sign_in, default=True, closes=False)
