"""The answer to "Which is better, and why?" follows from what was measured."""

import pytest

from engine import Solver, count_threats
from gomoku import Limit, check_proof
from tests.commands import run_cli
from tutor.i18n import LANGUAGES, set_language
from tutor.lab import which_is_better
from tutor.lab.page_reports import comparison_answer, comparison_report
from tutor.lab.sample_positions import HIDDEN_WIN, TRAP
from tutor.lab.which_is_better import COMPARISON
from tutor.players import create_player


def record(key, wins, games=10):
    counts = {"wins": wins, "losses": games - wins, "draws": 0, "seconds": 0.01}
    return {key: wins / games, **{f"{key}_{name}": count for name, count in counts.items()}}


def measured(duel, helped, caught, rate):
    matches = record("duel", duel) | record("uct", helped) | record("alphabeta", 5)
    quiet = {"alphabeta": rate, "uct": 0.6, "nodes": 9, "proved_plies": 11, "solver_nodes": 80}
    rows = {"trap": {"searches": 8, "uct": caught, "alphabeta": 0}, "quiet": quiet}
    return {
        name: [{"setting": setting, **rows.get(name, matches)} for setting in experiment.settings]
        for name, experiment in COMPARISON.items()
    }


CLAIMS = (
    "Alpha-beta was the stronger",
    "More time made UCT stronger",
    "one exact line",
    "missed a narrow trap",
    "beyond depth 4",
    "misjudged a win",
    "Network made UCT stronger",
)


def page(rows, tmp_path):
    comparison_report(rows, 1).save(tmp_path / "report.html")
    return (tmp_path / "report.html").read_text("utf-8")


def test_each_claim_needs_its_result(tmp_path):
    shown, not_shown = (
        page(measured(1, 10, 1, 0.3), tmp_path),
        page(measured(6, 6, 0, 0.9), tmp_path),
    )
    assert all(claim in shown for claim in CLAIMS) and shown.count("<svg") == 7
    assert not any(claim in not_shown for claim in CLAIMS)
    assert not_shown.count("did not show") == 3 and "Undecided" in not_shown
    assert "UCT was the stronger" in comparison_answer(measured(9, 5, 0, 0.9))


def test_a_cancelled_run_has_its_data_but_no_answer(tmp_path):
    rows = measured(1, 10, 1, 0.3)
    del rows["aids"][1:]
    assert "no answer yet" in comparison_answer(rows)
    comparison_report(rows, 1).save(tmp_path / "data.csv")
    assert "aids,Network,uct_wins,10,1," in (tmp_path / "data.csv").read_text("utf-8-sig")


def test_the_positions_are_what_their_methods_say():
    solver, limit = Solver(memory_mb=8), Limit(nodes=50_000)
    trap, quiet = TRAP.position, HIDDEN_WIN.position
    assert (trap.to_move, quiet.to_move) == ("black", "white")
    assert solver.solve(trap.as_setup(trap.to_move.opponent), limit, kind="vcf").proof
    for player, nodes, is_caught in (("uct-plain", 2000, True), ("classic-plain", 20_000, False)):
        move = create_player(player, seed=0, memory_mb=8).analyse(trap, Limit(nodes=nodes)).move
        assert bool(solver.solve(trap.play(move), limit, kind="vcf").proof) == is_caught
    assert not count_threats([quiet])[0, :, -2:].any()  # No point makes an open four or a five.
    check_proof(quiet, solver.solve(quiet, limit).proof)


@pytest.mark.parametrize("name", ["time-textbook", "trap", "quiet", "aids"])
def test_an_experiment_runs(name, monkeypatch):
    for constant, size in {"GAMES": 2, "AID_GAMES": 2, "AID_SECONDS": 0.002}.items():
        monkeypatch.setattr(which_is_better, constant, size)
    experiment = COMPARISON[name]
    row = next(experiment.rows(seed=1))
    assert 0 <= row["uct"] <= 1 and 0 <= row["alphabeta"] <= 1
    for language in LANGUAGES:
        set_language(language)
        assert "{" not in experiment.conclusion([row] * len(experiment.settings))


def test_the_whole_comparison_has_no_single_chart(tmp_path):
    refusal = run_cli("experiment", "which-is-better", "--chart", tmp_path / "c.svg").refusal
    assert "several charts" in refusal
