"""Short runs of the training commands."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner

pytest.importorskip("scipy", reason="training needs the `training` extra")

from engine import read_weights
from engine._evaluation import SCORE_UNIT
from engine._weights import read_arrays
from training import curve, evaluation, genetic
from training.training_positions import targets_of
from tutor.lab.learning.td import LAMBDA


def run(command, folder, options):
    result = CliRunner().invoke(command.main, [str(folder), *options.split()])
    assert result.exit_code == 0, result.output
    assert ElementTree.parse(folder / "curve.svg").getroot().tag.endswith("svg")
    return result.output


def last_interval(output):
    return [
        float(bound.replace("∞", "inf")) for bound in re.findall(r"\[(\S+), (\S+)\]", output)[-1]
    ]


def test_a_short_run_learns_to_beat_the_static_evaluation(tmp_path):
    output = run(evaluation, tmp_path, "--rounds 2 --games 150 --nodes 800 --pairs 40")
    assert "round 0" in output and "Elo +0 " in output.splitlines()[0]
    assert last_interval(output)[0] > 0
    assert "first" in read_arrays(tmp_path / "learned-2.json")


def test_a_short_run_breeds_weights_that_beat_the_untrained_ones(tmp_path):
    output = run(genetic, tmp_path, "--generations 3 --population 16 --nodes 800")
    assert "Elo +0 " in output.splitlines()[0]
    assert last_interval(output)[0] > 0
    assert read_weights(tmp_path / "tuned-3.json").arrays["mover"].any()


@pytest.mark.parametrize(
    ("command", "options", "product"),
    [
        (evaluation, "--rounds 2 --games 10 --nodes 200 --pairs 1", "learned-2.json"),
        (genetic, "--generations 2 --population 4 --nodes 800 --pairs 1", "tuned-2.json"),
    ],
)
def test_a_killed_run_resumes_to_the_same_weights(tmp_path, command, options, product):
    output = run(command, tmp_path, options)
    weights = (tmp_path / product).read_bytes()
    first, *_, last = sorted((tmp_path / "jobs").iterdir(), key=lambda p: p.stat().st_mtime_ns)
    written = first.stat().st_mtime_ns
    for path in (tmp_path / product, last, *tmp_path.glob("jobs/*-2-0*")):
        path.unlink(missing_ok=True)
    assert run(command, tmp_path, options) == output
    assert (tmp_path / product).read_bytes() == weights
    assert first.stat().st_mtime_ns == written

    other_seed = CliRunner().invoke(command.main, [str(tmp_path), *options.split(), "--seed", "2"])
    assert other_seed.exit_code == 2
    assert "other settings" in other_seed.output


def test_cores_and_a_cluster_give_what_one_core_gives(tmp_path):
    distributed = pytest.importorskip("distributed", reason="a cluster needs the `cluster` extra")
    options = "--games 60 --nodes 100"
    alone = run(curve, tmp_path / "alone", options)
    assert run(curve, tmp_path / "cores", f"{options} --jobs 2") == alone
    local = {"n_workers": 1, "host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with distributed.LocalCluster(processes=False, threads_per_worker=3, **local) as cluster:
        address = cluster.scheduler_address
        assert run(curve, tmp_path / "cluster", f"{options} --cluster {address}") == alone


def test_targets_look_ahead_but_not_past_a_stray_move():
    verdicts = [("h8", 0), ("i9", 0), ("j9", 0), ("k9", -30_000)]
    targets = targets_of({"rule": "freestyle", "moves": "a1 h8 b2 j9 k9", "verdicts": verdicts})
    assert targets == pytest.approx([0.5, 0.5, 0.5 + LAMBDA / 2, 0])


def test_the_curve_is_recovered_from_results():
    chance = np.random.default_rng(1)
    scores = chance.normal(0, 300, 20_000)
    results = chance.random(len(scores)) < 1 / (1 + np.exp(-scores / SCORE_UNIT))
    assert curve.fit_scale(scores, results) == pytest.approx(SCORE_UNIT, rel=0.05)
