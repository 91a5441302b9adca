"""A wrong move gets a true nudge, and never the answer."""

import pytest

from gomoku import parse_point
from tests.boards import setup
from tutor.common.audience import Audience
from tutor.course.exercise_flow import ExerciseInProgress
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.judge import judge_without_search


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
