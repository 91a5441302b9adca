"""Where compiled kernels are kept between launches.

Numba's own cache goes stale when a callee in another file changes, and it would run damaged
machine code. So a folder is named by a hash of all that the code depends on, and is trusted only
while its files match the checksum written after the last of them. The Windows build ships such
folders beside its Python, and they are looked at first.
"""

import contextlib
import hashlib
import os
import secrets
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import llvmlite.binding
import numba
import platformdirs
from filelock import FileLock

_SOURCES = Path(__file__).parents[1]
_SHIPPED = Path(sys.prefix) / "kernels"
_CHECKSUM_FILE = "checksum"
_UNUSED_SECONDS = 60 * 24 * 3600
_LOCK_SECONDS = 300


@dataclass(frozen=True)
class CacheReport:
    """The state of the kernel cache. `problem` says why it cannot be written, if so."""

    folder: Path
    ready: bool
    problem: str | None = None


def cache_report() -> CacheReport:
    caches = [KernelCache(package) for package in ("engine", "mcts")]
    ready = all(cache.is_whole() for cache in caches)
    if all(cache.folder and cache.folder.parent == _SHIPPED for cache in caches):
        return CacheReport(_SHIPPED, ready)
    root = _writable_root() or _preferred_root()
    return CacheReport(root, ready, _write_problem(root))


def _preferred_root() -> Path:
    chosen = os.environ.get("GOMOKU_TUTOR_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("gomoku-tutor", False)


def _write_problem(folder: Path, mode: int = 0o777) -> str | None:
    # On Windows, tempfile takes a refusal for a name that is in use, and tries names without end.
    trial = folder / secrets.token_hex(8)
    try:
        folder.mkdir(mode, parents=True, exist_ok=True)
        trial.touch()
        trial.unlink()
    except OSError as error:
        return error.strerror or str(error)
    return None


def _writable_root() -> Path | None:
    if _write_problem(_preferred_root()) is None:
        return _preferred_root()
    user = os.getuid() if sys.platform != "win32" else None
    spare = Path(tempfile.gettempdir()) / f"gomoku-tutor-cache-{user or 0}"
    if _write_problem(spare, 0o700) is not None:
        return None
    # The cache is code, so a folder that someone else made in a shared place is not used.
    return spare if user is None or spare.lstat().st_uid == user else None


def _fingerprint(package: str) -> str:
    machine = (
        sys.version,
        numba.__version__,
        numba.config.CPU_NAME or llvmlite.binding.get_host_cpu_name(),
        numba.config.CPU_FEATURES or numba.core.codegen.get_host_cpu_features(),
        sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_")),
    )
    digest = hashlib.sha256(repr(machine).encode())
    for name in sorted({"engine", package}):
        for path in sorted((_SOURCES / name).glob("*.py")):
            source = path.read_bytes()
            uses_kernels = b"engine._jit" in source or b"engine.kernels" in source
            if uses_kernels or path.name in ("_jit.py", "_intrinsics.py"):
                digest.update(source)
    return digest.hexdigest()[:20]


class KernelCache:
    """The folder for one package's kernels. With nowhere to write, they are compiled each time."""

    def __init__(self, package: str) -> None:
        name = f"{package}-{_fingerprint(package)}"
        self.folder: Path | None = _SHIPPED / name
        if not self.is_whole():
            root = _writable_root()
            self.folder = root and root / name

    def _checksum(self, folder: Path) -> bytes:
        digest = hashlib.sha256()
        for path in sorted(folder.glob("*.nb?")):
            digest.update(path.name.encode() + path.read_bytes())
        return digest.hexdigest().encode()

    def is_whole(self) -> bool:
        try:
            if self.folder and (self.folder / _CHECKSUM_FILE).read_bytes() == self._checksum(
                self.folder
            ):
                with contextlib.suppress(OSError):  # It may be read-only, or another user's.
                    os.utime(self.folder)
                return True
        except OSError:
            pass
        return False

    @contextlib.contextmanager
    def compile_lock(self) -> Iterator[None]:
        """Copies that start together wait for one of them to compile."""
        with contextlib.ExitStack() as stack:
            if self.folder:
                with contextlib.suppress(OSError):
                    stack.enter_context(FileLock(self.folder.parent / "lock", _LOCK_SECONDS))
            yield

    def start_afresh(self) -> None:
        """Empty this folder, and drop those of versions that have long gone unused."""
        if not self.folder:
            return
        try:
            for old in self.folder.parent.glob(f"*/{_CHECKSUM_FILE}"):
                is_ours = old.parent.name.startswith(("engine-", "mcts-"))
                if is_ours and time.time() - old.parent.stat().st_mtime > _UNUSED_SECONDS:
                    shutil.rmtree(old.parent, ignore_errors=True)
            if self.folder.exists():
                shutil.rmtree(self.folder)
            self.folder.mkdir()
        except OSError:
            self.folder = None

    def attach(self, dispatcher: Any) -> None:
        if not self.folder:
            return
        CacheLocator.next_folder = self.folder
        others = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.CacheLocator"
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = others

    def write_checksum(self) -> None:
        if self.folder:
            with contextlib.suppress(OSError):
                (self.folder / _CHECKSUM_FILE).write_bytes(self._checksum(self.folder))


class CacheLocator:
    """Tells Numba the folder. Its name vouches for the sources, so file dates do not matter."""

    next_folder: ClassVar[Path]

    def __init__(self) -> None:
        self._folder = self.next_folder

    @classmethod
    def from_function(cls, _function: object, _file: str) -> Self:
        return cls()

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "0"
