"""Safe, versioned pickle files in a folder that many programs may share."""

from storage._dataclass_conversion import parser, plain, with_unknown_fields
from storage._errors import (
    BusyError,
    DamagedFileError,
    DiskFullError,
    FolderGoneError,
    NewerVersionError,
    StorageError,
    storage_error,
)
from storage._file_format import FORMAT_VERSION
from storage._safe_file_operations import atomic_file, flushed_together, write_atomically
from storage._store import FileProblem, Store, new_id
from storage._text_decoding import Decoded, decode_text, likely_encodings

__all__ = [
    "FORMAT_VERSION",
    "BusyError",
    "DamagedFileError",
    "Decoded",
    "DiskFullError",
    "FileProblem",
    "FolderGoneError",
    "NewerVersionError",
    "StorageError",
    "Store",
    "atomic_file",
    "decode_text",
    "flushed_together",
    "likely_encodings",
    "new_id",
    "parser",
    "plain",
    "storage_error",
    "with_unknown_fields",
    "write_atomically",
]
