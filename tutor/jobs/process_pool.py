"""Spawned worker processes that stop when they are told to, and never outlive their parent."""

import ctypes
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

MAX_JOBS = 60  # Windows cannot wait on more processes.
ORPHAN_SECONDS = 2  # for stopped work to end the programs that it started

SPAWN = multiprocessing.get_context("spawn")


class StopFlag:
    """An event shared between processes. It has no lock for a killed process to leave locked."""

    def __init__(self) -> None:
        self._value = SPAWN.RawValue(ctypes.c_bool, False)

    def set(self, value: bool = True) -> None:
        self._value.value = value

    def is_set(self) -> bool:
        return bool(self._value.value)


class WorkerProcessPool(ProcessPoolExecutor):
    """Work reads the class attributes `stopped` and `shared`, which a worker has from its start.

    Flags and queues can cross to another process only then, and not as arguments.
    """

    stopped: StopFlag
    shared: Any

    def __init__(self, jobs: int, stopped: StopFlag | None = None, shared: object = None) -> None:
        self.stopped = stopped or StopFlag()
        super().__init__(min(jobs, MAX_JOBS), SPAWN, _start_worker, (self.stopped, shared))

    def close(self) -> None:
        """Drop the work that waits, and stop what is running."""
        self.stopped.set()
        self.shutdown(cancel_futures=True)


def _start_worker(stopped: StopFlag, shared: object) -> None:
    WorkerProcessPool.stopped, WorkerProcessPool.shared = stopped, shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        WorkerProcessPool.stopped.set()
        time.sleep(ORPHAN_SECONDS)
        os._exit(1)
