"""Where games are played: in processes on this computer, or on a Dask cluster."""

from __future__ import annotations

import logging
import queue
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from multiprocessing.queues import Queue
from typing import Any

from gomoku import Position
from tutor.jobs.process_pool import SPAWN, StopFlag, WorkerProcessPool
from tutor.lab.matches.game import PlayedGame, ScheduledGame, play_game
from tutor.lab.matches.tournament import TournamentError

CONNECT_SECONDS = 10


class PauseAndStopFlags:
    """How another thread pauses and stops a tournament. Local games rest before each move."""

    def __init__(self, rest_seconds: float = 0) -> None:
        self.rest_seconds = rest_seconds
        self.paused, self.stopped = StopFlag(), StopFlag()


class LocalWorkers:
    lost: tuple[type[BaseException], ...] = (BrokenExecutor,)
    """What a game raises when its worker has died."""

    def __init__(self, jobs: int, controls: PauseAndStopFlags, *, live: bool = False) -> None:
        self._jobs, self._controls, self._is_live = jobs, controls, live
        self._start_pool()

    def capacity(self) -> int:
        return self._jobs

    def submit(self, scheduled: ScheduledGame) -> Future[PlayedGame]:
        try:
            return self._pool.submit(_play_locally, scheduled)
        except BrokenExecutor:
            self._pool.shutdown()
            self._start_pool()
            return self._pool.submit(_play_locally, scheduled)

    def positions(self) -> Iterator[tuple[int, Position]]:
        """What has happened in unfinished games, by game number, since the last call."""
        with suppress(queue.Empty):
            while self._live:
                yield self._live.get_nowait()

    def close(self) -> None:
        self._pool.close()

    def _start_pool(self) -> None:
        self._live: Queue[tuple[int, Position]] | None = SPAWN.Queue() if self._is_live else None
        self._pool = WorkerProcessPool(
            self._jobs, self._controls.stopped, (self._controls, self._live)
        )


def _play_locally(scheduled: ScheduledGame) -> PlayedGame:
    controls, live = WorkerProcessPool.shared
    if live:
        live.cancel_join_thread()  # nobody may be reading when this worker ends

    def on_position(position: Position) -> None:
        if live:
            live.put((scheduled.number, position))
        time.sleep(controls.rest_seconds)
        while controls.paused.is_set() and not controls.stopped.is_set():
            time.sleep(0.05)

    return play_game(scheduled, controls.stopped, on_position)


def connect_cluster(address: str) -> Any:
    """A Dask client."""
    try:
        import distributed
    except ImportError:
        raise TournamentError(
            'a cluster needs Dask: install it with pip install "dask[distributed]"'
        ) from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # We report it.
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise TournamentError(
            "cannot reach a Dask scheduler at {address}: {reason}",
            address=address,
            reason=error,
        ) from None


class ClusterWorkers:
    """Dask itself gives a dead worker's games to another, and takes in workers that come late."""

    def __init__(self, address: str) -> None:
        self._client = connect_cluster(address)
        import distributed

        self._executor = self._client.get_executor(pure=False)
        self.lost: tuple[type[BaseException], ...] = (distributed.KilledWorker,)

    def capacity(self) -> int:
        with suppress(OSError):
            if self._client.status == "running":
                return sum(self._client.nthreads().values())
        raise TournamentError("the connection to the cluster was lost")

    def submit(self, scheduled: ScheduledGame) -> Future[PlayedGame]:
        future: Future[PlayedGame] = self._executor.submit(play_game, scheduled)
        return future

    def positions(self) -> Iterator[tuple[int, Position]]:
        return iter(())

    def close(self) -> None:
        with suppress(OSError):
            self._executor.shutdown(wait=False)
        self._client.close()
