"""A dialog of fields, which keeps what was typed when it is refused."""

from collections.abc import Callable
from typing import TypeVar

import ttkbootstrap as ttk

from tutor.i18n import explain
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Form, Paragraph, enable
from tutor.ui.widgets.dialogs import Action, Dialog

T = TypeVar("T")


class FormDialog(Dialog):
    """Fill `form`, and then `add_submit`. A refusal appears in the `note` under the body."""

    def __init__(self, screen: Screen, title: str, message: str = "", *, width: int = 420) -> None:
        super().__init__(screen, title, message, width=width)
        self.screen = screen
        self.note = Paragraph(self.body, muted=True)
        self.note.pack(side="bottom", fill="x")
        self.form = Form(self.body)
        self.form.pack(fill="x")

    def add_entry(self, label: str, text: str = "", *, secret: bool = False) -> ttk.Entry:
        """The first one gets the focus."""
        field = self.form.add_entry(label, text, secret=secret)
        if self.first_focus is self:
            self.first_focus = field
        return field

    def add_submit(self, text: str, action: Action, *, danger: bool = False) -> ttk.Button:
        self._submit_button = super().add_submit(text, action, danger=danger)
        return self._submit_button

    def attempt(self, work: Callable[[], T], on_done: Callable[[T], object]) -> None:
        """Run `work` on a thread, and close if it succeeds. A second click meanwhile is ignored."""

        def finish(answer: T) -> None:
            if self.winfo_exists():
                self.destroy()
            on_done(answer)

        def fail(error: Exception) -> None:
            if self.winfo_exists():
                self.refuse(explain(error))
            else:
                self.screen.app.report(error)

        if self._submit_button.instate(["!disabled"]):
            enable(self._submit_button, False)
            self.screen.run(work, finish, fail)

    def refuse(self, reason: str) -> None:
        self.note.set(reason, theme.DANGER)
        enable(self._submit_button, True)
