"""Weights that start from nothing learn, and their files play."""

from itertools import islice

import numpy as np
import pytest

from engine import count_threats, evaluation_terms, sum_of_worths
from gomoku import parse_position
from tests.commands import run_cli
from tutor.lab.elo import Tally
from tutor.lab.learning import games, genetic, rounds, td
from tutor.lab.learning.weights import LEARNED, STEPS, THREATS, untrained, worths_of


def test_the_counts_that_td_uses_are_those_that_the_engine_scores():
    position = parse_position("h8i9i8g8i12h9i10f9g9h7e10i7g7")
    weights = np.arange(STEPS.size, dtype=float).reshape(STEPS.shape) + 1
    worths = count_threats([position])[0, :, LEARNED] * weights
    terms = evaluation_terms(position, sum_of_worths(worths_of(weights)))
    assert {
        (term.color is position.to_move, term.name): term.value for term in terms if term.value
    } == {
        (side == 0, name): worth
        for side, row in enumerate(worths)
        for name, worth in zip(THREATS, row, strict=True)
        if worth
    }


@pytest.mark.parametrize(
    "learning",
    [td.td_rounds(21), genetic.generations(21, population=8, pairs=1)],
    ids=["td", "genetic"],
)
def test_two_rounds_already_beat_the_untrained_weights(learning):
    *_earlier, weights = islice(learning, 2)
    assert Tally.of(games.play_pairs(weights, untrained(), 15, seed=1)).verdict == "stronger"


def test_learn_writes_a_playable_file_for_each_round(tmp_path, monkeypatch):
    for module, name, size in (
        (rounds, "ROUNDS", 2),
        (rounds, "TEST_PAIRS", 1),
        (td, "GAMES_A_ROUND", 3),
    ):
        monkeypatch.setattr(module, name, size)
    out = tmp_path / "mine.json"
    lines = run_cli("learn", "td", "--seed", 3, "-o", out, "--json").objects
    assert [line["round"] for line in lines] == [0, 1, 2] and lines[-1]["weights"] == str(out)
    assert len({path.read_bytes() for path in tmp_path.glob("mine*.json")}) == 3
    assert run_cli("learn", "td", "--seed", 3, "-o", out, "--json").objects == lines
    last, first = (f"classic:evaluation={lines[at]['weights']}" for at in (-1, 0))
    [result] = run_cli("match", last, first, "--games", 1, "--nodes", 300, "--json").objects
    assert result["players"] == [
        "classic:evaluation=mine.json",
        "classic:evaluation=mine-round-0.json",
    ]
    assert "does not exist" in run_cli("learn", "td", "-o", tmp_path / "no" / "w.json").refusal
