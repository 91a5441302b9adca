"""Holds kernels to a `Limit`. They watch a flag on their board; a thread here raises it."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from engine._board_loading import UNLIMITED
from engine._board_memory import Board
from gomoku import Limit, StopSignal

_POLL_SECONDS = 0.005


class SearchTimer:
    def __init__(self, limit: Limit, stop: StopSignal | None) -> None:
        self._started = time.perf_counter()
        self._stop = stop
        self.seconds = math.inf if limit.seconds is None else limit.seconds
        self.nodes = limit.nodes or UNLIMITED

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    def has_used(self, share: float = 1.0) -> bool:
        """Whether this share of the time has gone, or the caller has asked to stop."""
        return self.elapsed >= share * self.seconds or bool(self._stop and self._stop.is_set())

    @contextmanager
    def alarm(self, boards: Sequence[Board], share: float = 1.0) -> Iterator[None]:
        """Within this block, searches on the boards stop once `has_used(share)`."""
        for board in boards:
            board.stop[0] = self.has_used(share)
        finished = threading.Event()

        def watch() -> None:
            while not self.has_used(share):
                if finished.wait(min(_POLL_SECONDS, share * self.seconds - self.elapsed)):
                    return
            _halt(boards)

        needed = self._stop is not None or self.seconds < math.inf
        with _running([watch] if needed else [], finished.set):
            yield


def _halt(boards: Sequence[Board]) -> None:
    for board in boards:
        board.stop[0] = 1


@contextmanager
def helper_threads(jobs: Sequence[Callable[[], object]], boards: Sequence[Board]) -> Iterator[None]:
    """Run each job in a thread of its own, and stop their boards when the block ends."""
    with _running(jobs, lambda: _halt(boards)):
        yield


@contextmanager
def _running(jobs: Sequence[Callable[[], object]], finish: Callable[[], None]) -> Iterator[None]:
    threads = [threading.Thread(target=job, daemon=True) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        finish()
        for thread in threads:
            thread.join()
