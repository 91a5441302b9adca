"""Slow work on a thread, with its answer handed back on the thread that polls."""

import queue
import threading
from collections.abc import Callable
from typing import Any

from tutor.jobs.engine_worker import JobContext


class BackgroundJob:
    """Work that is running. After `cancel`, none of its callbacks runs."""

    def __init__(self) -> None:
        self.pending = True
        self.stop_signal = threading.Event()

    def stop(self) -> None:
        """Ask the work to finish now. Its answer is still delivered."""
        self.stop_signal.set()

    def cancel(self) -> None:
        self.pending = False
        self.stop()


class BackgroundThreads:
    """For work that waits on a disk or releases the GIL. Searches go to the engine process."""

    def __init__(self) -> None:
        self._events: queue.SimpleQueue[tuple[BackgroundJob, Callable[[Any], object], Any, bool]]
        self._events = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []

    @property
    def busy(self) -> bool:
        return any(thread.is_alive() for thread in self._threads) or not self._events.empty()

    def start(
        self,
        work: Callable[[JobContext], Any],
        on_done: Callable[[Any], object],
        on_error: Callable[[Exception], object],
        on_progress: Callable[[Any], object] | None = None,
    ) -> BackgroundJob:
        job = BackgroundJob()

        def report(value: object) -> None:
            if on_progress:
                self._events.put((job, on_progress, value, False))

        def run() -> None:
            try:
                self._events.put((job, on_done, work(JobContext(job.stop_signal, report)), True))
            except Exception as error:
                self._events.put((job, on_error, error, True))

        thread = threading.Thread(target=run, daemon=True)
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()
        return job

    def poll(self) -> None:
        for _ in range(self._events.qsize()):
            if self._events.empty():  # a callback polled too
                return
            job, callback, value, last = self._events.get()
            if job.pending:
                job.pending = not last
                callback(value)

    def wait(self, seconds: float) -> None:
        """Give each running job time to finish, so that closing the window cuts no save short."""
        for thread in self._threads:
            thread.join(seconds)
