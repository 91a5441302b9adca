"""Tournament openings, clocks and draws, in the real window."""

from types import SimpleNamespace

import pytest

from gomoku import OpeningRule, OpeningStep, Rule
from records import to_sgf
from tests.ui.play.test_play import play, saved, set_options
from tutor.data.games import SavedGameStore
from tutor.play.game import GameTerms
from tutor.play.opening_words import choice_label
from tutor.ui.play import words
from tutor.ui.shell.routes import PlayRoute


def test_two_people_are_led_through_the_rif_rule(window):
    window.as_guest(PlayRoute())
    window.click("Friend")
    set_options(window, "RIF (two fifth moves)")
    assert window.screen.flow.game.terms.rules.rule is Rule.RENJU
    play(window, "a1")
    assert window.sees("this stone goes in the centre")
    play(window, "h8h9h7")
    assert window.sees("Which colour do you want?")
    play(window, "a1")
    window.click("Take Black")
    play(window, "h6g8i8")
    assert window.sees("i8 gives the same shape as g8")
    play(window, "g9")
    assert window.sees("Click the fifth move that stays.")
    play(window, "g9")
    assert window.sees("kept g9.")
    play(window, "j10")
    window.pick("Offer a draw")
    window.click("Agree")
    assert window.sees("The players agreed to a draw.")
    [game] = saved(window)
    assert (game.black, game.result) == ("Friend", "draw")


@pytest.mark.parametrize("rule", OpeningRule)
def test_the_computer_plays_its_part_of_every_rule(window, rule):
    flow = window.as_guest(PlayRoute(terms=GameTerms(opponent="level1", opening=rule))).flow
    while opening := flow.game.opening:
        answers = opening.answers()
        if opening.turn.step in (OpeningStep.CHOOSE, OpeningStep.DECLARE):
            window.click(choice_label(answers[0]))
        else:
            window.play(answers[len(answers) // 2])
        window.settle()
        assert window.clipped() == []
    assert flow.game.users_turn
    assert window.sees("Hint")


def test_the_clock_runs_down_and_ends_the_game(window, monkeypatch):
    time = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("tutor.play.turns.time", time)
    window.as_guest(PlayRoute())
    window.click("Friend")
    set_options(window, "5 min")
    play(window, "h8")
    time.monotonic = lambda: 281
    window.elapse(250)
    assert window.sees("5:00")
    assert window.sees("0:19")
    time.monotonic = lambda: 301
    window.elapse(250)
    assert window.sees("White ran out of time.")


def test_a_typed_clock_and_a_forbidden_move_that_loses(window):
    window.as_guest(PlayRoute())
    window.click("Friend")
    window.click(words.terms_line(window.screen.flow.game.terms))
    window.choose("Renju")
    window.click("A forbidden move loses, as at a tournament")
    window.fill("an hour")
    window.click("OK")
    assert window.sees("Type the clock as minutes")
    window.fill("25+7")
    window.click("OK")
    assert not window.screen.board.forbidden
    play(window, "f6o1g6o3h7o5h8o7h6")
    assert window.sees("Black played a forbidden move.")
    [game] = saved(window)
    sgf = to_sgf(SavedGameStore(window.app.session).load(game.id))
    assert "TM[1500]OT[7 fischer]" in sgf and (sgf.count("BL["), sgf.count("WL[")) == (5, 4)
