"""A run of learning as it is watched: each round's weights, and what they score."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from gomoku import StopSignal
from tutor.export.chart.model import Chart, ChartSeries
from tutor.i18n import N_, _
from tutor.lab.elo import Tally
from tutor.lab.evaluation_breakdown import PART_TITLES
from tutor.lab.learning.games import NODES, play_pairs
from tutor.lab.learning.genetic import generations
from tutor.lab.learning.td import td_rounds
from tutor.lab.learning.weights import THREATS, Numbers, untrained
from tutor.lab.matches.results import score_curve
from tutor.lab.report import LabReport, command

ROUNDS = 6
TEST_PAIRS = 20
_PLOTTED = ("four-three", "four", "open-three", "open-two")


class LearningMethod(NamedTuple):
    title: str
    explanation: str
    rounds: Callable[[int, StopSignal | None], Iterator[Numbers]]


METHODS = {
    "td": LearningMethod(
        N_("TD learning"),
        N_(
            "The program plays itself. After each game, every weight moves so that a position's"
            " value comes closer to the values that followed it, and to the result."
        ),
        td_rounds,
    ),
    "genetic": LearningMethod(
        N_("Genetic tuning"),
        N_(
            "Sets of random weights play each other. The better half become parents, and their"
            " children mutate. A round is one generation, and shows the parents' mean."
        ),
        generations,
    ),
}


@dataclass(frozen=True)
class LearningRound:
    """`tally` is against the untrained weights. Those set by hand are a harder test."""

    number: int
    weights: Numbers
    tally: Tally
    against_static: Tally

    def summary(self) -> str:
        text = _("Round {number} against the untrained weights: {result}.")
        sentence = text.format(number=self.number, result=self.tally.summary())
        text = _("{sentence} Against the weights set by hand: {result}.")
        return text.format(sentence=sentence, result=self.against_static.summary())

    def weight_rows(self) -> list[tuple[str, int, int]]:
        return [
            (_(PART_TITLES[name]), round(own), round(other))
            for name, own, other in zip(THREATS, *self.weights.tolist(), strict=True)
        ][::-1]


def learning_rounds(
    method: str, seed: int, stop: StopSignal | None = None
) -> Iterator[LearningRound]:
    """The untrained start comes first. Every round is tested on the same openings."""
    all_weights = chain([untrained()], islice(METHODS[method].rounds(seed, stop), ROUNDS))

    def test(weights: Numbers, rival: Numbers | None) -> Tally:
        return Tally.of(play_pairs(weights, rival, TEST_PAIRS, seed, NODES, stop))

    for number, weights in enumerate(all_weights):
        yield LearningRound(number, weights, test(weights, untrained()), test(weights, None))


def learning_curve(rounds: Sequence[LearningRound]) -> Chart:
    curves = [
        score_curve(_("Untrained"), {each.number: each.tally for each in rounds}),
        score_curve(_("Set by hand"), {each.number: each.against_static for each in rounds}),
    ]
    share = _("Share of the points, with its 95% interval")
    return Chart(_("Score against other weights"), _("Round"), share, curves)


def weights_chart(rounds: Sequence[LearningRound]) -> Chart:
    curves = [
        ChartSeries(
            _(PART_TITLES[name]),
            [(each.number, float(each.weights[0, list(THREATS).index(name)])) for each in rounds],
        )
        for name in _PLOTTED
    ]
    return Chart(_("Four of the weights"), _("Round"), _("Own point"), curves, y_range=None)


def learning_report(method: str, seed: int, rounds: Sequence[LearningRound]) -> LabReport:
    names = [f"{role}-{name}" for role in ("own", "opponent") for name in THREATS]
    data = (
        [
            each.number,
            each.tally.games,
            each.tally.score,
            each.against_static.score,
            *map(round, each.weights.ravel()),
        ]
        for each in rounds
    )
    return LabReport(
        _(METHODS[method].title),
        [_(METHODS[method].explanation), rounds[-1].summary()],
        [command("learn", method, "--seed", seed, "-o", "weights.json")],
        seed,
        [[[_("Shape"), _("Own point"), _("Opponent's point")], *rounds[-1].weight_rows()]],
        learning_curve(rounds),
        data=[["round", "games", "score", "score_against_static", *names], *data],
    )
