"""Kernels check no bounds, so two searches on one board would crash the whole process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class SearchLock:
    """Lets one search in at a time. A second is refused, since its clock would run as it waits."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    @contextmanager
    def take(self) -> Iterator[None]:
        if not self._lock.acquire(blocking=False):
            raise RuntimeError("a search is already running here: give each thread its own")
        try:
            yield
        finally:
            self._lock.release()
