"""Learns the network and the move priors from self-play, starting from the static evaluation.

Each round plays games with the newest weights, fits new ones to the latest rounds' games, and
measures them in a match against the static evaluation. FOLDER gets the weights and curve.svg.
"""

from functools import partial
from pathlib import Path

import click
import numpy as np

from engine.kernels import FOLDER, NEAR, THREATS, from_worths, read_arrays, weights_of
from training.fitting import Arrays, fit_prior, fit_value
from training.runs import TrainingRun, open_run, run_options, write_arrays
from training.samples import Samples, samples_of
from training.self_play import SelfPlayGame, play_games, play_pairs
from tutor.lab.elo import Tally

GAMES_A_JOB = 50
PAIRS_A_JOB = 10
ROUNDS_REMEMBERED = 3


def untrained() -> Arrays:
    """The static evaluation, with priors that favour the points that it values."""
    static = weights_of("static").arrays
    return static | {
        "attack": static["mover"] // 4,
        "defence": static["waiter"] // 3,
        "both": np.zeros((THREATS, THREATS), np.int64),
        "near": np.zeros((2, NEAR + 1, NEAR + 1), np.int64),
    }


def job_sizes(total: int, most: int) -> list[int]:
    return [min(most, total - start) for start in range(0, total, most)]


def play_match(
    run: TrainingRun, name: str, arrays: Arrays, rival: Arrays, pairs: int, nodes: int
) -> Tally:
    """Every match of a run has the same openings."""
    jobs = {
        f"{name}-match-{at}": partial(play_pairs, arrays, rival, size, nodes, run.seed_for(str(at)))
        for at, size in enumerate(job_sizes(pairs, PAIRS_A_JOB))
    }
    return Tally.of(points for part in run.results("Match", jobs) for points in part)


def against_static(run: TrainingRun, name: str, arrays: Arrays, pairs: int, nodes: int) -> Tally:
    """Both sides have the same priors."""
    static = from_worths(read_arrays(FOLDER / "static.json"), arrays).arrays
    return play_match(run, name, arrays, static, pairs, nodes)


def play_round(
    run: TrainingRun, number: int, arrays: Arrays, games: int, nodes: int
) -> list[list[SelfPlayGame]]:
    sizes = {f"round-{number}-{at}": size for at, size in enumerate(job_sizes(games, GAMES_A_JOB))}
    jobs = {
        name: partial(play_games, arrays, size, nodes, run.seed_for(name))
        for name, size in sizes.items()
    }
    return run.results(f"Round {number}", jobs)


@click.command(help=__doc__)
@run_options
@click.option("--rounds", default=4, type=click.IntRange(1), show_default=True)
@click.option("--games", default=2000, type=click.IntRange(10), show_default=True, help="A round.")
@click.option("--nodes", default=4000, type=click.IntRange(1), show_default=True, help="A move.")
@click.option("--pairs", default=50, type=click.IntRange(1), show_default=True, help="A match.")
def main(
    folder: Path,
    seed: int,
    jobs: int,
    cluster: str | None,
    install: bool,
    rounds: int,
    games: int,
    nodes: int,
    pairs: int,
) -> None:
    with open_run(folder, seed, jobs, cluster, games=games, nodes=nodes, pairs=pairs) as run:
        arrays, history = untrained(), []
        tallies: dict[int, Tally] = {}
        for number in range(1, rounds + 1):
            parts = play_round(run, number, arrays, games, nodes)
            history.append(Samples.joined([samples_of(part) for part in parts]))
            del history[:-ROUNDS_REMEMBERED]
            path = folder / f"learned-{number}.json"
            if not path.exists():
                samples = Samples.joined(history)
                write_arrays(path, fit_value(samples, seed) | fit_prior(samples, arrays, seed))
            arrays = read_arrays(path)
            tally = tallies[number * games] = against_static(run, path.stem, arrays, pairs, nodes)
            click.echo(f"round {number}: {tally.record_text()}, Elo {tally.elo_text()}")
            run.plot_scores("Learning by self-play", "Games played", tallies)
        if install:
            write_arrays(FOLDER / "learned.json", arrays)


if __name__ == "__main__":
    main()
