"""The fields for a homework's instructions and its due day."""

import tkinter as tk
from datetime import date, timedelta

import ttkbootstrap as ttk

from tutor.ui.widgets import theme
from tutor.ui.widgets.theme import px

_DAYS_OFFERED = 60


class InstructionsField(tk.Text):
    def __init__(self, parent: tk.Misc, text: str) -> None:
        super().__init__(parent, width=1, height=3, wrap="word", font=theme.BODY, undo=True)
        self.configure(background=theme.PAPER, padx=px(6), pady=px(4), relief="flat")
        self.configure(highlightthickness=1, highlightbackground=theme.BORDER, borderwidth=0)
        self.insert("1.0", text)
        self.bind("<Tab>", self._move_on)

    @property
    def words(self) -> str:
        return self.get("1.0", "end-1c")

    def _move_on(self, _event: object) -> str:
        if following := self.tk_focusNext():
            following.focus_set()
        return "break"


class DueField(ttk.Combobox):
    """A date to type, or to pick from the coming days. Read it with `parse_date`."""

    def __init__(self, parent: tk.Misc, due: date | str | None) -> None:
        days = (date.today() + timedelta(ahead) for ahead in range(_DAYS_OFFERED))
        super().__init__(parent, values=["", *map(str, days)], width=12, height=12)
        self.set(due or "")
