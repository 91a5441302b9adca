"""The engine's end of the protocol, with a stand-in for the searcher."""

import io
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import Analysis, Color, Limit, Rule, parse_moves, parse_point
from tests.boards import games, setup
from tutor.players import parse_player
from tutor.players.gomocup.move_limits import PROGRAM_MB, MoveBudget
from tutor.players.gomocup.move_without_search import unsearched_move
from tutor.players.gomocup.our_engine import EngineServer


class FirstPoint:
    """Takes the first legal point, and remembers what it was asked."""

    def __init__(self):
        self.asked = []
        self.thinking = threading.Event()
        self.waits = False

    def analyse(self, position, limit, *, stop=None):
        self.asked.append((position, limit))
        self.thinking.set()
        if self.waits:
            assert stop.wait(30)
        return Analysis(position.to_move, next(iter(position.legal_points()), None), 0.5)


@pytest.fixture
def searcher(monkeypatch):
    searcher = FirstPoint()
    monkeypatch.setattr("tutor.players.gomocup.our_engine._load_searchers", lambda: None)
    monkeypatch.setattr("tutor.players.gomocup.our_engine.create_player", lambda *_, **__: searcher)
    return searcher


def talk(script):
    output = io.StringIO()
    lines = script.split(";") if isinstance(script, str) else script
    EngineServer(parse_player("classic"), MoveBudget(), None, output).serve(lines)
    return [line for line in output.getvalue().splitlines() if not line.startswith("MESSAGE")]


def test_a_game_keeps_its_history(searcher):
    assert talk("START 20\r\n;begin;TURN 7, 7;END") == ["OK", "0,19", "1,19"]
    position, _limit = searcher.asked[-1]
    assert (position.rules.size, position.moves) == (20, tuple(parse_moves("a1h13")))


def test_about_is_one_line_and_comes_without_a_banner(searcher):
    [about] = talk("ABOUT")
    assert about.startswith('name="Gomoku Tutor", version="')


def test_board_replaces_the_position_and_works_out_the_colours(searcher):
    talk("INFO rule 1;START 15;BEGIN;BOARD;3,3,2;4,4,2;5,5,1;DONE")
    position, _limit = searcher.asked[-1]
    assert (position.rules.rule, position.to_move) == (Rule.STANDARD, Color.WHITE)
    assert position.stones == setup(black="d12e11", white="f10").stones


def test_black_with_only_a_forbidden_point_left_still_answers(searcher):
    rows = ["2211221", "1122112", "2211221", "111.112", "2211221", "1122112", "2211221"]
    stones = [
        f"{x},{y},{it}" for y, row in enumerate(rows) for x, it in enumerate(row) if it != "."
    ]
    assert talk(["START 7", "INFO rule 4", "BOARD", *stones, "DONE"]) == ["OK", "3,3"]
    assert searcher.asked[-1][0].legal_points() == []


def test_a_board_out_of_playing_order_is_not_a_forbidden_move(searcher):
    stones = "6,7,2;0,0,1;8,7,2;2,0,1;7,6,2;4,0,1;7,8,2;6,0,1;7,7,2"
    assert talk(f"START 15;INFO rule 4;BOARD;{stones};DONE") == ["OK", "0,14"]


def test_takeback_and_restart(searcher):
    replies = talk("START 15;BEGIN;TAKEBACK 0,14;BEGIN;RESTART;BEGIN")
    assert replies == ["OK", "0,14", "OK", "0,14", "OK", "0,14"]


@pytest.mark.parametrize(("rule", "points"), [(4, "0707"), (2, "0707"), (0, "")])
def test_forbidden_points_are_listed(searcher, rule, points):
    stones = "6,7,1;0,0,2;8,7,1;2,0,2;7,6,1;4,0,2;7,8,1;6,0,2"
    replies = talk(f"START 15;INFO rule {rule};YXBOARD;{stones};DONE;YXSHOWFORBID")
    assert (replies, searcher.asked) == (["OK", f"FORBID {points}."], [])


@pytest.mark.parametrize(
    ("script", "word"),
    [
        ("START 4", "ERROR"),
        ("RECTSTART 15,20", "ERROR"),
        ("TURN 15,0", "ERROR"),
        ("TURN seven", "ERROR"),
        ("TAKEBACK 1,1", "ERROR"),
        ("BOARD;1,1,1;1,1,2;DONE", "ERROR"),
        ("BOARD;1,1,3;DONE", "ERROR"),
        ("INFO rule 8;BEGIN;INFO rule 0", "ERROR"),
        ("SWAP2BOARD;1,1;2,2;DONE", "ERROR"),
        ("你好", "UNKNOWN"),
    ],
)
def test_a_bad_command_gets_one_line_and_changes_nothing(searcher, script, word):
    _ok, complaint, move = talk(f"START 15;INFO nonsense;{script};BEGIN")
    assert (complaint.split()[0], move) == (word, "0,14")


@pytest.mark.parametrize(("command", "replies"), [("YXSTOP", ["OK", "0,14"]), ("END", ["OK"])])
def test_a_search_can_be_interrupted(searcher, command, replies):
    def lines():
        yield from ("START 15", "BEGIN")
        searcher.thinking.wait(30)
        time.sleep(0.1)
        yield command

    searcher.waits = True
    assert talk(lines()) == replies


def test_a_move_comes_in_time_even_while_the_searchers_compile(searcher, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr("tutor.players.gomocup.our_engine._load_searchers", compiled.wait)
    monkeypatch.setattr("tutor.players.gomocup.our_engine.START_WAIT_SECONDS", 0)
    assert talk("START 15;INFO timeout_turn 0;BEGIN") == ["OK", "7,7"]
    compiled.set()


def test_no_script_brings_the_engine_down(searcher):
    words = st.sampled_from(["START", "TURN", "BOARD", "DONE", "INFO rule", "PLAY", "BEGIN", ""])
    line = st.tuples(words, st.text("0123,- x²", max_size=6)).map(" ".join)

    @given(st.lists(line, max_size=12))
    def check(lines):
        assert talk(["START 7", *lines, "DONE", "START 7"])[-1] == "OK"

    check()


@pytest.mark.parametrize(
    ("info", "most"),
    [
        ({"timeout_turn": 0}, 0.01),
        ({"timeout_turn": 200}, 0.18),
        ({"timeout_turn": 30_000, "timeout_match": 180_000, "time_left": 800}, 0.1),
        ({"timeout_turn": 30_000, "timeout_match": 180_000, "time_left": -5}, 0.01),
        ({"timeout_match": 16_000}, 1),
    ],
)
def test_the_managers_clocks_are_kept(info, most):
    assert 0 < MoveBudget(info=info).limit(0).seconds <= most


def test_a_match_time_of_zero_is_unlimited():
    info = {"timeout_turn": 5000, "timeout_match": 0, "time_left": 0}
    assert MoveBudget(info=info).limit(0).seconds > 4


def test_the_tighter_node_limit_holds():
    assert MoveBudget(Limit(nodes=50), info={"max_node": 900}).limit(0) == Limit(nodes=50)


def test_the_table_fits_in_the_memory_allowed():
    assert PROGRAM_MB + MoveBudget(info={"max_memory": 350 * 2**20}).table_mb() < 350


def test_a_reflex_move_makes_five_before_it_blocks():
    assert unsearched_move(setup("a1a2a3a4", "o1o2o3o4")) == parse_point("a5")
    assert unsearched_move(setup("a1a2a3", "o1o2o3o4")) == parse_point("o5")


@given(games(finished=False, max_moves=30))
def test_a_reflex_move_is_legal(position):
    assert position.is_legal(unsearched_move(position))


def test_start_takes_both_sides_of_a_square(searcher):
    assert talk("START 15 15;RECTSTART 15,15;START 15, 15") == ["OK"] * 3
    assert talk("START 15 20")[0].startswith("ERROR the board must be square")


def test_swap2board_proposes_swaps_or_moves(searcher):
    def asked(*lines):
        return talk(["START 15", "INFO max_node 8000", "SWAP2BOARD", *lines])[1:]

    stones, reply = asked("DONE", "TURN 14,0")
    position, _limit = searcher.asked[-1]
    assert len(set(stones.split())) == 3 and reply not in stones.split()
    assert (position.to_move, len(position.moves)) == (Color.BLACK, 4)
    assert asked("7,7", "0,0", "8,8", "DONE") == ["SWAP"]
    assert asked("0,0", "7,7", "14,14", "8,8", "14,0", "DONE") == ["0,14"]
    assert searcher.asked[-1][0].to_move is Color.WHITE
    assert asked("7,7", "DONE") == ["ERROR SWAP2BOARD takes 0, 3 or 5 stones"]


@pytest.mark.parametrize("player", ["classic", "uct", "level3"])
def test_blocked_points_are_left_out_until_they_are_freed(player):
    board = "BOARD;3,3,1;9,9,2;4,3,1;9,11,2;5,3,1;11,9,2;6,3,1;11,11,2;DONE"
    steps = [
        "YXBLOCK;2,3;DONE",
        "YXBLOCK;7,3;DONE",
        "YXBLOCKUNDO;2,3;DONE",
        "YXBLOCK;2,3;DONE;YXBLOCKRESET",
    ]
    script = "START 15;" + ";".join(f"{step};{board}" for step in steps)
    output = io.StringIO()
    EngineServer(parse_player(player), MoveBudget(Limit(nodes=500)), 1, output).serve(
        script.split(";")
    )
    _ok, *moves = (line for line in output.getvalue().splitlines() if "MESSAGE" not in line)
    fives = {"2,3", "7,3"}
    assert (moves[0], moves[1] in fives, moves[2], moves[3] in fives) == ("7,3", False, "2,3", True)
