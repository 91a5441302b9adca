"""A child process spoken to in lines, which can never block or flood its parent."""

import os
import queue
import re
import subprocess
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from tutor.players.gomocup.child_process import tie_to_this_program

MAX_LINE_BYTES = 4096
MAX_WAITING_LINES = 1000
MAX_STDERR_BYTES = 8000


def _split_lines(stream: IO[bytes]) -> Iterator[bytes]:
    """A text stream would hold back a final CR until it has seen whether LF follows."""
    pending = b""
    while chunk := os.read(stream.fileno(), MAX_LINE_BYTES):
        *lines, pending = re.split(rb"[\r\n]", pending + chunk)
        yield from filter(None, lines)
        if len(pending) >= MAX_LINE_BYTES:
            yield pending
            pending = b""
    yield pending


def _environment() -> dict[str, str] | None:
    """Run from a checkout, this program is not installed, and a bot must be told where it is."""
    root = Path(__file__).resolve().parents[3]
    if not (root / "pyproject.toml").exists():
        return None
    paths = filter(None, (os.environ.get("PYTHONPATH"), str(root)))
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}


class ChildProcessPipe:
    """`stderr` is the end of what the process has written to its standard error."""

    def __init__(self, arguments: list[str]) -> None:
        # A group of its own lets `close` also end what a wrapper script has started.
        self._process = subprocess.Popen(
            arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=_environment(),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._end = tie_to_this_program(self._process)
        self._closed = False
        self._incoming: queue.Queue[str | None] = queue.Queue(MAX_WAITING_LINES)
        self._outgoing: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        for job, stream in ((self._read, self._process.stdout), (self._write, self._process.stdin)):
            threading.Thread(target=job, args=(stream,), daemon=True).start()
        self.stderr = b""
        self._listener = threading.Thread(
            target=self._keep_stderr, args=(self._process.stderr,), daemon=True
        )
        self._listener.start()

    def send(self, *lines: str) -> None:
        self._outgoing.put("".join(line + os.linesep for line in lines))

    def receive(self, seconds: float) -> str:
        """The next line, or "" when none comes in time. `EOFError` means the process is gone."""
        try:
            line = self._incoming.get(timeout=seconds)
        except queue.Empty:
            return ""
        if line is None:
            raise EOFError
        return line

    def close(self, patience: float) -> None:
        """Give the process a moment to leave by itself, then kill it."""
        self._closed = True
        self._outgoing.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._end()
        self._process.wait()
        self._listener.join(1)  # A process that it started may still hold the pipe open.

    def _keep_stderr(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := os.read(stream.fileno(), MAX_STDERR_BYTES):
                self.stderr = (self.stderr + chunk)[-MAX_STDERR_BYTES:]

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            for raw in _split_lines(stream):
                if self._closed:
                    break
                self._deliver(raw.decode("utf-8", "replace").strip("\ufeff\0 \t\r\n"))
        self._deliver(None)

    def _deliver(self, line: str | None) -> None:
        while not self._closed:
            with suppress(queue.Full):
                return self._incoming.put(line, timeout=0.1)
        return None

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (text := self._outgoing.get()) is not None:
                stream.write(text.encode())
                stream.flush()
