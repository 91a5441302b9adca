"""Erasing a pupil, with what the teachers' events and lessons hold of them."""

from contextlib import suppress

from accounts import Account
from storage import StorageError
from tutor.classroom.events.store import EventStore
from tutor.classroom.live.referee import remove_erased_names
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.teaching.lesson_log import LessonLogStore
from tutor.data.session import Session


def erase_everywhere(classroom: Classroom, pupil: Account) -> None:
    """Each store drops erased pupils as it is read. That must be before the next backup."""
    classroom.erase(pupil)
    for account in classroom.session.account, *classroom.other_teachers():
        teacher = Session(classroom.session.folder, account)
        with suppress(StorageError):  # The pupil is gone, and the next reading does the rest.
            remove_erased_names(teacher)
            EventStore(teacher).all()
            for each in Classroom.all(teacher):
                LessonLogStore(each).all()
