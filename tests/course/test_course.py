"""The shipped lessons teach nothing false: the solver checks each one, under each of its rules."""

import pytest

from gomoku import OPENINGS, Rule, check_proof
from tutor.coach.concepts import Concept
from tutor.coach.examiner import THOROUGH, Examiner
from tutor.coach.tactics import tactic_of
from tutor.course import lesson_store as lessons
from tutor.course.exercises import Goal
from tutor.course.judge import prepare, ruling
from tutor.course.lesson_file import under_rule
from tutor.course.practice import Practice, Stage
from tutor.i18n import LANGUAGES
from tutor.jobs.engine_process import JobContext

COURSE = lessons.course()
VERSIONS = [
    pytest.param(under_rule(lesson, rule), id=f"{lesson.id}-{rule}")
    for lesson in COURSE
    for rule in (Rule if lesson.suits_any_rule else [lesson.steps[0].position.rules.rule])
]
NAMED_TACTICS = (Concept.DOUBLE_THREAT, Concept.VCF, Concept.SET_UP, Concept.VCT, Concept.TRAP)


def lesson(name):
    return lessons.Catalogue(COURSE).get(name)


def test_the_course_covers_every_concept_in_teaching_order():
    assert len(COURSE) >= 14
    assert list(dict.fromkeys(lesson.concept for lesson in COURSE)) == list(Concept)


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.id)
def test_a_lesson_is_short_in_both_languages_with_diagrams_and_exercises(lesson):
    assert (
        3
        <= len({exercise.id for exercise in lesson.exercises})
        < len(lesson.steps) + lesson.is_test
    )
    texts = [text for step in lesson.steps for text in (step.text, step.after)]
    texts += [lesson.title, lesson.summary]
    for text in filter(str, texts):
        assert set(text.versions) == set(LANGUAGES)
        assert len(text.versions["en"].split()) <= 50
    for step in lesson.steps:
        assert set(step.lit) <= set(step.position.stones)
        assert not set(step.lettered) & set(step.position.stones)


@pytest.mark.parametrize("lesson", VERSIONS)
def test_every_exercise_is_solved_and_its_proof_checked(lesson):
    for exercise in map(prepare, lesson.exercises):
        position, side = exercise.position, exercise.position.to_move
        if exercise.goal is Goal.WIN:
            check_proof(position, exercise.proof)
            if (concept := exercise.concepts[0]) in NAMED_TACTICS:
                assert tactic_of(position, exercise.proof).concept is concept
        if exercise.goal is Goal.DEFEND:
            check_proof(position.as_setup(side.opponent), exercise.proof)
            assert Examiner(solve=THOROUGH).stops(position, exercise.answers[0], exercise.proof)
        practice = Practice(exercise)
        while practice.stage is Stage.ASKING:
            move = practice.question.answers[0]
            practice.play(move, ruling(practice.question, move))
        assert practice.stage is Stage.SOLVED


@pytest.mark.parametrize("lesson", VERSIONS)
def test_in_a_diagram_of_an_attack_every_move_of_the_attacker_wins(lesson):
    diagrams = [step.position for step in lesson.steps if not step.exercise]
    for position in diagrams if lesson.concept in NAMED_TACTICS else []:
        for number in range(0, len(position.moves), 2):
            assert Examiner().win_with(position.rewind(number), position.moves[number])


def test_the_opening_diagrams_show_the_26_openings():
    steps = [step for step in lesson("openings").steps if step.lettered]
    shown = [(*step.position.moves, point) for step in steps for point in step.lettered]
    assert shown == [opening.moves for opening in OPENINGS]


def test_the_example_for_teachers_is_sound(tmp_path):
    lessons.save_example(tmp_path / "mine.toml")
    lesson = lessons.read_own_lesson(tmp_path / "mine.toml")
    assert len(lesson.exercises) == 3 and lessons.check_lesson(JobContext(), lesson) == []


def test_a_lesson_resumes_after_the_last_solved_exercise():
    lesson = COURSE[0]
    ids = [exercise.id for exercise in lesson.exercises]
    assert [lesson.resume_step(set(ids[:count])) for count in range(4)] == [0, 3, 4, 0]
