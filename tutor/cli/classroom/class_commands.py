"""The `class` group, what its commands share, and the commands about whole classes."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework import marking
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.school_year import move_up, past_name
from tutor.cli.common import emit, load_engine, table, wants_json
from tutor.cli.sign_in import confirm, signed_in, yes_option
from tutor.data.session import Session
from tutor.i18n import N_, _

FILE = click.Path(dir_okay=False, path_type=Path)


@click.group("class", help=N_("Rosters, homework, reports, bundles and backups."))
def classes() -> None:
    pass


def class_named(session: Session, name: str) -> Classroom:
    if classroom := Classroom.named(session, name):
        return classroom
    raise ClassroomError("You have no class called {name}.", name=name)


def in_class(command: Callable[..., None]) -> Callable[..., None]:
    """Signs in, and gives a command the `Classroom` that the argument CLASS names.

    Put it above the command's other arguments, so that CLASS comes first.
    """

    @wraps(command)
    def run(session: Session, class_name: str, **arguments: Any) -> None:
        command(class_named(session, class_name), **arguments)

    return click.argument("class_name", metavar="CLASS")(signed_in(run))


def settle_marks(classroom: Classroom) -> None:
    """Before marks are shown, the engine judges the solutions that left the answer key."""
    if attempts := list(marking.doubtful_attempts(classroom)):
        load_engine()
        marking.record_verdicts(classroom.session, attempts, marking.verdicts(attempts))


def emit_rows(rows: Sequence[Mapping[str, object]], headings: Mapping[str, str]) -> None:
    """A JSON line for each row, or for people a table of the keys that have headings."""
    if wants_json():
        for row in rows:
            emit(row, "")
    else:
        cells = ([_cell(row[key]) for key in headings] for row in rows)
        emit({}, table(list(headings.values()), cells))


def _cell(value: object) -> object:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return _("Yes") if value else ""
    return "" if value is None else value


def emit_saved(path: Path) -> None:
    emit({"path": str(path)}, _("Saved {path}").format(path=path))


def _emit_classes(classrooms: Sequence[Classroom]) -> None:
    rows = [
        {"name": each.name, "pupils": len(each.pupils()), "code": each.school_class().code}
        for each in classrooms
    ]
    emit_rows(rows, {"name": _("Class"), "pupils": _("Pupils"), "code": _("Class code")})


@classes.command("list", help=N_("List your classes and their codes."))
@signed_in
def list_classes(session: Session) -> None:
    _emit_classes(Classroom.all(session))


@classes.command(help=N_("Create a class."))
@click.argument("name")
@signed_in
def create(session: Session, name: str) -> None:
    _emit_classes([Classroom.create(session, name)])


@classes.command(help=N_("Rename a class."))
@in_class
@click.argument("name")
def rename(classroom: Classroom, name: str) -> None:
    classroom.rename(name)
    _emit_classes([classroom])


@classes.command(help=N_("Share a class with another teacher of this data folder."))
@in_class
@click.argument("teacher")
@click.option("--hand-over", is_flag=True, help=N_("They get the class instead of you."))
@click.option("--undo", is_flag=True, help=N_("Stop sharing it with them."))
def share(classroom: Classroom, teacher: str, hand_over: bool, undo: bool) -> None:
    if hand_over and undo:
        raise ClassroomError("Give --hand-over or --undo, not both.")
    colleague, folder = classroom.find_teacher(teacher), classroom.session.folder
    if undo:
        classroom.unshare(colleague)
    else:
        classroom.share(colleague, hand_over=hand_over)
    now = folder.classes.get(classroom.id)  # It may no longer be this teacher's.
    names = [folder.directory.get(each).username for each in (now.teachers if now else ())]
    row = {"name": classroom.name, "teachers": names}
    emit_rows([row], {"name": _("Class"), "teachers": _("Teachers")})


@classes.command("move-up", help=N_("End the school year: the pupils go on in a new class NAME."))
@in_class
@click.argument("name", required=False)
@click.option("--leaver", "leavers", multiple=True, metavar="PUPIL", help=N_("A pupil to archive."))
@click.option("--all-leave", is_flag=True, help=N_("Archive every pupil of the class."))
def move_class_up(
    classroom: Classroom, name: str | None, leavers: Sequence[str], all_leave: bool
) -> None:
    if bool(name) == all_leave:
        raise ClassroomError("Name next year's class, or give --all-leave.")
    leaving = classroom.pupils() if all_leave else list(map(classroom.find_pupil, leavers))
    following = move_up(classroom, name or "", past_name(classroom.name), leaving)
    _emit_classes([each for each in (following, classroom) if each])


@classes.command(help=N_("Delete a class and its homework. Its pupils keep their accounts."))
@in_class
@yes_option
def delete(classroom: Classroom, yes: bool) -> None:
    confirm(_("Delete {name}?").format(name=classroom.name), yes)
    classroom.delete()
    emit({"erased": classroom.name}, _("{name} has been erased.").format(name=classroom.name))
