"""Noticing what has been saved or deleted in one copy of some files, as edits in its history."""

import math
import time
import zlib
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from tutor.data.chosen_files import was_damaged
from tutor.data.file_versions import MAX_FILE_BYTES, FileVersion, edited
from tutor.data.merge_rules import FACTS_LOCK, Bound, MergeRule, SyncDirection, UnionMergeRule
from tutor.sync.merge_history import FileSyncState, MergeHistory, checksum
from tutor.sync.synced_files import CopyLayout

_CLOCK_SLACK = 86_400  # A wrong time zone is not a wrong date.
# A file that is saved twice within one tick of the disk's clock may keep its stamp.
_SETTLED_SECONDS = 3
MISFITS = (ValueError, TypeError, LookupError, AttributeError, RecursionError, msgspec.DecodeError)


class TrackedFiles:
    def __init__(self, layout: CopyLayout, history: MergeHistory, *, is_teachers: bool) -> None:
        self.history, self.has_files_too_large = history, False
        self.locks, self._locked = ExitStack(), set[Path]()
        self._layout, self._known, self._is_teachers_copy = layout, history.files, is_teachers

    def scan(self, *, is_restored: bool = False) -> None:
        """Notice what has been saved or deleted since the last look.

        What a backup holds unnoticed is older than anything that was sent after it.
        """
        found, rule = dict(self._layout.stamps()), self._layout.rule
        dated = {key.rpartition("/")[2] for key in self._known if rule(key).is_dated}
        for key in found.keys() | self._known.keys():
            known, stamp = self._known.get(key), found.get(key)
            if known and ((known.saved, known.size) == stamp if stamp else not known.checksum):
                continue
            # A late review of an old game rightly has the game's date.
            if isinstance(rule(key), UnionMergeRule) or key.rpartition("/")[2] not in dated:
                self._correct_clock(key)
            saved = stamp[0] if stamp else int(time.time() * 1e9)
            self._look(key, 0 if is_restored else saved // 10**6)
            if stamp and (known := self._known.get(key)):
                is_settled = abs(time.time() - saved / 1e9) > _SETTLED_SECONDS
                known.saved, known.size = saved if is_settled else None, stamp[1]

    def _is_teachers(self, key: str) -> bool:
        return self._layout.rule(key).direction is SyncDirection.TO_PUPIL

    def _lock_facts(self, key: str) -> None:
        """Until `locks` is closed, since taking a lock costs more than merging a file."""
        store = self._layout.place(key)[0]
        if isinstance(self._layout.rule(key), UnionMergeRule) and store.path not in self._locked:
            self.locks.enter_context(store.lock(FACTS_LOCK))
            self._locked.add(store.path)
            self.locks.callback(self._locked.remove, store.path)

    def _correct_clock(self, key: str) -> None:
        """Work that is new here was done after this copy last heard from the teacher.

        The teacher's own copy also knows the time now, unless their clock has gone back.
        """
        rule, earliest = self._layout.rule(key), self.history.teachers_time
        latest = time.time() if self._is_teachers_copy else math.inf
        if not (rule.is_dated and 0 < earliest <= latest):
            return

        def bound(at: float) -> float:
            return earliest if at < earliest - _CLOCK_SLACK or is_later_day(at, latest) else at

        store, name = self._layout.place(key)
        self._lock_facts(key)
        with suppress(*MISFITS):
            value = rule.read(store, name)
            if (redated := with_new_dates(rule, name, value, self._known.get(key), bound)) != value:
                rule.write(store, name, redated)

    def _look(self, key: str, saved_ms: int) -> tuple[Any, bytes | None]:
        """The file's value, also packed. If it has changed, that is noted as an edit."""
        rule, (store, name) = self._layout.rule(key), self._layout.place(key)
        value, known = rule.read(store, name), self._known.get(key)
        packed = pack_value(value)
        self.has_files_too_large |= packed is None
        if known and packed is not None and known.checksum == checksum(packed):
            if known.fields is None:  # as the second release left it
                self._note(key, with_values(known, packed), value, packed)
            return value, packed
        # What is lost was not deleted. Once it is forgotten, the other copy makes it good.
        is_lost = value is None and (
            known is None
            or isinstance(rule, UnionMergeRule)
            or rule.never_deleted
            or not self._layout.missing_means_deleted
            or was_damaged(store, name)
        )
        if packed is None or is_lost or (self._is_teachers(key) and not self._is_teachers_copy):
            self.history.forget(key)
        else:
            self._note_edit(key, value, packed, saved_ms)
        return value, packed

    def _note_edit(self, key: str, value: Any, packed: bytes, saved_ms: int) -> None:
        known = self._known.get(key) or FileSyncState(b"")
        before, after = known.fields or {}, _field_checksums(self._layout.rule(key), value)
        changed = sorted(name for name in before | after if before.get(name) != after.get(name))
        # Two edits by the teacher miss each other only across a restore. Their own clock decides.
        least = saved_ms if self._is_teachers(key) else 0
        version = edited(known.versions, self.history.writer, changed, packed, least)
        self._note(key, [version], value, packed)
        for beside in self._left_out_of(key) if len(known.versions) > 1 else ():
            self._known[beside].left_out_of = ""

    def _left_out_of(self, key: str) -> list[str]:
        return [beside for beside, known in self._known.items() if known.left_out_of == key]

    def _note(self, key: str, versions: list[FileVersion], value: Any, packed: bytes) -> None:
        rule = self._layout.rule(key)
        versions = [] if isinstance(rule, UnionMergeRule) else list(versions)
        on_disk = next((n for n, each in enumerate(versions) if each.packed == packed), None)
        if on_disk is not None:
            versions[on_disk] = replace(versions[on_disk], packed=b"")
        fields = _field_checksums(rule, value)
        self._known[key] = FileSyncState(checksum(packed), versions, on_disk, fields, len(packed))


def is_later_day(at: float, now: float) -> bool:
    """Homework is due by the day, so a clock that is a few hours fast could make it late."""
    if at <= now:
        return False
    return at > datetime.combine(datetime.fromtimestamp(now), datetime.max.time()).timestamp()


def with_values(known: FileSyncState, packed: bytes) -> list[FileVersion]:
    versions = enumerate(known.versions)
    return [replace(each, packed=packed) if n == known.on_disk else each for n, each in versions]


def with_new_dates(
    rule: MergeRule, name: str, value: Any, known: FileSyncState | None, bound: Bound
) -> Any:
    """Only what is new here is dated again."""
    if not isinstance(rule, UnionMergeRule):
        return value if known else rule.redated(name, value, bound)
    old = (known and known.fields) or {}
    return [each if _short(each) in old else rule.redated(name, each, bound) for each in value]


def _short(fact: Any) -> str:
    return f"{zlib.crc32(fact['id'].encode()):x}"


def _field_checksums(rule: MergeRule, value: Any) -> dict[str, int]:
    with suppress(*MISFITS):  # Its own store will find it damaged.
        if isinstance(rule, UnionMergeRule):
            return dict.fromkeys(map(_short, value), 0)
        return {name: field_checksum(part) for name, part in rule.fields(value).items()}
    return {}


def field_checksum(value: Any) -> int:
    return zlib.crc32(pack_value(value) or b"")


def pack_value(value: Any) -> bytes | None:
    """None for a value that cannot travel."""
    try:
        packed = b"" if value is None else msgspec.msgpack.encode(value)
    except (UnicodeError, OverflowError):
        return None
    return packed if len(packed) <= MAX_FILE_BYTES else None
