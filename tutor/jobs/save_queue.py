"""Saving away from Tk's thread, and holding on to whatever cannot be saved yet."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

RETRY_SECONDS = 3.0


class SaveQueue:
    """Writes the latest value of each key, in order, and tries again until that succeeds.

    `problem` is why the last round failed, or None.
    """

    def __init__(self) -> None:
        self.problem: Exception | None = None
        self._waiting: dict[Hashable, tuple[Any, Callable[[Any], object]]] = {}
        self._changed = threading.Condition()
        self._asked = self._answered = 0
        self._running = False

    @property
    def busy(self) -> bool:
        """Whether something has not been tried yet."""
        return self._answered < self._asked

    def put(self, key: Hashable, value: Any, write: Callable[[Any], object]) -> None:
        with self._changed:
            self._waiting[key] = value, write
            self._ask()

    def unsaved(self, kind: type[T]) -> list[T]:
        with self._changed:
            return [value for value, _write in self._waiting.values() if isinstance(value, kind)]

    def drop(self) -> None:
        """Give up whatever is not saved."""
        with self._changed:
            self._waiting.clear()
            self._ask()

    def flush(self, seconds: float) -> bool:
        """Try everything now. True if all of it is on the disk within this time."""
        with self._changed:
            asked = self._ask()
            # A write may put more in the queue, as an attempt does its credit for homework.
            self._changed.wait_for(lambda: not self.busy, seconds)
            return self._answered >= asked and self.problem is None

    def _ask(self) -> int:
        self._asked += 1
        self._changed.notify_all()
        if not self._running:
            self._running = True
            threading.Thread(target=self._work, daemon=True).start()
        return self._asked

    def _work(self) -> None:
        while True:
            with self._changed:
                asked, jobs = self._asked, dict(self._waiting)
            problem = None
            for key, job in jobs.items():
                problem = self._write(key, job) or problem
            with self._changed:
                self.problem, self._answered = problem, asked
                self._changed.notify_all()
                if not self._waiting and not self.busy:
                    self._running = False
                    return
                self._changed.wait_for(lambda: self.busy, RETRY_SECONDS)

    def _write(self, key: Hashable, job: tuple[Any, Callable[[Any], object]]) -> Exception | None:
        value, write = job
        try:
            write(value)
        except Exception as error:
            return error
        with self._changed:
            if self._waiting.get(key) is job:
                del self._waiting[key]
        return None
