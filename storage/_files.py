"""File operations that survive a crash, and Windows' refusal to touch a file that is open."""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from storage._errors import failure

T = TypeVar("T")

TEMPORARY_SUFFIX = ".tmp"
_RETRY_PAUSES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8) if os.name == "nt" else ()


def patiently(action: Callable[[], T]) -> T:
    """Retry while a reader or a virus scanner has the file open."""
    for pause in _RETRY_PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """After a crash at any moment, `path` holds either all that was written or what it held."""
    temporary = path.parent / f".{secrets.token_hex(8)}{TEMPORARY_SUFFIX}"
    try:
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: temporary.replace(path))
    except BaseException as error:
        with suppress(OSError):
            temporary.unlink()
        if isinstance(error, OSError):
            raise failure(error, path) from error
        raise
    _sync_folder(path.parent)


def write_atomically(path: Path, content: bytes) -> None:
    with atomic_file(path) as file:
        file.write(content)


def _sync_folder(folder: Path) -> None:
    # Makes the new name survive a power cut. Windows and some network drives do not offer it.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
