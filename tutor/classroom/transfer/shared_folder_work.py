"""Work that pupils save straight into the teacher's folder, where no carrier dates it."""

import time
from contextlib import suppress

from storage import StorageError
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer.pupil_file_copies import TeachersCopyOfPupilFiles
from tutor.data import backup_schedule
from tutor.data.class_memberships import ClassMembershipLog
from tutor.data.session import Session


def date_new_work(classroom: Classroom) -> None:
    """It was done between the teacher's last look and this one, whatever the pupil's clock says."""
    teacher = classroom.session
    for pupil in classroom.pupils():
        with suppress(StorageError):  # It can wait for the next look.
            # A pupil who registered alone may have work from before they joined.
            was_enrolled = pupil.had_card or not pupil.recovery_hash
            since = (
                ClassMembershipLog(teacher.home_of(pupil.id)).first_joined()
                if was_enrolled
                else 0.0
            )
            with TeachersCopyOfPupilFiles(teacher, pupil.id).opened(since=since) as copy:
                copy.history.teachers_time = max(copy.history.teachers_time, time.time())


def date_and_back_up(teacher: Session, *, at_once: bool = False) -> None:
    """The teacher's computer looks whenever a backup is due."""
    is_due = backup_schedule.is_due(backup_schedule.first_place(teacher))
    for classroom in Classroom.all(teacher) if is_due else ():
        date_new_work(classroom)
    backup_schedule.back_up_if_due(teacher, at_once=at_once)
