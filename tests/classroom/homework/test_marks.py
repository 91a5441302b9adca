"""Corrections, how a mark is explained, and the marks of pupils who join late or move."""

import re
import time
from datetime import date, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import NotAllowedError, Pupil
from gomoku import parse_point
from tests.commands import run_cli
from tests.school import FIVE_IN_ONE, School, attempt
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.mark_explanation import parts_of, working_of
from tutor.classroom.homework.model import (
    AttemptResult,
    GameTask,
    Homework,
    HomeworkAttempt,
    PupilHomeworkProgress,
    counted_marks,
)
from tutor.classroom.homework.pupil_marks import PupilMarks
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.reports.class_report import ClassReport
from tutor.classroom.reports.mark_book import export_marks
from tutor.classroom.reports.term_report import save_term_reports
from tutor.classroom.roster.attendance import Attendance
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import network_sync
from tutor.classroom.transfer.restoring import restore
from tutor.course.attempts import AttemptLog
from tutor.data import backup
from tutor.play.finished_games import FinishedGame, FinishedGameLog


@pytest.fixture
def homework(school):
    """The third pupil has 50 for it."""
    made = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    slip = attempt(wrong_moves=(parse_point("a2"),), at=time.time())
    pupil_side.record_attempt(school.pupil(2), made, slip)
    return made


def term_report(classroom, pupil, path, since=None):
    save_term_reports(classroom, path / "term.html", since, [pupil])
    return " ".join(re.sub("<[^>]*>", " ", (path / "term.html").read_text("utf-8")).split())


def test_a_mark_is_corrected_excused_and_put_back_on_the_command_line(school, homework):
    def mark(*options):
        sign_in = "--user", "teacher", "--password-stdin", "--json"
        words = "class", "mark", school.classroom.name, "Week 1", "Ann Lee", *options, *sign_in
        return run_cli(*words, stdin="pw\n")

    assert mark().objects[0]["parts"] == [
        {"task": "Puzzle 1", "how": "Solved after a wrong move", "points": 0.5}
    ]
    for options, status, expected in (
        (("--set", "90", "--reason", "The mouse slipped"), "corrected", 90),
        (("--excuse", "--reason", "Ill"), "excused", None),
        (("--undo",), "corrected", 90),
        (("--undo",), "handed-in", 50),
    ):
        (row,) = mark(*options).objects
        assert (row["status"], row["mark"]) == (status, expected)
    assert len(row["corrections"]) == 4
    assert "no correction" in mark("--undo").refusal and "reason" in mark("--excuse").refusal
    assert "one of" in mark("--undo", "--excuse").refusal


def test_a_correction_reaches_the_pupil_the_totals_and_the_term_report(school, homework, tmp_path):
    ann, missed = school.cards[2].account, school.homework.assign("Week 2", games=GameTask())
    marks = PupilMarks(school.teacher, ann)
    marks.correct(homework, 80, "Explained it\naloud")
    marks.correct(missed, None, "=Ill")
    network_sync.sync(pupil := school.join(tmp_path / "computer", 2), school.ask(2))
    assert pupil_side.waiting_homework(pupil) == 0
    total, correction = working_of(pupil_side.my_work_on(pupil, homework.id))
    assert "mark of 50" in total and correction.endswith("to 80. Reason: Explained it aloud")
    school.homework.close(missed)
    report = term_report(school.classroom, ann, tmp_path)
    assert all(each in report for each in ("80 Average", "1 / 1 Homework done", "Excused"))
    export_marks(ClassReport(school.classroom), tmp_path / "marks.xlsx")
    book = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    assert list(book["Totals"].values)[3][3:] == (80, "Excused", 80, 80)
    assert book["Corrections"].max_row == 3


def test_only_the_teacher_corrects_and_only_sensibly(school, homework):
    ann = school.cards[2].account
    for session in (school.pupil(2), school.pupil(0), school.other_teacher()):
        with pytest.raises(NotAllowedError):
            PupilMarks(session, ann).correct(homework, 100, "Why not")
    for mark, reason, cause in ((101, "a", "0 to 100"), (5, " ", "reason"), (5, "a" * 201, "200")):
        with pytest.raises(ClassroomError, match=cause):
            PupilMarks(school.teacher, ann).correct(homework, mark, reason)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "a", "b"]), st.sampled_from(AttemptResult), st.integers(0, 1)
        )
    )
)
def test_the_parts_that_are_shown_add_up_to_the_mark(tries):
    homework = Homework("h", "H", puzzles=({"id": "a"}, {"id": "b"}), games=GameTask(count=2))
    attempts = (
        HomeworkAttempt(turn, f"t{turn}", result, item, hints=hints, turn=turn)
        for turn, (item, result, hints) in enumerate(tries)
    )
    parts = parts_of(work := PupilHomeworkProgress(homework, tuple(attempts)))
    assert len(parts) == 4 and round(25 * sum(part.points for part in parts)) == (work.mark or 0)


def test_a_pupil_who_moves_keeps_their_marks_and_attendance(school, homework, tmp_path):
    ann, other = school.cards[2].account, Classroom.create(school.teacher, "Club")
    school.homework.close(school.homework.assign("Missed", games=GameTask()))
    school.homework.assign("Still open", games=GameTask())
    Attendance(school.classroom).mark(date.today(), {ann.id})
    school.classroom.move(ann, other)
    report = ClassReport(school.classroom)
    assert len(report.rows) == 2 and report.mark_rows[2].pupil.id == ann.id
    assert counted_marks(report.mark_rows[2].work) == [50, 0]
    assert school.homework.work_on(homework)[2][1].mark == 50
    words = term_report(other, ann, tmp_path)
    assert "Week 1 50" in words and "1 / 1 Lessons" in words and "Still open" not in words


def test_marks_stay_in_both_places_when_the_new_class_has_another_teacher(
    school, homework, tmp_path
):
    ann, other = school.cards[2].account, Classroom.create(school.teacher, "Club")
    late = school.homework.assign("Week 2", puzzles=[FIVE_IN_ONE])
    pupil = school.join(tmp_path / "computer", 2)
    pupil_side.record_attempt(pupil, late, attempt(line="a2", at=time.time()))  # a false claim
    Attendance(school.classroom).mark(date.today(), {ann.id})
    school.classroom.move(ann, other)
    other.share((colleague := school.other_teacher()).account, hand_over=True)
    network_sync.sync(pupil, lambda asked: network_sync.answer(colleague, ann.id, asked).reply)
    assert counted_marks(ClassReport(school.classroom).mark_rows[2].work) == [50, 0]
    words = term_report(Classroom(colleague, other.id), ann, tmp_path)
    assert "Week 1 50" in words and "1 / 1 Lessons" in words
    asked = "class", "mark", school.classroom.name, "Week 1", "Ann Lee", "--user", "teacher"
    assert run_cli(*asked, "--password-stdin", "--json", stdin="pw\n").objects[0]["mark"] == 50
    with pytest.raises(NotAllowedError):
        PupilMarks(school.teacher, ann).correct(homework, 100, "No longer mine")


@pytest.mark.parametrize("way", ["enrolled", "moved", "by code"])
def test_homework_that_ended_before_a_pupil_joined_is_not_set(school, way, tmp_path):
    club, yesterday = Classroom.create(school.teacher, "Club"), date.today() - timedelta(1)
    first = club.enrol([Pupil("First")])[0].account
    assigned = TeacherHomeworkService(club)
    assigned.close(assigned.assign("Closed", games=GameTask()))
    assigned.assign("Overdue", games=GameTask(), due=yesterday)
    later = assigned.assign("Open", games=GameTask())
    Attendance(club).mark(yesterday, {first.id})
    if way == "enrolled":
        (card,) = club.enrol([Pupil("Late")])
        pupil = school.folder.sign_in("Late", card.code)
    elif way == "moved":
        school.classroom.move(school.cards[0].account, club)
        pupil = school.pupil()
    else:
        pupil = school.folder.register("Late", "pw")[0]
        pupil.join_class(club.school_class().code)
    assert [work.homework.title for work in pupil_side.my_homework(pupil)] == ["Open"]
    assert "Lessons attended" not in term_report(club, pupil.refresh(), tmp_path)
    assigned.close(later)
    marks = {each.id: counted_marks(works) for each, works in assigned.gradebook()}
    assert marks == {first.id: [0, 0, 0], pupil.id: [0]}


def test_a_correction_and_its_undoing_come_back_after_a_restore(school, homework, tmp_path):
    ann = school.cards[2].account
    marks = PupilMarks(school.teacher, ann)
    marks.correct(homework, None, "Ill")
    backup.back_up(school.teacher, tmp_path / "backup.zip")
    marks.undo_correction(homework)
    marks.correct(homework, 70, "Done on paper")
    network_sync.sync(pupil := school.join(tmp_path / "computer", 2), school.ask(2))
    teacher = restore(tmp_path / "backup.zip", tmp_path / "restored").sign_in("teacher", "pw")
    again = School(teacher.folder, Classroom(teacher, school.classroom.id), school.cards)
    assert again.homework.work_on(homework)[2][1].mark is None
    network_sync.sync(pupil, again.ask(2))
    work = again.homework.work_on(homework)[2][1]
    assert (work.mark, len(work.corrections)) == (70, 3)


@pytest.mark.parametrize("years", [-1, 1])
def test_work_from_a_computer_with_a_wrong_clock_is_on_time_and_in_the_term(
    school, tmp_path, years
):
    homework = school.homework.assign("A", puzzles=[FIVE_IN_ONE], due=date.today())
    pupil, at = school.join(tmp_path / "computer"), time.time() + years * 365 * 86_400
    pupil_side.record_attempt(pupil, homework, attempt(at=at))
    AttemptLog(pupil).add(attempt(at=at))
    FinishedGameLog(pupil).add(FinishedGame("game", at, 1, level=2, real=True))
    network_sync.sync(pupil, school.ask())
    assert school.homework.work_on(homework)[0][1].status == "handed-in"
    words = term_report(school.classroom, pupil.refresh(), tmp_path, date.today() - timedelta(30))
    assert "1 Exercises solved" in words and "1 / 1 Games won" in words
