"""Dialogs that ask for a password or show a recovery code."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from accounts import Role, hash_recovery_code
from tutor.data.session import Session
from tutor.data.settings import RECOVERY_CODE_OWED
from tutor.i18n import _, explain
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Form, Paragraph, copy_to_clipboard, enable, entry, restyle
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.theme import px


def mismatch(password: str, again: str) -> str:
    return "" if password == again else _("The two passwords are not the same.")


def show_recovery_code(app: App, code: str) -> None:
    """No button is the default, so that a second Enter cannot wipe the code off the screen."""
    message = _(
        "Write this code down and keep it safe. If you forget your password, it lets you set a "
        "new one. It works once, and it will not be shown again."
    )
    app.save_setting(RECOVERY_CODE_OWED, True)
    dialog = Dialog(app.root, _("Recovery code"), message)
    label = ttk.Label(dialog.body, text=code, font=theme.TITLE, foreground=theme.PRIMARY)
    label.pack(pady=px(8))

    def copy() -> None:
        copy_to_clipboard(app.root, code)
        copy_button.configure(text=_("Copied"))

    def kept() -> None:
        if _is_teachers(app.session):
            _check_it_was_kept(app, code)
        else:
            app.save_setting(RECOVERY_CODE_OWED, False)

    copy_button = dialog.add_button(_("Copy"), copy, closes=False)
    restyle(dialog.add_button(_("I have written it down"), kept), "primary")


def _is_teachers(session: Session) -> bool:
    """Nobody can give a teacher a new card, so their code is the only way back."""
    return session.account is not None and session.account.role is Role.TEACHER


def _check_it_was_kept(app: App, code: str) -> None:
    def check() -> None:
        if hash_recovery_code(field.get()) == hash_recovery_code(code):
            app.save_setting(RECOVERY_CODE_OWED, False)
            dialog.destroy()
        else:
            problem.set(_("That is not the code. Look at it again."), theme.DANGER)

    message = _(
        "Type the code from your note. Without it, a forgotten password locks you out of your "
        "classes. Keep it where no pupil will see it."
    )
    again = partial(show_recovery_code, app, code)
    dialog = Dialog(app.root, _("Recovery code"), message, on_cancel=again)
    field = dialog.first_focus = entry(dialog.body)
    field.pack(fill="x")
    problem = Paragraph(dialog.body)
    problem.pack(fill="x")
    dialog.add_button(_("Show it again"), again)
    dialog.add_button(_("OK"), check, default=True, closes=False)


def enter_with_password(app: App, session: Session, password: str) -> None:
    """A child is reminded of the recovery code. A teacher who kept none is given another."""
    app.enter(session)
    if session.settings.get(RECOVERY_CODE_OWED) and not session.signer:
        give = partial(
            app.run, partial(session.new_recovery_code, password), partial(show_recovery_code, app)
        )
        if _is_teachers(session):
            give()
        else:
            text = _("In case you forget your password, get a recovery code.")
            app.toast(text, action=(_("Recovery code"), give))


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
