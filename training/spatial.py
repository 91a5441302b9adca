"""Trains the spatial network on self-play, in rounds.

The first round's games are played by the learned evaluation, or by the network given with --start,
and later ones by the newest network. Each round trains a much wider teacher on all games so far.
The network that plays then learns from the teacher and the games, and has a match against the
learned evaluation at equal nodes.
FOLDER gets each round's weights, and curve.svg plots strength against games.
"""

import io
from pathlib import Path

import click
import numpy as np

from engine.kernels import FOLDER, LANES, read_network, weights_of, with_network
from storage import write_atomically
from training.evaluation import play_match, play_round
from training.resumable_runs import TrainingRun, count_option, training_command
from training.small_network_fitting import Arrays
from training.spatial_model import BATCH, HIDDEN, enlarged, fit, random_network
from training.spatial_samples import SpatialSamples, samples_of
from training.training_positions import joined
from tutor.lab.elo import Tally

FIRST_RATE, LATER_RATE = 0.008, 0.0025
"""Weights that have learned already lose much of it at the first rate."""


def write_network(path: Path, network: Arrays) -> None:
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **network)
    write_atomically(path, file.getvalue())


def trained(
    run: TrainingRun,
    name: str,
    samples: SpatialSamples,
    epochs: int,
    rate: float,
    start: Arrays,
    teacher: Arrays | None = None,
) -> Arrays:
    path = run.folder / f"{name}.npz"
    if not path.exists():
        steps = 1 + epochs * len(samples.codes) // BATCH
        write_network(path, fit(samples, start, run.seed_for(name), steps, rate, teacher))
    return read_network(path)


@training_command(__doc__, fixed=["games", "nodes", "epochs", "teacher_width", "pairs", "start"])
@count_option("--rounds", 2)
@count_option("--games", 6000, "A round.", least=10)
@count_option("--nodes", 3000, "A move.")
@count_option("--epochs", 8, "A round.")
@count_option("--teacher-width", 4, "In widths of the network that plays. 1 is no teacher.")
@count_option("--pairs", 100, "A match.")
@click.option(
    "--start", type=click.Path(exists=True, dir_okay=False), help="Weights to go on from."
)
def main(
    run: TrainingRun,
    install: bool,
    rounds: int,
    games: int,
    nodes: int,
    epochs: int,
    teacher_width: int,
    pairs: int,
    start: str | None,
) -> None:
    learned = weights_of("learned").arrays
    network: Arrays = random_network(run.seed)
    if start:
        network = enlarged(read_network(Path(start)), run.seed, LANES, HIDDEN)
    teacher: Arrays | None = None
    if teacher_width > 1:
        teacher = enlarged(network, run.seed, teacher_width * LANES, 2 * HIDDEN)
    player = with_network(network).arrays if start else learned
    parts: list[SpatialSamples] = []
    tallies: dict[int, Tally] = {}
    if start:
        tallies[0] = play_match(run, "spatial-0", player, learned, pairs, nodes)
    for number in range(1, rounds + 1):
        parts += map(samples_of, play_round(run, number, player, games, nodes))
        name, samples = f"spatial-{number}", joined(parts)
        rate = LATER_RATE if start or number > 1 else FIRST_RATE
        if teacher:
            teacher = trained(run, f"teacher-{number}", samples, epochs, rate, teacher)
        network = trained(run, name, samples, epochs, rate, network, teacher)
        player = with_network(network).arrays
        tally = play_match(run, name, player, learned, pairs, nodes)
        tallies[number * games] = tally
        click.echo(f"round {number}: {tally.record_text()}, Elo {tally.elo_text()}")
        run.plot_scores("The spatial network", "Games played", tallies, rival="learned")
    if install:
        write_network(FOLDER / "spatial.npz", network)


if __name__ == "__main__":
    main()
