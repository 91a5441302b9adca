import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.lab.elo import Tally

COUNTS = st.integers(0, 300)


def test_three_points_in_four_is_191_elo():
    assert Tally(70, 20, 10).elo == pytest.approx(190.85, abs=0.01)


def test_without_draws_the_interval_is_wilsons():
    assert Tally(81, 182).score_interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_clean_sweep_has_no_upper_bound():
    assert Tally(10).elo_text().endswith(", +∞]")


@given(COUNTS, COUNTS, COUNTS)
def test_the_estimate_lies_in_its_interval_and_the_opponent_has_its_mirror(wins, losses, draws):
    tally, mirror = Tally(wins, losses, draws), Tally(losses, wins, draws)
    low, high = tally.elo_interval
    assert low <= tally.elo <= high
    assert mirror.elo_interval == pytest.approx((-high, -low))


@pytest.mark.parametrize("chances", [(0.5, 0.5, 0), (0.8, 0.1, 0.1), (0.3, 0.2, 0.5)])
def test_the_interval_holds_the_truth_about_95_times_in_100(chances):
    generator, judged = random.Random(1), chances[0] + chances[2] / 2
    matches = (Tally.of(generator.choices((1, 0, 0.5), chances, k=60)) for _ in range(2000))
    held = sum(low <= judged <= high for low, high in (tally.score_interval for tally in matches))
    assert 0.93 <= held / 2000 <= 0.98
