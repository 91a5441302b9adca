"""Making a backup that the merge can later bring together with the folder that it came from."""

from contextlib import suppress
from pathlib import Path

from storage import StorageError
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer.class_records import opened_records
from tutor.classroom.transfer.shared_folder_work import date_new_work
from tutor.data import backup
from tutor.data.backup_file import Progress
from tutor.data.session import Session


def back_up(session: Session, target: Path, on_progress: Progress | None = None) -> int:
    """Gives the number of files.

    Every change gets its version first. If this folder and a restored one each gave it their own,
    it would count as two edits, and one of them could undo what was done next in the other folder.
    """
    with suppress(StorageError):  # A full or read-only folder needs its backup all the more.
        if session.is_teacher:
            with opened_records(session):
                pass
            for classroom in Classroom.all_in(session.folder):
                date_new_work(classroom)
    return backup.back_up(session, target, on_progress)
