"""Runs a student's file in a process of its own, so that a crash or an endless loop ends only that.

This is no sandbox: the file has all the rights of the user who runs it.
"""

from __future__ import annotations

import os
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from gomoku import ExplainedError, GomokuError
from tutor.jobs.engine_worker import JobContext, MessageKind
from tutor.jobs.process_pool import SPAWN
from tutor.lab.submissions.submission import Submission, SubmissionError, error_at

PATIENCE_SECONDS = 20.0
_GRACE_SECONDS = 3


def run_apart(context: JobContext, path: Path, work: Callable[..., Any], *arguments: object) -> Any:
    """The result of `work(submission, report, *arguments)`, which must report now and then.

    A report of None only says that it is alive.
    """
    pipe, far_end = SPAWN.Pipe()
    process = SPAWN.Process(target=_serve, args=(far_end, path.absolute(), work, arguments))
    process.start()
    far_end.close()
    heard, is_asked = None, False
    try:
        while not context.stop.is_set():
            if pipe.poll(0.1):
                kind, value = pipe.recv()
                if kind is MessageKind.DONE:
                    return value
                if kind is MessageKind.FAILED:
                    raise value
                heard = time.monotonic()
                if value is not None:
                    context.report(value)
            elif heard and (silence := time.monotonic() - heard) > PATIENCE_SECONDS:
                if silence > PATIENCE_SECONDS + _GRACE_SECONDS:
                    raise SubmissionError("{file}: {reason}", file=path.name, reason=_too_slow())
                if not is_asked:
                    pipe.send(is_asked := True)
        raise GomokuError("interrupted")
    except (EOFError, ConnectionError):
        raise SubmissionError("{file} ended the program that ran it", file=path.name) from None
    finally:
        process.kill()
        process.join()
        pipe.close()


def _too_slow() -> GomokuError:
    return GomokuError("it was still running after {seconds:g} seconds", seconds=PATIENCE_SECONDS)


def _serve(pipe: Any, path: Path, work: Callable[..., Any], arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # What a student prints must stay out of JSON.
    random.seed(1)  # A function that throws its own dice gets the same mark each time.
    threading.Thread(target=_say_where, args=(pipe, path), daemon=True).start()

    def report(progress: object) -> None:
        pipe.send((MessageKind.PROGRESS, progress))

    report(None)
    try:
        pipe.send((MessageKind.DONE, work(Submission.run_file(path), report, *arguments)))
    except BaseException as error:
        pipe.send((MessageKind.FAILED, _explained(error, path)))


def _say_where(pipe: Any, path: Path) -> None:
    """The parent asks once it has lost patience. If the parent is gone, so is the need."""
    with suppress(EOFError, OSError):
        pipe.recv()
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        stack = list(traceback.walk_stack(frame))[::-1]
        pipe.send((MessageKind.FAILED, _at_own_line(stack, path, _too_slow())))
    os._exit(1)


def _explained(error: BaseException, path: Path) -> BaseException:
    name = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return error_at(str(path), error.lineno or 1, f"{name}: {error.msg}")
    stack = list(traceback.walk_tb(error.__traceback__))
    if isinstance(error, SubmissionError):
        return error
    reason = error if isinstance(error, ExplainedError) else f"{name}: {error}"[:300]
    return _at_own_line(stack, path, reason)


def _at_own_line(
    stack: Iterable[tuple[FrameType, int]], path: Path, reason: object
) -> SubmissionError:
    own = [line for frame, line in stack if frame.f_code.co_filename == str(path)]
    if own:
        return error_at(str(path), own[-1], reason)
    return SubmissionError("{file}: {reason}", file=path.name, reason=reason)
