"""Opening rules, clocks and draw offers in a game, with a hand-driven engine and time."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import Analysis, Clock, Color, IllegalMoveError, OpeningRule, Seat, parse_point
from records import Result, Termination
from storage import plain
from tests.play.test_turns import play, table
from tutor.play.clocks import minutes_and_seconds, thinking_seconds
from tutor.play.game import TWO_PEOPLE, Game, GameActionRefusedError, GameTerms, parse_game
from tutor.play.store import record_of
from tutor.play.turns import DRAW_FROM_MOVE

SWAP2 = OpeningRule.SWAP2


@pytest.fixture
def now(monkeypatch):
    now = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr("tutor.play.turns.time", SimpleNamespace(monotonic=lambda: now.seconds))
    return now


def timed_table(**terms):
    flow, engine, saved = table(**terms)
    engine.status = SimpleNamespace(ready=True)
    flow.started = True
    return flow, engine, saved


def left(flow):
    return [flow.game.clock.left(seat) for seat in Seat]


def test_a_swap_changes_the_users_colour_and_the_record_follows():
    flow, engine, _saved = table(opening=SWAP2)
    for point in ("h8", "h9", "k5"):
        assert not flow.can_hint
        flow.play(parse_point(point))
    assert flow.game.computers_turn
    engine.answer(flow.game.opening.answer("black"))
    assert (flow.game.terms.side, flow.game.users_turn) == (Color.WHITE, True)
    play(flow, engine, "g7g8")
    record = record_of(flow.game, "Ann")
    assert (record.white, record.human, record.opening_stones) == ("Ann", Color.WHITE, 3)
    assert record.opening.black is Seat.CHOOSER
    assert not flow.game.rated


def test_a_refused_step_changes_nothing():
    flow, _engine, saved = table(opening=OpeningRule.RIF)
    with pytest.raises(IllegalMoveError, match="in the centre"):
        flow.play(parse_point("a1"))
    assert (flow.game.opening_log, saved) == ((), [])


def test_undo_goes_back_into_the_opening_to_the_users_last_answer():
    flow, engine, _saved = table(opening=SWAP2, side=Color.WHITE)
    flow.begin(flow.game)
    engine.answer(flow.game.opening.answer("h8").answer("h9").answer("k5"))
    assert not flow.game.can_undo
    with pytest.raises(GameActionRefusedError):
        flow.set_players("uct", Color.BLACK, 1)
    flow.answer("black")
    engine.reply("g7")
    flow.undo()
    assert flow.game.opening.answers() == ["black", "white", "more"]
    assert (flow.game.terms.side, len(flow.game.position.moves)) == (Color.WHITE, 3)


@given(st.sampled_from(OpeningRule), st.sampled_from(Color), st.randoms())
def test_a_game_is_stored_whole_at_every_step_of_its_opening(rule, side, chance):
    game = Game.new(GameTerms(opponent=TWO_PEOPLE, side=side, opening=rule, clock=(60, 2)))
    while opening := game.opening:
        before = game.spend(1)
        game = before.open_with(opening.answer(chance.choice(opening.answers()[:6])))
        assert parse_game(plain(game)) == game
        assert game.undo().opening == opening
        assert game.undo().terms == before.terms
    assert game.state.color_of(record_of(game, "Ann").opening.black) is Color.BLACK


def test_each_side_pays_for_its_own_time_and_gains_the_increment(now):
    flow, engine, _saved = timed_table(clock=(60, 2))
    now.seconds = 10
    play(flow, engine, "h8")
    assert engine.requests[-1].arguments[0].seconds == thinking_seconds(Clock(60, 2), Seat.CHOOSER)
    now.seconds = 13
    engine.reply("h9")
    assert left(flow) == [52, 59]
    flow.undo()
    assert left(flow) == [52, 59]


def test_a_move_that_comes_too_late_loses_on_time(now):
    flow, engine, saved = timed_table(clock=(60, 2))
    play(flow, engine, "h8h9")
    now.seconds = 63
    play(flow, engine, "i8")
    record = record_of(saved[-1], "Ann")
    assert (record.result, record.termination) == (Result.WHITE, Termination.TIME)
    assert len(record.moves) == 2
    assert not flow.game.can_undo


def test_the_clock_stands_off_the_screen_and_while_the_engine_loads(now):
    flow, engine, saved = timed_table(clock=(60, 0))
    play(flow, engine, "h8")
    engine.status.ready, now.seconds = False, 100
    assert flow.tick()
    engine.status.ready, now.seconds = True, 101
    engine.reply("h9")
    now.seconds = 106
    flow.detach()
    now.seconds = 1000
    flow.attach(lambda: None)
    assert flow.tick()
    assert left(flow) == [55, 59]
    assert saved[-1].clock == flow.game.clock


@given(st.integers(30, 3600), st.integers(0, 30))
def test_the_computers_time_lasts_for_a_whole_board(seconds, increment):
    clock = Clock(seconds, increment)
    for _move in range(113):
        clock = clock.spend(Seat.OPENER, thinking_seconds(clock, Seat.OPENER) + 0.005)
        clock = clock.finish_turn(Seat.OPENER)
    assert clock.flagged is None


def test_a_clock_shows_zero_only_when_the_time_is_gone():
    assert [minutes_and_seconds(each) for each in (0, 0.1, 59.5, 1800)] == [
        "0:00",
        "0:01",
        "1:00",
        "30:00",
    ]


@pytest.mark.parametrize(
    ("moves", "chance", "taken"),
    [(4, 0.5, False), (DRAW_FROM_MOVE, 0.5, True), (DRAW_FROM_MOVE, 0.8, False)],
)
def test_the_computer_takes_a_draw_in_a_long_even_game(moves, chance, taken):
    flow, engine, _saved = table()
    points = [f"{column}{row}" for row in (1, 4, 7) for column in "abcdefghij"]
    for own, other in zip(points[:moves:2], points[1::2], strict=False):
        flow.play(parse_point(own))
        engine.answer(Analysis(Color.WHITE, parse_point(other), chance))
    assert flow.offer_draw() is taken
    ending = record_of(flow.game, "Ann").termination
    assert ending == (Termination.AGREEMENT if taken else None)


def test_homework_is_never_drawn_by_agreement():
    flow, engine, _saved = table(opponent=TWO_PEOPLE, homework="one")
    play(flow, engine, "h8h9")
    assert not flow.offer_draw()
