"""Fits the curve from classic search's score to a win rate, on the results of self-play games.

FOLDER gets curve.svg, which sets the fitted curve beside how the games really went.
"""

from functools import partial

import click
import numpy as np
from scipy import optimize, special

from engine.kernels import DECIDED, FOLDER, Array, weights_of
from training.evaluation import GAMES_A_JOB, job_sizes
from training.runs import TrainingRun, count_option, training_command, write_arrays
from training.self_play import scores_and_results
from tutor.export.chart.model import Chart, Curve


def fit_scale(scores: Array, results: Array) -> int:
    """The score that is worth one unit of log-odds, by maximum likelihood."""

    def loss(scale: float) -> float:
        return float((np.logaddexp(0, scores / scale) - results * scores / scale).sum())

    return round(float(optimize.minimize_scalar(loss, bounds=(20, 2000), method="bounded").x))


@training_command(__doc__, fixed=["games", "nodes"])
@count_option("--games", 300, least=10)
@count_option("--nodes", 8000, "A move.")
def main(run: TrainingRun, install: bool, games: int, nodes: int) -> None:
    arrays = weights_of("spatial").arrays
    work = {
        f"games-{at}": partial(scores_and_results, arrays, size, nodes, run.seed_for(str(at)))
        for at, size in enumerate(job_sizes(games, GAMES_A_JOB))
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
    curves = [Curve("Games", seen), Curve("Fitted", fitted)]
    run.plot(Chart("Win rate by score", "Score", "Win rate", curves))
    if install:
        write_arrays(FOLDER / "curve.json", {"score_for_one_logit": np.array(scale)})


if __name__ == "__main__":
    main()
