"""The bytes of a stored file: magic, format version, SHA-256, then a pickle of built-in types."""

import hashlib
import io
import pickle
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from storage._errors import DamagedFileError, NewerVersionError, StorageError

FORMAT_VERSION = 1
MAX_BYTES = 256 * 2**20
MAGIC = b"GMKTUTOR"

# The version is followed by its complement, so that a flipped bit does not pass for a new format.
_HEADER = struct.Struct(">8sHH32s")
HEADER_BYTES = _HEADER.size

# MIGRATIONS[n] turns the payload of a version n file, at the given path, into version n + 1.
MIGRATIONS: dict[int, Callable[[Path, Any], Any]] = {}


class _BuiltinsOnlyPickler(pickle.Pickler):
    def reducer_override(self, value: object) -> NoReturn:
        # Pickle asks only about values that are not plain built-ins, which would not load again.
        raise TypeError(f"only built-in types can be stored, not {type(value).__name__}")


class _BuiltinsOnlyUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"{module}.{name} is not a built-in value")


def encode(data: object, path: Path) -> bytes:
    buffer = io.BytesIO()
    _BuiltinsOnlyPickler(buffer, protocol=5).dump(data)
    payload = buffer.getvalue()
    if HEADER_BYTES + len(payload) > MAX_BYTES:
        raise StorageError(
            "{path} was not saved: it would be larger than {limit} MB.",
            path=str(path),
            limit=MAX_BYTES // 2**20,
        )
    digest = hashlib.sha256(payload).digest()
    return _HEADER.pack(MAGIC, FORMAT_VERSION, FORMAT_VERSION ^ 0xFFFF, digest) + payload


def version_of(content: bytes, path: Path) -> int | None:
    """The format version in a file's first bytes, if they are sound. Refuses a newer one."""
    if len(content) < HEADER_BYTES:
        return None
    magic, version, complement, _digest = _HEADER.unpack_from(content)
    if magic != MAGIC or version ^ complement != 0xFFFF or version == 0:
        return None
    if version > FORMAT_VERSION:
        raise NewerVersionError(
            "{path} was written by a newer Gomoku Tutor and is left untouched. "
            "Update this copy to use it.",
            path=str(path),
        )
    return int(version)


def decode(content: bytes, path: Path) -> Any:
    version = version_of(content, path)
    if version is None or len(content) > MAX_BYTES:
        raise damaged(path)
    payload = content[HEADER_BYTES:]
    if hashlib.sha256(payload).digest() != _HEADER.unpack_from(content)[3]:
        raise damaged(path)
    try:
        data = _BuiltinsOnlyUnpickler(io.BytesIO(payload)).load()
    except Exception as error:  # a malformed pickle can raise nearly anything
        raise damaged(path) from error
    for step in range(version, FORMAT_VERSION):
        data = MIGRATIONS[step](path, data)
    return data


def damaged(path: Path) -> DamagedFileError:
    return DamagedFileError(
        "{path} is damaged and has been set aside. Restore a backup to get it back.", path=str(path)
    )
