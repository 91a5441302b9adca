"""What is accepted holds, what is tested is unseen, and each pupil gets puzzles that fit."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from engine import Solver
from gomoku import OPENINGS, Rule, Rules, parse_moves, parse_point, parse_position
from training.puzzles.answer_keys import AnswerKeys
from training.puzzles.miner import shape_of
from tutor.common.concepts import Concept, PositionTrait
from tutor.common.errors import UnusableMaterialError
from tutor.course.earlier_lesson_editions import EDITION, earlier_editions
from tutor.course.exercises import Attempt, Exercise, ExerciseGoal
from tutor.course.judge import judge_move, prepare
from tutor.course.lesson_file import under_rule
from tutor.course.lesson_store import course
from tutor.course.mastery import puzzle_rating
from tutor.course.opening_guide import main_lines, published_verdict
from tutor.course.puzzle_picker import SET_SIZE, PuzzlePicker
from tutor.course.puzzles import matching, puzzle_named, shipped
from tutor.data.folder import DataFolder
from tutor.home.placement import PriorExperience, starting_settings
from tutor.play.game import GameTerms


def placed(rating):
    session = DataFolder.open().guest()
    for setting, value in starting_settings(rating, GameTerms()).items():
        session.settings.set(setting, value)
    return PuzzlePicker(session, seed=1)


def test_a_block_that_loses_to_a_quiet_move_is_wrong_and_the_other_end_is_right():
    exercise = prepare(Exercise("own", parse_position("h8g10j9f9i7e8"), ExerciseGoal.DEFEND))
    assert judge_move(exercise, parse_point("h11")).right
    refused = judge_move(exercise, parse_point("d7"))
    assert not refused.right and refused.line


def test_a_quiet_win_that_a_short_search_misses_is_still_found():
    exercise = prepare(Exercise("own", parse_position("h8j7j8i7g9k7"), ExerciseGoal.DEFEND))
    assert not judge_move(exercise, parse_point("l7")).right


@pytest.mark.parametrize(("name", "move"), [("cbcd70dc", "d7"), ("5d209a01", "e13")])
def test_a_losing_answer_of_the_last_release_is_now_refused(name, move):
    assert not judge_move(puzzle_named(name).exercise(), parse_point(move)).right


def test_where_every_defence_loses_in_the_end_the_exercise_can_still_be_solved():
    exercise = prepare(Exercise("own", parse_position("h8i10j8g9k9i7k8"), ExerciseGoal.DEFEND))
    assert judge_move(exercise, exercise.answers[0]).right


def test_a_defence_lists_exactly_the_moves_that_hold():
    keys = AnswerKeys(Solver())
    for puzzle in [each for each in shipped() if each.goal is ExerciseGoal.DEFEND][::90]:
        exercise = puzzle.exercise()
        assert set(keys.defences(exercise)) == set(exercise.answers), puzzle.id


def test_no_defence_in_the_lesson_on_looking_is_in_doubt():
    keys, (lesson,) = AnswerKeys(Solver()), (each for each in course() if each.id == "look-first")
    assert all(keys.defences(each) for each in lesson.exercises if each.goal is ExerciseGoal.DEFEND)


def test_a_test_shows_no_position_of_a_lesson_or_a_puzzle():
    shown = Counter(shape_of(step.position) for lesson in course() for step in lesson.steps)
    assert shown.keys().isdisjoint(shape_of(each.exercise().position) for each in shipped())
    for step in (step for lesson in course() if lesson.is_test for step in lesson.steps):
        # The first two stones of an opening have only two shapes.
        assert shown[shape_of(step.position)] == 1 or len(step.position.stones) == 2


def test_a_shape_is_the_same_turned_and_shifted():
    one, turned, other = map(parse_position, ("h8i9j8", "c3d4c5", "h8i9k8"))
    assert shape_of(one) == shape_of(turned) != shape_of(other)


def test_homework_of_the_last_release_still_finds_each_of_its_exercises():
    for lesson in course():
        items = earlier_editions(lesson.id)[EDITION - 1]
        as_set = under_rule(lesson.only(items), Rule.RENJU)
        assert {exercise.id for exercise in as_set.exercises} == items


def test_a_withdrawn_puzzle_says_so_and_still_counts_in_the_rating():
    with pytest.raises(UnusableMaterialError, match="withdrawn"):
        puzzle_named("ddd64c11")
    assert puzzle_rating([Attempt("ddd64c11", (), True, rating=900)]).value > 600


def test_the_threat_to_find_is_the_most_urgent_and_never_a_forbidden_point():
    def answers(moves, rule=Rule.FREESTYLE):
        exercise = Exercise("own", parse_position(moves, Rules(rule)), ExerciseGoal.THREAT)
        return " ".join(map(str, prepare(exercise).answers))

    assert answers("c3b2d4a9e5a11f6") == "g7"
    assert answers("c3a7d4a9f6") == "e5"
    assert answers("f8a1g8a3h9o1h10") == "h8"
    with pytest.raises(UnusableMaterialError):
        answers("f8a1g8a3h9o1h10", Rule.RENJU)


def test_each_weakness_has_easy_puzzles_under_each_rule():
    ways = (
        (PositionTrait.OWN, PositionTrait.THREAT),
        (PositionTrait.FOUR, PositionTrait.THREE),
        (PositionTrait.SOLID, PositionTrait.SPLIT),
        (PositionTrait.STRAIGHT, PositionTrait.DIAGONAL),
    )
    picker = placed(PriorExperience.NEW)
    for rule, features in [
        *product(Rule, product(*ways)),
        (Rule.RENJU, (PositionTrait.FORBIDDEN,)),
    ]:
        assert sum(each.is_easy for each in matching(rule, features=features)) >= 3, features
        assert picker.next(rule, features=features).features == features


def test_a_newcomer_and_a_club_player_each_start_at_their_level():
    for rating, least, most in (
        (PriorExperience.NEW, 200, 1000),
        (PriorExperience.CLUB, 950, 2400),
    ):
        picker, first = placed(rating), []
        assert picker.rating == rating
        for at in range(SET_SIZE):
            first.append(puzzle := picker.next(Rule.FREESTYLE))
            solved = Attempt(puzzle.id, puzzle.themes, True, at=at, rating=puzzle.rating)
            picker.note(replace(solved, starting_rating=rating))
        assert all(least <= puzzle.rating <= most for puzzle in first)
        ideas = {theme for puzzle in first for theme in puzzle.themes}
        assert (ideas <= {Concept.FIVE, Concept.FOUR, Concept.THREE}) == (rating < 600)


def test_every_opening_has_a_verdict_and_three_legal_lines():
    verdicts = Counter(map(published_verdict, OPENINGS))
    assert sorted(verdicts.values()) == [2, 2, 4, 6, 12]
    for opening in OPENINGS:
        lines = main_lines(opening)
        assert len({line.moves[3] for line in lines}) == 3
        assert all(line.moves[:3] == opening.moves and len(line.moves) > 8 for line in lines)


def test_no_puzzle_is_won_by_almost_any_move():
    assert max(len(parse_moves(puzzle.answers)) for puzzle in shipped()) <= 50
