"""Skills, badges, days and gains: all derived from what a pupil did."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gomoku import Color, parse_position
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.data.folder import DataFolder
from tutor.data.settings import FIRST_LEVEL
from tutor.home.activity import ActivityHistory, midnight, record_finished_game
from tutor.home.badges import BADGES, earned, earned_in
from tutor.home.skills import SkillShownInGame, skills_shown
from tutor.play.game import GUIDED, Game, GameTerms
from tutor.players.game_ratings import RatedResultStore

DAY = date(2026, 3, 9)
FOUR_THREE = "e8d8f8a1g8a4h9o1h10o4h8"
WON = parse_position(FOUR_THREE + "i8h11h7h12")


@pytest.fixture
def guest():
    return DataFolder.open().guest()


def puzzle(item, day=0, solved=True, **details):
    at = midnight(DAY + timedelta(day)) + 60 + item
    return Attempt(f"p{item}", (), solved, at=at, rating=600, **details)


def activity_of(attempts):
    return ActivityHistory(sorted(attempts, key=lambda each: each.at), [], [])


def names(badges):
    return {badge.name for badge in badges}


@pytest.mark.parametrize(
    ("moves", "side", "skills"),
    [
        (FOUR_THREE, Color.BLACK, {SkillShownInGame.FOUR_THREE}),
        ("f8a1g8a4h9o1h10o4h8", Color.BLACK, {SkillShownInGame.DOUBLE_THREE}),
        ("f8a1g8a4h8e8", Color.WHITE, {SkillShownInGame.BLOCK}),
        ("f8e9g8e10h8e8", Color.WHITE, {SkillShownInGame.BLOCK, SkillShownInGame.COUNTER}),
        ("f8a1g8a2h9a3h10a4h8", Color.BLACK, set()),  # White has a four, and wins
    ],
)
def test_a_skill_is_a_real_one(moves, side, skills):
    assert skills_shown(parse_position(moves), side) == skills


def test_a_badge_comes_with_the_first_game_that_shows_its_skill(guest):
    first, second = (Game(GameTerms(opponent="level2"), WON) for _game in range(2))
    for game in (first, first, second):
        record_finished_game(guest, game)
    activity = ActivityHistory.of(guest)
    assert len(activity.games) == 2
    assert {"First win", "First four-three"} <= names(earned_in(activity, first.id))
    assert activity.games[0].at == activity.games[1].at or not earned_in(activity, second.id)


@pytest.mark.parametrize(
    ("game", "badges"),
    [
        (Game(GUIDED, WON), {"First win"}),
        (Game(GameTerms(opponent="level6"), WON, hints=1), {"First win"}),
        (Game(GameTerms(opponent=""), WON), set()),
    ],
)
def test_help_or_playing_both_sides_earns_no_skill(guest, game, badges):
    record_finished_game(guest, game)
    assert names(earned(ActivityHistory.of(guest))) == badges


def test_a_badge_that_help_forfeits_says_so(guest):
    record_finished_game(guest, Game(GUIDED, WON))
    helped = earned(ActivityHistory.of(guest))
    helped |= earned(activity_of(puzzle(day, day, hints=1) for day in range(7)))
    assert {badge for badge in BADGES if "Use no help." not in badge.task} == set(helped)


def test_a_run_of_puzzles_needs_new_ones_and_no_hint():
    assert names(earned(activity_of(map(puzzle, range(5))))) == {"On a roll"}
    assert not earned(activity_of([puzzle(1)] * 5))
    assert not earned(activity_of(puzzle(item, hints=item == 3) for item in range(7)))


def test_seven_days_need_not_follow_each_other():
    attempts = [puzzle(0, day * 3, solved=False) for day in range(7)]
    assert not earned(activity_of(attempts[:6]))
    assert list(earned(activity_of(attempts)).values()) == [attempts[6].at]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 3), st.booleans()), max_size=12))
def test_the_gains_of_days_add_up(attempts):
    activity = activity_of(puzzle(item, *each) for item, each in enumerate(attempts))
    days = [activity.gains(day, day) for day in (DAY + timedelta(it) for it in range(4))]
    whole = activity.gains(DAY, DAY + timedelta(3))
    assert sum(day.puzzle_rating for day in days) == whole.puzzle_rating
    assert sum(day.puzzles_solved for day in days) == whole.puzzles_solved
    assert len(activity.days) == len({day for day, _solved in attempts})


def test_rated_games_from_before_games_were_recorded_count_as_days(guest):
    RatedResultStore(guest).record("old", 2, 1, at=midnight(DAY) + 5)
    AttemptLog(guest).add(puzzle(1, day=2))
    assert list(ActivityHistory.of(guest).days) == [DAY, DAY + timedelta(2)]


def test_a_club_players_rating_starts_at_their_level_and_stays_there(guest):
    guest.settings.set(FIRST_LEVEL, 5)
    RatedResultStore(guest).record("lost", 5, 0, at=10)
    guest.settings.set(FIRST_LEVEL, 1)
    before, after = RatedResultStore(guest).change_by("lost")
    assert before.value > after.value > 1000
