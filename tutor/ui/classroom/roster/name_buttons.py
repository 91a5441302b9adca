"""A class as buttons with names on them, and the box that asks a pupil for their code."""

import tkinter as tk
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

import ttkbootstrap as ttk

from accounts import WrongPasswordError
from tutor.i18n import _, explain
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import controls, theme
from tutor.ui.widgets.controls import Paragraph, button, enable
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px

T = TypeVar("T")

_COLUMNS = 5
_LETTERS_ACROSS, _LETTERS_SPARE = 110, 6  # in the smallest window; a Chinese character is two
_BUTTONS_AT_ONCE = 20


class NameGrid(ScrollableFrame, Generic[T]):
    def __init__(self, screen: Screen, on_pick: Callable[[T], object]) -> None:
        super().__init__(screen)
        self._screen, self._on_pick = screen, on_pick
        self._grid: tk.Misc = ttk.Frame(self.body)

    def show(self, names: Sequence[tuple[str, T]]) -> None:
        """Each is a button's text, and what `on_pick` is given."""
        self._grid.destroy()
        self._grid = grid = ttk.Frame(self.body)
        grid.pack(fill="x")
        longest = max((len(name.encode("gbk", "replace")) for name, _value in names), default=0)
        columns = max(1, min(_COLUMNS, _LETTERS_ACROSS // (longest + _LETTERS_SPARE)))
        grid.columnconfigure(tuple(range(columns)), weight=1, uniform="name")

        def add(first: int) -> None:
            batch = names[first : first + _BUTTONS_AT_ONCE] if grid.winfo_exists() else ()
            for index, (text, value) in enumerate(batch, first):
                name = button(grid, text, partial(self._on_pick, value), "primary outline")
                row, column = divmod(index, columns)
                name.grid(row=row, column=column, sticky="ew", padx=px(4), pady=px(4), ipady=px(8))

        self._screen.in_turn(partial(add, at) for at in range(0, len(names), _BUTTONS_AT_ONCE))


def ask_for_code(
    screen: Screen, name: str, sign_in: Callable[[str], T], on_done: Callable[[T], object]
) -> None:
    """`sign_in` is given the code, on a thread. The box stays open until it succeeds."""

    def submit() -> None:
        typed = entry.get()
        digits = "".join(unicodedata.normalize("NFKC", typed).split())
        # A pupil who chose a password of their own types that instead.
        code = digits if digits.isdigit() and len(digits) == 6 else typed
        if code:
            enable(go, False)
            problem.set(_("Signing in…"), theme.MUTED)
            screen.run(partial(sign_in, code), enter, refuse)

    def enter(result: T) -> None:
        if dialog.winfo_exists():
            dialog.destroy()
            on_done(result)

    def refuse(error: Exception) -> None:
        if dialog.winfo_exists():
            wrong = _("That is not your code. Try again, or ask your teacher for a new one.")
            is_wrong = isinstance(error, WrongPasswordError)
            problem.set(wrong if is_wrong else explain(error), theme.DANGER)
            entry.delete(0, "end")
            enable(go, True)

    dialog = Dialog(screen, name, _("Type your code or password."), width=340)
    entry = dialog.first_focus = controls.entry(dialog.body, secret=True)
    entry.configure(font=theme.TITLE, width=8, justify="center")
    entry.pack(fill="x")
    problem = Paragraph(dialog.body)
    problem.pack(fill="x")
    go = dialog.add_submit(_("Sign in"), submit)
