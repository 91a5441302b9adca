from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.xiangqi import differs_from_pyffish, random_positions
from tests.commands import run_cli
from tutor.lab.xiangqi.fen import GAMES, FenError, format_fen, parse_fen, start_of
from tutor.lab.xiangqi.state import XiangqiEnding, count_sequences

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"


def after(state, moves):
    for text in moves.split():
        state = state.play(next(move for move in state.moves() if str(move) == text))
    return state


def targets(state, origin):
    return {str(move)[len(origin) :] for move in state.moves() if str(move).startswith(origin)}


def test_the_counts_of_moves_from_the_start():
    assert [count_sequences(start_of("xiangqi"), n) for n in range(4)] == [1, 44, 1920, 79666]
    assert run_cli("other", "count", "co-up", "--depth", 1, "--json").objects[0]["positions"] == 44


def test_the_legal_moves_are_those_of_pyffish():
    pytest.importorskip("pyffish", reason="the oracle is in the dev extra")
    states = list(islice(random_positions("xiangqi", 7, 0.1), 120))
    assert any(state.in_check for state in states)
    assert [format_fen(state) for state in states if differs_from_pyffish(state)] == []


def test_no_legal_move_loses_in_check_or_not():
    assert parse_fen("3k5/R8/9/9/9/9/9/9/9/4K4 b", "xiangqi").result == (1, XiangqiEnding.STALEMATE)
    mated = parse_fen("3k5/9/9/9/9/9/9/9/r8/r3K4 w", "xiangqi")
    assert mated.result == (0, XiangqiEnding.CHECKMATE) and not mated.moves()


def test_the_generals_may_not_face():
    assert targets(parse_fen("4k4/9/9/9/9/4N4/9/9/9/4K4 w", "xiangqi"), "e5") == set()
    assert targets(parse_fen("3k5/9/9/9/9/9/9/9/9/4K4 w", "xiangqi"), "e1") == {"e2", "f1"}


@pytest.mark.parametrize(
    ("fen", "cycle", "points"),
    [
        ("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a9a10 d10d9 a10a9 d9d10", 0),
        ("R2k5/9/9/9/9/9/9/9/9/5K3 b", "d10d9 a10a9 d9d10 a9a10", 0),
        ("3k5/9/9/9/9/9/9/9/r8/5K3 b", "a2a1 f1f2 a1a2 f2f1", 1),
    ],
)
def test_perpetual_check_loses(fen, cycle, points):
    once = after(parse_fen(fen, "xiangqi"), cycle)
    assert once.result is None
    assert after(once, cycle).result == (points, XiangqiEnding.PERPETUAL_CHECK)


def test_other_repetitions_and_long_quiet_games_are_drawn():
    repeated = after(start_of("xiangqi"), "a1a2 a10a9 a2a1 a9a10 " * 2)
    assert repeated.result == (0.5, XiangqiEnding.REPETITION) and not repeated.moves()
    late = parse_fen(f"{START} w - - 119 90", "xiangqi")
    assert after(late, "a4a5").result == (0.5, XiangqiEnding.NO_CAPTURE)
    assert after(late, "b3b10").result is None


def test_face_down_pieces_move_as_their_points_and_face_up_ones_roam():
    state = parse_fen("5k3/9/9/9/9/2B6/9/A8/9/3XK4 w", "co-up")
    assert targets(state, "d1") == {"e2"}
    assert targets(state, "a3") == {"b2", "b4"} and "e7" in targets(state, "c5")


def test_a_face_down_capture_shows_both_pieces_by_their_odds():
    state = after(start_of("co-up"), "b3b10")
    assert state.by_chance and list(map(str, state.moves())).count("Soldier") == 5
    state = after(state, "Chariot Horse")
    assert not state.by_chance and format_fen(state).startswith("xRxxkxxxx/")
    assert (state.unseen.count("R"), state.unseen.count("n")) == (1, 1)


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.sampled_from(list(GAMES)), st.integers(0, 999))
def test_a_fen_keeps_a_position_and_the_value_is_the_sum_of_its_parts(game, seed):
    for state in islice(random_positions(game, seed, 0.2), 15):
        again = parse_fen(f' "{format_fen(state)}"\r\n', game)
        assert format_fen(again) == format_fen(state)
        assert state.result or state.value() == sum(state.parts(True)) - sum(state.parts(False))


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "one to six fields"),
        (START[:-10], "this has 9"),
        (START.replace("1c5c1", "1c6c1"), "rank 8 has 10"),
        (START.replace("r", "q"), "q is not a piece"),
        (f"{START} x", "must be w or b"),
        (f"{START} w - - x 1", "two counts"),
        (START.replace("K", "1"), "one general"),
        (START.replace("/9/9/", "/R8/9/"), "at most 2"),
        ("4k4/9/9/9/9/9/9/9/9/4K4", "face each other"),
        ("R3k4/9/9/9/9/9/9/9/9/3K5 w", "not to move is in check"),
        ("4k4/9/9/2B6/9/9/9/9/9/3K5", "never reach c7"),
        ("4k4/9/9/9/9/9/9/9/9/X2K5", "only cờ úp"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause(fen, cause):
    with pytest.raises(FenError, match=cause):
        parse_fen(fen, "xiangqi")
