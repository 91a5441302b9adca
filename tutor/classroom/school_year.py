"""The end of a school year: a class moves up, and its leavers are archived."""

import re
from collections.abc import Sequence
from datetime import date

from accounts import Account, clean_name, name_key
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.groups import Groups
from tutor.data.teacher_key import pin_key

_NUMERALS = "一二三四五六七八九"
# The year in 3A, Year 3, 三年级2班 or 三(2)班, and not the class's own number in 2班 or 2024级.
_YEAR = re.compile(rf"\A\D*?(?:(1[01]|[1-9])(?![\d班])|([{_NUMERALS[:-1]}])(?=年|\s*[(（\d]))")


def next_name(name: str) -> str:
    """A suggestion. A name with no year in it, such as a club's, stays."""
    if not (found := _YEAR.match(name)):
        return name
    digits, numeral = found.groups()
    year = str(int(digits) + 1) if digits else _NUMERALS[_NUMERALS.index(numeral) + 1]
    return name[: found.end() - len(digits or numeral)] + year + name[found.end() :]


def past_name(name: str) -> str:
    return f"{name[:30]} ({date.today().year})"


def move_up(
    classroom: Classroom, name: str, old_name: str, leavers: Sequence[Account]
) -> Classroom | None:
    """Those who stay go on in a new class, with an empty mark book. Gives it, if anyone stays.

    This class is renamed, and keeps the year's marks, its attendance and the archived leavers.
    """
    session, classes = classroom.session, classroom.session.folder.classes
    teachers = classes.led_class(session.id, classroom.id).teachers
    leaving = {pupil.id for pupil in leavers}
    staying = [pupil for pupil in classroom.pupils() if pupil.id not in leaving]
    if staying:
        taken = [
            c.name for c in classes.all() if c.id != classroom.id and {*c.teachers} & {*teachers}
        ]
        if name_key(clean_name(name)) in map(name_key, [*taken, old_name]):
            raise ClassroomError(
                "There is still a class called {name}. Move that one up first, "
                "or choose another name.",
                name=name,
            )
    classroom.rename(old_name)
    homework, groups = TeacherHomeworkService(classroom), Groups(classroom).made()
    for each in homework.all():  # before anyone moves, so that it stays set to them
        homework.close(each)
    for pupil in leavers:
        classroom.archive(pupil)
    if not staying:
        return None
    following = Classroom.create(session, name)
    pin_key(session, following.id, like=classroom.id)
    for colleague in classroom.teachers()[1:]:
        following.share(colleague)
    for pupil in staying:
        classroom.move(pupil, following)
    for group, members in groups.items():
        Groups(following).put(group, [pupil for pupil in members if pupil.id not in leaving])
    return following
