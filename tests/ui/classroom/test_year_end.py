"""Sharing a class and ending its year, by clicks."""

import zipfile

from tests.ui.classroom.steps import do, select, tick
from tutor.classroom.roster.classroom import Classroom
from tutor.ui.shell.routes import ClassesRoute


def manage(window, item):
    window.settle()
    window.pick(item)
    window.settle()


def test_a_class_is_shared_moved_up_and_handed_over(window, school, picks, tmp_path):
    window.enter(school.teacher, ClassesRoute())
    manage(window, "Share or hand over…")
    assert window.sees("first needs a teacher's account")
    colleague = school.other_teacher()
    do(window, "OK")
    manage(window, "Share or hand over…")
    do(window, "Share")
    select(window, window.screen.page.table)
    picks.append(tmp_path)
    do(window, "Export…")
    assert "marks.csv" in zipfile.ZipFile(tmp_path / "王伟.zip").namelist()

    manage(window, "End of the school year…")
    tick(window, 2)
    assert window.sees("Moving up: 2 · Leaving: 1")
    do(window, "End the year")
    assert window.sees("四年级2班") and len(window.screen.page.table.rows) == 2
    manage(window, "Share or hand over…")
    assert window.sees("Shared with other")
    do(window, "Hand over…", "Hand over")
    assert [each.id for each in Classroom.all(school.teacher)] == [school.classroom.id]
    do(window, "Dashboard", "Homework", "Attendance")  # A class with only leavers still opens.
    assert Classroom.named(colleague, "四年级2班").teachers() == [colleague.account]
