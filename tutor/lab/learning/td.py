"""TD(λ): play yourself, and move each position's value towards the values that followed it.

From Sutton, "Learning to Predict by the Methods of Temporal Differences" (1988).
"""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from gomoku import Color, Position, Rules, StopSignal
from tutor.lab.learning.games import learner, play_until_won
from tutor.lab.learning.weights import LEARNED, STEPS, Numbers, untrained
from tutor.lab.matches.openings import level_openings

LAMBDA = 0.7
"""How much of a position's target comes from further on than the next position."""
RATE = 0.002
SCORE_UNIT = 200
"""Points of score for one unit of log-odds."""
GAMES_A_ROUND = 24
GAMES_A_PLAYER = 4
"""The players take up the new weights after this many games."""


def lambda_returns(values: Sequence[float], cuts: Sequence[int] = ()) -> list[float]:
    """Each value, mixed with those after it. All are chances of the side to move, so they swap.

    Nothing is carried back to a position in `cuts`.
    """
    returns = list(values)
    for at in reversed(range(len(returns) - 1)):
        if at not in cuts:
            returns[at] += LAMBDA * (1 - returns[at + 1] - returns[at])
    return returns


def learn_from(weights: Numbers, positions: Sequence[Position], black_points: float) -> Numbers:
    """The weights after one game."""
    from engine import count_threats

    counts = count_threats(positions)[:, :, LEARNED] * [[1], [-1]]
    values = 1 / (1 + np.exp(-(counts * weights).sum(axis=(1, 2)) / SCORE_UNIT))
    result = black_points if positions[-1].to_move is Color.BLACK else 1 - black_points
    # A position should be worth what the next one turned out to be, and the last one its result.
    targets = 1 - np.array(lambda_returns([*values[1:], 1 - result]))
    slopes = np.tensordot(targets - values, counts, 1)
    return np.asarray(weights + RATE * STEPS**2 * slopes)


def td_rounds(seed: int, stop: StopSignal | None = None) -> Iterator[Numbers]:
    """The weights after each round of games against themselves, without end."""
    weights, chance = untrained(), random.Random(seed)
    while True:
        openings = level_openings(Rules(), GAMES_A_ROUND, chance.getrandbits(31))
        for game, opening in enumerate(openings):
            if game % GAMES_A_PLAYER == 0:
                player = learner(weights, chance.getrandbits(31))
            weights = learn_from(weights, *play_until_won(opening, player, player, stop))
        yield weights
