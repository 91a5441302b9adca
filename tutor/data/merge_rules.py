"""How a store says what becomes of its files when two copies of a pupil's folder are merged.

A store declares a `MergeRule` beside its own code, and `tutor.sync` applies it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from storage import Store

LOCAL = "local"  # the folder for what only this computer knows
REPORT_CACHE = "report"


class Direction(Enum):
    BOTH_WAYS = auto()
    TO_PUPIL = auto()
    STAYS = auto()


@dataclass(frozen=True)
class FileVersion:
    """`value` is None for a deleted file. `past` holds the checksums of what it replaced."""

    value: Any
    count: int
    checksum: bytes
    past: tuple[bytes, ...] = ()

    @property
    def rank(self) -> tuple[int, bool, bytes]:
        return self.count, self.value is not None, self.checksum


@dataclass
class MergeRule:
    """The later version is kept, but a list of records that each have an id keeps every id.

    `files` is one file, `FOLDER/*` for those in a folder, or `FOLDER/**` for all below it.
    `check` raises ValueError if a value does not belong there.
    """

    files: str
    direction: Direction = Direction.BOTH_WAYS
    check: Callable[[Any], object] = lambda _value: None

    def merge(self, store: Store, name: str, mine: FileVersion | None, theirs: FileVersion) -> Any:
        """The value to keep in the file `name` of `store`, or None to delete it."""
        if theirs.value is not None:
            self.check(theirs.value)
        if mine is None or mine.checksum == theirs.checksum:
            return theirs.value
        earlier, later = sorted((mine, theirs), key=lambda version: version.rank)
        return self.combine(earlier.value, later.value)

    def combine(self, earlier: Any, later: Any) -> Any:
        if _is_log(earlier) and (later is None or _is_log(later)):
            by_id = ({each["id"]: each for each in log or ()} for log in (earlier, later))
            return list(_united(*by_id).values())
        return later


class KeepEveryKey(MergeRule):
    def combine(self, earlier: Any, later: Any) -> Any:
        return _united(earlier or {}, later or {})


class DeletionWins(MergeRule):
    def combine(self, earlier: Any, later: Any) -> Any:
        return None if earlier is None else super().combine(earlier, later)


# For folders that any feature may use.
MERGE_RULES = (
    MergeRule(f"{LOCAL}/**", Direction.STAYS),
    MergeRule(f"{REPORT_CACHE}/**", Direction.STAYS),
    MergeRule("from-teacher/**", Direction.TO_PUPIL),
)


def _is_log(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, dict) and isinstance(each.get("id"), str) for each in value
    )


def _united(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    return later | {key: value for key, value in earlier.items() if key not in later}
