"""How a command learns who is running it. A password is never an argument."""

import locale
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from accounts import MAX_PASSWORD_LENGTH, AccountError
from storage import StorageError
from tutor.cli.common import F, warn
from tutor.data.folder import DataFolder
from tutor.data.session import Session
from tutor.i18n import N_, _, explain

USER_VARIABLE = "GOMOKU_TUTOR_USER"
_FROM_STDIN = "password-stdin"


def password_option(command: F) -> F:
    def remember(context: click.Context, _option: click.Parameter, value: bool) -> None:
        context.meta[_FROM_STDIN] = value

    return click.option(
        "--password-stdin",
        is_flag=True,
        expose_value=False,
        callback=remember,
        help=N_("Read passwords from standard input, one a line."),
    )(command)


def user_option(command: F) -> F:
    """Adds the parameter `user: str | None`, for `ask_user`."""
    return click.option(
        "--user", envvar=USER_VARIABLE, metavar="NAME", help=N_("The account to sign in with.")
    )(password_option(command))


def signed_in(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command a `Session` as its first argument."""

    @wraps(command)
    def run(user: str | None, **arguments: Any) -> None:
        from tutor.classroom.transfer.receiving_homework import sign_in  # slow to import

        session = sign_in(DataFolder.open(), ask_user(user), ask_secret(_("Password")))
        back_up_if_due(session)
        command(session, **arguments)

    return user_option(run)


def back_up_if_due(session: Session, *, at_once: bool = False) -> None:
    """A backup that fails is told of, and stops no command."""
    from tutor.classroom.transfer import backup_schedule  # slow to import

    try:
        if session.is_teacher:
            backup_schedule.back_up_if_due(session, at_once=at_once)
    except StorageError as error:
        warn(_("The automatic backup was not made: {cause}").format(cause=explain(error)))


def ask_user(user: str | None) -> str:
    if user is not None:
        return user
    if not _is_interactive():
        raise AccountError("Say who is signing in, with --user NAME.")
    return str(click.prompt(_("Account"), err=True))


def ask_secret(prompt: str, *, twice: bool = False) -> str:
    if click.get_current_context().meta[_FROM_STDIN]:
        line = sys.stdin.readline(MAX_PASSWORD_LENGTH + 10)
        if not line:
            raise AccountError("Standard input has no line for: {what}", what=prompt)
        if _may_be_misread(line):
            raise AccountError(
                "The password on standard input is not clearly UTF-8. "
                "Run `chcp 65001` first, or leave out --password-stdin and type it."
            )
        # PowerShell starts what it pipes with a byte-order mark.
        return line.removeprefix("\ufeff").removesuffix("\n").removesuffix("\r")
    if not _is_interactive():
        raise AccountError("There is no terminal to ask for a password. Use --password-stdin.")
    again = _("Type it again") if twice else False
    return str(click.prompt(prompt, hide_input=True, confirmation_prompt=again, err=True))


def _may_be_misread(line: str) -> bool:
    """Some Chinese words in GBK are also the UTF-8 of Greek, Cyrillic or accented letters."""
    is_gbk_system = locale.getencoding().lower() in ("cp936", "gbk", "gb18030")
    return "\ufffd" in line or (is_gbk_system and any("\x80" <= char < "\u0800" for char in line))


def yes_option(command: F) -> F:
    return click.option("--yes", is_flag=True, help=N_("Do not ask before going ahead."))(command)


def confirm(question: str, yes: bool) -> None:
    if not yes and not _is_interactive():
        raise AccountError("This cannot be undone. Add --yes to go ahead.")
    if not yes:
        click.confirm(question, abort=True, err=True)


def _is_interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()
