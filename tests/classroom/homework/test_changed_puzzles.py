"""Each kind of puzzle can be homework, and work outlasts a change to a puzzle or a lesson."""

from dataclasses import replace

from gomoku import Rule, Rules, parse_point, parse_position
from tests.school import attempt
from tutor.classroom.homework import pupil_side, task_sources
from tutor.course.exercise_flow import ExerciseInProgress
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.judge import judge_move, prepare
from tutor.course.lesson_store import LessonCatalogue, course
from tutor.course.puzzles import shipped


def mark_after(school, path, homework, attempts):
    """On the teacher's computer, which checks the moves, for work done on another."""
    pupil = school.join(path)
    for each in attempts:
        pupil_side.record_attempt(pupil, homework, each)
    school.collect(pupil)
    return school.homework.work_on(homework)[0][1].mark


def solved(question):
    practice = ExerciseInProgress(prepare(question))
    while not practice.is_over:
        move = practice.question.answers[0]
        practice.play(move, judge_move(practice.question, move))
    return practice.take_attempt()


def test_each_kind_of_puzzle_keeps_its_question_and_is_marked(school, tmp_path):
    puzzles = [each.exercise() for each in {it.kind: it for it in reversed(shipped())}.values()]
    homework = school.homework.assign("Week 1", puzzles=puzzles)
    questions = homework.exercises()
    assert [each.prompt() for each in questions] == [each.prompt() for each in puzzles]
    assert mark_after(school, tmp_path / "pc", homework, map(solved, questions)) == 100


def test_homework_keeps_a_puzzle_that_is_withdrawn_and_the_key_that_it_was_set_with(
    school, tmp_path
):
    position = parse_position("h8i10j8g9k9i7k8", Rules(Rule.STANDARD))
    as_set = Exercise("ddd64c11", position, ExerciseGoal.DEFEND, answers=(parse_point("i8"),))
    assert as_set.id not in {each.id for each in shipped()}
    homework = school.homework.assign("Week 1", puzzles=[as_set])
    assert mark_after(school, tmp_path / "pc", homework, [solved(*homework.exercises())]) == 100


def test_an_answer_given_before_an_exercise_was_corrected_still_counts(school, tmp_path):
    item = "lesson-look-first-cbea3c3d78c14d28"
    task = task_sources.lesson_task(LessonCatalogue(course()).get("look-first"))
    homework = school.homework.assign("Week 1", lessons=[replace(task, items=(item,))])
    assert mark_after(school, tmp_path / "pc", homework, [attempt(item, line="f13")]) == 100
