"""Fits a curve from classic search's score to a win rate, on the results of games.

The games are self-play, or with --people those in the even rows of a file of Renju games, which
has the columns `result` and `moves`. The odd rows are left for benchmarks.grading to check it on.
FOLDER gets curve.svg, which sets the fitted curve beside how the games really went.
"""

import csv
import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np
from scipy import optimize, special

from engine import ClassicSearch
from engine.kernels import DECIDED, FOLDER, Array, weights_of
from gomoku import Color, Limit, Position, Rule, Rules, parse_moves
from training.evaluation import GAMES_A_JOB, job_sizes
from training.resumable_runs import TrainingRun, count_option, training_command, write_arrays
from training.self_play import scores_and_results
from tutor.coach.analysis.engine_access import SEARCH
from tutor.export.chart.model import Chart, ChartSeries

# Positions of one game share its result, so more of them would add little.
POSITIONS_A_GAME = 3
# Swaps and offers placed the first five stones.
OPENING_STONES = 5


def peoples_games(path: Path) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8") as file:
        return [(row["moves"], row["result"]) for row in csv.DictReader(file, delimiter="\t")]


def renju_game(moves: str) -> Position:
    """Up to its first forbidden move, which a few of the records have."""
    position = Position(Rules(Rule.RENJU))
    for move in parse_moves(moves):
        if not position.is_legal(move):
            break
        position = position.play(move)
    return position


def sampled(row: int, moves: str, result: str) -> Iterator[tuple[Position, float]]:
    """A few positions of a game, each with the points that the side to move went on to win."""
    final = renju_game(moves)
    numbers = range(OPENING_STONES, len(final.moves))
    for number in random.Random(row).sample(numbers, min(POSITIONS_A_GAME, len(numbers))):
        position = final.rewind(number)
        yield position, float(result == position.to_move) if result in tuple(Color) else 0.5


def peoples_scores(games: list[tuple[int, tuple[str, str]]], limit: Limit) -> list[list[float]]:
    search = ClassicSearch(seed=1, memory_mb=4)
    return [
        [best.score or 0, points]
        for row, game in games
        for position, points in sampled(row, *game)
        for best in search.analyse(position, limit).candidates[:1]
    ]


def fit_scale(scores: Array, results: Array) -> int:
    """The score that is worth one unit of log-odds, by maximum likelihood."""

    def loss(scale: float) -> float:
        return float((np.logaddexp(0, scores / scale) - results * scores / scale).sum())

    return round(float(optimize.minimize_scalar(loss, bounds=(20, 2000), method="bounded").x))


@training_command(__doc__, fixed=["games", "nodes", "people"])
@count_option("--games", 300, least=10)
@count_option("--nodes", 8000, "A move.")
@click.option("--people", type=click.Path(exists=True, dir_okay=False), metavar="TSV")
def main(run: TrainingRun, install: bool, games: int, nodes: int, people: str | None) -> None:
    arrays = weights_of("spatial").arrays
    work: dict[str, Callable[[], Any]] = {
        f"games-{at}": partial(scores_and_results, arrays, size, nodes, run.seed_for(str(at)))
        for at, size in enumerate(job_sizes(games, GAMES_A_JOB))
    }
    if people:
        fitted_on = list(enumerate(peoples_games(Path(people))))[::2][:games]
        work = {
            f"people-{at}": partial(peoples_scores, fitted_on[at : at + GAMES_A_JOB], SEARCH)
            for at in range(0, len(fitted_on), GAMES_A_JOB)
        }
    rows = np.vstack(run.results("Games", work))
    scores, results = rows[abs(rows[:, 0]) < DECIDED].T
    scale = fit_scale(scores, results)
    click.echo(f"{len(scores)} positions: {scale} points for one unit of log-odds")
    # Seen from the side that is ahead, in eight groups of one size.
    leads, wins = abs(scores), np.where(scores < 0, 1 - results, results)
    groups = np.array_split(np.argsort(leads), 8)
    seen = [(leads[group].mean(), wins[group].mean()) for group in groups]
    fitted = [(lead, special.expit(lead / scale)) for lead, _ in seen]
    curves = [ChartSeries("Games", seen), ChartSeries("Fitted", fitted)]
    run.plot(Chart("Win rate by score", "Score", "Win rate", curves))
    if install:
        path, name = FOLDER / "curve.json", "people" if people else "self-play"
        scales = json.loads(path.read_bytes()) | {name: scale}
        write_arrays(path, {name: np.array(scale) for name, scale in scales.items()})


if __name__ == "__main__":
    main()
