"""Groups, results by question, totals, attendance and the pages that are printed."""

import re
import time
from datetime import date, timedelta

import openpyxl
import pytest

from accounts import Pupil
from gomoku import parse_moves, parse_point, parse_position
from tests.commands import run_cli
from tests.school import FIVE_IN_ONE, attempt, open_school, save_reviewed
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework import pupil_side, task_sources
from tutor.classroom.homework.model import GameTask
from tutor.classroom.homework.question_results import results_of
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.reports.class_report import ClassReport, CommonMistake, answers_job
from tutor.classroom.reports.mark_book import export_marks
from tutor.classroom.reports.term_report import save_term_reports
from tutor.classroom.reports.worksheet import answer_text
from tutor.classroom.roster.attendance import Attendance
from tutor.classroom.roster.class_list_reader import read_roster
from tutor.classroom.roster.spreadsheet_reader import sheet_from_text
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.lesson_store import course
from tutor.course.puzzles import shipped
from tutor.home.activity import record_finished_game
from tutor.jobs.engine_worker import JobContext
from tutor.play.finished_games import FinishedGame, FinishedGameLog
from tutor.play.game import Game, GameTerms

WON = parse_position("h8a1i8a3j8a5k8a7l8")
CLUB = (Pupil("Ann", "1", "3A"), Pupil("Bo", "2", "3B"), Pupil("<Cy>", "3", "3B"))


@pytest.fixture
def school():
    return open_school(roster=CLUB)


def teach(command, *arguments):
    user = "--user", "teacher", "--password-stdin", "--json"
    return run_cli("class", command, "三年级2班", *arguments, *user, stdin="pw")


def slip(school, index, homework, wrong, solved=True):
    tried = attempt(solved=solved, wrong_moves=tuple(parse_moves(wrong)))
    pupil_side.record_attempt(school.pupil(index), homework, tried)


def words(path):
    text = path.read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(re.sub("<[^>]+>", " ", text).split())


def test_homework_goes_to_a_home_class_a_group_or_single_pupils(school):
    assert [row["name"] for row in teach("group", "Fast", "Ann", "3").objects] == ["Fast"]
    assert [row["name"] for row in teach("group").objects] == ["3A", "3B", "Fast"]
    for title, whom in (("a", "--group=3b"), ("b", "--group=fast"), ("c", "--pupil=Bo")):
        assert teach(
            "assign", title, "--games=1", whom, "--instructions", " Think\r\nfirst "
        ).objects
    assert "no group called Slow" in teach("assign", "d", "--games=1", "--group=Slow").refusal
    assert len(teach("group", "Fast", "--delete").objects) == 2
    desks = [pupil_side.my_homework(school.pupil(index)) for index in range(3)]
    assert ["".join(sorted(w.homework.title for w in each)) for each in desks] == ["b", "ac", "ab"]
    assert desks[0][0].homework.instructions == "Think\nfirst"
    assert [row["missing"] for row in teach("homework").objects][1:] == [["Ann", "<Cy>"], ["Bo"]]
    assert teach("report").objects[0]["missing"] == ["b"]


def test_each_question_shows_its_commonest_wrong_moves_and_they_heat_the_map(school):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    slip(school, 0, homework, "")
    slip(school, 1, homework, "m2b2m2")
    slip(school, 2, homework, "m2", solved=False)
    slip(school, 2, homework, "m2", solved=False)
    (question,) = results_of(school.classroom, homework)
    assert (question.at_once, question.solved) == (["Ann"], ["Ann", "Bo"])
    assert question.commonest == [(parse_point("m2"), 2), (parse_point("b2"), 1)]
    (row,) = teach("questions", "week 1").objects
    assert (row["tried"], row["wrong_moves"]) == (3, {"m2": 2, "b2": 1})

    save_reviewed(school.pupil(1), {7: Concept.FIVE})
    report = ClassReport(school.classroom)
    assert [row.errors[Concept.FIVE] for row in report.rows] == [0, 2, 1]
    assert report.common_errors() == [CommonMistake(Concept.FIVE, 3, 2)]
    assert [each.pupils for each in report.slides(5)] == [1, 2]
    assert ClassReport(school.classroom, days=7).homework_mistakes() == []


def test_marks_have_totals_and_print_on_one_pages_width(school, tmp_path):
    classroom, bo = school.classroom, school.cards[1].account
    past = TeacherHomeworkService(classroom).assign(
        "Past", puzzles=[FIVE_IN_ONE], due=date.today() - timedelta(1)
    )
    extra = TeacherHomeworkService(classroom).assign("Extra", puzzles=[FIVE_IN_ONE], pupils=[bo])
    TeacherHomeworkService(classroom).assign("Open", games=GameTask())
    for index, homework, wrong in ((0, past, ""), (1, past, "a2"), (1, extra, "")):
        slip(school, index, homework, wrong)
    for suffix in ("xlsx", "html"):
        export_marks(ClassReport(classroom), tmp_path / f"marks.{suffix}")
    book = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    assert list(book["Totals"].values)[1:] == [
        ("1", "Ann", "3A", 100, "–", None, 100, 100),
        ("2", "Bo", "3B", 50, 100, None, 150, 75),
        ("3", "<Cy>", "3B", 0, "–", None, 0, 0),
        (None, "Class average", None, 50, 100, None, None, 62.5),
    ]
    assert list(book["Marks"].values)[2][-3:] == (150, 75, "3B")
    for sheet in book:
        assert sheet.sheet_properties.pageSetUpPr.fitToPage and sheet.page_setup.fitToHeight == 0
    assert "2 Bo 3B 50 100 150 75.0 3 &lt;Cy&gt;" in words(tmp_path / "marks.html")


def test_attendance_is_marked_and_corrected(school):
    teach("attendance", "--all", "--day", "2026/9/7")
    teach("attendance", "Bo", "--absent", "--day", "2026-09-07")
    rows = teach("attendance", "Ann", "Bo", "--day", "2026-09-14").objects
    assert [(row["present"], row["absent"]) for row in rows] == [
        (2, []),
        (1, ["2026-09-07"]),
        (1, ["2026-09-14"]),
    ]
    assert "--all" in teach("attendance", "--absent").refusal


def test_nobody_is_absent_from_a_lesson_that_was_held_before_they_joined(monkeypatch):
    long_ago, today = time.time() - 30 * 86_400, date.today()
    with monkeypatch.context() as last_month:
        last_month.setattr("time.time", lambda: long_ago)
        school = open_school(roster=CLUB)
    school.classroom.enrol([Pupil("Late")])
    for day in (today - timedelta(7), today):
        Attendance(school.classroom).mark(day, {school.cards[0].account.id})
    absent = {row["name"]: row["absent"] for row in teach("attendance").objects}
    assert absent["Late"] == [str(today)] and len(absent["Bo"]) == 2


def test_a_term_report_tells_of_one_pupil_and_one_term(tmp_path, monkeypatch):
    long_ago = time.time() - 500 * 86_400
    with monkeypatch.context() as earlier_term:
        earlier_term.setattr("time.time", lambda: long_ago)
        school = open_school(roster=CLUB)
    ann, today, path = school.pupil(), date.today(), tmp_path / "term.html"
    for days_ago, present in ((400, ann.id), (7, ann.id), (0, school.cards[1].account.id)):
        Attendance(school.classroom).mark(today - timedelta(days_ago), {present})
    slip(school, 0, school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE]), "")
    for level, hints in ((2, 0), (5, 1)):
        record_finished_game(ann, Game(GameTerms(opponent=f"level{level}"), WON, hints=hints))
    FinishedGameLog(ann).add(FinishedGame("long-ago", long_ago, 1, level=9, real=True))
    AttemptLog(ann).add(attempt(at=long_ago))
    teach("term-report", path, "--since", today - timedelta(30), "--pupil", "Ann")
    for fact in ("1 / 2 Lessons attended", "100 Average mark", "0 Exercises", "2 / 2 Games won"):
        assert fact in words(path)
    assert "level 2 of" in words(path) and not re.search(r"\bBo\b", words(path))
    assert "guidance: 1 of 2" in words(path)
    save_term_reports(school.classroom, path)
    assert path.read_text(encoding="utf-8").count("<section>") == 3 and "&lt;Cy&gt;" in words(path)
    with pytest.raises(ClassroomError, match="after today"):
        save_term_reports(school.classroom, path, today + timedelta(1))


def test_chosen_puzzles_are_printed_with_their_answers_apart(school, tmp_path):
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    school.homework.assign("Games", games=GameTask())
    puzzle = next(each for each in shipped() if len(each.exercise().line()) == 5)
    sheet, key = tmp_path / "sheet.html", tmp_path / "sheet-answers.html"
    assert teach("worksheet", sheet, "--puzzle", puzzle.id, "--homework", "Week 1").objects
    assert sheet.read_text(encoding="utf-8").count("<svg") == 2 and "Answer" not in words(sheet)
    assert " ".join(map(str, puzzle.exercise().line())).replace("l", "L") in words(key)
    assert "L8" in words(key)
    assert "no puzzles" in teach("worksheet", sheet, "--homework", "Games").refusal


@pytest.mark.parametrize(
    "footer", ["合计,,2人", ",总人数：,2 名", "Total,,2 pupils", ",,共2人", "小計,,二人"]
)
def test_a_roster_keeps_home_classes_and_leaves_out_its_total(footer):
    roster = read_roster(sheet_from_text(f"班级,学号,姓名\n三1班,07,赵一\n三2班,08,钱二\n{footer}"))
    assert roster.pupils == (Pupil("赵一", "07", "三1班"), Pupil("钱二", "08", "三2班"))


def test_next_years_list_updates_home_classes(school):
    assert school.classroom.enrol([Pupil("Ann", "1", "4A"), Pupil("Bo", "2")]) == []
    assert [row["home_class"] for row in teach("pupils").objects] == ["4A", "3B", "3B"]


def test_a_lesson_done_anywhere_counts_and_its_moves_are_checked(school, tmp_path):
    task = task_sources.lesson_task(course()[0])
    homework = school.homework.assign("Lesson", lessons=[task])
    pupil = school.send(tmp_path / "pc")
    for item, exercise in school.homework.questions(homework).items():
        pupil_side.credit(pupil, attempt(item, line="".join(map(str, exercise.line()))))
    pupil_side.credit(pupil, attempt("another-exercise"))
    assert school.collect(pupil).attempts == len(task.items)
    assert school.homework.work_on(homework)[0][1].mark == 100


def test_a_wrong_move_in_a_lesson_is_projected_with_its_answer(school):
    task = task_sources.lesson_task(next(each for each in course() if each.id == "vcf"))
    homework = school.homework.assign("Chains", lessons=[task])
    missed = attempt(task.items[0], solved=False, wrong_moves=(parse_point("a1"),))
    pupil_side.record_attempt(school.pupil(), homework, missed)
    (slide,) = answers_job(JobContext(), ClassReport(school.classroom).slides(5))
    assert slide.exercise.id == task.items[0] and len(slide.exercise.line()) > 1


def test_an_answer_is_spelled_as_the_board_spells_it():
    assert answer_text(FIVE_IN_ONE) == "Answer: L8"
