"""How a store says what becomes of its files when two copies of a folder are merged.

A store declares a `MergeRule` beside its own code, and `tutor.sync` applies it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from storage import Store
from tutor.data.file_versions import FileVersion, latest_edits

LOCAL = "local"  # the folder for what only this computer knows
REPORT_CACHE = "report"
RECORDS = "records"  # on a pupil's computer: their copy of the teacher's records
FACTS_LOCK = "facts"  # held by whoever changes any file in a folder of facts

Bound = Callable[[float], float]  # from a claimed time to one that is possible


class SyncDirection(Enum):
    BOTH_WAYS = auto()
    TO_PUPIL = auto()  # Only the teacher writes it. It comes back only with their signature.
    STAYS = auto()


@dataclass
class MergeRule:
    """Of versions that knew nothing of each other, one is kept whole, and not a deletion.

    Lists of records that each have an id keep every id instead.

    `files` is one file, `FOLDER/*` for those in a folder, or `FOLDER/**` for all below it.
    `check` raises ValueError if a value does not belong there. A value that `is_dated` says when
    it happened, under the key "at". Files that are `never_deleted` come back if they go missing.
    """

    files: str
    direction: SyncDirection = SyncDirection.BOTH_WAYS
    check: Callable[[Any], object] = lambda _value: None
    is_dated: bool = False
    never_deleted: bool = False

    def resolve(self, versions: Sequence[FileVersion]) -> Any:
        """The value that these versions add up to, or None. It may depend on nothing else."""
        values = [version.value for version in versions if version.packed]
        if len(values) > 1 and all(map(_is_log, values)):
            return list({each["id"]: each for log in values for each in log}.values())
        return values[-1] if values else None

    def fields(self, _value: Any) -> dict[str, Any]:
        """The parts of a value that are edited apart from each other."""
        return {}

    def left_out(self, _versions: Sequence[FileVersion], _kept: Any) -> Iterable[FileVersion]:
        """The versions that must live on as files of their own."""
        return ()

    def accept(self, _name: str, _own: Any, merged: Any) -> Any:
        """What this copy keeps. Anything but `merged` becomes an edit of its own."""
        return merged

    def redated(self, _name: str, value: Any, bound: Bound) -> Any:
        return value | {"at": bound(value["at"])} if self.is_dated else value

    def read(self, store: Store, name: str) -> Any:
        return store.read(name, lambda value: value)

    def write(self, store: Store, name: str, value: Any) -> None:
        store.write(name, value, as_it_is=True)


class UnionMergeRule(MergeRule):
    """A list of records that each have an id. It only grows, so it needs no versions."""

    def united(self, _name: str, own: list[Any], other: list[Any], *, own_is_final: bool) -> Any:
        """Where both have an id, the teacher's record of it is final."""
        logs = (other, own) if own_is_final else (own, other)
        by_id = {each["id"]: each for log in logs for each in log}
        return sorted(by_id.values(), key=lambda each: (each.get("at", 0), each["id"]))


class FieldByFieldMergeRule(MergeRule):
    """A dictionary. Each key keeps its latest edit, and a key that ends in "best" its highest."""

    def fields(self, value: Any) -> dict[str, Any]:
        return dict(value)

    def resolve(self, versions: Sequence[FileVersion]) -> Any:
        live = [version for version in versions if version.packed]
        if len(live) < 2:
            return super().resolve(live)
        parts, merged = {each.edit: self.fields(each.value) for each in live}, {}
        for name in dict.fromkeys(name for each in parts.values() for name in each):
            holders = [each for each in live if name in parts[each.edit] or name in each.edits]
            latest = [parts[each.edit] for each in latest_edits(holders, name)]
            if values := [each[name] for each in latest if name in each]:
                merged[name] = self.choose(name, values)
        return self.whole(merged)

    def choose(self, field: str, values: Sequence[Any]) -> Any:
        """One of the values that were given to a field independently."""
        is_record = field.endswith("best") and all(type(each) in (int, float) for each in values)
        return max(values) if is_record else values[-1]

    def whole(self, fields: dict[str, Any]) -> Any:
        return fields


class DeletionWinsMergeRule(MergeRule):
    def resolve(self, versions: Sequence[FileVersion]) -> Any:
        return super().resolve(versions) if all(each.packed for each in versions) else None


# For folders that any feature may use, and those of features that know nothing of classes.
MERGE_RULES = (
    MergeRule(f"{LOCAL}/**", SyncDirection.STAYS),
    MergeRule(f"{REPORT_CACHE}/**", SyncDirection.STAYS),
    MergeRule(f"{RECORDS}/**", SyncDirection.TO_PUPIL),
    MergeRule("from-teacher/**", SyncDirection.TO_PUPIL, never_deleted=True),
    *(MergeRule(f"{each}/*", is_dated=True) for each in ("played", "results", "reviews/summaries")),
)


def _is_log(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, dict) and isinstance(each.get("id"), str) for each in value
    )
