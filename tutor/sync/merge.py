"""The one merge. It brings two copies of a pupil's files into step, whatever carries them.

Every file has a version: a counter, which rises when the file is found changed, and a checksum of
its value. No clock is read for this. Two versions of one file are settled by its store's
`MergeRule`. If that makes a third value, its counter is above both, so the other copy takes it.
"""

import hashlib
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from storage import Store
from tutor.data.files import was_damaged
from tutor.data.merge_rules import LOCAL, Direction, FileVersion, MergeRule
from tutor.sync.errors import SyncError

MAX_FILE_BYTES = 8 * 2**20  # A larger file, such as a whole opening book, stays where it is.
MAX_FILES = 50_000
MAX_MEGABYTES = 500

_MAX_COUNT = 2**40
_PAST_KEPT = 16
# A file that is saved twice within one tick of the disk's clock may keep its stamp.
_SETTLED_SECONDS = 3

_ANY_FILE = MergeRule("**")
_ACCOUNT = MergeRule("*", Direction.STAYS)  # what is at the top of a folder, unless declared

_PART = r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:/|\Z))[a-z0-9][a-z0-9_-]{0,99}"
Key = Annotated[str, Meta(pattern=rf"\A{_PART}(?:/{_PART}){{0,5}}\Z")]
_Count = Annotated[int, Meta(ge=1, le=_MAX_COUNT)]
_Checksum = Annotated[bytes, Meta(max_length=8)]
Inventory = Annotated[dict[Key, tuple[_Count, _Checksum]], Meta(max_length=MAX_FILES)]


class SentFile(msgspec.Struct, frozen=True, array_like=True):
    """A file on its way. `packed` is its value as MessagePack, and empty if it was deleted."""

    key: Key
    count: _Count
    past: Annotated[tuple[_Checksum, ...], Meta(max_length=_PAST_KEPT)]
    packed: Annotated[bytes, Meta(max_length=MAX_FILE_BYTES)]


class _KnownFile(msgspec.Struct, array_like=True, gc=False):
    count: int
    checksum: bytes
    past: tuple[bytes, ...]
    size: int = 0
    saved: int | None = None


class FolderCopy:
    """One copy of a pupil's files, with their versions. Get one from `opened`."""

    def __init__(
        self,
        home: Store,
        rules: Iterable[MergeRule],
        is_teachers: bool,
        known_files: dict[str, _KnownFile],
    ) -> None:
        self._home, self._is_teachers, self._known = home, is_teachers, known_files
        self._rules = {rule.files: rule for rule in rules}

    def inventory(self) -> dict[str, tuple[int, bytes]]:
        return {key: (known.count, known.checksum) for key, known in self._known.items()}

    def news_for(self, inventory: Inventory) -> list[str]:
        """The keys that a copy with this inventory should be sent."""
        differing = (key for key, own in self.inventory().items() if inventory.get(key) != own)
        return sorted(filter(self._sends, differing))

    def wanted_from(self, inventory: Inventory) -> list[str]:
        own = self.inventory()
        differing = (key for key, version in inventory.items() if own.get(key) != version)
        return sorted(filter(self._takes, differing))

    def files(self, keys: Iterable[str]) -> Iterator[SentFile]:
        for key in keys:
            if (known := self._known.get(key)) and self._sends(key):
                packed = _pack(self._read(key))
                if packed is not None and _checksum(packed) == known.checksum:
                    yield SentFile(key, known.count, known.past, packed)

    def all_files(self) -> list[SentFile]:
        return list(self.files(self.news_for({})))

    def as_sent(self, sent: Iterable[SentFile]) -> dict[str, tuple[int, bytes]]:
        """The part of the inventory whose values are those in these files."""
        checksums = {file.key: _checksum(file.packed) for file in sent}
        return {key: own for key, own in self.inventory().items() if checksums.get(key) == own[1]}

    def take(self, sent: Iterable[SentFile], *, is_outdated: bool = False) -> list[str]:
        """Merge another copy's files, and give the keys whose values changed here.

        They go in order of key, so a game is in place before the mark or review that names it.
        Files from a carrier that `is_outdated` replace nothing that only the teacher writes.
        """
        changed = []
        count, size = len(self._known), sum(known.size for known in self._known.values())
        for file in sorted(sent, key=lambda file: file.key):
            if not self._takes(file.key):
                continue
            known = self._known.get(file.key)
            count, size = count + (known is None), size + len(file.packed)
            size -= known.size if known else 0
            if count > MAX_FILES or (file.packed and size > MAX_MEGABYTES * 2**20):
                raise SyncError(
                    "A pupil's work can have at most {files} files and {limit} MB.",
                    files=MAX_FILES,
                    limit=MAX_MEGABYTES,
                )
            if self._merge_file(file, is_outdated):
                changed.append(file.key)
        return changed

    def scan(self) -> None:
        """Notice what has been saved or deleted since the last look."""
        found = dict(self._stamps(self._home))
        for key in found.keys() | self._known.keys():
            known, stamp = self._known.get(key), found.get(key)
            is_same = known and (
                (known.saved, known.size) == stamp if stamp else not known.checksum
            )
            if not is_same and self._look(key) and stamp:
                known = self._known[key]
                is_settled = abs(time.time() - stamp[0] / 1e9) > _SETTLED_SECONDS
                known.saved, known.size = stamp[0] if is_settled else None, stamp[1]

    def _rule(self, key: str) -> MergeRule:
        folders = key.split("/")[:-1]
        above = (f"{'/'.join(folders[:depth])}/**" for depth in range(len(folders), 0, -1))
        patterns = key, f"{'/'.join(folders)}/*", *above
        declared = (self._rules[each] for each in patterns if each in self._rules)
        return next(declared, _ANY_FILE if folders else _ACCOUNT)

    def _sends(self, key: str) -> bool:
        direction = self._rule(key).direction
        return (
            direction is not Direction.STAYS
            if self._is_teachers
            else direction is Direction.BOTH_WAYS
        )

    def _takes(self, key: str) -> bool:
        direction = self._rule(key).direction
        return (
            direction is Direction.BOTH_WAYS
            if self._is_teachers
            else direction is not Direction.STAYS
        )

    def _stamps(self, store: Store, prefix: str = "") -> Iterator[tuple[str, tuple[int, int]]]:
        for name, stamp in store.stamps().items():
            if self._rule(prefix + name).direction is not Direction.STAYS:
                yield prefix + name, stamp
        for name in store.folders():
            stays = self._rule(f"{prefix}{name}/**").direction is Direction.STAYS
            if not stays and prefix.count("/") < 5:
                yield from self._stamps(store.at(name), f"{prefix}{name}/")

    def _look(self, key: str) -> FileVersion | None:
        value, known = self._read(key), self._known.get(key)
        packed, (store, name) = _pack(value), self._place(key)
        # A damaged file was not deleted. Once it is forgotten, the other copy makes it good.
        if packed is None or (value is None and (known is None or was_damaged(store, name))):
            self._known.pop(key, None)
            return None
        if known is None:
            known = self._known[key] = _KnownFile(1, _checksum(packed), ())
        elif known.checksum != _checksum(packed):
            past = _recent([*known.past, known.checksum])
            known = self._known[key] = _KnownFile(_after(known.count), _checksum(packed), past)
        return FileVersion(value, known.count, known.checksum, known.past)

    def _merge_file(self, file: SentFile, is_outdated: bool) -> bool:
        (store, name), key = self._place(file.key), file.key
        try:
            value = _unpack(file.packed)
            theirs = FileVersion(value, file.count, _checksum(_pack(value) or b""), file.past)
            # Whoever adds to a log holds this lock.
            with store.lock(name) if isinstance(value, list) else nullcontext():
                mine = self._look(key)
                if mine is None and name in store:  # too large to travel, and so to be replaced
                    return False
                if (rule := self._rule(key)).direction is Direction.TO_PUPIL:
                    kept = mine.value if is_outdated and mine else theirs.value
                else:
                    kept = rule.merge(store, name, mine, theirs)
                packed = _pack(kept) or b""
                is_changed = _checksum(packed) != (mine.checksum if mine else b"")
                if is_changed and kept is None:
                    store.delete(name)
                elif is_changed:
                    store.write(name, kept)
        except (ValueError, TypeError, LookupError, RecursionError, msgspec.DecodeError):
            return False  # Our own program never sends this, and it must not keep out the rest.
        self._known[key] = self._known_after(key, mine, theirs, packed)
        return is_changed

    def _known_after(
        self, key: str, mine: FileVersion | None, theirs: FileVersion, kept: bytes
    ) -> _KnownFile:
        checksum, both = _checksum(kept), [each for each in (mine, theirs) if each]
        if not self._sends(key) and checksum == theirs.checksum:
            both = [theirs]  # This copy only follows.
        leader = max(both, key=lambda version: version.rank)
        count = leader.count if leader.checksum == checksum else _after(leader.count)
        past = [each for version in both for each in (*version.past, version.checksum)]
        return _KnownFile(
            count, checksum, _recent(each for each in past if each != checksum), len(kept)
        )

    def _place(self, key: str) -> tuple[Store, str]:
        *folders, name = key.split("/")
        return self._home.at(*folders), name

    def _read(self, key: str) -> Any:
        store, name = self._place(key)
        return store.read(name, lambda value: value)


@contextmanager
def opened(
    home: Store, rules: Iterable[MergeRule], *, is_teachers: bool = False
) -> Iterator[FolderCopy]:
    """The copy in a pupil's folder, kept from other merges. Its versions are saved at the end.

    Of two rules for the same files, the later one holds.
    """
    local = home.at(LOCAL)
    with local.lock("merge"):
        known_files = local.read("versions", _parse_known) or {}
        before, copy = (
            msgspec.msgpack.encode(known_files),
            FolderCopy(home, rules, is_teachers, known_files),
        )
        copy.scan()
        try:
            yield copy
        finally:
            if (after := msgspec.msgpack.encode(known_files)) != before:
                local.write("versions", after)


def _parse_known(data: bytes) -> dict[str, _KnownFile]:
    return msgspec.msgpack.decode(data, type=dict[str, _KnownFile])


def _pack(value: Any) -> bytes | None:
    """None for a value that cannot travel."""
    try:
        packed = b"" if value is None else msgspec.msgpack.encode(value)
    except (UnicodeError, OverflowError):
        return None
    return packed if len(packed) <= MAX_FILE_BYTES else None


def _unpack(packed: bytes) -> Any:
    return msgspec.msgpack.decode(packed) if packed else None


def _checksum(packed: bytes) -> bytes:
    return hashlib.sha256(packed).digest()[:8] if packed else b""


def _after(count: int) -> int:
    return min(count + 1, _MAX_COUNT)


def _recent(checksums: Iterable[bytes]) -> tuple[bytes, ...]:
    return tuple(dict.fromkeys(checksums))[-_PAST_KEPT:]
