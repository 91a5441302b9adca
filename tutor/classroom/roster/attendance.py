"""Who came to a class's lessons. A day counts as a lesson once anyone is marked on it."""

from collections.abc import Iterable
from datetime import date, datetime, time

from accounts import Account
from storage import Store, parser, plain
from tutor.classroom.roster.classroom import Classroom
from tutor.data.class_memberships import ClassMembershipLog
from tutor.data.session import Session

_parse = parser(frozenset[str])


class Attendance:
    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom

    def days(self) -> dict[date, frozenset[str]]:
        """The ids of those present on each lesson's day, oldest first."""
        found = self._store.read_all(_parse)
        return {date.fromisoformat(name): present for name, present in found.items() if present}

    def present(self, day: date) -> frozenset[str]:
        return self._store.read(str(day), _parse) or frozenset()

    def by_pupil(self) -> dict[str, dict[date, bool]]:
        """Whether each pupil came, for every lesson that was held while they were in the class.

        A day on which nobody was in it yet has been copied in from paper, and counts for all.
        """
        days = self.days()
        own = {pupil.id: self.days_in_class(pupil, days) for pupil in self._classroom.pupils()}
        copied = set(days).difference(*own.values())
        due = {key: in_class | copied for key, in_class in own.items()}
        return {
            key: {day: key in came for day, came in days.items() if key in came or day in due[key]}
            for key in due
        }

    def days_in_class(self, pupil: Account, days: Iterable[date]) -> set[date]:
        """Those of the days at whose end the pupil belonged to this class."""
        log = ClassMembershipLog(self._classroom.session.folder.directory.space(pupil.id))
        ends = {day: datetime.combine(day, time.max).timestamp() for day in days}
        return {
            d for d, at in ends.items() if log.class_at(at, pupil.class_id) == self._classroom.id
        }

    def mark(self, day: date, pupil_ids: set[str], *, present: bool = True) -> None:
        def changed(known: frozenset[str] | None) -> object:
            known = known or frozenset()
            return plain(sorted(known | pupil_ids if present else known - pupil_ids))

        self._store.update(str(day), _parse, changed)

    @property
    def _store(self) -> Store:
        return self._classroom.space.at("attendance")


def arrive(teacher: Session, pupil_id: str) -> None:
    """Mark one of this teacher's pupils as present today."""
    pupil = teacher.folder.classes.own_pupil(teacher.id, pupil_id)
    attendance = Attendance(Classroom(teacher, pupil.class_id))
    if pupil_id not in attendance.present(date.today()):
        attendance.mark(date.today(), {pupil_id})
