from datetime import date, datetime
from functools import partial

import pytest

from accounts import NotAllowedError
from gomoku import Rule, parse_point
from storage import FolderGoneError
from tests.school import FIVE_IN_ONE, attempt
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework import pupil_side, task_sources
from tutor.classroom.homework.model import (
    AttemptResult,
    GameTask,
    Homework,
    HomeworkAttempt,
    HomeworkStatus,
    PupilHomeworkProgress,
)
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.date_parsing import parse_date
from tutor.common.concepts import Concept
from tutor.course.lesson_file import parse_lesson
from tutor.course.lesson_store import course
from tutor.course.puzzles import matching
from tutor.i18n import set_language
from tutor.jobs.save_queue import SaveQueue


def test_pupils_get_the_questions_and_only_the_teacher_the_answers(school):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE, FIVE_IN_ONE], max_hints=1)
    (work,) = pupil_side.my_homework(school.pupil())
    (question,) = work.homework.exercises()
    assert (question.position, question.answers, question.proof) == (FIVE_IN_ONE.position, (), None)
    assert work.homework.max_hints == 1
    assert school.homework.answer_key(homework) == [FIVE_IN_ONE]


def test_every_attempt_is_kept(school):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE], games=GameTask())
    pupil, wrong = school.pupil(), (parse_point("a2"), parse_point("b2"))
    first = attempt(solved=False, wrong_moves=wrong, hints=2, undos=1, seconds=31.5)
    for each in (first, first, attempt(at=1.7e9 + 60)):
        pupil_side.record_attempt(pupil, homework, each)
    pupil_side.record_game(pupil, homework.id, "one", "abandoned", 0, 0, 5)
    pupil_side.record_game(pupil, homework.id, "two", "unfinished", 0, 0, 5)
    assert pupil_side.waiting_homework(pupil) == 1
    pupil_side.record_game(pupil, homework.id, "two", "won", 3, 1, 70)
    assert pupil_side.waiting_homework(pupil) == 0

    work, idle, _third = (work for _pupil, work in school.homework.work_on(homework))
    assert [(e.result, e.wrong_moves, e.hints, e.undos, e.seconds) for e in work.attempts] == [
        ("unsolved", ("a2", "b2"), 2, 1, 31.5),
        ("solved", (), 0, 0, 0),
        ("abandoned", (), 0, 0, 5),
        ("won", (), 3, 1, 70),
    ]
    assert (work.status, work.mark) == (HomeworkStatus.HANDED_IN, 75)
    assert (idle.status, idle.mark) == (HomeworkStatus.NOT_STARTED, None)


def test_an_attempt_outlasts_a_missing_folder(school, tmp_path):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    queue, record = SaveQueue(), partial(pupil_side.record_attempt, school.pupil(), homework)
    school.folder.path.rename(tmp_path / "away")
    queue.put("attempt", attempt(), record)
    assert not queue.flush(60)
    assert isinstance(queue.problem, FolderGoneError)
    (tmp_path / "away").rename(school.folder.path)
    assert queue.flush(60)
    assert school.homework.work_on(homework)[0][1].mark == 100


def test_work_is_late_only_after_the_whole_due_day():
    homework = Homework("a", "A", games=GameTask(count=1), due=date(2024, 3, 15))

    def work(*games, year=2024):
        attempts = (
            HomeworkAttempt(datetime(year, 3, *at).timestamp(), "g", result) for at, result in games
        )
        return PupilHomeworkProgress(homework, tuple(attempts))

    assert work(((15, 23, 59), AttemptResult.LOST)).status is HomeworkStatus.HANDED_IN
    assert work(((16, 0, 1), AttemptResult.DRAWN)).status is HomeworkStatus.LATE
    ahead = work(((16,), AttemptResult.WON), year=date.today().year + 2)
    assert ahead.status is HomeworkStatus.HANDED_IN
    improved = work(
        ((14,), AttemptResult.LOST), ((20,), AttemptResult.WON), ((21,), AttemptResult.WON)
    )
    assert (improved.status, improved.mark) == (HomeworkStatus.HANDED_IN, 100)


def test_closed_homework_leaves_the_list_and_keeps_its_marks(school):
    classroom, pupil = school.classroom, school.pupil()
    later = TeacherHomeworkService(classroom).assign(
        "Later", puzzles=[FIVE_IN_ONE], due=date(2030, 1, 1)
    )
    soon = TeacherHomeworkService(classroom).assign("Soon", games=GameTask())
    TeacherHomeworkService(classroom).change(soon, "Sooner", date(2029, 1, 1))
    assert [work.homework.title for work in pupil_side.my_homework(pupil)] == ["Sooner", "Later"]
    pupil_side.record_attempt(pupil, later, attempt())
    TeacherHomeworkService(classroom).close(later)
    with pytest.raises(NotAllowedError):
        pupil_side.my_work_on(pupil, later.id)
    assert TeacherHomeworkService(classroom).work_on(later)[0][1].mark == 100
    TeacherHomeworkService(classroom).delete(later)
    assert [homework.title for homework in TeacherHomeworkService(classroom).all()] == ["Sooner"]


@pytest.mark.parametrize(
    ("title", "terms", "cause"),
    [
        (" ", {"games": GameTask()}, "title"),
        ("WEEK 1", {"games": GameTask()}, "already"),
        ("Empty", {}, "at least one"),
        ("Level", {"games": GameTask(level=11)}, "level"),
        ("Hints", {"games": GameTask(), "max_hints": -1}, "max_hints"),
    ],
)
def test_homework_that_makes_no_sense_is_refused(school, title, terms, cause):
    school.homework.assign("Week 1", games=GameTask())
    with pytest.raises(ClassroomError, match=cause):
        school.homework.assign(title, **terms)
    assert len(school.homework.all()) == 1


def test_due_dates():
    spellings = ("2027-03-05", "2027/3/5", "２０２７年3月5日", " 2027.3.5 ")
    assert set(map(parse_date, spellings)) == {date(2027, 3, 5)}
    assert parse_date(" ") is None
    for text in ("05/03/2027", "2027-02-30", "Friday"):
        with pytest.raises(ClassroomError, match="not a date"):
            parse_date(text)


def test_a_teachers_own_lesson_travels_inside_the_homework():
    shipped = course()[0]
    own = parse_lesson(shipped.source, "own-mine")
    task = task_sources.lesson_task(shipped)
    set_language("zh")
    assert (task.source, task.title) == ("", shipped.title.versions["zh"])
    for lesson in (shipped, own):
        task = task_sources.lesson_task(lesson)
        assert task.items == tuple(each.id for each in task_sources.lesson_of(task).exercises)
        assert bool(task_sources.caution_for(task)) == (lesson is own)


def test_a_teachers_comments_and_hidden_steps_stay_behind():
    hidden = '[[step]]\nreplaced = true\ntext = "Kept for the exam"\n'
    own = parse_lesson(f"# Ann copies from Bo\n{course()[0].source}\n{hidden}", "own-mine")
    task = task_sources.lesson_task(own)
    assert "Ann copies" not in task.source and "the exam" not in task.source
    assert task_sources.lesson_of(task).steps == own.steps


def test_drawn_puzzles_fit_the_request_and_are_not_set_twice(school):
    def draw(difficulty):
        earlier = school.homework.all()
        return task_sources.draw_puzzles(3, Rule.FREESTYLE, Concept.VCF, difficulty, earlier)

    easy, hard = draw(task_sources.Difficulty.EASY), draw(task_sources.Difficulty.HARD)
    assert {each.id for each in easy + hard} <= {
        p.id for p in matching(Rule.FREESTYLE, Concept.VCF)
    }
    assert max(each.rating for each in easy) <= min(each.rating for each in hard)
    school.homework.assign("Week 1", puzzles=easy)
    assert not {each.id for each in easy} & {each.id for each in draw(task_sources.Difficulty.EASY)}
