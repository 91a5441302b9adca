"""The lab's genetic algorithm at any size, on several cores or computers.

FOLDER gets each generation's weights and curve.svg. The scores are against the untrained start.
"""

from functools import partial
from itertools import chain, islice

import click

from engine.kernels import FOLDER
from training.resumable_runs import TrainingRun, count_option, training_command
from tutor.lab.elo import Tally
from tutor.lab.learning import genetic
from tutor.lab.learning.games import play_pairs
from tutor.lab.learning.weights import untrained, worths_of, write_weights


@training_command(__doc__, fixed=["population", "nodes", "pairs"])
@count_option("--generations", 12)
@count_option("--population", 24, least=4)
@count_option("--nodes", 1500, "A move.")
@count_option("--pairs", 2, "A meeting.")
def main(
    run: TrainingRun, install: bool, generations: int, population: int, nodes: int, pairs: int
) -> None:
    play = partial(run.results, "Generation")
    bred = genetic.generations(run.seed, population=population, pairs=pairs, nodes=nodes, play=play)
    tallies: dict[int, Tally] = {}
    for number, weights in enumerate(chain([untrained()], islice(bred, generations))):
        write_weights(run.folder / f"tuned-{number}.json", worths_of(weights))
        match = partial(play_pairs, weights, untrained(), population * pairs, run.seed, nodes)
        tally = tallies[number] = Tally.of(*run.results("Match", {f"tuned-{number}-match": match}))
        click.echo(f"generation {number}: {tally.record_text()}, Elo {tally.elo_text()}")
        run.plot_scores("Tuning by a genetic algorithm", "Generation", tallies, "untrained")
    if install:
        write_weights(FOLDER / "tuned.json", worths_of(weights))


if __name__ == "__main__":
    main()
