"""Plays PLAYER against RIVAL until it is clear whether PLAYER is the stronger.

This is Wald's sequential probability ratio test, over pairs of games that share a random level
opening. It weighs "no stronger" against "stronger by --gain Elo", and errs one time in twenty.
Budgets are in nodes, so a busy computer does not matter; the CPU times show whether they are fair.
"""

import math
import random
import time
from collections.abc import Callable, Sequence
from statistics import fmean, pvariance

import click

from gomoku import Analysis, GomokuError, Limit, Position, Rule, Rules
from training.resumable_runs import count_option
from training.self_play import level_opening, play_pair
from tutor.lab.elo import Tally
from tutor.players import create_player
from tutor.players.game_loop import mover

BOUND = math.log(0.95 / 0.05)
_IMAGINED_PAIRS = (0.0, 0.5, 1.0)
"""They keep a few equal results from looking like certainty."""


def evidence(pair_scores: Sequence[float], gain: float) -> float:
    """The log-likelihood ratio of `gain` Elo to none, for scores that are normally distributed."""
    scores, hoped = [*pair_scores, *_IMAGINED_PAIRS], 1 / (1 + 10 ** (-gain / 400))
    return len(scores) * (hoped - 0.5) * (fmean(scores) - (hoped + 0.5) / 2) / pvariance(scores)


class TimedPlayer:
    """A player with its budget, and the CPU time that it has used."""

    def __init__(self, spec: str, nodes: int) -> None:
        # Unseeded, a search keeps what it learned on earlier moves, as it does in the app.
        self._move = mover(create_player(spec, memory_mb=16), Limit(nodes=nodes))
        self.seconds = 0.0

    def __call__(self, position: Position) -> Analysis:
        started = time.process_time()
        analysis = self._move(position)
        self.seconds += time.process_time() - started
        return analysis


def play_until_clear(
    one: TimedPlayer, other: TimedPlayer, opening: Callable[[], Position], gain: float, most: int
) -> str:
    points: list[float] = []
    pairs: list[float] = []
    while abs(ratio := evidence(pairs, gain)) < BOUND and len(points) < most:
        points += play_pair(opening(), one, other)
        pairs.append(fmean(points[-2:]))
    verdict = "stronger" if ratio >= BOUND else "no stronger" if ratio <= -BOUND else "undecided"
    tally = Tally.of(points)
    return (
        f"{verdict} after {tally.games} games: {tally.record_text()}, Elo {tally.elo_text()},"
        f" CPU {one.seconds:.0f} s against {other.seconds:.0f} s"
    )


@click.command(help=__doc__)
@click.argument("player")
@click.argument("rival")
@count_option("--nodes", 10_000, "A move.")
@click.option("--rival-nodes", type=click.IntRange(1), help="If they differ.")
@click.option("--gain", default=30, type=click.IntRange(1, 400), show_default=True)
@count_option("--games", 2000, "At most.", least=2)
@click.option("--rule", default="freestyle", type=click.Choice([rule.value for rule in Rule]))
@click.option("--seed", default=1, show_default=True, help="Of the openings.")
def main(
    player: str,
    rival: str,
    nodes: int,
    rival_nodes: int | None,
    gain: int,
    games: int,
    rule: str,
    seed: int,
) -> None:
    try:
        one, other = TimedPlayer(player, nodes), TimedPlayer(rival, rival_nodes or nodes)
    except GomokuError as error:
        raise click.UsageError(str(error)) from None
    chance, rules = random.Random(f"contest {seed}"), Rules(Rule(rule))
    click.echo(play_until_clear(one, other, lambda: level_opening(chance, rules), gain, games))


if __name__ == "__main__":
    main()
