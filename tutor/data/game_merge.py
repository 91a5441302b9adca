"""The merge rule of saved games: no move or comment is lost."""

from typing import Any

from records import GameRecord, Library, MoveTree, from_plain
from storage import Store
from tutor.data.merge_rules import FileVersion, MergeRule


class KeepBothGames(MergeRule):
    """A game that was changed on two computers becomes two, unless one holds all of the other."""

    def merge(self, store: Store, name: str, mine: FileVersion | None, theirs: FileVersion) -> Any:
        if theirs.value is not None:
            from_plain(theirs.value)
        if mine is None or mine.checksum == theirs.checksum:
            return theirs.value
        kept = self.choose(name, mine, theirs)
        dropped = mine if kept is theirs else theirs
        if dropped.value is not None and dropped.checksum not in kept.past:
            record = from_plain(dropped.value)
            if kept.value is None or not _holds(from_plain(kept.value), record):
                Library(store).save(record, f"{name[:80]}-{dropped.checksum.hex()}")
        return kept.value

    def choose(self, _game_id: str, mine: FileVersion, theirs: FileVersion) -> FileVersion:
        """The later one. But if neither came of the other, the finished one or the fuller."""
        if mine.checksum in theirs.past or theirs.checksum in mine.past:
            return max(mine, theirs, key=lambda version: version.rank)
        return max(mine, theirs, key=_merit)


def _merit(version: FileVersion) -> tuple[bool, int, tuple[int, bool, bytes]]:
    if version.value is None:
        return False, -1, version.rank
    record = from_plain(version.value)
    return record.result is not None, len(record.tree), version.rank


def _holds(whole: GameRecord, part: GameRecord) -> bool:
    is_bare_start = part.tree == MoveTree.from_moves(whole.moves[: len(part.moves)])
    return whole.start == part.start and (whole.tree == part.tree or is_bare_start)
