"""The one merge. It brings two copies of some files into step, whatever carries them.

A file of facts becomes the union of both. Any other has versions, which are joined, and its
store's `MergeRule` works out its value from those that remain.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from storage import flushed_together
from tutor.data.chosen_files import note_mended
from tutor.data.file_versions import MAX_FILE_BYTES, FileVersion, from_counter, join
from tutor.data.merge_rules import LOCAL, Bound, SyncDirection, UnionMergeRule
from tutor.sync.errors import SyncError
from tutor.sync.merge_history import FileSyncState, MergeHistory, checksum
from tutor.sync.signing import FileVersionSigner
from tutor.sync.synced_files import CopyLayout, Key
from tutor.sync.tracked_files import (
    MISFITS,
    TrackedFiles,
    field_checksum,
    is_later_day,
    pack_value,
    with_new_dates,
    with_values,
)

MAX_FILES = 50_000
MAX_MEGABYTES = 500

_MAX_VERSIONS = 100
_MAX_COUNT = 2**52  # Half the range is left free, so that any version can be replaced.

Digest = Annotated[bytes, Meta(max_length=9)]
Inventory = Annotated[dict[Key, Digest], Meta(max_length=MAX_FILES)]


class FileInTransit(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A file on its way. One of facts has a single version, of which only the value counts."""

    key: Key
    versions: Annotated[list[FileVersion], Meta(min_length=1, max_length=_MAX_VERSIONS)]

    @property
    def size(self) -> int:
        return sum(len(each.packed) + len(each.sealed) for each in self.versions)

    @property
    def digest(self) -> bytes:
        versions = [each for each in self.versions if each.edit[0]]
        return FileSyncState(checksum(self.versions[0].packed), versions).digest


class Format2FileInTransit(msgspec.Struct, frozen=True, array_like=True):
    """As the bundles of the second release hold it."""

    key: Key
    count: Annotated[int, Meta(ge=1, le=2**40)]
    past: Annotated[tuple[Annotated[bytes, Meta(max_length=8)], ...], Meta(max_length=16)]
    packed: Annotated[bytes, Meta(max_length=MAX_FILE_BYTES)]

    def converted(self) -> FileInTransit:
        version = from_counter(self.count, checksum(self.packed), self.past, self.packed)
        return FileInTransit(self.key, [version])


def sent_facts(key: str, facts: object) -> FileInTransit:
    return FileInTransit(key, [FileVersion((0, ""), packed=pack_value(facts) or b"")])


class MergeableFolder(TrackedFiles):
    """One copy of some files. Get one from `opened`."""

    def __init__(
        self, layout: CopyLayout, history: MergeHistory, signatures: FileVersionSigner | None
    ) -> None:
        super().__init__(layout, history, is_teachers=signatures is not None)
        self._signatures = signatures  # Only the teacher's copy has them.
        self._damaged: dict[Path, list[Path]] = {}  # in each folder that has been written to
        self._sizes: dict[str, int] = {}

    def inventory(self) -> dict[str, bytes]:
        return {key: known.digest for key, known in self._known.items() if not known.left_out_of}

    def keys_where(self, field: str, value: object) -> list[str]:
        """The files whose field has this value, going by checksums, so that none is read."""
        wanted = field_checksum(value)
        return [
            key for key, each in self._known.items() if (each.fields or {}).get(field) == wanted
        ]

    def own_work(self) -> dict[str, FileSyncState]:
        """The files that a pupil may write."""
        return {key: self._known[key] for key in self.inventory() if not self._is_teachers(key)}

    def files(
        self, keys: Iterable[str] | None = None, shown: Callable[[str, bytes], bytes] | None = None
    ) -> Iterator[FileInTransit]:
        """`shown` gives as much of a teacher's value as the pupil may read."""
        for key in sorted(self.inventory() if keys is None else self._known.keys() & set(keys)):
            known, rule = self._known[key], self._layout.rule(key)
            packed = pack_value(rule.read(*self._layout.place(key))) if known.checksum else b""
            if packed is None or checksum(packed) != known.checksum:
                continue  # saved since the scan
            versions = with_values(known, packed) or [FileVersion((0, ""), packed=packed)]
            if self._is_teachers(key) and self._signatures:
                versions = [
                    self._signatures.signed(key, v, shown(key, v.packed) if shown else v.packed)
                    for v in versions
                ]
            elif self._is_teachers(key):
                versions = [each for each in versions if each.signature]
            if versions:
                yield FileInTransit(key, versions)

    def take(
        self, sent: Iterable[FileInTransit], *, from_teacher: bool = False, sent_after: float = 0.0
    ) -> list[str]:
        """Merge another copy's files, and give the keys whose values changed here.

        They go in order of key, so a game is in place before the mark or review that names it.
        The teacher dates what claims to be from after today at `sent_after`, or else now.
        """
        rule, now, changed = self._layout.rule, time.time(), []
        files = [file for file in sent if rule(file.key).direction is not SyncDirection.STAYS]
        self._check_room(files)

        def bound(at: float) -> float:
            # A teacher's clock that is behind what it has already said does not count.
            is_future = self._signatures and is_later_day(at, max(now, sent_after))
            return (sent_after or now) if is_future else at

        for file in sorted(files, key=lambda file: file.key):
            if (known := self._known.get(file.key)) and known.digest == file.digest:
                known.left_out_of = ""
                continue
            with suppress(*MISFITS):  # We never send that, and it must not keep out the rest.
                if isinstance(facts := rule(file.key), UnionMergeRule):
                    changed += self._take_facts(file, facts, from_teacher, bound)
                else:
                    changed += self._take_versions(file, bound)
        return changed

    def discard(self, keys: Iterable[str]) -> None:
        """Remove files from this copy alone."""
        for key in list(keys):
            store, name = self._layout.place(key)
            store.delete(name)
            self.history.forget(key)

    def _check_room(self, files: Sequence[FileInTransit]) -> None:
        # Worked out once, since a stick may hold a year of files for one pupil.
        sizes = dict(self._sizes) or {
            key: known.size + sum(len(each.packed) for each in known.versions)
            for key, known in self._known.items()
        }
        before = sum(sizes.values())
        for file in files:
            sizes[file.key] = max(file.size, sizes.get(file.key, 0))
        if len(sizes) > MAX_FILES or sum(sizes.values()) > max(before, MAX_MEGABYTES * 2**20):
            raise SyncError(
                "A pupil's work can have at most {files} files and {limit} MB.",
                files=MAX_FILES,
                limit=MAX_MEGABYTES,
            )
        self._sizes = sizes

    def _take_facts(
        self, file: FileInTransit, rule: UnionMergeRule, from_teacher: bool, bound: Bound
    ) -> list[str]:
        name = self._layout.place(file.key)[1]
        other = [each for version in file.versions for each in version.value or ()]
        rule.check(other)
        self._lock_facts(file.key)
        own, packed = self._look(file.key, 0)
        other = with_new_dates(rule, name, other, self._known.get(file.key), bound)
        kept = rule.united(name, own or [], other, own_is_final=not from_teacher) or None
        if packed is None or (new := pack_value(kept)) is None or new == packed:
            return []
        self._write(file.key, kept)
        self._note(file.key, [], kept, new)
        return [file.key]

    def _take_versions(self, file: FileInTransit, bound: Bound) -> list[str]:
        key, now_ms = file.key, int(time.time() * 1000)
        rule, name = self._layout.rule(key), self._layout.place(key)[1]
        own, packed = self._look(key, now_ms)
        if packed is None:  # too large to travel, and so to be replaced
            return []
        mine = with_values(self._known[key], packed) if key in self._known else []
        if not (news := self._news(file, mine)):
            return []
        versions = join(mine, news)
        merged = rule.resolve(versions)
        kept = rule.accept(name, own, merged)
        if own is None and kept is not None:
            kept = rule.redated(name, kept, bound)
        changed, is_merged = [], kept is merged or kept == merged
        if len(mine) > 1 or len(versions) > 1 or not is_merged:
            changed = self._keep_beside(key, rule.left_out(versions, kept), bound, is_merged)
        if (new := pack_value(kept)) is None:
            return changed
        if new != packed:
            self._write(key, kept)
            changed.append(key)
        self._note(key, versions, merged, new if is_merged else pack_value(merged) or b"")
        if not is_merged or len(versions) > _MAX_VERSIONS:
            self._note_edit(key, kept, new, now_ms)
        return changed

    def _keep_beside(
        self, key: str, versions: Iterable[FileVersion], bound: Bound, is_derived: bool
    ) -> list[str]:
        """Every copy gives such a file the same name and version, so it is made only once."""
        folder, _slash, name = key.rpartition("/")
        wanted = {f"{folder}/{name[:80]}-{checksum(each.packed).hex()}": each for each in versions}
        self.discard(changed := [each for each in self._left_out_of(key) if each not in wanted])
        for beside, version in wanted.items():
            if beside not in self._known:
                changed += self._take_versions(FileInTransit(beside, [version]), bound)
                self._known[beside].left_out_of = key
            if not is_derived:
                self._known[beside].left_out_of = ""
        return changed

    def _news(self, file: FileInTransit, mine: Sequence[FileVersion]) -> list[FileVersion]:
        news = [
            each
            for each in file.versions
            if 0 < each.edit[0] <= _MAX_COUNT and max(each.seen.values(), default=0) <= _MAX_COUNT
            if not any(own.edit == each.edit or own.has_seen(each.edit) for own in mine)
        ]
        if self._signatures and self._is_teachers(file.key):
            news = [own for each in news if (own := self._signatures.verified(file.key, each))]
        for value in (each.value for each in news if each.packed):
            self._layout.rule(file.key).check(value)
        return news

    def _write(self, key: str, value: Any) -> None:
        if not self._damaged and self.history.teachers_time:
            # After a kill, the files that are about to come must not pass for new work.
            self.history.save(with_time=False)
        store, name = self._layout.place(key)
        if value is None:
            store.delete(name)
        else:
            self._layout.rule(key).write(store, name, value)
        if store.path not in self._damaged:
            self._damaged[store.path] = list(store.path.glob("*.damaged"))
        note_mended(self._damaged[store.path], name)


@contextmanager
def opened(
    layout: CopyLayout,
    signatures: FileVersionSigner | None = None,
    *,
    is_restored: bool = False,
    since: float = 0.0,
) -> Iterator[MergeableFolder]:
    """The copy, kept from other merges. Its history is saved at the end.

    `since` stands for the teacher's time, if the copy has none yet.
    """
    local = layout.home.at(LOCAL)
    with local.lock("merge"):
        copy = MergeableFolder(layout, MergeHistory(local), signatures)
        copy.history.teachers_time = copy.history.teachers_time or since
        with copy.locks:
            copy.scan(is_restored=is_restored)
        try:
            with flushed_together(), copy.locks:
                yield copy
        finally:
            copy.history.save()
