"""The window's handle on the one long-lived process that compiles and searches.

Nothing here blocks: two threads move the messages, and `poll` runs the callbacks on the
caller's thread. Every request has a tag, and a reply whose tag is no longer wanted is dropped.
"""

from __future__ import annotations

import itertools
import multiprocessing
import pickle
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from gomoku import GomokuError
from tutor.jobs.engine_worker import WARM_UP_TAG, Job, MessageKind, serve

COMPILE = "tutor.players.jobs:compile_kernels"
POLL_SECONDS = 0.02  # the most that one `poll` spends on a backlog
ATTEMPTS = 2  # a request that the process dies under is tried once more


class EngineProcessError(GomokuError):
    """The engine process could not answer."""


@dataclass(frozen=True)
class EngineStatus:
    """`done` of `total` steps are compiled or loaded; `problem` is why that failed."""

    ready: bool = False
    done: int = 0
    total: int = 0
    problem: Exception | None = None


@dataclass(eq=False)
class EngineRequest:
    """A job that was submitted."""

    _engine: EngineProcess
    tag: int
    lane: str
    call: bytes
    on_done: Callable[[Any], object]
    on_progress: Callable[[Any], object] | None
    on_error: Callable[[Exception], object] | None
    attempts: int = 0

    @property
    def pending(self) -> bool:
        return self.tag in self._engine._pending

    def stop(self) -> None:
        """Ask the job to finish now. Its answer is still delivered."""
        self._engine._signal(MessageKind.STOP, self.tag)

    def cancel(self) -> None:
        """Stop the job. None of its callbacks runs after this."""
        self._engine._signal(MessageKind.CANCEL, self.tag)
        self._engine._pending.pop(self.tag, None)


class _ProcessLink:
    """One life of the process. `replies` ends with None when the process is gone."""

    def __init__(self, warm_up: Job | None) -> None:
        self.requests: queue.SimpleQueue[tuple[MessageKind, int, str, bytes] | None]
        self.requests = queue.SimpleQueue()
        self.replies: queue.SimpleQueue[tuple[MessageKind, int, Any] | None] = queue.SimpleQueue()
        context = multiprocessing.get_context("spawn")
        self._pipe, self._far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(self._far_end, warm_up), daemon=True)
        self._sender = threading.Thread(target=self._send_all, daemon=True)
        self._sender.start()

    def _send_all(self) -> None:
        try:
            self.process.start()
        except OSError:
            self.replies.put(None)
            return
        self._far_end.close()
        receiver = threading.Thread(target=self._receive_all, daemon=True)
        receiver.start()
        with suppress(OSError):
            while request := self.requests.get():
                self._pipe.send(request)
        self.process.kill()
        self.process.join()
        receiver.join(1)
        self._pipe.close()

    def _receive_all(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                message, tag, payload = self._pipe.recv()
                try:
                    self.replies.put((message, tag, pickle.loads(payload)))
                except Exception as error:
                    self.replies.put((MessageKind.FAILED, tag, error))
        self.replies.put(None)

    def close(self, wait_seconds: float = 0) -> None:
        self.requests.put(None)
        self._sender.join(wait_seconds)


class EngineProcess:
    """Runs jobs in a spawned process, which starts on first use and again after it dies."""

    def __init__(self, warm_up: Job | None = COMPILE) -> None:
        self.status = EngineStatus()
        self._warm_up = warm_up
        self._link: _ProcessLink | None = None
        self._pending: dict[int, EngineRequest] = {}
        self._tags = itertools.count(WARM_UP_TAG + 1)

    @property
    def pid(self) -> int | None:
        return self._link.process.pid if self._link else None

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def start(self) -> None:
        self._running_link()

    def submit(
        self,
        job: Job,
        /,
        *args: Any,
        on_done: Callable[[Any], object],
        on_progress: Callable[[Any], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
        lane: str = "main",
        **kwargs: Any,
    ) -> EngineRequest:
        """Run `job(context, *args, **kwargs)`. Arguments and answers must pickle.

        Jobs of one lane run in order and share what they keep; lanes run side by side.
        Without `on_error`, a job's error is raised from `poll`.
        """
        call = pickle.dumps((job, args, kwargs))
        request = EngineRequest(self, next(self._tags), lane, call, on_done, on_progress, on_error)
        self._dispatch(request)
        return request

    def poll(self) -> None:
        """Run the callbacks of the replies that have arrived."""
        deadline = time.perf_counter() + POLL_SECONDS
        while self._link and not self._link.replies.empty() and time.perf_counter() < deadline:
            reply = self._link.replies.get()
            if reply is None:
                self._recover()
            elif reply[1] == WARM_UP_TAG:
                self._note_warm_up(reply[0], reply[2])
            else:
                self._deliver(*reply)

    def cancel_all(self) -> None:
        for request in list(self._pending.values()):
            request.cancel()

    def close(self) -> None:
        self.cancel_all()
        if self._link:
            self._link.close(wait_seconds=2)
        self._link = None

    def _running_link(self) -> _ProcessLink:
        if self._link is None:
            self.status = EngineStatus()
            self._link = _ProcessLink(self._warm_up)
        return self._link

    def _dispatch(self, request: EngineRequest) -> None:
        request.attempts += 1
        self._pending[request.tag] = request
        self._running_link().requests.put(
            (MessageKind.RUN, request.tag, request.lane, request.call)
        )

    def _signal(self, message: MessageKind, tag: int) -> None:
        if self._link and tag in self._pending:
            self._link.requests.put((message, tag, "", b""))

    def _note_warm_up(self, message: MessageKind, value: Any) -> None:
        if message is MessageKind.PROGRESS:
            self.status = EngineStatus(False, *value)
        else:
            self.status = EngineStatus(message is MessageKind.DONE, problem=value)

    def _deliver(self, message: MessageKind, tag: int, value: Any) -> None:
        request = self._pending.get(tag)
        if request is None:
            return
        if message is MessageKind.PROGRESS:
            if request.on_progress:
                request.on_progress(value)
            return
        del self._pending[tag]
        if message is MessageKind.DONE:
            request.on_done(value)
        elif request.on_error:
            request.on_error(value)
        else:
            raise value

    def _recover(self) -> None:
        """Start again only for a request, so that a process that cannot live does not loop."""
        if self._link:
            self._link.close()
        self._link = None
        error = EngineProcessError(
            "the engine stopped unexpectedly; `gomoku-tutor doctor` may say why"
        )
        if not self.status.ready:
            self.status = EngineStatus(problem=error)
        given_up = [request for request in self._pending.values() if request.attempts >= ATTEMPTS]
        for request in list(self._pending.values()):
            if request not in given_up:
                self._dispatch(request)
        for request in given_up:
            self._deliver(MessageKind.FAILED, request.tag, error)
