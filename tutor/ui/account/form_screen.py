"""The layout that the screens before sign-in share: a picture, and a form beside it."""

import tkinter as tk
from collections.abc import Callable
from typing import TypeVar

import ttkbootstrap as ttk

from gomoku import Rules, parse_position
from tutor.i18n import explain
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, button, enable, entry
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px

T = TypeVar("T")
FORM_WIDTH = 380
_PICTURE = "e5e6f6d4f4f5g4d7d6g3e4h4c7b8f3"


class BaseAccountFormScreen(Screen):
    """Add to `form` from the top down. Enter in any field presses the main button."""

    def __init__(self, app: App, title: str, subtitle: str) -> None:
        super().__init__(app, padding=20)
        self.columnconfigure((0, 3), weight=1)
        self.rowconfigure(0, weight=1)
        self._picture = BoardView(self, side=420, coordinates=False)
        self._picture.show(parse_position(_PICTURE, Rules(size=9)))
        self._picture.grid(row=0, column=1, sticky="ns", padx=(0, px(56)))
        self._scroller = ScrollableFrame(self, width=FORM_WIDTH, centred=True)
        self._scroller.grid(row=0, column=2, sticky="ns")
        self.form = self._scroller.body
        Paragraph(self.form, title, font=theme.TITLE).pack(fill="x")
        Paragraph(self.form, subtitle, muted=True).pack(fill="x", pady=(0, px(6)))
        self.fields: list[ttk.Entry] = []
        self.bind("<Configure>", self._fit)

    def add_field(self, label: str, text: str = "", *, secret: bool = False) -> ttk.Entry:
        ttk.Label(self.form, text=label).pack(anchor="w", pady=(px(6), px(2)))
        field = entry(self.form, text, secret=secret)
        field.pack(fill="x")
        field.bind("<Return>", lambda _event: self._main.invoke())
        self.fields.append(field)
        return field

    def add_main_button(self, text: str, command: Callable[[], object]) -> None:
        self._problem = Paragraph(self.form)
        self._problem.pack(fill="x", pady=px(2))
        self._main = button(self.form, text, command, "primary")
        self._main.pack(fill="x")

    def attempt(self, work: Callable[[], T], on_done: Callable[[T], object]) -> None:
        """Do slow password work on a thread, and put a refusal above the button."""
        self._problem.set("")
        enable(self._main, False)
        self.run(work, on_done, lambda error: self.refuse(explain(error)))

    def refuse(self, reason: str) -> None:
        self._problem.set(reason, theme.DANGER)
        enable(self._main, True)

    def on_show(self) -> None:
        next((field for field in self.fields if not field.get()), self).focus_set()

    def _fit(self, event: "tk.Event[ttk.Frame]") -> None:
        if event.width < px(FORM_WIDTH + 540):
            self._picture.grid_remove()
        else:
            self._picture.grid()
