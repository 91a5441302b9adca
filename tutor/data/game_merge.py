"""The merge rule of saved games: no move, comment or label is lost."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from records import GameRecord, MoveTree, fingerprint, from_plain
from tutor.data.file_versions import FileVersion, latest_edits
from tutor.data.merge_rules import Bound, FieldByFieldMergeRule

_LABELS = ("title", "tags", "black", "white", "event", "place", "round", "date")
_PLAY = "play"  # all the rest, which makes sense only as a whole


class SavedGameMergeRule(FieldByFieldMergeRule):
    """Labels merge one by one. Moves or comments that were changed twice over make two games."""

    def __init__(self, files: str) -> None:
        super().__init__(files, check=from_plain, is_dated=True)

    def fields(self, value: Any) -> dict[str, Any]:
        labels = {name: value[name] for name in _LABELS}
        return {_PLAY: value | dict.fromkeys(_LABELS), **labels}

    def whole(self, fields: dict[str, Any]) -> Any:
        return fields.pop(_PLAY) | fields

    def choose(self, field: str, values: Sequence[Any]) -> Any:
        if field == "tags":
            return list(dict.fromkeys(tag for tags in values for tag in tags))
        return max(reversed(values), key=_merit) if field == _PLAY else values[-1]

    def left_out(self, versions: Sequence[FileVersion], kept: Any) -> Iterator[FileVersion]:
        for version in latest_edits([each for each in versions if each.packed], _PLAY):
            if kept is None or not _holds(from_plain(kept), from_plain(version.value)):
                yield version

    def redated(self, name: str, value: Any, bound: Bound) -> Any:
        """Only a game that was played here took its date from this clock."""
        with suppress(ValueError, OverflowError, OSError):  # not a date and a time
            at = datetime.strptime(value["date"], "%Y-%m-%d %H:%M:%S").timestamp()
            if bound(at) != at and value["human"] and name != fingerprint(from_plain(value)):
                return value | {"date": datetime.fromtimestamp(bound(at)).isoformat(" ", "seconds")}
        return value


def _merit(play: Any) -> tuple[bool, int]:
    return play["result"] is not None, len(play["codes"])


def _holds(whole: GameRecord, part: GameRecord) -> bool:
    is_bare_start = part.tree == MoveTree.from_moves(whole.moves[: len(part.moves)])
    return whole.start == part.start and (whole.tree == part.tree or is_bare_start)
