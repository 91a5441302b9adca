import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import (
    SYMMETRIES,
    Color,
    Limit,
    Point,
    Position,
    Rule,
    Rules,
    format_moves,
    parse_position,
)
from storage import Store
from tests.boards import games
from tests.commands import run_cli
from tutor.data.folder import DataFolder
from tutor.jobs.engine_worker import JobContext
from tutor.play.game import GameTerms
from tutor.play.jobs import choose_move
from tutor.players import create_player
from tutor.players import lost_game_memory as module
from tutor.players.lost_game_memory import Experience, LossAvoidingPlayer
from tutor.players.zobrist import CanonicalPosition

ANY = Limit(nodes=1)
CARELESS = parse_position("h8h7i8i7j8a1k8a2l8")
"""White ignores an open three at the sixth move."""
BEFORE_THE_ERROR = CARELESS.rewind(5)


@pytest.fixture
def memory():
    return Experience(DataFolder.open().store)


@pytest.fixture(scope="module")
def won_line():
    """A game that level 8, as White, loses to a longer search."""
    for seed in range(10):
        players = {
            Color.BLACK: create_player("classic", seed=seed, memory_mb=8),
            Color.WHITE: create_player("level8", seed=seed),
        }
        game = Position()
        while not game.outcome:
            game = game.play(players[game.to_move].analyse(game, Limit(nodes=60_000)).move)
        if game.outcome.winner is Color.BLACK:
            return game, players[Color.WHITE]
    raise AssertionError("level 8 never lost")


def replay(line, white):
    """Black repeats the line. Gives the game up to White's first other move."""
    game = line.rewind(0)
    for move in line.moves:
        game = game.play(move if game.to_move is Color.BLACK else white.analyse(game, ANY).move)
        if game.moves[-1] != move:
            break
    return game


def test_a_won_line_does_not_win_twice(won_line, memory):
    line, loser = won_line
    white = LossAvoidingPlayer(loser, memory)
    assert replay(line, white) == line
    assert memory.learn(line) > 0
    assert replay(line, white).outcome is None
    memory.clear()
    assert replay(line, white) == line


@pytest.mark.parametrize("symmetry", SYMMETRIES[1::3])
def test_the_line_fails_when_it_is_turned_or_mirrored_too(won_line, memory, symmetry):
    line = symmetry.position(won_line[0])
    memory.learn(won_line[0])
    white = create_player("level8", experience=memory)
    turns = [(line.rewind(n), line.moves[n]) for n in range(1, len(line.moves), 2)]
    marked = [(position, move) for position, move in turns if move in memory.marks(position)]
    assert any(white.analyse(position, ANY).move != move for position, move in marked)


def test_only_an_unseeded_top_level_has_experience(memory):
    make = partial(create_player, experience=memory, memory_mb=2)
    assert isinstance(make("level8"), LossAvoidingPlayer)
    for player in (make("level8", seed=1), make("level7"), make("classic:book=on")):
        assert not isinstance(player, LossAvoidingPlayer)


def test_the_window_and_the_command_line_share_it(won_line, memory):
    line = won_line[0]
    [learned] = run_cli("experience", "learn", format_moves(line.moves), "--json").objects
    assert run_cli("experience", "show", "--json").objects == [
        {"rule": "freestyle", "size": 15, **learned}
    ]
    position = line.rewind(-2)
    reply = choose_move(JobContext(), GameTerms(opponent="level8"), position, 1, 0, memory)
    asked = "analyse", format_moves(position.moves), "--player", "level8", "--json"
    assert run_cli(*asked).objects[0]["nodes"] == reply.nodes
    assert "--yes" in run_cli("experience", "clear").refusal
    assert run_cli("experience", "clear", "--yes", "--json").objects == [learned]
    assert "no lost game" in run_cli("experience", "show").out


def test_an_unfinished_game_teaches_nothing():
    assert "nobody has won" in run_cli("experience", "learn", "h8h9").refusal


def test_a_four_is_still_blocked_in_a_remembered_lost_position(memory):
    lost = parse_position("h8g8i8a1j8a3k8a5l8")
    memory.learn(lost)
    assert memory.marks(lost.rewind(7))
    white = create_player("level8", experience=memory)
    assert str(white.analyse(lost.rewind(7), ANY).move) == "l8"


def test_rules_and_sizes_are_kept_apart(memory):
    memory.learn(CARELESS)
    assert list(memory.marks(BEFORE_THE_ERROR)) == [Point(0, 0)]
    for rules in (Rules(Rule.RENJU), Rules(size=19)):
        assert memory.marks(Position(rules, BEFORE_THE_ERROR.moves)) == {}


def test_the_oldest_positions_make_room(memory, monkeypatch):
    monkeypatch.setattr(module, "MAX_POSITIONS", 3)
    monkeypatch.setattr(module, "MAX_STEPS", 2)
    later = parse_position("h8h7i8i6j8a1k8a2l8")
    memory.learn(CARELESS)
    memory.learn(later)
    assert memory.counts() == {Rules(): 3}
    assert memory.marks(later.rewind(7)) and not memory.marks(CARELESS.rewind(7))


def test_a_damaged_file_or_a_missing_folder_does_not_stop_a_game(memory, tmp_path):
    memory.root.at("experience").write("freestyle-15", [(1, [(0, 0, float("nan"))])])
    for broken in (memory, Experience(Store(tmp_path / "gone"))):
        move = create_player("level8", experience=broken).analyse(BEFORE_THE_ERROR, ANY).move
        assert BEFORE_THE_ERROR.is_legal(move)
    assert len(memory.root.problems) == 1
    assert memory.learn(CARELESS) == memory.counts()[Rules()]


def test_processes_that_store_at_once_lose_nothing(memory):
    store = memory.root.at("experience")
    changes = [partial(module._rows_with, {key: {Point(0, 0): 0.1}}) for key in range(30)]
    with ProcessPoolExecutor(3, multiprocessing.get_context("spawn")) as pool:
        list(pool.map(partial(store.update, "freestyle-15", module._parse), changes))
    assert memory.counts() == {Rules(): 30}


@given(games(finished=False), st.sampled_from(SYMMETRIES))
def test_images_of_a_position_share_a_key_and_their_moves(position, symmetry):
    here, there = CanonicalPosition.of(position), CanonicalPosition.of(symmetry.position(position))
    assert (
        here.key
        == there.key
        != CanonicalPosition.of(position.as_setup(position.to_move.opponent)).key
    )
    move = Point(0, 1)
    assert symmetry.point(move, position.rules.size) in there.played(here.stored(move))


def test_keys_are_those_already_stored():
    assert CanonicalPosition.of(parse_position("h8i9j7")).key == 986631063003775496
