"""The commands that move data between computers: bundles and backups."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from accounts import NotAllowedError
from storage import StorageError
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import (
    backing_up,
    backup_schedule,
    collecting,
    handing_in,
    receiving_homework,
    restoring,
    sending_homework,
)
from tutor.cli.classroom.class_commands import FILE, classes, emit_saved, in_class
from tutor.cli.common import emit, printable, progress_bar, warn
from tutor.cli.sign_in import ask_secret, password_option, signed_in
from tutor.data import backup
from tutor.data.backup_encryption import is_encrypted
from tutor.data.folder import DataFolder, current_folder
from tutor.data.session import Session
from tutor.i18n import N_, _

_FILE_OR_FOLDER = click.Path(path_type=Path)
_AS_TYPED = click.Path()


def _inside(out: str, name: str) -> Path:
    """A missing folder is not made: it is most likely a stick that is not plugged in."""
    path = Path(out)
    if out.endswith(("/", os.sep)) and not path.is_dir():
        raise StorageError("There is no folder {path}. Is the stick plugged in?", path=out)
    return path / name if path.is_dir() else path


@classes.command(help=N_("Save a class's accounts and homework as a bundle."))
@in_class
@click.argument("out", type=_AS_TYPED)
def send(classroom: Classroom, out: str) -> None:
    path = _inside(out, sending_homework.homework_file_name(classroom))
    with progress_bar(_("Saving the homework file")) as report:
        sending_homework.send_homework(classroom, path, report)
    emit_saved(path)


@classes.command(help=N_("Open a teacher's bundle on a pupil's computer. Needs no sign-in."))
@click.argument("bundle", type=FILE)
@click.option("--class-code", metavar="CODE", help=N_("Show the class's names straight away."))
def receive(bundle: Path, class_code: str | None) -> None:
    arrival = receiving_homework.receive_homework(folder := DataFolder.open(), bundle)
    if arrival.is_locked and class_code is not None:
        receiving_homework.unlock(folder, arrival.school_class.id, class_code)
        arrival = replace(arrival, is_locked=False)
    data = {"class": arrival.school_class.name, "pupils": arrival.pupils}
    emit({**data, "homework": arrival.homework, "applied": arrival.is_news}, arrival.describe())


@classes.command("hand-in", help=N_("Save a pupil's work as a bundle, in a file or folder."))
@click.argument("out", type=_AS_TYPED)
@signed_in
def hand_in(session: Session, out: str) -> None:
    emit_saved(handing_in.hand_in(session, _inside(out, handing_in.work_file_name(session))))


@classes.command(help=N_("Merge pupils' bundles, from files or folders."))
@click.argument("paths", nargs=-1, required=True, type=_FILE_OR_FOLDER)
@signed_in
def collect(session: Session, paths: Sequence[Path]) -> None:
    refused = False
    for collected in collecting.collect(session, paths):
        if collected.pupil:
            data: dict[str, object]
            data = {"file": str(collected.path), "username": collected.pupil.username}
            news = {"games": collected.games, "attempts": collected.attempts}
            data |= {"warnings": list(collected.warnings())}
            emit(data | news, printable(collected.describe()))
        else:
            refused = True
            warn(collected.describe())
    if refused:
        raise click.exceptions.Exit(2)


@classes.command("backup", help=N_("Save the whole data folder as a zip file."))
@click.argument("out", type=_AS_TYPED)
@signed_in
def back_up(session: Session, out: str) -> None:
    path = _inside(out, backup.backup_name())
    with progress_bar(_("Backing up")) as report:
        backing_up.back_up(session, path, report)
    emit_saved(path)


@classes.command(help=N_("List the automatic backups, or choose their second place."))
@click.option("--copy-to", type=_AS_TYPED, help=N_('The second place, or "" for none.'))
@signed_in
def backups(session: Session, copy_to: str | None) -> None:
    if not session.is_teacher:
        raise NotAllowedError("Only a teacher can do this.")
    if copy_to is not None:
        backup_schedule.choose_second_place(session, Path(copy_to) if copy_to else None)
    for place in backup_schedule.first_place(session), backup_schedule.second_place(session):
        for at, path in backup_schedule.backups_in(place).items():
            emit({"path": str(path), "time": at.isoformat()}, str(path))


@classes.command(help=N_("Unpack a backup into a new or empty folder. Needs no sign-in."))
@click.argument("archive", metavar="BACKUP", type=FILE)
@click.argument("folder", type=_FILE_OR_FOLDER)
@password_option
def restore(archive: Path, folder: Path) -> None:
    password = ask_secret(_("Password")) if is_encrypted(archive) else ""
    with progress_bar(_("Restoring")) as report:
        restored = restoring.restore(
            archive, folder, report, password=password, in_use=current_folder()
        )
    text = _("Restored into {path}. Choose it as the data folder in the app, or with --data-dir.")
    emit({"path": str(restored.path)}, f"{text.format(path=restored.path)} {restoring.advice()}")
