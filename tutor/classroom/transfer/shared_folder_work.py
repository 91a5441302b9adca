"""Work that pupils save straight into the teacher's folder, where no carrier dates it."""

import time
from contextlib import suppress

from storage import StorageError
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer.pupil_file_copies import TeacherSidePupilFolder
from tutor.data.class_memberships import ClassMembershipLog


def date_new_work(classroom: Classroom) -> None:
    """It was done between the teacher's last look and this one, whatever the pupil's clock says."""
    teacher = classroom.session
    for pupil in classroom.pupils(archived=True):
        with suppress(StorageError):  # It can wait for the next look.
            # A pupil who registered alone may have work from before they joined.
            was_enrolled = pupil.had_card or not pupil.recovery_hash
            memberships = ClassMembershipLog(teacher.home_of(pupil.id))
            since = memberships.first_joined() if was_enrolled else 0.0
            with TeacherSidePupilFolder(teacher, pupil.id).opened(since=since) as copy:
                copy.history.teachers_time = max(copy.history.teachers_time, time.time())
