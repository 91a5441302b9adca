import os
import threading

import pytest

from gomoku import Limit, Point, Rules, parse_position
from tests.boards import setup
from tests.fake_engine import player
from tutor.players import OutsideEngineError, open_player

LIMIT = Limit(0.01)
OPENING = parse_position("h8i9j10")


@pytest.fixture
def log(tmp_path):
    return tmp_path / "commands.log"


@pytest.fixture
def short_grace(monkeypatch):
    monkeypatch.setattr("tutor.players.gomocup.outside_engine.GRACE_SECONDS", 0.3)


def commands(log):
    return [line for line in log.read_text().splitlines() if not line.startswith("INFO")]


def play_on(engine, position):
    """The engine's move, a reply, and the engine's next move."""
    position = position.play(engine.analyse(position, LIMIT).move).play(Point(14, 0))
    return position.play(engine.analyse(position, LIMIT).move)


def test_a_game_is_one_board_and_then_turns(log):
    with open_player(player("row", log)) as engine:
        final = play_on(engine, OPENING)
    assert final.moves[3::2] == (Point(0, 14), Point(1, 14))
    assert commands(log) == [
        *("START 15", "BOARD", "7,7,2", "8,6,1", "9,5,2", "DONE", "TURN 14,14", "END")
    ]


def test_the_engine_is_told_the_rule_and_the_limits(log):
    with open_player(player("row", log)) as engine:
        engine.analyse(parse_position("", Rules("renju", 20)), Limit(0.25, 900))
    told = {"START 20", "INFO rule 4", "INFO timeout_turn 250", "INFO max_node 900", "BEGIN"}
    assert told <= set(log.read_text().splitlines())


def test_set_up_stones_are_sent_black_first(log):
    with open_player(player("row", log)) as engine:
        engine.analyse(setup(black="a1", white="b1"), LIMIT)
    assert commands(log)[2:4] == ["0,14,1", "1,14,2"]


@pytest.mark.parametrize(("habit", "starts"), [("row", 1), ("no-restart", 2)])
def test_a_second_position_gets_a_fresh_board(habit, starts, log):
    with open_player(player(habit, log)) as engine:
        moves = [engine.analyse(OPENING, LIMIT).move for _ in range(2)]
    assert moves[0] == moves[1]
    assert (commands(log).count("RESTART"), commands(log).count("START 15")) == (1, starts)


def test_a_banner_is_not_taken_for_a_move():
    with open_player(player("banner")) as engine:
        assert engine.analyse(OPENING, LIMIT).move == Point(0, 8)


def test_a_dropped_command_is_sent_again(short_grace):
    with open_player(player("drop")) as engine:
        assert len(play_on(engine, OPENING).moves) == 6


@pytest.mark.parametrize("habit", ["hang", "flood"])
def test_an_engine_that_never_moves_is_given_up(habit, short_grace):
    with open_player(player(habit)) as engine, pytest.raises(OutsideEngineError) as caught:
        engine.analyse(OPENING, LIMIT)
    assert caught.value.cause == "hang"


def test_a_stop_ends_the_wait_for_a_silent_engine():
    stop = threading.Event()
    threading.Timer(0.2, stop.set).start()
    with open_player(player("hang")) as engine, pytest.raises(OutsideEngineError):
        engine.analyse(OPENING, Limit(3600), stop=stop)


@pytest.mark.skipif(os.name == "nt", reason="signal 0 is POSIX")
def test_an_engine_that_ignores_end_is_killed():
    with open_player(player("immortal")) as engine:
        engine.analyse(OPENING, LIMIT)
        pid = engine._pipe._process.pid
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
