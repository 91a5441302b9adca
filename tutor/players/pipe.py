"""A child process spoken to in lines, which can never block or flood its parent."""

import os
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

MAX_LINE_BYTES = 4096
MAX_WAITING_LINES = 1000


def _guard(group: int) -> subprocess.Popen[bytes] | None:
    """Kills a process group when this program ends, by whatever signal: that closes its input."""
    if sys.platform == "win32":
        return None
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read line; kill -s KILL -- -{group}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


class LinePipe:
    def __init__(self, arguments: list[str]) -> None:
        # A group of its own lets `close` also end what a wrapper script has started.
        self._process = subprocess.Popen(
            arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._guard = _guard(self._process.pid)
        self._closed = False
        self._incoming: queue.Queue[str | None] = queue.Queue(MAX_WAITING_LINES)
        self._outgoing: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        for job, stream in ((self._read, self._process.stdout), (self._write, self._process.stdin)):
            threading.Thread(target=job, args=(stream,), daemon=True).start()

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
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        if self._guard:
            self._guard.kill()
            self._guard.communicate()
        self._process.wait()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while not self._closed and (raw := stream.readline(MAX_LINE_BYTES)):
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
