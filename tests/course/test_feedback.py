"""A wrong move gets a true nudge, and never the answer."""

from functools import cache

import pytest

from gomoku import parse_moves, parse_point, parse_position
from tests.boards import setup
from tutor.common.audience import Audience
from tutor.course.exercise_flow import ExerciseInProgress, ExerciseStatus
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.judge import ExerciseMoveJudgement, judge_move, judge_without_search

judgement_of = cache(judge_move)


def refused(exercise, move):
    practice = ExerciseInProgress(exercise, audience=Audience.BEGINNER)
    practice.play(parse_point(move), judge_without_search(exercise, parse_point(move)))
    return practice


@pytest.mark.parametrize(
    ("black", "white", "answer"),
    [
        ("c3c4c5c6", "c2", "c7"),
        ("c2", "c3c4c5c6", "c7"),
        ("c3c4c6", "o1", "c5"),
        ("o1", "c3c4c6", "c5"),
    ],
)
def test_the_answer_waits_until_it_is_asked_for(black, white, answer):
    exercise = Exercise(
        "x", setup(black, white), ExerciseGoal.IMPROVE, answers=(parse_point(answer),)
    )
    practice = refused(exercise, "m13")
    assert practice.feedback().startswith("Not quite. ")
    assert answer not in practice.feedback()
    assert practice.moves == (parse_point("m13"),)
    practice.give_up()
    assert answer in practice.feedback()


def test_six_in_a_row_is_called_six():
    position = setup("c3d3e3g3h3k9k10k11k12", "k8", rule="standard")
    exercise = Exercise(
        "x", position, ExerciseGoal.MAKE, answers=(parse_point("k13"),), target="five"
    )
    assert "That is six" in refused(exercise, "f3").feedback()


def retried(audience, move, is_retry=True):
    """Of the two ends of White's three, i10 loses to a long attack."""
    position = parse_position("h8i7i8g8g10h9j8f7")
    exercise = Exercise("x", position, ExerciseGoal.IMPROVE, answers=(parse_point("e6"),))
    practice = ExerciseInProgress(exercise, audience=audience, is_retry=is_retry)
    practice.play(parse_point(move), judgement_of(exercise, parse_point(move)))
    return practice


def test_a_beginners_retry_takes_a_block_that_loses_only_much_later():
    assert retried(Audience.BEGINNER, "i10").state is ExerciseStatus.SOLVED
    assert retried(Audience.IMPROVER, "i10").state is ExerciseStatus.REFUTED
    assert retried(Audience.BEGINNER, "i10", is_retry=False).state is ExerciseStatus.REFUTED


def test_a_four_against_a_three_comes_with_a_reminder():
    position = setup("h8i8j8", "g8c3c4c5")
    exercise = Exercise("x", position, ExerciseGoal.IMPROVE, answers=(parse_point("c6"),))
    practice = ExerciseInProgress(exercise, audience=Audience.BEGINNER)
    practice.play(parse_point("k8"), ExerciseMoveJudgement(True))
    assert practice.feedback().endswith("White's open three is still there.")


@pytest.mark.parametrize("block", ["c3", "g3"])
def test_a_beginner_who_is_asked_for_a_win_has_not_found_it_with_a_block(block):
    position, (win, played) = setup("h8i8j8k9k10", "g8d3e3f3m13"), parse_moves("k8c3")
    exercise = Exercise("x", position, ExerciseGoal.IMPROVE, answers=(win,), played=played)
    practice = ExerciseInProgress(exercise, audience=Audience.BEGINNER, is_retry=True)
    practice.play(parse_point(block), ExerciseMoveJudgement(False))
    assert practice.state is ExerciseStatus.REFUTED
