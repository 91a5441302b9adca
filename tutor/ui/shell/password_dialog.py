"""A dialog that asks for a password."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tutor.i18n import _
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.screen import Screen


def mismatch(password: str, again: str) -> str:
    return "" if password == again else _("The two passwords are not the same.")


class PasswordDialog(FormDialog):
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
        self._work, self._on_done = work, on_done
        labels: Sequence[str] = [_("Password")]
        if wants_new:
            labels = [_("Current password"), _("New password"), _("The same password again")]
        self._fields = [self.add_entry(label, secret=True) for label in labels]
        self.add_submit(title, self._try, danger=danger)

    def _try(self) -> None:
        typed = [field.get() for field in self._fields]
        if problem := len(typed) > 1 and mismatch(*typed[1:]):
            self.refuse(problem)
        else:
            self.attempt(partial(self._work, *typed[:2]), self._on_done)
