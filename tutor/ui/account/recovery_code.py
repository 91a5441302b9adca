"""Showing a recovery code, and seeing to it that one is kept."""

from functools import partial

import ttkbootstrap as ttk

from accounts import Role, hash_recovery_code
from tutor.data.session import Session
from tutor.data.settings import RECOVERY_CODE_CHECKED, RECOVERY_CODE_OWED
from tutor.i18n import _
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Paragraph, copy_to_clipboard, entry, restyle
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.theme import px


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

    if not _is_teachers(app.session):  # A teacher's would be pasted back, and kept nowhere.
        copy_button = dialog.add_button(_("Copy"), copy, closes=False)
    restyle(dialog.add_button(_("I have written it down"), kept), "primary")


def _is_teachers(session: Session) -> bool:
    """Nobody can give a teacher a new card, so their code is the only way back."""
    return session.account is not None and session.account.role is Role.TEACHER


def _check_it_was_kept(app: App, code: str) -> None:
    def check() -> None:
        if hash_recovery_code(field.get()) == hash_recovery_code(code):
            app.save_setting(RECOVERY_CODE_OWED, False)
            app.save_setting(RECOVERY_CODE_CHECKED, True)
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
    """A teacher who kept no recovery code is given another. One who may have, or a child, is
    offered one.
    """
    app.enter(session)
    make = partial(session.new_recovery_code, password)
    give = partial(app.run, make, partial(show_recovery_code, app))
    is_owed = session.settings.get(RECOVERY_CODE_OWED) and not session.signer
    if is_owed and _is_teachers(session):
        give()
    elif is_owed or (_is_teachers(session) and not session.settings.get(RECOVERY_CODE_CHECKED)):
        text = _("In case you forget your password, get a recovery code.")
        app.toast(text, action=(_("Recovery code"), give))
