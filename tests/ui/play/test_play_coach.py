"""The coach during a game, and games that are homework."""

import pytest

from gomoku import Color, format_moves, parse_point, parse_position
from tutor.data.games import SavedGameStore
from tutor.play.game import GameTerms
from tutor.players.game_ratings import RatedResultStore
from tutor.ui.shell.routes import PlayRoute, ReviewRoute

OPEN_THREE = "h8h9i8i9j8"  # White must play g8 or k8


def facing_a_three(window):
    window.as_guest(
        PlayRoute(position=parse_position(OPEN_THREE), terms=GameTerms(opponent="level1"))
    )
    return window.screen


def drawn(screen, kind):
    return [overlay for overlay in screen.board.overlays if type(overlay).__name__ == kind]


def test_a_hint_comes_in_three_steps_and_is_stored_with_the_game(window):
    screen = facing_a_three(window)
    window.click("Hint")
    window.settle()
    assert window.sees("Black has an open three.")
    assert {str(ring.point) for ring in screen.board.overlays} == {"h8", "i8", "j8"}
    window.click("Where should I look?")
    area = {mark.point for mark in drawn(screen, "SymbolOverlay")}
    window.click("Show the move")
    (ghost,) = drawn(screen, "GhostStone")
    assert ghost.point in area
    assert window.sees(str(ghost.point))
    window.click("Show me why")
    assert window.sees("This is how Black wins if White does nothing.")
    window.click("Close")

    window.click("Stop my blunders")
    window.play(ghost.point)
    window.settle()
    assert screen.flow.game.played == 2, "the guard must let a hinted move through"
    window.click("Undo")
    window.click("Save record")
    window.settle()
    (entry,) = SavedGameStore(window.app.session).entries()
    assert (entry.hints, entry.undos) == (1, 1)


def test_threat_marks_are_optional_and_remembered(window):
    screen = facing_a_three(window)
    assert screen.board.overlays == ()
    window.click("Mark threats")
    window.restart()
    (line,) = drawn(facing_a_three(window), "Arrow")
    assert format_moves([line.start, line.end]) == "h8j8"


def test_the_guard_stops_a_blunder_and_offers_another_try(window):
    screen = facing_a_three(window)
    window.click("Stop my blunders")
    window.play("o1")
    window.settle()
    window.click("Try another move")
    assert parse_point("o1") not in screen.board.position.stones
    window.play("o1")
    window.settle()
    window.click("Play it anyway")
    assert screen.flow.game.position.moves[5] == parse_point("o1")


def test_one_click_reviews_the_finished_game(window):
    window.as_guest(PlayRoute(position=parse_position("h8a1i8a3j8a5k8a7")))
    window.play("l8")
    window.click("Review this game")
    assert window.app.is_on(ReviewRoute)
    window.click("Back")
    assert window.sees("You win!")


def test_the_suggested_level_follows_the_rating(window):
    ratings = RatedResultStore(window.app.folder.guest())
    for number in range(5):
        ratings.record(f"game{number}", 4, 1.0)
    window.as_guest()
    window.settle()
    level = ratings.suggested_level()
    window.click("Ladder")
    window.press("<Return>")
    assert window.screen.flow.game.terms.level == level > 1


def test_homework_keeps_its_terms_apart_from_free_play_and_across_a_restart(window, monkeypatch):
    results = []
    monkeypatch.setattr(
        "tutor.classroom.homework.pupil_side.record_game", lambda *call: results.append(call[3])
    )
    terms = GameTerms(
        opponent="level1", side=Color.BLACK, max_hints=0, max_undos=1, homework="week1"
    )
    window.as_guest(PlayRoute(terms=terms))
    window.play("h8")
    window.settle()
    window.click("Undo (1)")
    window.click("Undo")  # It asks first, since the game was rated.
    window.play("g7")
    window.settle()
    window.click("Play")
    assert window.screen.board.position.moves == ()

    window.restart()
    window.as_guest(PlayRoute(terms=terms))
    window.settle()
    assert window.screen.board.position.moves[0] == parse_point("g7")
    for label in ("Undo (0)", "Hint (0 left)", "Mark threats", "Stop my blunders"):
        assert window.button(label).instate(["disabled"]), label
    with pytest.raises(AssertionError, match="Open in lab"):
        window.pick("Open in lab")
    window.click("Reset")
    window.click("Leave it")
    window.settle()
    assert (results[0], results[-1]) == ("unfinished", "abandoned")
