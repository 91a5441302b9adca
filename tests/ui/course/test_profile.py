"""The profile in the window: the result card, Home, Progress and the dashboard."""

import time
from itertools import count
from types import SimpleNamespace

import pytest

from gomoku import Analysis, Color, parse_point, parse_position
from tests.profile.games import LEVEL, finish, two_threes
from tests.school import open_school
from tutor.common.concepts import PositionTrait
from tutor.course.puzzles import puzzle_named
from tutor.play.game import Game, GameTerms
from tutor.ui.shell.routes import ClassesRoute, HomeRoute, ProgressRoute
from tutor.ui.widgets.board import BoardView


def test_the_card_shows_the_miss_on_the_board_and_plays_again(window):
    screen = window.as_guest()
    window.settle()
    screen.flow.begin(Game(LEVEL, two_threes(0), resigned=Color.BLACK))
    window.settle()
    assert window.sees("You saw a threat and blocked it.") and not window.clipped()
    for moves in (12, 13):
        window.click("Show move 13")
        assert len(screen.board.position.moves) == moves
    window.click("Play again")
    assert not screen.board.position.stones


@pytest.mark.parametrize(("opponent", "unit"), [("uct", "simulations"), ("classic", "nodes")])
def test_the_card_keeps_depth_and_simulations_though_the_last_move_was_proved(
    window, opponent, unit
):
    flow = window.as_guest().flow
    window.settle()
    flow.begin(
        Game(GameTerms(opponent=opponent), parse_position("a1h8o1i8a15j8o15")), started=False
    )
    flow._replied(Analysis(Color.WHITE, parse_point("k8"), 0.9, depth=6, nodes=4321))
    window.play("c3")
    window.settle()
    assert flow.game.over and window.sees(f"depth 6, 4,321 {unit}")


def test_a_weakness_leads_from_home_to_practice_and_the_teacher_sees_it(window):
    school = open_school(window.app.folder)
    pupil = school.pupil()
    finish(pupil, range(5))
    window.enter(pupil, HomeRoute())
    window.settle()
    window.click("Slanting lines")
    window.settle()
    window.play(window.screen.view.practice.exercise.answers[0], window.screen.view.board)
    window.settle()
    assert window.screen.attempts[0].score == 1
    window.show(HomeRoute())
    window.settle()
    window.click("A few puzzles")
    window.settle()
    assert PositionTrait.DIAGONAL in puzzle_named(window.screen.view.practice.exercise.id).features
    window.enter(school.teacher, ClassesRoute(page="dashboard"))
    window.settle()
    assert window.sees(f"A weakness of: {pupil.account.username}")
    window.show(ProgressRoute(user_id=pupil.id))
    window.settle()
    assert window.sees("Often overlooks: Slanting lines.") and not window.sees("Practise this")
    assert window.sees("Black did not block it.")
    assert not [text for text in window.texts() if "you" in text.lower()]
    assert len(window.widgets(BoardView)) == 2


def test_home_offers_a_quick_look_and_enter_goes_on_after_its_answer(window, monkeypatch):
    pupil = open_school(window.app.folder).pupil()
    with monkeypatch.context() as patch:
        yesterday = count(time.time() - 86_400)
        patch.setattr("tutor.home.activity.time", SimpleNamespace(time=yesterday.__next__))
        finish(pupil, range(2))
    window.enter(pupil, HomeRoute())
    window.settle()
    window.click("Quick look")
    window.settle()
    assert window.sees("Attack or block?") and "Hint" not in window.texts()
    window.button("Show answer").focus_force()
    window.click("Show answer")
    window.press("<Return>")
    assert window.sees("Position 2 of 8") and window.screen.attempts[0].rating is None


def test_progress_does_not_deny_a_weakness_that_the_games_hint_at(window):
    pupil = open_school(window.app.folder).pupil()
    finish(pupil, range(2))
    window.enter(pupil, ProgressRoute())
    window.settle()
    assert window.sees("in the last 2 games") and not window.sees("No weakness")
