"""Safe, versioned pickle files in a folder that many programs may share."""

from storage._envelope import FORMAT_VERSION
from storage._errors import (
    BusyError,
    DamagedFileError,
    DiskFullError,
    FolderGoneError,
    NewerVersionError,
    StorageError,
    failure,
)
from storage._files import atomic_file, write_atomically
from storage._store import Problem, Store, new_id
from storage._text import Decoded, decode_text
from storage._typed import parser, plain

__all__ = [
    "FORMAT_VERSION",
    "BusyError",
    "DamagedFileError",
    "Decoded",
    "DiskFullError",
    "FolderGoneError",
    "NewerVersionError",
    "Problem",
    "StorageError",
    "Store",
    "atomic_file",
    "decode_text",
    "failure",
    "new_id",
    "parser",
    "plain",
    "write_atomically",
]
