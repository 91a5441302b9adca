import random

import pytest
from click.testing import CliRunner

from training import sequential
from training.sequential import BOUND, evidence


def says_stronger(true_elo, chance):
    rate, pairs = 1 / (1 + 10 ** (-true_elo / 400)), []
    while abs(ratio := evidence(pairs, gain=120)) < BOUND:
        pairs.append(sum(chance.random() < rate for _ in range(2)) / 2)
    return ratio > 0


@pytest.mark.parametrize(("true_elo", "is_stronger"), [(0, False), (120, True)])
def test_the_verdict_is_seldom_wrong(true_elo, is_stronger):
    chance = random.Random(1)
    errors = sum(says_stronger(true_elo, chance) != is_stronger for _ in range(200))
    assert errors <= 16


def test_a_clear_match_stops_early():
    arguments = ["level6", "level1", "--gain", "200", "--games", "60"]
    assert CliRunner().invoke(sequential.main, arguments).output.startswith("stronger after")


def test_an_unknown_player_is_refused():
    result = CliRunner().invoke(sequential.main, ["classic", "nobody"])
    assert result.exit_code == 2
    assert "unknown player" in result.output
