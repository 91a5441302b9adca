"""A genetic algorithm: sets of weights play each other, and the better half breeds."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count

import numpy as np

from gomoku import StopSignal
from tutor.lab.learning.games import NODES, play_pairs
from tutor.lab.learning.weights import STEPS, Numbers, untrained

POPULATION = 12
PAIRS = 2
MUTATION_SPREADS = 0.35, 0.3, 0.15

Meetings = Mapping[str, Callable[..., list[float]]]
"""Matches by name. Each gives the points of its first player."""


def fitness_of(
    members: Numbers,
    name: str,
    seed: int,
    pairs: int,
    nodes: int,
    play: Callable[[Meetings], Sequence[list[float]]],
) -> Numbers:
    """Each member's points against the one after it in the list, and the one before it."""
    chance, size = random.Random(f"{seed} {name}"), len(members)
    meetings = {
        f"{name}-{at}": partial(
            play_pairs, member, members[(at + 1) % size], pairs, chance.getrandbits(31), nodes
        )
        for at, member in enumerate(members)
    }
    points = np.sum(play(meetings), axis=1)
    return np.asarray(points + np.roll(2 * pairs - points, 1))


def mutated(members: Numbers, chance: np.random.Generator) -> Numbers:
    """One random change moves all of a member's weights, one each threat's two, and one each."""
    size, (sides, threats) = len(members), STEPS.shape
    shapes = (size, 1, 1), (size, 1, threats), (size, sides, threats)
    changes = (chance.normal(0, *each) for each in zip(MUTATION_SPREADS, shapes, strict=True))
    return np.asarray(members + STEPS * sum(changes))


def breed(parents: Numbers, size: int, chance: np.random.Generator) -> Numbers:
    """The best parent lives on. Each child lies between two parents, and mutates.

    Taking each gene from one parent or the other would upset the balance that made both good.
    """
    mothers, fathers = parents[chance.integers(len(parents), size=(2, size - 1))]
    children = mothers + chance.random((size - 1, 1, 1)) * (fathers - mothers)
    return np.concatenate([parents[:1], mutated(children, chance)])


def generations(
    seed: int,
    stop: StopSignal | None = None,
    *,
    population: int = POPULATION,
    pairs: int = PAIRS,
    nodes: int = NODES,
    play: Callable[[Meetings], Sequence[list[float]]] | None = None,
) -> Iterator[Numbers]:
    """The weights of each generation, without end. `play` may share its games among computers."""
    play = play or (lambda meetings: [meeting(stop) for meeting in meetings.values()])
    chance = np.random.default_rng(random.Random(seed).getrandbits(32))
    members = mutated(np.array([untrained()] * population), chance)
    for number in count(1):
        fitness = fitness_of(members, f"tuned-{number}", seed, pairs, nodes, play)
        parents = members[np.argsort(-fitness, kind="stable")[: population // 2]]
        # A short tournament's winner is partly lucky. A mean by rank is steadier.
        yield np.average(parents, axis=0, weights=range(len(parents), 0, -1))
        members = breed(parents, population, chance)
