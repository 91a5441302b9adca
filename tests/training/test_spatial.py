"""The spatial network in PyTorch against the one in the kernels, and its training command."""

import numpy as np
import pytest
from click.testing import CliRunner

pytest.importorskip("torch", reason="training needs the `training` extra")
pytest.importorskip("scipy", reason="training needs the `training` extra")

import torch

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
from training.spatial_model import Muon, Network, enlarged, fit, random_network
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
    start = random_network(seed=1)
    before = Network(start).losses(samples)
    after = Network(fit(samples, start, seed=1, steps=25, rate=0.008)).losses(samples)
    assert all(late < early for late, early in zip(after, before, strict=True))


def test_a_teacher_starts_by_saying_what_the_network_says(games):
    samples, small = samples_of(games[:3]), read_network(FOLDER / "spatial.npz")
    large = enlarged(small, seed=1, lanes=64, hidden=160)
    for ours, theirs in zip(Network(small)(samples), Network(large)(samples), strict=True):
        assert theirs.detach().numpy() == pytest.approx(ours.detach().numpy(), abs=0.02)


def test_a_network_with_a_teacher_ends_nearer_to_it(games):
    samples, teacher = samples_of(games[:3]), read_network(FOLDER / "spatial.npz")

    def gap(**options):
        network = Network(fit(samples, random_network(seed=1), 1, 40, 0.008, **options))
        return (network(samples)[1].softmax(1) - Network(teacher)(samples)[1].softmax(1)).norm()

    assert gap(teacher=teacher) < gap()


def test_a_killed_run_resumes_to_the_same_weights(tmp_path):
    options = "--rounds 2 --games 10 --nodes 100 --epochs 2 --teacher-width 2 --pairs 1"
    arguments = [str(tmp_path), *options.split()]
    first = CliRunner().invoke(spatial.main, arguments)
    assert first.exit_code == 0, first.output
    assert "learned evaluation" in (tmp_path / "curve.svg").read_text("utf-8")
    weights = read_network(tmp_path / "spatial-2.npz")
    (tmp_path / "spatial-2.npz").unlink()
    assert CliRunner().invoke(spatial.main, arguments).output == first.output
    np.testing.assert_equal(read_network(tmp_path / "spatial-2.npz"), weights)


def test_a_teacher_of_width_one_is_not_trained(tmp_path):
    options = "--rounds 1 --games 10 --nodes 100 --epochs 1 --teacher-width 1 --pairs 1"
    assert CliRunner().invoke(spatial.main, [str(tmp_path), *options.split()]).exit_code == 0
    assert [path.name for path in tmp_path.glob("*.npz")] == ["spatial-1.npz"]


def test_our_muon_steps_as_pytorchs_does():
    torch.manual_seed(1)
    start, slopes = torch.randn(24, 16), torch.randn(3, 24, 16)
    ours, theirs = (torch.nn.Parameter(start.clone()) for _ in range(2))
    reference = torch.optim.Muon([theirs], 0.01, weight_decay=0.04, adjust_lr_fn="match_rms_adamw")
    for matrix, optimiser in ((ours, Muon([ours], 0.01)), (theirs, reference)):
        for slope in slopes:
            matrix.grad = slope.clone()
            optimiser.step()
    assert (ours - theirs).norm() < 0.05 * (theirs - start).norm()
