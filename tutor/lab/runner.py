"""Hands games to workers and collects each result exactly once."""

import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing

from gomoku import Position
from tutor.lab.game import GameStoppedError, PlayedGame, ScheduledGame, play_game
from tutor.lab.tournament import TournamentError
from tutor.lab.workers import ClusterWorkers, Controls, LocalWorkers, Workers

MAX_ATTEMPTS = 3
_POLL_SECONDS = 0.05
_IDLE_SECONDS = 0.3


def play_games(
    tasks: Iterable[ScheduledGame],
    *,
    jobs: int = 1,
    cluster: str | None = None,
    controls: Controls | None = None,
    on_position: Callable[[int, Position], None] | None = None,
    on_idle: Callable[[], None] | None = None,
) -> Generator[PlayedGame, None, None]:
    """Games in the order in which they end. One job with no `controls` stays in this process.

    `on_idle` is called while a cluster has no workers.
    """
    if jobs == 1 and not (cluster or controls):
        yield from map(play_game, tasks)
        return
    controls = controls or Controls()
    workers: Workers = (
        ClusterWorkers(cluster) if cluster else LocalWorkers(jobs, controls, live=bool(on_position))
    )
    with closing(workers):
        waiting = deque(tasks)
        running: dict[Future[PlayedGame], ScheduledGame] = {}
        losses: Counter[int] = Counter()
        while (waiting or running) and not controls.stopped.is_set():
            capacity = workers.capacity()
            if not capacity and on_idle:
                on_idle()
            while waiting and len(running) < capacity and not controls.paused.is_set():
                task = waiting.popleft()
                running[workers.submit(task)] = task
            if not running:
                time.sleep(_IDLE_SECONDS)
            finished, _unfinished = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            for number, position in workers.positions():
                if on_position:
                    on_position(number, position)
            for future in finished:
                task = running.pop(future)
                if future.cancelled() or isinstance(future.exception(), workers.lost):
                    _count_loss(losses, task)
                    waiting.appendleft(task)
                elif not isinstance(future.exception(), GameStoppedError):
                    yield future.result()


def _count_loss(losses: Counter[int], task: ScheduledGame) -> None:
    losses[task.number] += 1
    if losses[task.number] >= MAX_ATTEMPTS:
        raise TournamentError("every worker that plays game {number} dies", number=task.number)
