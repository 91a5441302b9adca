"""One pupil's marks, computed from attempts, dates of membership and the teacher's corrections."""

import time
from dataclasses import replace
from functools import cached_property

from accounts import Account, NotAllowedError
from storage import new_id, parser, plain
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.model import (
    MAX_REASON,
    Homework,
    MarkCorrection,
    PupilHomeworkProgress,
)
from tutor.classroom.homework.store import HomeworkAttemptStore
from tutor.data.class_memberships import ClassMembershipLog
from tutor.data.session import Session


class PupilMarks:
    """For the pupil to read, and for their teacher to read and correct."""

    def __init__(self, session: Session, pupil: Account) -> None:
        self._session, self._pupil = session, pupil
        self._attempts = HomeworkAttemptStore(session, pupil.id)
        self._memberships = ClassMembershipLog(session.home_of(pupil.id))
        self._store = session.space_of(pupil.id, "from-teacher").at("corrections")

    def work_on(self, homework: Homework, class_id: str) -> PupilHomeworkProgress:
        """It is set to whoever was in its class when it ended, and to whoever worked on it."""
        if homework.is_for(self._pupil.id):
            work = replace(self._attempts.work_on(homework), corrections=self._of(homework))
            then = self._memberships.class_at(homework.ends_at, self._pupil.class_id)
            if then == class_id or work.attempts or work.correction:
                return work
        return PupilHomeworkProgress(homework, is_set=False)

    def correct(self, homework: Homework, mark: int | None, reason: str) -> None:
        """With no `mark` the pupil is excused, and the homework counts in no total."""
        if mark is not None and not 0 <= mark <= 100:
            raise ClassroomError("A mark is a whole number from 0 to 100.")
        if not reason.strip():
            raise ClassroomError("Give a reason. The pupil will see it.")
        self._add(homework, reason, mark)

    def undo_correction(self, homework: Homework, reason: str = "") -> None:
        """What stood before it stands again."""
        correction = PupilHomeworkProgress(homework, corrections=self._of(homework)).correction
        if correction is None:
            raise ClassroomError("This mark has no correction to undo.")
        self._add(homework, reason, undoes=correction.id)

    def _add(
        self, homework: Homework, reason: str, mark: int | None = None, undoes: str = ""
    ) -> None:
        if self._session.id == self._pupil.id:
            raise NotAllowedError("Only a teacher can do this.")
        if not homework.is_for(self._pupil.id):
            raise ClassroomError("This homework was not set to {name}.", name=self._pupil.name)
        reason = " ".join("".join(c if c.isprintable() else " " for c in reason).split())
        if len(reason) > MAX_REASON:
            raise ClassroomError("A reason can have at most {limit} characters.", limit=MAX_REASON)
        turn = max((each.turn for each in self._of(homework)), default=0) + 1
        made = MarkCorrection(
            new_id(), homework.id, turn, time.time(), self._session.name, reason, mark, undoes
        )
        self._store.write(made.id, plain(made))
        self._corrections.append(made)

    def _of(self, homework: Homework) -> tuple[MarkCorrection, ...]:
        return tuple(each for each in self._corrections if each.homework_id == homework.id)

    @cached_property
    def _corrections(self) -> list[MarkCorrection]:
        found = self._store.read_all(parser(MarkCorrection)).values()
        return sorted(found, key=lambda each: (each.turn, each.at, each.id))
