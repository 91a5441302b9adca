"""Tunes the static evaluation's weights with a genetic algorithm.

Fitness is the score in a tournament among a generation, each opening played with both colours.
The better half breeds the next. FOLDER gets each generation's weights and curve.svg.
"""

from functools import partial

import click
import numpy as np

from engine.kernels import FOLDER, Array, from_worths, read_arrays, weights_of
from training.evaluation import against_static
from training.fitting import Arrays
from training.runs import TrainingRun, count_option, training_command, write_arrays
from training.self_play import play_pairs
from tutor.lab.elo import Tally

STATIC = read_arrays(FOLDER / "static.json")
GENES = len(STATIC) + sum(map(len, STATIC.values()))
GROUP_REACH = 2.0
"""The balance between whole groups matters most, so their genes move furthest."""
FIRST_SPREAD = 0.3
MUTATION_CHANCE, MUTATION_SPREAD = 0.2, 0.15
MEETINGS_WITH_STATIC = 3
"""Members that meet only each other drift towards what beats their own kind and nobody else."""


def worths_of(genes: Array) -> Arrays:
    """A gene is the logarithm of a factor: one for each group of weights, then one a weight."""
    ends = np.cumsum([len(STATIC), *map(len, STATIC.values())])
    groups, *singles = np.split(genes, ends[:-1])
    return {
        name: np.round(STATIC[name] * np.exp(GROUP_REACH * group + single)).astype(np.int64)
        for name, group, single in zip(STATIC, groups, singles, strict=True)
    }


def _playable(genes: Array) -> Arrays:
    return from_worths(worths_of(genes), weights_of("learned").arrays).arrays


def fitness_of(run: TrainingRun, name: str, members: Array, pairs: int, nodes: int) -> Array:
    size = static = len(members)
    players = [*map(_playable, members), _playable(np.zeros(GENES))]
    # Each member meets the one after it in the list, and so also the one before it.
    meetings = {f"{name}-{a}-1": (a, (a + 1) % size) for a in range(size)}
    for again in range(MEETINGS_WITH_STATIC):
        meetings |= {f"{name}-{a}-static-{again}": (a, static) for a in range(size)}
    jobs = {
        job: partial(play_pairs, players[a], players[b], pairs, nodes, run.seed_for(job))
        for job, (a, b) in meetings.items()
    }
    fitness = np.zeros(len(players))
    for (a, b), points in zip(meetings.values(), run.results(name, jobs), strict=True):
        fitness[a] += sum(points)
        fitness[b] += len(points) - sum(points)
    return fitness[:size]


def breed(parents: Array, size: int, chance: np.random.Generator) -> Array:
    """The best parent lives on. Each child lies between two parents, and may mutate.

    Taking each gene from one parent or the other would upset the balance that made both good.
    """
    mothers, fathers = parents[chance.integers(len(parents), size=(2, size - 1))]
    children = mothers + chance.random((size - 1, 1)) * (fathers - mothers)
    mutates = chance.random(children.shape) < MUTATION_CHANCE
    children += mutates * chance.normal(0, MUTATION_SPREAD, children.shape)
    return np.vstack([parents[:1], children])


@training_command(__doc__, fixed=["population", "nodes", "pairs"])
@count_option("--generations", 12)
@count_option("--population", 24, least=4)
@count_option("--nodes", 1500, "A move.")
@count_option("--pairs", 2, "A meeting.")
def main(
    run: TrainingRun, install: bool, generations: int, population: int, nodes: int, pairs: int
) -> None:
    chance = np.random.default_rng(run.seed_for("genes"))
    members = chance.normal(0, FIRST_SPREAD, (population, GENES))
    tallies: dict[int, Tally] = {}
    for number in range(1, generations + 1):
        name = f"tuned-{number}"
        ranks = np.argsort(-fitness_of(run, name, members, pairs, nodes), kind="stable")
        parents = members[ranks[: population // 2]]
        # A short tournament's winner is partly lucky. A mean by rank is steadier.
        result = np.average(parents, axis=0, weights=range(len(parents), 0, -1))
        write_arrays(run.folder / f"{name}.json", worths_of(result))
        tally = against_static(run, name, _playable(result), population * pairs, nodes)
        tallies[number] = tally
        click.echo(f"generation {number}: {tally.record_text()}, Elo {tally.elo_text()}")
        run.plot_scores("Tuning by a genetic algorithm", "Generation", tallies)
        members = breed(parents, population, chance)
    if install:
        write_arrays(FOLDER / "tuned.json", worths_of(result))


if __name__ == "__main__":
    main()
