"""Files that a user picks or is offered."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from storage import StorageError, Store, storage_error

_MENDED = ".mended.damaged"


def read_limited(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(megabytes * 2**20 + 1)
    except OSError as error:
        raise storage_error(error, path) from error
    if len(content) > megabytes * 2**20:
        raise StorageError(
            "{name} is larger than {limit} MB, so it was not read.", name=path.name, limit=megabytes
        )
    return content


def was_damaged(store: Store, name: str) -> bool:
    """Whether a file of this name has been set aside, and not been mended."""
    return not all(map(is_mended, store.path.glob(f"{name}.*.damaged")))


def is_mended(set_aside: Path) -> bool:
    return set_aside.name.endswith(_MENDED)


def note_mended(set_aside: Iterable[Path], name: str) -> None:
    """Another copy has made good the file of this name, if it is among those."""
    for path in set_aside:
        if path.name.startswith(f"{name}.") and not is_mended(path):
            with suppress(OSError):
                path.rename(path.with_suffix(_MENDED))


def file_name(*words: str) -> str:
    """Users' words as the stem of a file name that every system accepts."""
    stems = ("".join(char if char.isalnum() else " " for char in word[:30]) for word in words)
    return "-".join(" ".join(stems).split())
