"""Who came to a class's lessons. A day counts as a lesson once anyone is marked on it."""

from datetime import date

from storage import Store, parser, plain
from tutor.classroom.roster.classroom import Classroom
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
