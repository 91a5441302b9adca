"""A folder of named values, one file each."""

import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from storage import _file_format
from storage._dataclass_conversion import with_unknown_fields
from storage._errors import (
    BusyError,
    DamagedFileError,
    FolderGoneError,
    NewerVersionError,
    StorageError,
    folder_gone,
    storage_error,
)
from storage._safe_file_operations import STORED_SUFFIX, read_start, retrying, write_atomically

T = TypeVar("T")

DAMAGED_SUFFIX = ".damaged"
LOCK_SECONDS = 20.0

# Lower case only, because Windows and macOS would take "A" and "a" for one file.
_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)\Z)[a-z0-9][a-z0-9_-]{0,99}", re.ASCII)
_MISFITS = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


def new_id() -> str:
    """A name that no other computer will choose."""
    return secrets.token_hex(12)


@dataclass(frozen=True)
class FileProblem:
    """A file that could not be used, and why."""

    path: Path
    error: StorageError


class Store:
    """Values of built-in types, kept under names such as ids and never under a user's text.

    A `parse` function validates what is read. If it raises ValueError, TypeError or the like,
    the file counts as damaged. Sub-folders appear on the first write. The root never does: if it
    is missing its drive is gone, and a new empty folder would hide that.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.path = root
        self._anchor = root
        self._problems: dict[Path, StorageError] = {}

    def at(self, *names: str) -> "Store":
        """The store in a sub-folder. It shares this one's list of problems."""
        inner = Store(self.root)
        inner.path = _below(self.path, names)
        inner._anchor, inner._problems = self._anchor, self._problems
        return inner

    def anchored(self) -> "Store":
        """This store, but refusing to bring its folder back once someone has erased it."""
        inner = self.at()
        inner._anchor = self.path
        return inner

    @property
    def problems(self) -> list[FileProblem]:
        """Files under the root that were set aside or skipped since it was opened."""
        return [FileProblem(path, error) for path, error in list(self._problems.items())]

    def names(self) -> list[str]:
        return sorted(name for name, _entry in _files(self._entries()))

    def stamps(self) -> dict[str, tuple[int, int]]:
        """Each name's modification time (ns) and size, to tell whether a cache is stale."""
        return self.stamps_and_folders()[0]

    def folders(self) -> list[str]:
        return _folders(self._entries())

    def stamps_and_folders(self) -> tuple[dict[str, tuple[int, int]], list[str]]:
        stamps, entries = {}, self._entries()
        for name, entry in _files(entries):
            with suppress(OSError):  # deleted since it was listed
                status = entry.stat()
                stamps[name] = (status.st_mtime_ns, status.st_size)
        return stamps, _folders(entries)

    def __contains__(self, name: str) -> bool:
        return self._file(name).is_file()

    def read(self, name: str, parse: Callable[[Any], T], *, frozen: bool = False) -> T | None:
        """The value, or None if there is none. A damaged file is set aside and gives None.

        Where `parse` gives `frozen` values, the same bytes are parsed only once.
        """
        path = self._file(name)
        content = self._content(path)
        if content is None:
            return None
        try:
            value: T = (_parsed_once if frozen else _parsed)(content, path, parse)
            return value
        except NewerVersionError as error:
            self._problems[path] = error
            raise
        except (DamagedFileError, *_MISFITS):
            self._set_aside(path, content)
            return None

    def read_all(self, parse: Callable[[Any], T]) -> dict[str, T]:
        """Every value that can be read. The other files are added to `problems`."""
        values = {}
        for name in self.names():
            try:
                if (value := self.read(name, parse)) is not None:
                    values[name] = value
            except FolderGoneError:
                raise
            except StorageError as error:
                self._problems[self._file(name)] = error
        return values

    def write(self, name: str, data: object, *, as_it_is: bool = False) -> None:
        """When this returns, the value is on the disk.

        Fields that only a later version knows are carried over, unless it is written `as_it_is`.
        """
        path = self._file(name)
        if not os.access(path, os.F_OK):
            self._make_folder()
        elif as_it_is or not isinstance(data, dict | list | tuple):
            self._refuse_newer(path)
        elif old := self._content(path):
            with suppress(DamagedFileError, RecursionError):
                data = with_unknown_fields(_file_format.decode(old, path), data)
        write_atomically(path, _file_format.encode(data, path))

    def update(
        self, name: str, parse: Callable[[Any], T], change: Callable[[T | None], object]
    ) -> None:
        """Write `change(the current value)`, with no other update in between."""
        with self.lock(name):
            self.write(name, change(self.read(name, parse)))

    def delete(self, name: str) -> None:
        path = self._file(name)
        self._refuse_newer(path)
        with self._explained(path):
            retrying(lambda: path.unlink(missing_ok=True))

    def erase(self) -> None:
        """Delete this sub-folder and everything in it."""
        if self.path == self.root:
            raise ValueError("the root cannot be erased")
        self._require_root()
        for path in self.path.rglob(f"*{STORED_SUFFIX}"):
            self._refuse_newer(path)
        with self._explained(self.path), suppress(FileNotFoundError):
            retrying(lambda: shutil.rmtree(self.path))

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Keep out other threads and programs that lock `name`. It is not re-entrant."""
        import filelock

        path = _below(self.path, (name,), ".lock")
        self._make_folder()
        lock = filelock.FileLock(path)
        with self._explained(path):
            try:
                lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.02)
            except filelock.Timeout:
                raise BusyError(
                    "Another copy of Gomoku Tutor is still using {path}. Try again in a moment.",
                    path=str(self.path),
                ) from None
        try:
            yield
        finally:
            lock.release()

    def check(self) -> list[FileProblem]:
        """Every file below here that is, or was found, unusable. Changes nothing."""
        self._require_root()
        problems = []
        for path in sorted(self.path.rglob("*")):
            try:
                if path.suffix == DAMAGED_SUFFIX:
                    raise _file_format.damaged(path)
                if path.suffix == STORED_SUFFIX and (content := self._content(path)) is not None:
                    _file_format.decode(content, path)
            except StorageError as error:
                problems.append(FileProblem(path, error))
        return problems

    def set_aside(self) -> list[FileProblem]:
        """The damaged files below here that any program has set aside. No file is opened."""
        paths = sorted(
            Path(folder, name)
            for folder, _inner, names in os.walk(self.path)
            for name in names
            if name.endswith(DAMAGED_SUFFIX)
        )
        return [FileProblem(path, _file_format.damaged(path)) for path in paths]

    def _file(self, name: str) -> Path:
        return _below(self.path, (name,), STORED_SUFFIX)

    def _entries(self) -> list[os.DirEntry[str]]:
        return self._if_there(self.path, lambda: list(os.scandir(self.path))) or []

    def _content(self, path: Path, *, header_only: bool = False) -> bytes | None:
        limit = _file_format.HEADER_BYTES if header_only else _file_format.MAX_BYTES + 1
        return self._if_there(path, lambda: read_start(path, limit))

    def _if_there(self, path: Path, read: Callable[[], T]) -> T | None:
        try:
            return retrying(read)
        except OSError as error:
            self._require_root()
            if isinstance(error, FileNotFoundError):
                return None
            raise storage_error(error, path) from error

    def _refuse_newer(self, path: Path) -> None:
        _file_format.version_of(self._content(path, header_only=True) or b"", path)

    def _set_aside(self, path: Path, content: bytes) -> None:
        # It stays in its folder, so that erasing an account erases this too.
        aside = path.with_name(f"{path.stem}.{secrets.token_hex(4)}{DAMAGED_SUFFIX}")
        self._problems[path] = _file_format.damaged(path)
        with suppress(OSError, StorageError):  # a read-only folder still opens
            # Another program may have saved a good file here since it was read.
            if self._content(path) == content:
                retrying(lambda: path.rename(aside))

    def _make_folder(self) -> None:
        if os.path.isdir(self.path):  # noqa: PTH112 - as below
            return
        self._require_root()
        folder = self._anchor
        if not folder.is_dir():
            raise FolderGoneError("This account or class has been erased, so nothing was saved.")
        with self._explained(self.path):
            for name in self.path.relative_to(self._anchor).parts:
                folder /= name
                folder.mkdir(exist_ok=True)

    def _require_root(self) -> None:
        if not os.path.isdir(self.root):  # noqa: PTH112 - Path.is_dir raises on a dead network
            raise folder_gone(self.root)

    @contextmanager
    def _explained(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._require_root()
            raise storage_error(error, path) from error


def _files(entries: list[os.DirEntry[str]]) -> Iterator[tuple[str, os.DirEntry[str]]]:
    for entry in entries:
        name = entry.name.removesuffix(STORED_SUFFIX)
        if name != entry.name and _NAME.fullmatch(name):
            yield name, entry


def _folders(entries: list[os.DirEntry[str]]) -> list[str]:
    return sorted(each.name for each in entries if each.is_dir() and _NAME.fullmatch(each.name))


def _parsed(content: bytes, path: Path, parse: Callable[[Any], Any]) -> Any:
    return parse(_file_format.decode(content, path))


_parsed_once = lru_cache(1024)(_parsed)


@lru_cache(4096)  # Making a Path takes longer than reading a small file.
def _below(folder: Path, names: tuple[str, ...], suffix: str = "") -> Path:
    for name in names:
        if not _NAME.fullmatch(name):
            raise StorageError("{name} is not the name of anything stored.", name=repr(name[:100]))
    return folder / ("/".join(names) + suffix)
