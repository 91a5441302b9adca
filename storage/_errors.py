"""Why a file could not be used."""

import errno
from pathlib import Path

from gomoku import ExplainedError

_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


class StorageError(ExplainedError):
    """A file could not be used."""


class DamagedFileError(StorageError):
    """A file whose content is not what was written."""


class NewerVersionError(StorageError):
    """A file in a later format. It is never read, replaced or deleted."""


class DiskFullError(StorageError):
    """There is no room to write."""


class FolderGoneError(StorageError):
    """The data folder is not there, as when a stick is pulled out or the network drops."""


class BusyError(StorageError):
    """Another program held a lock for too long."""


def folder_gone(root: Path) -> FolderGoneError:
    return FolderGoneError(
        "The data folder {folder} cannot be found. Reconnect its drive or network and try again.",
        folder=str(root),
    )


def storage_error(error: OSError, path: Path) -> StorageError:
    """Put what the system said about `path` in words that a user can act on."""
    if error.errno in _NO_ROOM:
        return DiskFullError(
            "The disk is full, so {path} was not saved. Free some space and try again.",
            path=str(path),
        )
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return StorageError(
            "Access to {path} was denied. It may be read-only, or open in another program.",
            path=str(path),
        )
    return StorageError(
        "{path} cannot be used: {reason}", path=str(path), reason=error.strerror or str(error)
    )
