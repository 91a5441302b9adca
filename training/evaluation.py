"""Learns the network and the move priors from self-play, starting from the static evaluation.

Each round plays games with the newest weights, fits new ones to the latest rounds' games, and
measures them in a match against the static evaluation. FOLDER gets the weights and curve.svg.
"""

from functools import partial

import click
import numpy as np

from engine.kernels import FOLDER, NEAR, THREATS, from_worths, read_arrays, weights_of
from training.resumable_runs import TrainingRun, count_option, training_command, write_arrays
from training.self_play import SelfPlayGame, play_games, play_pairs
from training.small_network_fitting import Arrays, fit_prior, fit_value
from training.small_network_samples import samples_of
from training.training_positions import joined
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


@training_command(__doc__, fixed=["games", "nodes", "pairs"])
@count_option("--rounds", 4)
@count_option("--games", 2000, "A round.", least=10)
@count_option("--nodes", 4000, "A move.")
@count_option("--pairs", 50, "A match.")
def main(run: TrainingRun, install: bool, rounds: int, games: int, nodes: int, pairs: int) -> None:
    arrays, history = untrained(), []
    tallies: dict[int, Tally] = {}

    def measure(number: int) -> None:
        name = f"learned-{number}"
        tally = tallies[number * games] = against_static(run, name, arrays, pairs, nodes)
        click.echo(f"round {number}: {tally.record_text()}, Elo {tally.elo_text()}")
        run.plot_scores("Learning by self-play", "Games played", tallies)

    measure(0)
    for number in range(1, rounds + 1):
        parts = play_round(run, number, arrays, games, nodes)
        history.append(joined([samples_of(part) for part in parts]))
        del history[:-ROUNDS_REMEMBERED]
        path = run.folder / f"learned-{number}.json"
        if not path.exists():
            samples = joined(history)
            write_arrays(path, fit_value(samples, run.seed) | fit_prior(samples, arrays, run.seed))
        arrays = read_arrays(path)
        measure(number)
    if install:
        write_arrays(FOLDER / "learned.json", arrays)


if __name__ == "__main__":
    main()
