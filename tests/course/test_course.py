"""The shipped lessons teach nothing false: the solver checks each one, under each of its rules."""

from functools import partial

import pytest

from engine import Solver
from gomoku import (
    OPENINGS,
    Color,
    Limit,
    OpeningState,
    Rule,
    ShapeKind,
    Verdict,
    check_proof,
    shapes_at,
)
from training.puzzles.same_solution import forcing_moves
from tutor.coach.analysis.engine_access import THOROUGH, Analyser
from tutor.common.concepts import Concept
from tutor.common.tactics import tactic_of
from tutor.common.threats import blocking_points, distance, shapes_on_board
from tutor.course import lesson_store as lessons
from tutor.course.exercise_flow import ExerciseInProgress, ExerciseStatus
from tutor.course.exercises import ExerciseGoal
from tutor.course.judge import judge_move, prepare
from tutor.course.lesson_file import under_rule
from tutor.course.wrong_move_texts import wrong_move_text
from tutor.i18n import LANGUAGES
from tutor.jobs.engine_worker import JobContext

COURSE = lessons.course()
VERSIONS = [
    pytest.param(under_rule(lesson, rule), id=f"{lesson.id}-{rule}")
    for lesson in COURSE
    for rule in (Rule if lesson.suits_any_rule else [lesson.steps[0].position.rules.rule])
]
SOLVER, NO_WIN = Solver(), Verdict.NO_THREAT_WIN
NAMED_TACTICS = (Concept.DOUBLE_THREAT, Concept.VCF, Concept.SET_UP, Concept.VCT, Concept.TRAP)


def lesson(name):
    return lessons.LessonCatalogue(COURSE).get(name)


def test_the_course_covers_every_concept_in_teaching_order():
    assert sum(not lesson.is_test for lesson in COURSE) >= 30
    boards = [(each.position.as_setup(), each.goal) for part in COURSE for each in part.exercises]
    assert len(set(boards)) >= 240
    assert list(dict.fromkeys(lesson.concept for lesson in COURSE)) == list(Concept)


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.id)
def test_a_lesson_is_short_in_both_languages_with_diagrams_and_exercises(lesson):
    assert (
        3
        <= len({exercise.id for exercise in lesson.exercises})
        < len(lesson.steps) + lesson.is_test
    )
    texts = [text for step in lesson.steps for text in (step.text, step.after)]
    texts += [text for step in lesson.steps for text in step.replies.values()]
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
        if exercise.goal is ExerciseGoal.WIN:
            check_proof(position, exercise.proof)
            if (concept := exercise.concepts[0]) in NAMED_TACTICS:
                assert tactic_of(position, exercise.proof).concept is concept
        if exercise.goal is ExerciseGoal.DEFEND:
            check_proof(position.as_setup(side.opponent), exercise.proof)
            defended, plies = position.play(exercise.answers[0]), exercise.proof.plies
            assert Analyser(solve=THOROUGH).deep_win(defended) is None
            assert SOLVER.solve(defended, THOROUGH, max_plies=plies).verdict is NO_WIN
        practice = ExerciseInProgress(exercise)
        while practice.state is ExerciseStatus.ASKING:
            move = practice.question.answers[0]
            practice.play(move, judge_move(practice.question, move))
        assert practice.state is ExerciseStatus.SOLVED


@pytest.mark.parametrize("lesson", VERSIONS)
def test_in_a_diagram_of_an_attack_every_move_of_the_attacker_wins(lesson):
    diagrams = [step.position for step in lesson.steps if not step.exercise]
    for position in diagrams if lesson.concept in NAMED_TACTICS else []:
        for number in range(0, len(position.moves), 2):
            assert Analyser().win_with(position.rewind(number), position.moves[number])


def likely_moves(position):
    """One's own threats and near misses, and the points of the other side's strongest rows."""
    theirs = shapes_on_board(position, position.to_move.opponent, ShapeKind.CLOSED_THREE)
    blocks = {point for shape in theirs[:2] for point in blocking_points(position, shape)}
    return sorted(blocks) + sorted(forcing_moves(position) - blocks)


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.id)
def test_each_likely_wrong_move_has_an_answer_and_no_right_move_is_called_wrong(lesson):
    for step in (step for step in lesson.steps if step.exercise):
        written = list(filter(None, step.replies))
        if step.exercise.goal.needs_engine:
            # The judge refutes any other move, and is tested with it.
            tried = SOLVER.winning_moves(step.position, Limit(nodes=20_000), moves=written)
            assert [tried[move].verdict for move in written] == [NO_WIN] * len(written)
            continue
        exercise = prepare(step.exercise)
        assert not set(written) & set(exercise.answers)
        for move in {*likely_moves(step.position), *step.lettered} - set(exercise.answers):
            verdict, reply = (
                judge_move(exercise, move),
                wrong_move_text(exercise, move, step.replies),
            )
            assert verdict.right or reply or verdict.finding, (exercise.id, move)


def questions(*names):
    steps = [step for name in names for step in lesson(name).steps if step.exercise]
    return [step for step in steps if step.exercise.goal is ExerciseGoal.FIND]


def test_questions_on_twos_accept_exactly_the_points_that_do_what_they_ask():
    def twos(position, move):
        made = shapes_at(position, move, position.to_move)
        return sum(shape.kind is ShapeKind.OPEN_TWO for shape in made)

    asked = questions(*(each.id for each in COURSE))
    for step in (step for step in asked if step.exercise.concepts == (Concept.TWO,)):
        position = step.position
        theirs = shapes_on_board(position, position.to_move.opponent, ShapeKind.OPEN_TWO)
        blocks = {point for shape in theirs for point in blocking_points(position, shape)}
        doubles = {move for move in position.legal_points() if twos(position, move) > 1}
        assert set(step.exercise.answers) in (doubles, {m for m in blocks if twos(position, m)})


def test_questions_on_opening_rules_agree_with_the_referee_or_the_board():
    def allowed(rule, step):
        """What may be placed or offered next. A is offered already, if one of two is asked for."""
        play, stones = OpeningState(rule, step.position.rules), list(step.position.moves)
        while stones or play.turn.choices:
            play = play.answer(play.turn.choices[0] if play.turn.choices else stones.pop(0))
        play = play.answer(step.lettered[0]) if play.turn.step == "offer" else play
        return [point for point in step.lettered if str(point) in play.answers()]

    def worth(step, point):
        """The open twos that a black stone makes, and then how near the centre it is."""
        made = shapes_at(step.position, point, Color.BLACK)
        twos = sum(shape.kind is ShapeKind.OPEN_TWO for shape in made)
        return twos, -distance(point, step.position.rules.centre)

    for step in questions("swap", "fifth-moves", "modern-rules", "test-openings"):
        text = step.text.versions["en"]
        weakest_first = sorted(step.lettered, key=partial(worth, step))
        if "keep" in text:
            expected = weakest_first[:1]
        elif "under Swap2" in text or "swap rule" in text:
            expected = weakest_first[1:-1]
        elif step.lettered:
            expected = allowed("rif" if "offered" in text else "taraguchi10", step)
        else:
            continue
        assert list(step.exercise.answers) == expected, text


def test_homework_from_before_a_lesson_grew_ends_where_it_ended():
    grown = lesson("initiative")
    earlier = grown.only([exercise.id for exercise in grown.exercises[:4]])
    assert earlier.steps == grown.steps[:6]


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
    assert [lesson.resume_step(set(ids[:count])) for count in (0, 1, 2, 6)] == [0, 3, 4, 0]
