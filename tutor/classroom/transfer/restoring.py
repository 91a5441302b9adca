"""Restoring a backup so that the merge can bring it up to date from the pupils' copies."""

from contextlib import suppress
from pathlib import Path

from storage import NewerVersionError, StorageError
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer.backup_schedule import backups_in
from tutor.classroom.transfer.class_records import opened_records
from tutor.classroom.transfer.pupil_file_copies import TeacherSidePupilFolder
from tutor.data import backup
from tutor.data.backup_file import Progress, note_updated
from tutor.data.erasures import erase_pupil, erasures
from tutor.data.folder import DataFolder
from tutor.i18n import _


def restore(
    archive: Path,
    target: Path,
    on_progress: Progress | None = None,
    *,
    password: str = "",
    in_use: Path | None = None,
) -> DataFolder:
    """A pupil stays erased if the data folder `in_use`, or the latest backup beside this, knows."""

    def prepare(path: Path) -> None:
        folder, erased = DataFolder(path), set[str]()
        with suppress(StorageError):  # It may be the very folder that was lost.
            erased.update(erasures(DataFolder(in_use).store).names() if in_use else ())
        for latest in list(backups_in(archive.parent).values())[:1]:
            erased.update(backup.erasures_in(latest, password))
        # Only pupils: a backup is the way to get back a class or homework that was deleted.
        for pupil_id in erased.intersection(each.id for each in folder.directory.accounts()):
            erase_pupil(folder, pupil_id)
        _note_versions(folder)
        note_updated(folder)  # The backup itself is the copy from before.

    return backup.restore(archive, target, on_progress, password=password, prepare=prepare)


def advice() -> str:
    return _(
        "Collect the stick or hold a lesson to get back newer work, homework, pupils and cards. "
        "Newer attendance, groups and club events cannot be recovered, nor can notes and "
        "corrected marks that no pupil has received."
    )


def _note_versions(folder: DataFolder) -> None:
    """Or else what an earlier release saved before its backup would pass for a later edit."""
    for classroom in Classroom.all_in(folder):
        # A file that cannot be used must not keep the rest of the backup from its owner.
        with suppress(NewerVersionError), opened_records(classroom.session, is_restored=True):
            pass
        for pupil in classroom.pupils(archived=True):
            copy = TeacherSidePupilFolder(classroom.session, pupil.id)
            with suppress(NewerVersionError), copy.opened(is_restored=True):
                pass
