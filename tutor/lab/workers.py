"""Where games are played: in processes on this computer, or on a Dask cluster."""

from __future__ import annotations

import ctypes
import logging
import multiprocessing
import os
import queue
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.queues import Queue
from typing import Any, Protocol

from gomoku import Position
from tutor.lab.game import GameTask, PlayedGame, play_game
from tutor.lab.tournament import TournamentError

CONNECT_SECONDS = 10
MAX_JOBS = 60  # Windows cannot wait on more processes.

_SPAWN = multiprocessing.get_context("spawn")


class Flag:
    """An event shared between processes. It has no lock for a killed process to leave locked."""

    def __init__(self) -> None:
        self._value = _SPAWN.RawValue(ctypes.c_bool, False)

    def set(self, value: bool = True) -> None:
        self._value.value = value

    def is_set(self) -> bool:
        return bool(self._value.value)


class Controls:
    """How another thread pauses and stops a tournament. Local games rest before each move."""

    def __init__(self, rest_seconds: float = 0) -> None:
        self.rest_seconds = rest_seconds
        self.paused, self.stopped = Flag(), Flag()


class Workers(Protocol):
    lost: tuple[type[BaseException], ...]
    """What a game raises when its worker has died."""

    def capacity(self) -> int: ...

    def submit(self, task: GameTask) -> Future[PlayedGame]: ...

    def positions(self) -> Iterator[tuple[int, Position]]:
        """What has happened in unfinished games, by game number, since the last call."""
        ...

    def close(self) -> None: ...


class LocalWorkers:
    lost: tuple[type[BaseException], ...] = (BrokenExecutor,)

    def __init__(self, jobs: int, controls: Controls, *, live: bool = False) -> None:
        self._jobs, self._controls, self._is_live = jobs, controls, live
        self._start_pool()

    def capacity(self) -> int:
        return self._jobs

    def submit(self, task: GameTask) -> Future[PlayedGame]:
        try:
            return self._pool.submit(_play_locally, task)
        except BrokenExecutor:
            self._pool.shutdown()
            self._start_pool()
            return self._pool.submit(_play_locally, task)

    def positions(self) -> Iterator[tuple[int, Position]]:
        with suppress(queue.Empty):
            while self._live:
                yield self._live.get_nowait()

    def close(self) -> None:
        self._controls.stopped.set()
        self._pool.shutdown(cancel_futures=True)

    def _start_pool(self) -> None:
        self._live: Queue[tuple[int, Position]] | None = _SPAWN.Queue() if self._is_live else None
        self._pool = ProcessPoolExecutor(
            self._jobs, _SPAWN, initializer=_enlist, initargs=(self._controls, self._live)
        )


_controls: Controls
_live: Queue[tuple[int, Position]] | None


def _enlist(controls: Controls, live: Queue[tuple[int, Position]] | None) -> None:
    global _controls, _live
    _controls, _live = controls, live
    if live:
        live.cancel_join_thread()
    attach_to_parent(controls.stopped)


def attach_to_parent(stopped: Flag) -> None:
    """For a pool's worker: the parent decides what Ctrl-C means, and leaves no worker behind."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            stopped.set()
            time.sleep(2)  # A stopped game ends its outside engines.
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def _play_locally(task: GameTask) -> PlayedGame:
    def on_position(position: Position) -> None:
        if _live:
            _live.put((task.number, position))
        time.sleep(_controls.rest_seconds)
        while _controls.paused.is_set() and not _controls.stopped.is_set():
            time.sleep(0.05)

    return play_game(task, _controls.stopped, on_position)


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

    def submit(self, task: GameTask) -> Future[PlayedGame]:
        future: Future[PlayedGame] = self._executor.submit(play_game, task)
        return future

    def positions(self) -> Iterator[tuple[int, Position]]:
        return iter(())

    def close(self) -> None:
        with suppress(OSError):
            self._executor.shutdown(wait=False)
        self._client.close()
