"""Lets a second core do work that will soon be asked for. That saves time and changes no answer."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_thread = ThreadPoolExecutor(1, "look-ahead")


class SecondCore:
    """It takes the latest offer first: the far end of a list, or else what is most urgent."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Future[Any]] = {}
        self._waiting: list[tuple[Future[Any], Callable[[], object]]] = []

    def offer(self, work: Callable[..., object], *arguments: Hashable) -> None:
        result = self._results.setdefault((work, *arguments), Future())
        self._waiting.append((result, partial(work, *arguments)))
        _thread.submit(self._take_latest)

    def result(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """The work is done here and now, unless the second core has started on it."""
        result: Future[T] | None = self._results.get((work, *arguments))
        return work(*arguments) if result is None or result.cancel() else result.result()

    def withdraw(self) -> None:
        for result in self._results.values():
            result.cancel()

    def _take_latest(self) -> None:
        result, work = self._waiting.pop()
        if not result.done() and result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:  # It is raised where the result is asked for.
                result.set_exception(error)
