"""A dialog that asks for a password."""

from collections.abc import Callable, Sequence
from typing import Any

from tutor.i18n import _, explain
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Form, Paragraph, enable, entry
from tutor.ui.widgets.dialogs import Dialog


def mismatch(password: str, again: str) -> str:
    return "" if password == again else _("The two passwords are not the same.")


class PasswordDialog(Dialog):
    """Runs `work(password)` on a thread, and stays open to show a refusal.

    With `wants_new`, it runs `work(password, new_password)`.
    """

    def __init__(
        self,
        screen: Screen,
        title: str,
        message: str,
        work: Callable[..., Any],
        on_done: Callable[[Any], object],
        *,
        wants_new: bool = False,
        danger: bool = False,
    ) -> None:
        super().__init__(screen, title, message)
        self._screen, self._work, self._on_done = screen, work, on_done
        labels: Sequence[str] = [_("Password")]
        if wants_new:
            labels = [_("Current password"), _("New password"), _("The same password again")]
        form = Form(self.body)
        form.pack(fill="x")
        self._fields = [form.add(label, entry(form, secret=True)) for label in labels]
        self.first_focus = self._fields[0]
        self._problem = Paragraph(self.body)
        self._problem.pack(fill="x")
        self._main = self.add_submit(title, self._try, danger=danger)

    def _try(self) -> None:
        typed = [field.get() for field in self._fields]
        if problem := len(typed) > 1 and mismatch(*typed[1:]):
            self._refuse(problem)
            return
        enable(self._main, False)
        work = self._work
        self._screen.run(
            lambda: work(*typed[:2]), self._finish, lambda error: self._refuse(explain(error))
        )

    def _refuse(self, reason: str) -> None:
        if self.winfo_exists():
            self._problem.set(reason, theme.DANGER)
            enable(self._main, True)

    def _finish(self, answer: object) -> None:
        if self.winfo_exists():
            self.destroy()
        self._on_done(answer)
