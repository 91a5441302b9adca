"""Restoring a backup so that the merge can bring it up to date from the pupils' copies."""

from contextlib import suppress
from pathlib import Path

from storage import NewerVersionError
from tutor.classroom.transfer.class_records import opened_records
from tutor.classroom.transfer.copies import TeachersCopy
from tutor.data import backup
from tutor.data.folder import DataFolder
from tutor.data.session import Session
from tutor.i18n import _


def restore(
    archive: Path, target: Path, on_progress: backup.Progress | None = None, *, password: str = ""
) -> DataFolder:
    return backup.restore(archive, target, on_progress, password=password, prepare=_note_versions)


def advice() -> str:
    return _(
        "Collect the stick or hold a lesson to get back newer work, homework, pupils and cards. "
        "Newer attendance, groups and club events cannot be recovered."
    )


def _note_versions(path: Path) -> None:
    """Or else what was saved just before the backup would pass for an edit made after it."""
    folder = DataFolder(path)
    for teacher in folder.directory.accounts():
        if teacher.is_teacher and folder.classes.taught_by(teacher.id):
            session = Session(folder, teacher)
            # A file that cannot be used must not keep the rest of the backup from its owner.
            with suppress(NewerVersionError), opened_records(session, is_restored=True):
                pass
            for each in folder.classes.taught_by(teacher.id):
                for pupil in folder.classes.members(each.id, archived=True):
                    copy = TeachersCopy(session, pupil.id)
                    with suppress(NewerVersionError), copy.opened(is_restored=True):
                        pass
