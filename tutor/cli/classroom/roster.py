"""The commands about a class's pupils."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from accounts import Account, Pupil, SignInCard, usernames_for
from tutor.classroom.errors import ClassroomError
from tutor.classroom.pupil_erasure import erase_everywhere
from tutor.classroom.roster.attendance import Attendance
from tutor.classroom.roster.class_list_reader import choose_sheet, read_roster
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.date_parsing import parse_date
from tutor.classroom.roster.groups import Groups
from tutor.classroom.roster.renumbering import doubts, status
from tutor.classroom.roster.sign_in_cards import save_cards
from tutor.classroom.roster.spreadsheet_reader import read_sheets
from tutor.cli.classroom.class_commands import FILE, class_named, classes, emit_rows, in_class
from tutor.cli.common import emit, progress_bar, warn
from tutor.cli.library.convert import encoding_option
from tutor.cli.sign_in import ask_secret, ask_user, back_up_if_due, confirm, user_option, yes_option
from tutor.data.folder import DataFolder, current_folder
from tutor.i18n import N_, _

_cards_option = click.option(
    "--cards", type=FILE, metavar="OUT", help=N_("Also save printable cards, as HTML.")
)


@classes.command("import", help=N_("Add the pupils of a CSV, xlsx or text file to a class."))
@click.argument("roster", type=FILE)
@click.option("--class", "class_name", metavar="NAME", help=N_("The class; it is made if need be."))
@click.option("--dry-run", is_flag=True, help=N_("Only show the pupils. Needs no sign-in."))
@click.option("--sheet", metavar="NAME", help=N_("The sheet of a workbook."))
@click.option(
    "--name-column", type=click.IntRange(1), metavar="N", help=N_("The column of names, from 1.")
)
@click.option(
    "--number-column",
    type=click.IntRange(0),
    metavar="N",
    help=N_("The column of student numbers; 0 for none."),
)
@click.option(
    "--namesakes", is_flag=True, help=N_("A known name with a new number is another pupil.")
)
@encoding_option
@_cards_option
@user_option
def import_roster(
    roster: Path,
    class_name: str | None,
    dry_run: bool,
    sheet: str | None,
    name_column: int | None,
    number_column: int | None,
    namesakes: bool,
    encoding: str | None,
    cards: Path | None,
    user: str | None,
) -> None:
    sheets = read_sheets(roster, encoding)
    chosen = choose_sheet(sheets, sheet)
    found = read_roster(chosen, name_column, number_column)
    if sheet is None and len(sheets) > 1:
        warn(
            _("Only the sheet {name} was read. Choose another with --sheet.").format(
                name=chosen.title
            )
        )
    for note in found.notes:
        warn(note)
    if dry_run:
        _preview(found.pupils)
        return
    if class_name is None:
        raise ClassroomError("Name the class with --class, or look first with --dry-run.")
    session = DataFolder.open().sign_in(ask_user(user), ask_secret(_("Password")))
    classroom = Classroom.named_or_new(session, class_name)
    matches = {} if namesakes else classroom.renumbered(found.pupils)
    for line in matches:
        warn(f"{line.number} {line.name}: {status(line, matches)}")
    for note in doubts(matches):
        warn(note)
    lines = classroom.renumber(found.pupils) if matches else found.pupils
    with progress_bar(_("Making sign-in codes")) as report:
        made = classroom.enrol(lines, report)
    if known := len(found.pupils) - len(made):
        warn(_("Already in the class: {count}").format(count=known))
    _emit_cards(classroom, made, cards)


def _preview(pupils: Sequence[Pupil]) -> None:
    folder = DataFolder(current_folder())
    accounts = folder.directory.accounts() if folder.path.is_dir() else []
    usernames = usernames_for((p.name for p in pupils), (each.username for each in accounts))
    rows = [
        {"name": pupil.name, "username": username, "number": pupil.number}
        | ({"home_class": pupil.home_class} if pupil.home_class else {})
        for pupil, username in zip(pupils, usernames, strict=True)
    ]
    emit_rows(rows, _headings())


def _headings() -> dict[str, str]:
    return {"number": _("Student number"), "name": _("Name"), "username": _("Account name")}


def _row(pupil: Account) -> dict[str, object]:
    return {"name": pupil.name, "username": pupil.username, "number": pupil.number}


def _emit_cards(classroom: Classroom, cards: Sequence[SignInCard], path: Path | None) -> None:
    # Printed first: the codes cannot be shown again if the file fails.
    rows = [{**_row(card.account), "code": card.code} for card in cards]
    emit_rows(rows, {**_headings(), "code": _("Code")})
    if path and cards:
        save_cards(classroom.name, cards, path)


def _emit_pupils(classroom: Classroom) -> None:
    pupils = classroom.pupils(archived=True)
    rows = [{**_row(p), "archived": p.archived, "home_class": p.home_class} for p in pupils]
    emit_rows(rows, {**_headings(), "home_class": _("Home class"), "archived": _("Archived")})


@classes.command("pupils", help=N_("List the pupils of a class."))
@in_class
def list_pupils(classroom: Classroom) -> None:
    _emit_pupils(classroom)


@classes.command(help=N_("Give pupils new sign-in codes, in place of their passwords."))
@in_class
@click.argument("names", metavar="[PUPIL]...", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help=N_("Every pupil of the class."))
@_cards_option
def reset(classroom: Classroom, names: Sequence[str], everyone: bool, cards: Path | None) -> None:
    if bool(names) == everyone:
        raise ClassroomError("Name the pupils, or give --all.")
    pupils = (
        classroom.pupils() if everyone else list(dict.fromkeys(map(classroom.find_pupil, names)))
    )
    with progress_bar(_("Making sign-in codes")) as report:
        made = classroom.new_cards(pupils, report)
    _emit_cards(classroom, made, cards)


@classes.command(help=N_("List the groups, or say who is in the group NAME."))
@in_class
@click.argument("name", required=False)
@click.argument("names", metavar="[PUPIL]...", nargs=-1)
@click.option("--delete", is_flag=True, help=N_("Delete the group. Its homework stays."))
def group(classroom: Classroom, name: str | None, names: Sequence[str], delete: bool) -> None:
    groups = Groups(classroom)
    if name is not None and names and not delete:
        groups.put(name, list(map(classroom.find_pupil, names)))
    elif name is not None and delete:
        groups.put(groups.find(name)[0], [])
    shown = groups.all().items() if name is None or delete else [groups.find(name)]
    rows = [{"name": each, "pupils": [p.username for p in pupils]} for each, pupils in shown]
    emit_rows(rows, {"name": _("Group"), "pupils": _("Pupils")})


@classes.command(help=N_("Show who came to the lessons, or mark pupils on one day."))
@in_class
@click.argument("names", metavar="[PUPIL]...", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help=N_("Every pupil of the class."))
@click.option("--absent", is_flag=True, help=N_("Mark them as absent, not as present."))
@click.option("--day", default="", metavar="YYYY-MM-DD", help=N_("The day; by default today."))
def attendance(
    classroom: Classroom, names: Sequence[str], everyone: bool, absent: bool, day: str
) -> None:
    register, pupils = Attendance(classroom), classroom.pupils()
    if chosen := pupils if everyone else list(map(classroom.find_pupil, names)):
        register.mark(parse_date(day) or date.today(), {p.id for p in chosen}, present=not absent)
    elif absent or day:
        raise ClassroomError("Name the pupils, or give --all.")
    lessons = register.by_pupil()
    rows = [
        {
            **_row(pupil),
            "present": sum(lessons[pupil.id].values()),
            "absent": [str(each) for each, came in lessons[pupil.id].items() if not came],
        }
        for pupil in pupils
    ]
    emit_rows(rows, {"username": _("Pupil"), "present": _("Present"), "absent": _("Absent")})


@classes.command(help=N_("Move a pupil to another of your classes."))
@in_class
@click.argument("pupil")
@click.argument("target")
def move(classroom: Classroom, pupil: str, target: str) -> None:
    destination = class_named(classroom.session, target)
    classroom.move(classroom.find_pupil(pupil), destination)
    _emit_pupils(destination)


@classes.command(help=N_("Stop a pupil signing in, and keep their work."))
@in_class
@click.argument("pupil")
@click.option("--undo", is_flag=True, help=N_("Bring the pupil back."))
def archive(classroom: Classroom, pupil: str, undo: bool) -> None:
    classroom.archive(classroom.find_pupil(pupil), archived=not undo)
    _emit_pupils(classroom)


@classes.command(help=N_("Erase a pupil's account and all their work."))
@in_class
@click.argument("pupil")
@yes_option
def erase(classroom: Classroom, pupil: str, yes: bool) -> None:
    found = classroom.find_pupil(pupil)
    confirm(_("Erase {name} and all their work?").format(name=found.username), yes)
    erase_everywhere(classroom, found)
    back_up_if_due(classroom.session, at_once=True)  # so that the latest backup knows of it
    emit({"erased": found.username}, _("{name} has been erased.").format(name=found.username))
