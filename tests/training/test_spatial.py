"""The spatial network in PyTorch against the one in the kernels, and its training command."""

import numpy as np
import pytest
from click.testing import CliRunner

pytest.importorskip("torch", reason="training needs the `training` extra")
pytest.importorskip("scipy", reason="training needs the `training` extra")

from engine.kernels import (
    FOLDER,
    PRIOR_UNIT,
    SCORE_UNIT,
    BoardHolder,
    evaluate,
    priors_of,
    read_network,
    weights_of,
)
from gomoku import Rule
from training import spatial
from training.self_play import candidate_cells, play_games
from training.spatial_model import Network, fit
from training.spatial_samples import NO_CANDIDATE, samples_of
from training.training_positions import quiet_positions


@pytest.fixture(scope="module")
def games():
    return play_games(weights_of("learned").arrays, games=16, nodes=300, seed=3)


def test_the_integer_network_agrees_with_the_trained_one(games):
    assert {game["rule"] for game in games} == set(Rule)
    samples = samples_of(games)
    network = Network(read_network(FOLDER / "spatial.npz"))
    odds, logits = (each.detach().numpy() for each in network(samples))
    assert np.std(odds - samples.scores / SCORE_UNIT) > 0.3
    boards = (board for board, *_ in quiet_positions(BoardHolder("spatial"), games))
    for at, board in enumerate(boards):
        assert evaluate(board) / SCORE_UNIT == pytest.approx(odds[at], abs=0.05)
        priors = priors_of(board, candidate_cells(board)) / PRIOR_UNIT
        assert priors == pytest.approx(logits[at][samples.priors[at] != NO_CANDIDATE], abs=0.1)


def test_training_lowers_both_losses(games):
    samples = samples_of(games[:3])
    before = Network({}, seed=1).losses(samples)
    after = Network(fit(samples, {}, seed=1, steps=25)).losses(samples)
    assert all(late < early for late, early in zip(after, before, strict=True))


def test_a_killed_run_resumes_to_the_same_weights(tmp_path):
    options = "--rounds 2 --games 10 --nodes 100 --epochs 2 --pairs 1"
    arguments = [str(tmp_path), *options.split()]
    first = CliRunner().invoke(spatial.main, arguments)
    assert first.exit_code == 0, first.output
    assert "learned evaluation" in (tmp_path / "curve.svg").read_text("utf-8")
    weights = read_network(tmp_path / "spatial-2.npz")
    (tmp_path / "spatial-2.npz").unlink()
    assert CliRunner().invoke(spatial.main, arguments).output == first.output
    np.testing.assert_equal(read_network(tmp_path / "spatial-2.npz"), weights)
