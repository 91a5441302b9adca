"""The speed of UCT on fixed positions."""

from dataclasses import dataclass

from engine.kernels import timed_searches
from mcts._options import GUIDED, PLAIN
from mcts._uct import UctSearch


@dataclass(frozen=True)
class UctBench:
    """`nodes` sums the visits of the chosen moves, so it changes only when the search does."""

    nodes: int
    simulations_per_second: float
    plain_simulations_per_second: float


def bench(simulations: int = 30_000) -> UctBench:
    runs = [timed_searches(UctSearch(each, seed=1), simulations) for each in (GUIDED, PLAIN)]
    visits = sum(each.candidates[0].visits or 0 for analyses, _ in runs for each in analyses)
    return UctBench(visits, *(rate for _, rate in runs))
