"""Ctrl-C during compiled code, which Python would notice only when that code returns."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NoReturn, TypeVar

T = TypeVar("T")

INTERRUPTED = 130
_POLL_SECONDS = 0.1  # Windows does not interrupt a wait.
_STOP_SECONDS = 1.2  # An outside engine is given one second to answer a stop.


def stoppable(work: Callable[..., T], patience: float = _STOP_SECONDS) -> T:
    """Run `work(stop=event)` on a thread. Ctrl-C sets it, waits up to `patience`, and is raised."""
    stop, outcome = threading.Event(), Future[T]()

    def run() -> None:
        try:
            outcome.set_result(work(stop=stop))
        except BaseException as error:
            outcome.set_exception(error)

    try:
        threading.Thread(target=run, daemon=True).start()
        while not outcome.done():
            wait([outcome], _POLL_SECONDS)
    except KeyboardInterrupt:
        stop.set()
        wait([outcome], patience)
        raise
    return outcome.result()


def abandonable(work: Callable[[], T]) -> T:
    """For work that has no way to stop and nothing to save: Ctrl-C leaves it behind."""
    return stoppable(lambda **_stop: work(), patience=0)


def exit_with(status: int) -> NoReturn:
    """End the program. After Ctrl-C, wait neither for a search nor for the compiler to unload."""
    if status == INTERRUPTED:
        os._exit(status)  # Every line of output was flushed as it was written.
    sys.exit(status)
