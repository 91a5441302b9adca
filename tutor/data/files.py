"""Files that a user picks or is offered."""

from pathlib import Path

from storage import StorageError, Store, storage_error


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
    """Whether a file of this name has been set aside."""
    return any(store.path.glob(f"{name}.*.damaged"))


def file_name(*words: str) -> str:
    """Users' words as the stem of a file name that every system accepts."""
    stems = ("".join(char if char.isalnum() else " " for char in word[:30]) for word in words)
    return "-".join(" ".join(stems).split())
