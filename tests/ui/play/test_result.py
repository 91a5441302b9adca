"""The guided game, and what the end of a game shows."""

import pytest

from gomoku import parse_position
from tutor.play.game import GUIDED, Game, GameTerms
from tutor.ui.shell.routes import PlayRoute, ProgressRoute

ALMOST = parse_position("h8a1i8a3j8a5k8a7")


@pytest.fixture(autouse=True)
def _no_pause(monkeypatch):
    monkeypatch.setattr("tutor.play.turns.LEAST_REPLY_SECONDS", 0)


def win(window, opponent, **details):
    window.as_guest()
    window.settle()
    window.screen.flow.begin(Game(GameTerms(opponent=opponent), ALMOST, **details))
    window.play("l8")
    window.settle()


def test_following_the_rings_wins_the_guided_game(window):
    screen = window.as_guest(PlayRoute(terms=GUIDED))
    window.settle()
    window.click("Start")
    assert screen.flow.guarded
    while not screen.flow.game.over:
        window.play(screen.board.overlays[-1].point)
        window.settle()
        if screen.flow.held:
            window.click("Play it anyway")
            window.settle()
    assert window.sees("You win!")
    assert window.sees("Not rated: the coach guides this game.")


def test_a_ring_that_the_guard_stops_gives_way_to_a_hint(window):
    screen = window.as_guest(
        PlayRoute(position=parse_position("h8g8g7f9e5f6i9f8f5g5i7e6"), terms=GUIDED)
    )
    window.settle()
    assert window.sees("Add a third stone")
    window.play("h7")
    window.settle()
    window.click("Try another move")
    window.settle()
    assert screen.flow.hint and not window.sees("Add a third stone")


def test_a_win_shows_the_rating_the_best_moment_and_the_next_rung(window):
    win(window, "level2")
    assert window.sees("a new rank: Beginner!") and not window.sees("748")
    assert window.sees("Well done") and window.button("Show move 7")
    window.click("Play Bun the Pig next")
    assert (window.screen.flow.game.terms.level, window.sees("Your move")) == (3, True)


@pytest.mark.parametrize(
    ("opponent", "details", "note"),
    [
        ("uct", {}, "only games against the ladder's opponents count"),
        ("level1", {"given": 8, "rated": False}, "did not start from an empty board"),
        ("level1", {"hints": 1}, "Not rated: this game is played with help"),
    ],
)
def test_the_result_says_why_the_rating_did_not_rise(window, opponent, details, note):
    win(window, opponent, **details)
    assert window.sees(note)
    assert window.button("Play again")


def test_a_levels_star_is_announced_once_and_only_for_a_win_with_no_help(window):
    for hints, is_announced in ((1, False), (0, True), (0, False)):
        win(window, "level2", hints=hints)
        assert window.sees("A star, and a new rank") == is_announced
    win(window, "level1")
    assert window.sees("You earned the star of Pip the Chick!")


def test_a_loss_leads_to_the_review_and_continue_clears_the_board(window):
    window.as_guest(ProgressRoute())
    flow = window.show(PlayRoute(terms=GameTerms(opponent="level1"))).flow
    window.play("h8")
    window.settle()
    flow.resign()
    window.settle()
    assert window.button("Review this game") and window.button("Play again")
    assert not window.sees("Well done")
    window.click("Continue")
    assert window.app.is_on(ProgressRoute)
    assert not window.show(PlayRoute()).board.position.stones


def test_a_lock_withholds_the_coach_from_a_free_game(window):
    screen = window.as_guest(PlayRoute(position=parse_position("h8h9i8i9j8"), terms=GUIDED))
    window.app.state.help_locks.append(lambda: "Not during the test.")
    window.click("Hint")
    window.settle()
    assert window.sees("Not during the test.")
    assert (screen.flow.hint, screen.flow.guarded, screen.board.overlays) == (None, False, ())
