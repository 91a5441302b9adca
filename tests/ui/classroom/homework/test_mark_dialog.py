"""Correcting a mark in the window, and what the pupil then sees."""

from tests.school import FIVE_IN_ONE, attempt
from tests.ui.classroom.steps import do, select
from tutor.classroom.homework import pupil_side
from tutor.classroom.roster.classroom import Classroom
from tutor.ui.classroom.homework.homework_page import ClassHomeworkPage
from tutor.ui.classroom.homework.words import status_color
from tutor.ui.shell.routes import ClassesRoute, PupilHomeworkRoute
from tutor.ui.widgets import theme


def test_a_teacher_corrects_a_mark_and_the_pupil_sees_why(window, school):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(school.pupil(), homework, attempt(hints=1))
    window.enter(school.teacher, ClassesRoute(page="homework"))
    window.settle()
    (page,) = window.widgets(ClassHomeworkPage)
    select(window, page.pupils, 2)
    do(window, "Mark…")
    assert window.sees("That is a mark of 50")
    window.fill("９０", "")
    do(window, "Change the mark")
    assert window.sees("Give a reason")
    window.fill("９０", "I told her to press Hint")
    do(window, "Change the mark", "Mark…")
    window.fill("", "Ill")
    do(window, "Excuse", "Mark…", "Undo the correction")
    assert page.pupils.selected[1].mark == 90
    window.enter(school.pupil(), PupilHomeworkRoute())
    do(window, "How it was reached")
    assert window.sees("Reason: I told her to press Hint") and not window.clipped()


def test_work_is_red_only_once_its_time_is_up(school):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    for is_over in (False, True):
        work = school.homework.work_on(school.homework.close(homework, closed=is_over))[0][1]
        assert (status_color(work) == theme.DANGER) is is_over


def test_the_mark_of_a_pupil_who_has_another_teacher_is_only_shown(window, school):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(school.pupil(), homework, attempt(hints=1))
    school.classroom.move(school.cards[0].account, club := Classroom.create(school.teacher, "Club"))
    club.share(school.other_teacher().account, hand_over=True)
    window.enter(school.teacher, ClassesRoute(page="homework"))
    window.settle()
    (page,) = window.widgets(ClassHomeworkPage)
    select(window, page.pupils, 2)
    do(window, "Mark…")
    assert window.sees("That is a mark of 50") and not window.sees("New mark")
