"""The engine process's own side: it receives jobs, runs them and sends back what they report."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import pkgutil
import queue
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Job = Callable[..., Any] | str
"""A module-level `job(context, ...)`, or its name as "module:function" if importing it is slow."""

WARM_UP_TAG = 0

T = TypeVar("T")


class MessageKind(Enum):
    RUN = auto()
    STOP = auto()
    CANCEL = auto()
    PROGRESS = auto()
    DONE = auto()
    FAILED = auto()


@dataclass(frozen=True)
class JobContext:
    """A job's link to whoever asked for it. `JobContext()` runs a job directly."""

    stop: threading.Event = field(default_factory=threading.Event)
    report: Callable[[Any], None] = lambda _progress: None
    _kept: dict[str, Any] = field(default_factory=dict)  # what outlives a job in its lane

    def keep(self, key: str, make: Callable[[], T]) -> T:
        """The object that an earlier job of this lane kept under `key`, or a new one."""
        if key not in self._kept:
            self._kept[key] = make()
        kept: T = self._kept[key]
        return kept

    def forget(self, key: str) -> None:
        self._kept.pop(key, None)


def _portable(error: Exception) -> Exception:
    """The error with its traceback as a note, in a form that survives pickling."""
    trace = "".join(traceback.format_exception(error))
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(f"{type(error).__name__}: {error}")
    copy.add_note(trace)
    return copy


class _Worker:
    """One thread reads the pipe, so that a stop arrives while the lanes' threads are busy."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._sending = threading.Lock()
        self._warm = threading.Event()
        self._lanes: dict[str, queue.SimpleQueue[tuple[int, threading.Event, bytes]]] = {}
        self._wanted: dict[int, threading.Event] = {}

    def serve(self, warm_up: Job | None) -> None:
        threading.Thread(target=self._warm_up, args=(warm_up,), daemon=True).start()
        while True:
            message, tag, lane, call = self._pipe.recv()
            if message is MessageKind.RUN:
                self._enqueue(tag, lane, call)
            elif stop := self._wanted.get(tag):
                stop.set()
                if message is MessageKind.CANCEL:
                    self._wanted.pop(tag, None)

    def _warm_up(self, job: Job | None) -> None:
        if job is not None:
            self._run(WARM_UP_TAG, threading.Event(), pickle.dumps((job, (), {})), {})
        else:
            self._send(MessageKind.DONE, WARM_UP_TAG, None)
        self._warm.set()

    def _enqueue(self, tag: int, lane: str, call: bytes) -> None:
        if lane not in self._lanes:
            self._lanes[lane] = queue.SimpleQueue()
            threading.Thread(target=self._run_lane, args=(lane,), daemon=True).start()
        self._wanted[tag] = stop = threading.Event()
        self._lanes[lane].put((tag, stop, call))

    def _run_lane(self, lane: str) -> None:
        store: dict[str, Any] = {}
        self._warm.wait()
        while True:
            tag, stop, call = self._lanes[lane].get()
            if tag in self._wanted:
                self._run(tag, stop, call, store)
                self._wanted.pop(tag, None)

    def _run(self, tag: int, stop: threading.Event, call: bytes, store: dict[str, Any]) -> None:
        context = JobContext(
            stop, lambda value: self._send(MessageKind.PROGRESS, tag, value), store
        )
        try:
            job, args, kwargs = pickle.loads(call)
            function = pkgutil.resolve_name(job) if isinstance(job, str) else job
            self._send(MessageKind.DONE, tag, function(context, *args, **kwargs))
        except Exception as error:
            self._send(MessageKind.FAILED, tag, _portable(error))

    def _send(self, message: MessageKind, tag: int, value: object) -> None:
        payload = pickle.dumps(value)
        with self._sending, suppress(OSError):  # a closed pipe ends `serve` too
            self._pipe.send((message, tag, payload))


def serve(pipe: Connection, warm_up: Job | None) -> None:
    """The process's main function. It ends when the window does, however that happens."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    multiprocessing.current_process().daemon = False  # lets a job start processes of its own
    with suppress(EOFError, OSError):
        _Worker(pipe).serve(warm_up)
    for child in multiprocessing.active_children():
        child.terminate()
    os._exit(0)  # a compiler or a search may be running in another thread
