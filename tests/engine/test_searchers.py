"""What every searcher must do."""

import threading
from dataclasses import replace
from functools import cache, partial

import pytest
from hypothesis import given, settings

from engine import ClassicSearch
from gomoku import (
    Color,
    GomokuError,
    Limit,
    Position,
    Rules,
    parse_moves,
    parse_point,
    parse_position,
)
from mcts import GUIDED, PLAIN, UctSearch
from tests.boards import games, setup

MAKERS = {
    "classic": ClassicSearch,
    "uct": partial(UctSearch, GUIDED),
    "uct-guided-playouts": partial(UctSearch, replace(GUIDED, playouts="guided")),
    "uct-plain": partial(UctSearch, PLAIN),
}
SMALL = Limit(nodes=1500)
QUIET = parse_position("h8i9j6")
every_searcher = pytest.mark.parametrize("name", MAKERS)
strong_searchers = pytest.mark.parametrize("name", ["classic", "uct"])


@cache
def seeded(name):
    return MAKERS[name](seed=1, memory_mb=8)


@every_searcher
@pytest.mark.parametrize(
    ("moves", "best"),
    [
        ("", "h8"),
        ("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10", "e7"),
        ("h8g8i8a1j8a3k8", "l8"),
        ("h8g8i8a1j8a2k8a3o15a4", "l8"),
    ],
)
def test_takes_its_five_then_blocks(name, moves, best):
    for limit in (SMALL, Limit(nodes=1), Limit(seconds=0)):
        assert seeded(name).analyse(parse_position(moves), limit).move == parse_point(best)


@every_searcher
def test_moves_elsewhere_when_the_only_block_is_forbidden(name):
    position = parse_position("h8g6f6g5f7g4h7g3g2a1", Rules("renju"))
    analysis = seeded(name).analyse(position, SMALL)
    assert analysis.move
    assert position.is_legal(analysis.move)


@every_searcher
@settings(max_examples=40)
@given(position=games(max_moves=120, finished=False))
def test_every_move_and_line_is_legal(name, position):
    analysis = seeded(name).analyse(position, Limit(nodes=400))
    assert analysis.color is position.to_move
    assert analysis.move or not position.legal_points()
    assert all(0 <= each.win_rate <= 1 for each in (analysis, *analysis.candidates))
    assert all(position.is_legal(each.move) for each in analysis.candidates)
    for move in analysis.line:
        position = position.play(move, allow_forbidden=True)


@every_searcher
def test_plays_a_small_board_to_the_end(name):
    position = Position(Rules("renju", 7))
    while not position.outcome:
        position = position.play(seeded(name).analyse(position, Limit(nodes=300)).move)
    with pytest.raises(GomokuError, match="already over"):
        seeded(name).analyse(position, SMALL)


@every_searcher
def test_a_seed_and_nodes_give_one_result_whatever_came_before(name):
    first = seeded(name).analyse(QUIET, SMALL)
    seeded(name).analyse(QUIET.play(first.move), SMALL)
    for again in (seeded(name), MAKERS[name](seed=1, memory_mb=8)):
        reports = []
        analysis = again.analyse(QUIET, SMALL, on_progress=reports.append)
        assert replace(analysis, seconds=0) == replace(first, seconds=0)
        assert reports


@every_searcher
def test_play_varies_without_a_seed(name):
    searcher = MAKERS[name](memory_mb=1)
    assert len({searcher.analyse(parse_position("h8"), SMALL).move for _ in range(25)}) > 1


@every_searcher
def test_threads_search_together_and_stop_when_asked(name):
    stop = threading.Event()

    def stop_later(analysis):
        if analysis.nodes > 20_000:
            stop.set()

    searcher = MAKERS[name](threads=3, memory_mb=1)
    analysis = searcher.analyse(QUIET, Limit(nodes=10**10), stop=stop, on_progress=stop_later)
    assert stop.is_set()
    assert QUIET.is_legal(analysis.move)


@every_searcher
def test_a_second_search_is_refused_while_the_first_goes_on_unharmed(name):
    searcher, refusals = seeded(name), []

    def intrude(_analysis):
        with pytest.raises(RuntimeError, match="already running") as refusal:
            searcher.analyse(parse_position("a1"), SMALL)
        refusals.append(refusal)

    disturbed = searcher.analyse(QUIET, Limit(nodes=20_000), on_progress=intrude)
    assert refusals
    assert disturbed.candidates == searcher.analyse(QUIET, Limit(nodes=20_000)).candidates


@strong_searchers
def test_blocks_an_open_three(name):
    analysis = seeded(name).analyse(parse_position("h8h9i8i10j8"), Limit(nodes=5000))
    assert analysis.move in parse_moves("g8 k8")


@strong_searchers
def test_takes_the_shortest_win(name):
    position = setup("h8 i8 j8 c3 c4 d5 e5", "a15 o1 o15 m15")
    analysis = seeded(name).analyse(position, SMALL)
    assert analysis.move in parse_moves("g8 k8")
    assert (analysis.plies_to_win, analysis.win_rate, len(analysis.line)) == (3, 1, 3)


@strong_searchers
def test_resists_longest_when_lost(name):
    position = setup("h8 i8 j8 c3 c4 d5 e5", "a15 o1", Color.WHITE)
    analysis = seeded(name).analyse(position, Limit(nodes=20_000))
    assert analysis.move in parse_moves("g8 k8")
    assert analysis.win_rate < 0.05
    assert analysis.plies_to_win is None


@every_searcher
@pytest.mark.parametrize(
    "moves", ["", "h8i9j6", "h8h9i8i10j8", "h8g8i8a1j8a3k8", "h8g8i8a1j8a2k8a3", "h8a1i8a5j8o1"]
)
def test_excluded_moves_are_left_out_even_where_they_are_forced(name, moves):
    position, excluded = parse_position(moves), set()
    for _ in range(4):
        analysis = seeded(name).analyse(position, SMALL, exclude=excluded)
        assert position.is_legal(analysis.move)
        assert excluded.isdisjoint([analysis.move, *(each.move for each in analysis.candidates)])
        excluded.add(analysis.move)
    everything = position.legal_points()
    assert seeded(name).analyse(position, SMALL, exclude=everything).move is None
    assert seeded(name).analyse(position, SMALL, exclude=everything[1:]).move == everything[0]
