"""What the training commands share: their options, a folder that survives a kill, and workers."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import click
from tqdm import tqdm

from engine.kernels import Array
from gomoku import GomokuError
from storage import atomic_file
from tutor.export.chart import Chart, Curve, chart_svg
from tutor.jobs.pool import MAX_JOBS, Pool
from tutor.lab.elo import Tally
from tutor.lab.workers import connect_cluster

Result = TypeVar("Result")
Command = TypeVar("Command", bound=Callable[..., None])


def run_options(command: Command) -> Command:
    """Adds FOLDER, --seed, --jobs, --cluster and --install."""
    for option in (
        click.option("--install", is_flag=True, help="Replace what the product ships."),
        click.option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler's workers."),
        click.option("--jobs", default=1, type=click.IntRange(1, MAX_JOBS), help="Local cores."),
        click.option("--seed", default=1, show_default=True),
        click.argument("folder", type=click.Path(file_okay=False, path_type=Path)),
    ):
        command = option(command)
    return command


def write_whole(path: Path, content: bytes) -> None:
    with atomic_file(path) as file:
        file.write(content)


def write_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    lines = (f' "{name}": {json.dumps(array.tolist())}' for name, array in arrays.items())
    write_whole(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


class TrainingRun:
    """Every finished job is a file, so a command that starts again does only what is missing."""

    def __init__(self, folder: Path, seed: int, executor: Executor) -> None:
        self.folder, self._seed, self._executor = folder, seed, executor

    def seed_for(self, name: str) -> int:
        """The same for a job whoever runs it, and whenever."""
        return int.from_bytes(hashlib.sha256(f"{self._seed} {name}".encode()).digest()[:4])

    def results(self, title: str, jobs: Mapping[str, Callable[[], Result]]) -> list[Result]:
        """Jobs are picklable, are named as files may be, and give what JSON can hold."""
        paths = {name: self.folder / "jobs" / f"{name}.json" for name in jobs}
        missing = (name for name in jobs if not paths[name].exists())
        futures = {self._executor.submit(jobs[name]): name for name in missing}
        for future in tqdm(as_completed(futures), title, len(futures), leave=False, disable=None):
            write_whole(paths[futures[future]], json.dumps(future.result()).encode())
        return [json.loads(path.read_bytes()) for path in paths.values()]

    def plot(self, chart: Chart) -> None:
        write_whole(self.folder / "curve.svg", chart_svg(chart))

    def plot_scores(
        self, title: str, x_title: str, tallies: Mapping[int, Tally], rival: str = "static"
    ) -> None:
        points = [(x, tally.score) for x, tally in tallies.items()]
        curve = Curve("", points, [tally.score_interval for tally in tallies.values()])
        self.plot(Chart(title, x_title, f"Score against the {rival} evaluation", [curve]))


@contextmanager
def open_run(
    folder: Path, seed: int, jobs: int, cluster: str | None, **fixed: Any
) -> Iterator[TrainingRun]:
    """`fixed` are the settings that jobs depend on. A folder is never resumed with others."""
    settings, path = {"seed": seed, **fixed}, folder / "settings.json"
    try:
        (folder / "jobs").mkdir(parents=True, exist_ok=True)
        if path.exists() and json.loads(path.read_bytes()) != settings:
            raise click.UsageError(f"{folder} holds a run with other settings: see {path.name}")
        write_whole(path, json.dumps(settings).encode())
        with ExitStack() as stack:
            yield TrainingRun(folder, seed, _executor(stack, jobs, cluster))
    except (GomokuError, OSError, json.JSONDecodeError) as error:
        raise click.ClickException(f"{folder}: {error}") from None


def _executor(stack: ExitStack, jobs: int, cluster: str | None) -> Executor:
    executor: Executor
    if cluster:
        executor = stack.enter_context(connect_cluster(cluster)).get_executor(pure=False)
        stack.callback(executor.shutdown, wait=False)
        return cast(Executor, executor)
    executor = ThreadPoolExecutor(1) if jobs == 1 else Pool(jobs)
    stack.callback(executor.shutdown, cancel_futures=True)
    return executor
