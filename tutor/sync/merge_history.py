"""What a copy remembers of its files between merges, in `local/history.pkl`."""

import hashlib
import secrets
from pathlib import Path

import msgspec

from storage import Store
from tutor.data.file_versions import FileVersion, from_counter

_NAME, _SECOND_RELEASE = "history", "versions"

# For each copy: the writer that this run of the program is, and what it last saw saved there.
_writers: dict[Path, tuple[str, bytes]] = {}


class FileSyncState(msgspec.Struct, array_like=True, gc=False):
    """`checksum` is that of the file's value, and `fields` has one for each field or fact.

    The version numbered `on_disk` does not repeat the file's value. `saved` and `size` are the
    file's stamp, once that can be trusted. A file that only shows a version which was `left_out_of`
    another is worked out by every copy, and does not travel until either of the two is edited.
    """

    checksum: bytes
    versions: list[FileVersion] = []
    on_disk: int | None = None
    fields: dict[str, int] | None = None
    size: int = 0
    saved: int | None = None
    left_out_of: str = ""

    @property
    def digest(self) -> bytes:
        """The same on two copies that have nothing to tell each other about the file."""
        edits = [version.edit for version in self.versions]
        return checksum(msgspec.msgpack.encode(edits)) if edits else self.checksum


class _Saved(msgspec.Struct):
    files: dict[str, FileSyncState] = {}
    teachers_time: float = 0.0


class MergeHistory:
    """`teachers_time` is the teacher's clock when this copy last heard from them, or 0.

    A version vector breaks if one writer uses a count twice, as a folder would that was restored,
    cloned or rolled back. So a writer lasts only while this run finds the history as it left it.
    """

    def __init__(self, local: Store) -> None:
        self._local = local
        saved = local.read(_NAME, _parse)
        self._stored = msgspec.msgpack.encode(saved or _Saved())
        saved = saved or _Saved(local.read(_SECOND_RELEASE, _parse_counters) or {})
        self.files, self.teachers_time = saved.files, saved.teachers_time
        self.writer, left = _writers.get(local.path, ("", b""))
        if left != checksum(self._stored):
            self.writer = secrets.token_hex(6)

    def forget(self, key: str) -> None:
        """What is written there next has not seen what was there."""
        if self.files.pop(key, None):
            self.writer = secrets.token_hex(6)

    def save(self, *, with_time: bool = True) -> None:
        stored = msgspec.msgpack.encode(_Saved(self.files, self.teachers_time * with_time))
        _writers[self._local.path] = self.writer, checksum(stored)
        if stored != self._stored:
            self._local.write(_NAME, stored)
            self._stored = stored


def checksum(packed: bytes) -> bytes:
    return hashlib.sha256(packed).digest()[:8] if packed else b""


def _parse(data: bytes) -> _Saved:
    return msgspec.msgpack.decode(data, type=_Saved)


def _parse_counters(data: bytes) -> dict[str, FileSyncState]:
    """That file is only read, so it stays as the copy from before the migration."""
    rows = msgspec.msgpack.decode(data, type=dict[str, tuple[int, bytes, list[bytes], int, object]])
    return {
        key: FileSyncState(digest, [from_counter(count, digest, past, b"")], 0)
        for key, (count, digest, past, _size, _saved) in rows.items()
    }
