"""File operations that survive a crash, and Windows' refusal to touch a file that is open."""

# pathlib would double the time that a small file takes.
# ruff: noqa: PTH105, PTH108, PTH118, PTH120, PTH123

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from storage._errors import storage_error

T = TypeVar("T")

STORED_SUFFIX, TEMPORARY_SUFFIX = ".pkl", ".tmp"
# Only Windows refuses to touch an open file, so elsewhere a refusal is final.
_PAUSES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8) if os.name == "nt" else ()
_SCANNER_PAUSES = 36  # more of the longest: half a minute in all
_FLUSHING_THREADS = 16

_unflushed = ContextVar[list[Path] | None]("unflushed", default=None)


def retrying(action: Callable[[], T], *, outwait_scanner: bool = False) -> T:
    """Retry while a reader or a virus scanner has the file open."""
    for pause in _PAUSES + _PAUSES[-1:] * _SCANNER_PAUSES * outwait_scanner:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def read_start(path: Path, limit: int) -> bytes:
    """At most `limit` bytes. A buffered file would take twice as long over a small one."""
    descriptor, content = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)), b""
    try:
        size = min(limit, os.fstat(descriptor).st_size)
        while len(content) < size and (more := os.read(descriptor, size - len(content))):
            content += more
    finally:
        os.close(descriptor)
    return content


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """After a crash at any moment, `path` holds either all that was written or what it held."""
    temporary = os.path.join(os.path.dirname(path), f".{os.urandom(8).hex()}{TEMPORARY_SUFFIX}")
    is_new = not os.access(path, os.F_OK)
    later = _unflushed.get() if is_new else None
    try:
        with open(temporary, "xb") as file:
            yield file
            file.flush()
            if later is None:
                os.fsync(file.fileno())
        # An export that Excel holds is refused at once, but nobody keeps a stored file open.
        is_stored = path.suffix == STORED_SUFFIX and (is_new or os.access(path, os.W_OK))
        retrying(lambda: os.replace(temporary, path), outwait_scanner=is_stored)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(temporary)
        if isinstance(error, OSError):
            raise storage_error(error, path) from error
        raise
    if later is None:
        _sync_folder(os.path.dirname(path))
    else:
        later.append(path)


@contextmanager
def flushed_together() -> Iterator[None]:
    """This thread's new files reach the disk at the end, which is far quicker than one by one.

    A power cut before then may leave them damaged, so use it only for what can be fetched again.
    """
    paths: list[Path] = []
    token = _unflushed.set(paths)
    try:
        yield
    finally:
        _unflushed.reset(token)
        if len(paths) > _FLUSHING_THREADS:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(_FLUSHING_THREADS) as pool:
                shares = (paths[first::_FLUSHING_THREADS] for first in range(_FLUSHING_THREADS))
                list(pool.map(_flush, shares))
        else:
            _flush(paths)
        for folder in set(map(os.path.dirname, paths)):
            _sync_folder(folder)


def _flush(paths: list[Path]) -> None:
    for path in paths:
        try:
            with suppress(FileNotFoundError), retrying(partial(open, path, "r+b", 0)) as file:
                os.fsync(file.fileno())
        except OSError as error:
            raise storage_error(error, path) from error


def write_atomically(path: Path, content: bytes) -> None:
    with atomic_file(path) as file:
        file.write(content)


def _sync_folder(folder: str) -> None:
    # Makes the new name survive a power cut. Windows and some network drives do not offer it.
    with suppress(OSError):
        descriptor = os.open(folder or ".", os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
