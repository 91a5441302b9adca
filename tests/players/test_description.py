"""A player's description follows from the options that it really runs with."""

import json
from dataclasses import replace

import pytest

from engine import ClassicOptions, read_weights
from engine.kernels import FOLDER
from gomoku import GomokuError
from mcts import GUIDED, PLAIN
from tests.commands import run_cli
from tutor.lab.matches.background_tournament import ArenaSettings
from tutor.lab.state import LabState
from tutor.players import parse_player
from tutor.players.description import FAIR_PAIRS, aids_of, describe, unfairness
from tutor.players.factory import classic_options, uct_options

STATIC = (FOLDER / "static.json").read_text()


def test_the_named_players_have_the_searches_own_defaults():
    assert uct_options(parse_player("uct")) == GUIDED
    assert uct_options(parse_player("uct-plain")) == PLAIN == replace(PLAIN, radius=3, fives=True)
    assert classic_options(parse_player("classic")) == ClassicOptions()


@pytest.mark.parametrize(
    ("player", "words", "aids"),
    [
        ("uct", "PUCT that evaluates positions and plays no games out", ["network", "solver"]),
        ("uct-plain", "UCT that plays random games to the end (radius 3, fives first)", []),
        ("uct-plain:evaluation=spatial,radius=all,fives=off", "(whole board)", []),
        ("uct-plain:priors=on", "PUCT that plays random games", ["priors"]),
        ("uct:priors=off,playouts=random,solver=off", "No network, solver or book", []),
        ("classic:book=on", "Alpha-beta, with refinements.", ["network", "solver", "book"]),
        ("classic:evaluation=tuned", "trained weights", ["weights", "priors", "solver"]),
        ("classic-plain", "Alpha-beta, on weights set by hand.", []),
        ("classic-plain:pruning=off,depth=2", "Minimax, to depth 2", []),
        ("level1", "on sight", ["priors"]),
        ("level10", "Alpha-beta search of", ["network", "solver"]),
        ("cmd:wine", "unknown", []),
    ],
)
def test_a_player_says_what_it_is(player, words, aids):
    spec = parse_player(player)
    assert words in describe(spec) and aids_of(spec) == aids


def test_every_default_is_a_fair_pair_and_an_unfair_one_is_named():
    compared = [search.spec for search in LabState().searches]
    pairs = [compared, ArenaSettings().players, *(pair.players for pair in FAIR_PAIRS.values())]
    assert not any(map(unfairness, pairs))
    warning = unfairness([parse_player("uct-plain"), parse_player("classic")])
    assert "a network and the threat solver" in warning


def test_the_spatial_network_is_not_said_to_lack_a_learned_move_order():
    players = ("classic", "classic:evaluation=learned", "classic:evaluation=learned,ordering=off")
    spatial, learned, unordered = map(parse_player, players)
    assert not unfairness([spatial, learned])
    assert "a learned move order" in unfairness([learned, unordered])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_weights_plays_as_the_same_shipped_ones_do(tmp_path, encoding):
    path = tmp_path / "Lin's 权重（2）, Best.JSON"
    path.write_text(STATIC, encoding)
    spec = parse_player(f"classic:Depth=2, Evaluation={path} ,solver=off")
    assert parse_player(str(spec)) == spec and path.name in describe(spec)
    own, shipped = (
        run_cli("analyse", "h8i9h9", "--player", player, "--nodes", 9000, "--seed", 1, "--json")
        for player in (spec, "classic:depth=2,solver=off,evaluation=static")
    )
    assert own.objects[0]["candidates"] == shipped.objects[0]["candidates"]


def test_a_trained_network_is_a_file_of_weights_too():
    assert "first" in read_weights(FOLDER / "learned.json").arrays


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[1, 2]",
        "[" * 100_000,
        STATIC[:-20],
        STATIC.replace("200", "2.5"),
        STATIC.replace("200", "9" * 30),
        STATIC.replace("200", "1001"),
        STATIC.replace(", 200", ""),
        STATIC.replace("200", "[200]"),
        json.dumps({"mover_shapes": None}),
        STATIC + " " * 1_000_000,
    ],
    ids=lambda text: str(len(text)),
)
def test_a_bad_file_of_weights_is_named(tmp_path, text):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(GomokuError, match=r"bad\.json"):
        read_weights(tmp_path / "bad.json")


def test_a_missing_file_of_weights_is_named():
    refusal = run_cli("analyse", "h8", "--player", "classic:evaluation=Statik").refusal
    assert "static" in refusal and "no file 'Statik'" in refusal
