"""An experiment says only what its own numbers support."""

from xml.etree import ElementTree

import pytest

from tutor.export.chart.svg import chart_svg
from tutor.i18n import LANGUAGES, set_language
from tutor.lab import experiment_conclusions, experiments
from tutor.lab.experiments import EXPERIMENTS
from tutor.lab.steps.alphabeta_trace import TEXTBOOK_SWITCHES, record_trace
from tutor.players import parse_player


def rows(*shares, searches=200):
    rest = {"wins": 11, "losses": 9, "draws": 0, "focus": 0.5, "moves": 9, "visits": 9}
    return [
        {"setting": setting, "blocked": share, "searches": searches, **rest}
        for setting, share in enumerate(shares)
    ]


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_an_experiment_has_a_chart_after_every_row(name, monkeypatch):
    for constant, size in {"TRIALS": 1, "GAMES": 2, "GAME_SIMULATIONS": 20}.items():
        monkeypatch.setattr(experiments, constant, size)
    monkeypatch.setattr(experiments, "SIMULATIONS", 100)
    experiment = EXPERIMENTS[name]
    monkeypatch.setitem(vars(experiment), "settings", experiment.settings[:2])
    measured = list(experiment.rows(seed=1))
    assert experiment.outcome(measured[:1]).startswith("Stopped after 1 of 2")
    for language in LANGUAGES:
        set_language(language)
        assert experiment.outcome(measured) == experiment.conclusion(measured)
        for count in range(3):
            chart = experiment.chart(measured[:count])
            assert chart.title in ElementTree.fromstring(chart_svg(chart)).itertext()


def test_the_pruning_experiment_counts_as_the_stepper_does():
    experiment = EXPERIMENTS["pruning"]
    row = experiment.measure(2, 1, None)
    spec = parse_player(f"classic:depth=2,ordering=off,{TEXTBOOK_SWITCHES},evaluation=static")
    trace = record_trace(experiment.sample.position, spec, 1)
    assert (row["pruned"], row["minimax"]) == (len(trace.nodes), trace.minimax_counts[-1])


@pytest.mark.parametrize(
    ("measured", "claims"),
    [
        (rows(0.5, 0.9, 0.4), {"early luck", "so evenly"}),
        (rows(0.5, 0.9, 0.88), {"early luck"}),
        (rows(0.9, 0.7, 0.4), {"so evenly"}),
        (rows(0.5, 0.9, 0.4, searches=10), {"settings may be chance"}),
    ],
)
def test_a_side_of_the_trade_off_is_claimed_only_beyond_chance(measured, claims):
    text = experiment_conclusions.conclude_exploration(measured)
    known = {"early luck", "so evenly", "settings may be chance", "a real gap"}
    assert {claim for claim in known if claim in text} == claims


def test_other_claims_need_their_numbers_too():
    assert "small radius pays" in experiment_conclusions.conclude_radius(rows(0.9, 0.1))
    assert "small radius pays" not in experiment_conclusions.conclude_radius(rows(0.5, 0.6))
    row = {"setting": 100, "searches": 10, "guided": 1, "belief": 0.4, "visits": 3}
    assert "no clear difference" in experiment_conclusions.conclude_blocks([{**row, "plain": 0.9}])
    assert "win rate of 40%" in experiment_conclusions.conclude_blocks([{**row, "plain": 0.1}])
    row = {"setting": 2, "minimax": 90, "pruned": 40, "ordered": 20, "saved": 0.8}
    row |= {"minimax_value": 5, "pruned_value": 5}
    assert "costs nothing" in experiment_conclusions.conclude_pruning([{**row, "ordered_value": 5}])
    assert "costs nothing" not in experiment_conclusions.conclude_pruning(
        [{**row, "ordered_value": 4}]
    )
