"""Any clock, the times in a saved game, and a forbidden move that loses."""

from functools import reduce

import pytest

from gomoku import ForbiddenMoveError, GomokuError, OpeningRule, Rule, Rules, parse_moves
from records import parse_sgf, to_sgf
from storage import plain
from tutor import i18n
from tutor.play.clocks import TIME_CONTROLS, parse_time_control, time_control
from tutor.play.game import TWO_PEOPLE, Game, GameTerms, parse_game
from tutor.play.store import record_of


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("90+30", (5400, 30)),
        ("４５ ＋ １５", (2700, 15)),
        ("0.5", (30, 0)),
        ("7分钟加3秒", (420, 3)),
    ],
)
def test_any_clock_can_be_typed(text, clock):
    assert parse_time_control(text) == clock


@pytest.mark.parametrize("text", ["1:30", "1h", "0+5", "-5", "5,3"])
def test_a_clock_in_doubt_is_refused(text):
    with pytest.raises(GomokuError, match="45"):
        parse_time_control(text)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_clocks_own_words_are_understood(language, monkeypatch):
    monkeypatch.setattr(i18n, "_language", language)
    for clock in (*TIME_CONTROLS, (100, 7)):
        assert parse_time_control(time_control(*clock)) == clock


def times(game):
    record = record_of(parse_game(plain(game)), "me")
    assert parse_sgf(to_sgf(record)) == record
    return " ".join(
        f"{k}={v[0]}" for _node, note in record.tree.notes() for k, v in note.properties
    )


def test_the_sgf_has_the_times_and_none_of_a_move_taken_back():
    game = Game.new(GameTerms(opponent=TWO_PEOPLE, clock=(420, 3)))
    for move, seconds in zip(parse_moves("h8 i9 j8"), (10, 20.5, 5), strict=True):
        game = game.spend(seconds).play(move)
    assert times(game) == "TM=420 OT=3 fischer BL=413.0 WL=402.5 BL=411.0"
    assert times(game.undo()).endswith("WL=402.5")
    assert times(game.undo().spend(11).play(*parse_moves("a1"))).endswith("WL=402.5 BL=403.0")


def test_times_follow_the_players_through_a_swap():
    game = Game.new(GameTerms(opponent=TWO_PEOPLE, clock=(60, 0), opening=OpeningRule.SWAP))
    for answer, seconds in (("h8", 9), ("black", 2)):
        game = game.spend(seconds).open_with(game.opening.answer(answer))
    assert times(game.spend(1).play(*parse_moves("i9"))) == "TM=60 BL=60.0 WL=50.0"


@pytest.mark.parametrize(
    "moves",
    [
        "f6 o1 g6 o3 h7 o5 h8 o7 h6",
        "e8 a1 f8 a3 g8 a5 h9 a7 h10 a9 h11 a11 h8",
        "c3 a1 d3 a3 e3 a5 g3 a7 h3 a9 f3",
    ],
)
def test_a_forbidden_move_loses_only_under_the_switch(moves):
    def played(loses):
        terms = GameTerms(Rules(Rule.RENJU), forbidden_loses=loses)
        return reduce(Game.play, parse_moves(moves), Game.new(terms))

    record = record_of(parse_game(plain(played(True))), "me")
    assert (record.result, record.termination) == ("white", "forbidden-move")
    with pytest.raises(ForbiddenMoveError):
        played(False)
