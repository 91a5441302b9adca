"""The one merge. It brings two copies of a pupil's files into step, whatever carries them.

Every file has a version: a counter, which rises when the file is found changed, and a digest of
its value. No clock is read for this. Two versions of one file are settled by a `Policy`. If that
makes a third value, its counter is above both, so the other copy takes it in its turn.
"""

import hashlib
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Annotated, Any, Protocol

import msgspec
from msgspec import Meta

from storage import Store
from tutor.data.files import was_damaged
from tutor.sync.errors import SyncError

MAX_FILE_BYTES = 8 * 2**20  # A larger file, such as a whole opening book, stays where it is.
MAX_FILES = 50_000
MAX_MEGABYTES = 500
SETTINGS = "settings"
LOCAL = "local"

_STAYING = {"index", "report", "bundles", LOCAL}  # caches, keys and receipts
_MAX_COUNT = 2**40
_PAST_KEPT = 16
# A file that is saved twice within one tick of the disk's clock may keep its stamp.
_SETTLED_SECONDS = 3

_PART = r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:/|\Z))[a-z0-9][a-z0-9_-]{0,99}"
Key = Annotated[str, Meta(pattern=rf"\A{_PART}(?:/{_PART}){{0,5}}\Z")]
_Count = Annotated[int, Meta(ge=1, le=_MAX_COUNT)]
_Digest = Annotated[bytes, Meta(max_length=8)]
Inventory = Annotated[dict[Key, tuple[_Count, _Digest]], Meta(max_length=MAX_FILES)]


class SentFile(msgspec.Struct, frozen=True, array_like=True):
    """A file on its way. `packed` is its value as MessagePack, and empty if it was deleted."""

    key: Key
    count: _Count
    past: Annotated[tuple[_Digest, ...], Meta(max_length=_PAST_KEPT)]
    packed: Annotated[bytes, Meta(max_length=MAX_FILE_BYTES)]


@dataclass(frozen=True)
class Version:
    """`value` is None for a deleted file. `past` holds the digests of what it replaced."""

    value: Any
    count: int
    digest: bytes
    past: tuple[bytes, ...] = ()

    @property
    def rank(self) -> tuple[int, bool, bytes]:
        return self.count, self.value is not None, self.digest


class Policy(Protocol):
    def sends(self, key: str) -> bool: ...

    def takes(self, key: str) -> bool: ...

    def settle(self, key: str, mine: Version | None, theirs: Version) -> Any:
        """The value to keep. Raises ValueError if theirs is not what belongs under this key."""


class _Line(msgspec.Struct, array_like=True, gc=False):
    count: int
    digest: bytes
    past: tuple[bytes, ...]
    size: int = 0
    saved: int | None = None


class Replica:
    """One copy of a pupil's files, with their versions. Get one from `opened`."""

    def __init__(self, home: Store, policy: Policy, lines: dict[str, _Line]) -> None:
        self._home, self._policy, self._lines = home, policy, lines

    def inventory(self) -> dict[str, tuple[int, bytes]]:
        return {key: (line.count, line.digest) for key, line in self._lines.items()}

    def news_for(self, inventory: Inventory) -> list[str]:
        """The keys that a copy with this inventory should be sent."""
        differing = (key for key, own in self.inventory().items() if inventory.get(key) != own)
        return sorted(filter(self._policy.sends, differing))

    def wanted_from(self, inventory: Inventory) -> list[str]:
        own = self.inventory()
        differing = (key for key, version in inventory.items() if own.get(key) != version)
        return sorted(key for key in differing if travels(key) and self._policy.takes(key))

    def entries(self, keys: Iterable[str]) -> Iterator[SentFile]:
        for key in keys:
            if (line := self._lines.get(key)) and self._policy.sends(key):
                packed = _pack(self._read(key))
                if packed is not None and _digest(packed) == line.digest:
                    yield SentFile(key, line.count, line.past, packed)

    def as_sent(self, entries: Iterable[SentFile]) -> dict[str, tuple[int, bytes]]:
        """The part of the inventory whose values are those in these entries."""
        digests = {entry.key: _digest(entry.packed) for entry in entries}
        return {key: own for key, own in self.inventory().items() if digests.get(key) == own[1]}

    def take(self, entries: Iterable[SentFile]) -> list[str]:
        """Merge another copy's files, and give the keys whose values changed here.

        They go in order of key, so a game is in place before the mark or review that names it.
        """
        changed = []
        files, size = len(self._lines), sum(line.size for line in self._lines.values())
        for entry in sorted(entries, key=lambda entry: entry.key):
            if not travels(entry.key) or not self._policy.takes(entry.key):
                continue
            line = self._lines.get(entry.key)
            files, size = files + (line is None), size + len(entry.packed)
            size -= line.size if line else 0
            if files > MAX_FILES or (entry.packed and size > MAX_MEGABYTES * 2**20):
                raise SyncError(
                    "A pupil's work can have at most {files} files and {limit} MB.",
                    files=MAX_FILES,
                    limit=MAX_MEGABYTES,
                )
            if self._take(entry):
                changed.append(entry.key)
        return changed

    def scan(self) -> None:
        """Notice what has been saved or deleted since the last look."""
        found = dict(_stamps(self._home))
        for key in found.keys() | self._lines.keys():
            line, stamp = self._lines.get(key), found.get(key)
            is_known = line and ((line.saved, line.size) == stamp if stamp else not line.digest)
            if not is_known and self._look(key) and stamp:
                line = self._lines[key]
                is_settled = abs(time.time() - stamp[0] / 1e9) > _SETTLED_SECONDS
                line.saved, line.size = stamp[0] if is_settled else None, stamp[1]

    def _look(self, key: str) -> Version | None:
        value, line = self._read(key), self._lines.get(key)
        packed, (store, name) = _pack(value), self._place(key)
        # A damaged file was not deleted. Once it is forgotten, the other copy makes it good.
        if packed is None or (value is None and (line is None or was_damaged(store, name))):
            self._lines.pop(key, None)
            return None
        if line is None:
            line = self._lines[key] = _Line(1, _digest(packed), ())
        elif line.digest != _digest(packed):
            past = _recent([*line.past, line.digest])
            line = self._lines[key] = _Line(_after(line.count), _digest(packed), past)
        return Version(value, line.count, line.digest, line.past)

    def _take(self, entry: SentFile) -> bool:
        (store, name), key = self._place(entry.key), entry.key
        try:
            value = _unpack(entry.packed)
            theirs = Version(value, entry.count, _digest(_pack(value) or b""), entry.past)
            # Whoever adds to a log holds this lock.
            with store.lock(name) if isinstance(value, list) else nullcontext():
                mine = self._look(key)
                if mine is None and name in store:  # too large to travel, and so to be replaced
                    return False
                kept = self._policy.settle(key, mine, theirs)
                packed = _pack(kept) or b""
                is_changed = _digest(packed) != (mine.digest if mine else b"")
                if is_changed and kept is None:
                    store.delete(name)
                elif is_changed:
                    store.write(name, kept)
        except (ValueError, TypeError, LookupError, RecursionError, msgspec.DecodeError):
            return False  # Our own program never sends this, and it must not keep out the rest.
        self._lines[key] = self._line_after(key, mine, theirs, packed)
        return is_changed

    def _line_after(self, key: str, mine: Version | None, theirs: Version, kept: bytes) -> _Line:
        digest, both = _digest(kept), [each for each in (mine, theirs) if each]
        if not self._policy.sends(key) and digest == theirs.digest:
            both = [theirs]  # This copy only follows.
        leader = max(both, key=lambda version: version.rank)
        count = leader.count if leader.digest == digest else _after(leader.count)
        past = [each for version in both for each in (*version.past, version.digest)]
        return _Line(count, digest, _recent(each for each in past if each != digest), len(kept))

    def _place(self, key: str) -> tuple[Store, str]:
        *folders, name = key.split("/")
        return self._home.at(*folders), name

    def _read(self, key: str) -> Any:
        store, name = self._place(key)
        return store.read(name, lambda value: value)


@contextmanager
def opened(home: Store, policy: Policy) -> Iterator[Replica]:
    """The copy in a pupil's folder, kept from other merges. Its versions are saved at the end."""
    local = home.at(LOCAL)
    with local.lock("merge"):
        lines = local.read("versions", _parse_lines) or {}
        before, replica = msgspec.msgpack.encode(lines), Replica(home, policy, lines)
        replica.scan()
        try:
            yield replica
        finally:
            if (after := msgspec.msgpack.encode(lines)) != before:
                local.write("versions", after)


def travels(key: str) -> bool:
    """Beside the settings, the top of a pupil's folder holds only their account."""
    folders = key.split("/")[:-1]
    return _STAYING.isdisjoint(folders) if folders else key == SETTINGS


def _parse_lines(data: bytes) -> dict[str, _Line]:
    return msgspec.msgpack.decode(data, type=dict[str, _Line])


def _stamps(store: Store, prefix: str = "") -> Iterator[tuple[str, tuple[int, int]]]:
    for name, stamp in store.stamps().items():
        if travels(prefix + name):
            yield prefix + name, stamp
    for name in store.folders():
        if name not in _STAYING and prefix.count("/") < 5:
            yield from _stamps(store.at(name), f"{prefix}{name}/")


def _pack(value: Any) -> bytes | None:
    """None for a value that cannot travel."""
    try:
        packed = b"" if value is None else msgspec.msgpack.encode(value)
    except (UnicodeError, OverflowError):
        return None
    return packed if len(packed) <= MAX_FILE_BYTES else None


def _unpack(packed: bytes) -> Any:
    return msgspec.msgpack.decode(packed) if packed else None


def _digest(packed: bytes) -> bytes:
    return hashlib.sha256(packed).digest()[:8] if packed else b""


def _after(count: int) -> int:
    return min(count + 1, _MAX_COUNT)


def _recent(digests: Iterable[bytes]) -> tuple[bytes, ...]:
    return tuple(dict.fromkeys(digests))[-_PAST_KEPT:]
