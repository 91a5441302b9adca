"""The `account` commands."""

import click

from accounts import AccountError, Role, name_key
from tutor.cli.common import emit, printable
from tutor.cli.sign_in import (
    ask_secret,
    ask_user,
    confirm,
    password_option,
    signed_in,
    user_option,
    yes_option,
)
from tutor.data.folder import DataFolder
from tutor.data.session import Session
from tutor.i18n import N_, _


@click.group(help=N_("Register, change a password, or approve a teacher."))
def account() -> None:
    pass


@account.command(help=N_("Make an account, and print its recovery code."))
@click.argument("name")
@click.option("--teacher", is_flag=True, help=N_("Register as a teacher."))
@password_option
def register(name: str, teacher: bool) -> None:
    password = ask_secret(_("Password"), twice=True)
    role = Role.TEACHER if teacher else Role.STUDENT
    _describe(*DataFolder.open().register(name, password, role))


@account.command(help=N_("Check a password, and show the account's role and class."))
@signed_in
def show(session: Session) -> None:
    _describe(session)


@account.command("password", help=N_("Change your password. Reads the old one, then the new."))
@user_option
def change_password(user: str | None) -> None:
    session, password = _sign_in(user)
    session.change_password(password, ask_secret(_("New password"), twice=True))
    emit({"changed": True}, _("The password has been changed."))


@account.command(help=N_("Set a forgotten password. Reads the recovery code, then the password."))
@user_option
def recover(user: str | None) -> None:
    name, code = ask_user(user), ask_secret(_("Recovery code"))
    _describe(*DataFolder.open().recover(name, code, ask_secret(_("New password"), twice=True)))


@account.command("recovery-code", help=N_("Replace your recovery code by a new one."))
@user_option
def recovery_code(user: str | None) -> None:
    session, password = _sign_in(user)
    _describe(session, session.new_recovery_code(password))


@account.command(help=N_("Erase your account and everything in it."))
@user_option
@yes_option
def delete(user: str | None, yes: bool) -> None:
    session, password = _sign_in(user)
    confirm(_("Erase {name} and all their work?").format(name=session.name), yes)
    session.delete_account(password)
    emit({"erased": session.name}, _("{name} has been erased.").format(name=session.name))


@account.command(help=N_("Join a class with the code that its teacher gave you."))
@click.argument("code")
@signed_in
def join(session: Session, code: str) -> None:
    session.join_class(code)
    _describe(session)


@account.command(help=N_("List the teachers who are waiting for approval."))
@signed_in
def pending(session: Session) -> None:
    for applicant in session.pending_teachers():
        emit({"username": applicant.username}, applicant.username)


@account.command(help=N_("Approve a new teacher."))
@click.argument("name")
@click.option("--decline", is_flag=True, help=N_("Leave them with a student's account instead."))
@signed_in
def approve(session: Session, name: str, decline: bool) -> None:
    waiting = {name_key(each.username): each for each in session.pending_teachers()}
    if (applicant := waiting.get(name_key(name))) is None:
        raise AccountError("{name} is not waiting for approval.", name=name)
    (session.decline if decline else session.approve)(applicant.id)
    text = _("{name} stays a student.") if decline else _("{name} is now a teacher.")
    emit({"username": applicant.username, "approved": not decline}, text.format(name=name))


def _sign_in(user: str | None) -> tuple[Session, str]:
    from tutor.classroom.transfer.receiving_homework import sign_in  # slow to import

    name, password = ask_user(user), ask_secret(_("Password"))
    return sign_in(DataFolder.open(), name, password), password


def _describe(session: Session, code: str | None = None) -> None:
    user, school_class = session.refresh(), session.school_class()
    if user.awaits_approval:
        text = _("{name} is waiting for a teacher's approval.")
    elif user.is_teacher:
        text = _("{name} is a teacher.")
    else:
        text = _("{name} is a student in {group}.") if school_class else _("{name} is a student.")
    group = school_class.name if school_class else None
    lines = [printable(text.format(name=user.username, group=group))]
    data = {
        "username": user.username,
        "role": user.role.value,
        "awaits_approval": user.awaits_approval,
        "class": group,
    }
    if code:
        data["recovery_code"] = code
        lines.append(_("Write down this recovery code. It works once: {code}").format(code=code))
    emit(data, "\n".join(lines))
