"""What the training commands share: their options, a folder that survives a kill, and workers."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import click
from tqdm import tqdm

from engine.kernels import Array
from gomoku import GomokuError
from storage import write_atomically
from tutor.export.chart.model import Chart
from tutor.export.chart.svg import chart_svg
from tutor.jobs.process_pool import MAX_JOBS, WorkerProcessPool
from tutor.lab.elo import Tally
from tutor.lab.learning.weights import write_weights
from tutor.lab.matches.results import score_curve
from tutor.lab.matches.workers import connect_cluster

Result = TypeVar("Result")
Command = Callable[..., None]


def training_command(
    help_text: str | None, *, fixed: Sequence[str]
) -> Callable[[Command], click.Command]:
    """Adds FOLDER, --seed, --jobs, --cluster and --install, and passes a `TrainingRun` first.

    `fixed` names the options that jobs depend on. A folder is never resumed with other values.
    """

    def decorate(command: Command) -> click.Command:
        @click.command(help=help_text)
        @click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
        @click.option("--seed", default=1, show_default=True)
        @click.option("--jobs", default=1, type=click.IntRange(1, MAX_JOBS), help="Local cores.")
        @click.option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler's workers.")
        @click.option("--install", is_flag=True, help="Replace what the product ships.")
        @wraps(command)
        def main(folder: Path, seed: int, jobs: int, cluster: str | None, **options: Any) -> None:
            try:
                _claim_folder(folder, {"seed": seed, **{name: options[name] for name in fixed}})
                with ExitStack() as stack:
                    command(TrainingRun(folder, seed, _executor(stack, jobs, cluster)), **options)
            except (GomokuError, OSError, json.JSONDecodeError) as error:
                raise click.ClickException(f"{folder}: {error}") from None

        return main

    return decorate


def count_option(
    name: str, default: int, help_text: str | None = None, *, least: int = 1
) -> Callable[[Command], Command]:
    counts = click.IntRange(least)
    return click.option(name, default=default, type=counts, show_default=True, help=help_text)


def write_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    write_weights(path, {name: array.tolist() for name, array in arrays.items()})


class TrainingRun:
    """Every finished job is a file, so a command that starts again does only what is missing."""

    def __init__(self, folder: Path, seed: int, executor: Executor) -> None:
        self.folder, self.seed, self._executor = folder, seed, executor

    def seed_for(self, name: str) -> int:
        """The same for a job whoever runs it, and whenever."""
        return int.from_bytes(hashlib.sha256(f"{self.seed} {name}".encode()).digest()[:4])

    def results(self, title: str, jobs: Mapping[str, Callable[[], Result]]) -> list[Result]:
        """Jobs are picklable, are named as files may be, and give what JSON can hold."""
        paths = {name: self.folder / "jobs" / f"{name}.json" for name in jobs}
        missing = (name for name in jobs if not paths[name].exists())
        futures = {self._executor.submit(jobs[name]): name for name in missing}
        for future in tqdm(as_completed(futures), title, len(futures), leave=False, disable=None):
            write_atomically(paths[futures[future]], json.dumps(future.result()).encode())
        return [json.loads(path.read_bytes()) for path in paths.values()]

    def plot(self, chart: Chart) -> None:
        write_atomically(self.folder / "curve.svg", chart_svg(chart))

    def plot_scores(
        self, title: str, x_title: str, tallies: Mapping[int, Tally], rival: str = "static"
    ) -> None:
        curve = score_curve("", tallies)
        self.plot(Chart(title, x_title, f"Score against the {rival} evaluation", [curve]))


def _claim_folder(folder: Path, settings: dict[str, Any]) -> None:
    path = folder / "settings.json"
    (folder / "jobs").mkdir(parents=True, exist_ok=True)
    if path.exists() and json.loads(path.read_bytes()) != settings:
        raise click.UsageError(f"{folder} holds a run with other settings: see {path.name}")
    write_atomically(path, json.dumps(settings).encode())


def _executor(stack: ExitStack, jobs: int, cluster: str | None) -> Executor:
    executor: Executor
    if cluster:
        executor = stack.enter_context(connect_cluster(cluster)).get_executor(pure=False)
        stack.callback(executor.shutdown, wait=False)
        return cast(Executor, executor)
    executor = ThreadPoolExecutor(1) if jobs == 1 else WorkerProcessPool(jobs)
    stack.callback(executor.shutdown, cancel_futures=True)
    return executor
