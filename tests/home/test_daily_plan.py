"""Where a pupil starts, and what today asks of them."""

import time
from datetime import date, timedelta

import pytest

from gomoku import parse_position
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.course.lesson_store import course
from tutor.course.mistake_exercises import MistakeExerciseStore
from tutor.data.folder import DataFolder
from tutor.home.activity import record_finished_game
from tutor.home.daily_plan import DailyTask, plan_for
from tutor.home.placement import STEPS, PlacementTest, PriorExperience, starting_settings
from tutor.play.game import GUIDED, Game, GameTerms

WON = parse_position("h8a1i8a3j8a5k8a7l8")


def pupil(answer):
    guest = DataFolder.open().guest()
    for key, value in starting_settings(answer, GameTerms()).items():
        guest.settings.remember(key, value)
    return guest


def solve(session, items, **details):
    for item in items:
        AttemptLog(session).add(Attempt(item, (Concept.FOUR,), True, at=time.time(), **details))


def test_only_somebody_with_no_past_is_a_stranger():
    guest = DataFolder.open().guest()
    assert plan_for(guest).is_stranger
    solve(guest, ["p"])
    assert not plan_for(guest).is_stranger


def test_a_newcomers_first_day_and_the_next():
    session = pupil(PriorExperience.NEW)
    assert plan_for(session).next_step is DailyTask.FIRST_GAME
    record_finished_game(session, Game(GUIDED, WON))
    plan = plan_for(session)
    assert (plan.next_step, plan.progress.course.next_lesson) == (DailyTask.LESSON, course()[0])
    solve(session, [exercise.id for exercise in course()[0].exercises])
    solve(session, "ab", rating=400)
    plan = plan_for(session)
    assert (plan.next_step, plan.puzzles_left) == (DailyTask.PUZZLES, 3)
    solve(session, "cde", rating=400)
    plan = plan_for(session)
    assert (plan.next_step, plan.gains.stars, plan.gains.wins) == (None, 3, 1)
    tomorrow = plan_for(session, date.today() + timedelta(1))
    assert tomorrow.steps == dict.fromkeys(
        [DailyTask.LESSON, DailyTask.PUZZLES, DailyTask.GAME], False
    )


def test_due_mistakes_come_first_but_those_of_todays_game_wait(monkeypatch):
    session = pupil(PriorExperience.CLUB)
    monkeypatch.setattr(MistakeExerciseStore, "due_count", lambda _self: 20)
    plan = plan_for(session)
    assert list(plan.steps) == [DailyTask.MISTAKES, DailyTask.PUZZLES, DailyTask.GAME]
    assert plan.progress.suggested_level > 3
    record_finished_game(session, Game(GameTerms(opponent="level5"), WON))
    assert plan_for(session).steps == {DailyTask.PUZZLES: False, DailyTask.GAME: True}
    solve(session, ["mistake-1", "mistake-2", "mistake-3"])
    assert plan_for(session).steps[DailyTask.MISTAKES]


@pytest.mark.parametrize("strength", [400, 800, 1200, 1600])
def test_placement_finds_a_pupil_who_solves_what_is_below_their_strength(strength):
    placement, asked = PlacementTest(seed=strength), set()
    while not placement.is_over:
        asked.add(placement.puzzle.id)
        placement.answer(placement.puzzle.rating <= strength)
    assert len(asked) == len(STEPS)
    assert abs(placement.rating - strength) <= 200
