"""What the merge keeps when two copies of a pupil's file differ, on either side."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property
from typing import Any

from records import GameRecord, Library, MoveTree, from_plain
from storage import Store, parser, plain
from tutor.classroom.homework.marking import Marker
from tutor.classroom.homework.model import Try, TryResult
from tutor.classroom.homework.store import TryStore, in_order, parse_tries
from tutor.course.exercises import Attempt
from tutor.data.session import Session
from tutor.sync import merge
from tutor.sync.merge import Replica, Version

_FROM_TEACHER = ("games/attached/annotation/", "from-teacher/")
_CHECKS: dict[str, Callable[[Any], object]] = {
    "": parser(dict[str, Any]),
    "games": from_plain,
    "games/bin": from_plain,
    "attempts": parser(list[Attempt]),
}


def pupils_copy(session: Session, *, is_latest: bool = True) -> AbstractContextManager[Replica]:
    """Without `is_latest`, what comes in is from an old file, and replaces no teacher's note."""
    home = session.home_of(session.id)
    return merge.opened(home, _Pupil(home, is_latest))


class Either:
    """What both sides do. They differ over tries at homework, and over a teacher's notes."""

    def __init__(self, home: Store) -> None:
        self._home = home
        self._library = Library(home.at("games"))

    def sends(self, key: str) -> bool:
        return True

    def takes(self, key: str) -> bool:
        return True

    def settle(self, key: str, mine: Version | None, theirs: Version) -> Any:
        folder, _slash, name = key.rpartition("/")
        if folder == TryStore.FEATURE:
            own, other = (parse_tries((each and each.value) or ()) for each in (mine, theirs))
            return plain(in_order(self._tries(name, own, other))) or None
        if theirs.value is not None and folder in _CHECKS:
            _CHECKS[folder](theirs.value)
        if mine is None or mine.digest == theirs.digest:
            return theirs.value
        early, late = sorted((mine, theirs), key=lambda version: version.rank)
        if folder == "games":
            kept = self._game(name, mine, theirs)
            self._keep_aside(name, kept, mine if kept is theirs else theirs)
            return kept.value
        if folder == "unfinished" and early.value is None:
            return None  # It was finished on one computer, and that is the end of it.
        if key == merge.SETTINGS:
            return _united(late.value or {}, early.value or {})
        if _is_log(early.value) and (late.value is None or _is_log(late.value)):
            by_id = ({each["id"]: each for each in log or ()} for log in (late.value, early.value))
            return list(_united(*by_id).values())
        return late.value

    def _tries(self, homework_id: str, own: tuple[Try, ...], other: tuple[Try, ...]) -> list[Try]:
        """The other side is taken to hold the record."""
        recorded = {each.id: each for each in other}
        return list((recorded | {e.id: e for e in own if e.moves_on(recorded.get(e.id))}).values())

    def _game(self, game_id: str, mine: Version, theirs: Version) -> Version:
        """The later one. But if neither came of the other, the finished one or the fuller."""
        if mine.digest in theirs.past or theirs.digest in mine.past:
            return max(mine, theirs, key=lambda version: version.rank)

        def merit(version: Version) -> tuple[bool, int, tuple[int, bool, bytes]]:
            if version.value is None:
                return False, -1, version.rank
            record = from_plain(version.value)
            return record.result is not None, len(record.tree), version.rank

        return max(mine, theirs, key=merit)

    def _keep_aside(self, game_id: str, kept: Version, dropped: Version) -> None:
        """A game that was changed on two computers becomes two, unless one holds all of both."""
        if dropped.value is None or dropped.digest in kept.past:
            return
        record = from_plain(dropped.value)
        if kept.value is None or not _holds(from_plain(kept.value), record):
            self._library.save(record, f"{game_id[:80]}-{dropped.digest.hex()}")


class _Pupil(Either):
    def __init__(self, home: Store, is_latest: bool) -> None:
        super().__init__(home)
        self._is_latest = is_latest

    def sends(self, key: str) -> bool:
        return not key.startswith(_FROM_TEACHER)

    def settle(self, key: str, mine: Version | None, theirs: Version) -> Any:
        if self.sends(key):
            return super().settle(key, mine, theirs)
        return theirs.value if self._is_latest or mine is None else mine.value


class TeachersCopy(Either):
    """A recorded try never changes, and a new one is marked from its moves."""

    def __init__(self, teacher: Session, pupil_id: str) -> None:
        super().__init__(teacher.home_of(pupil_id))
        self._marker = Marker(teacher, pupil_id)
        self.new_games = self.new_tries = 0

    def opened(self) -> AbstractContextManager[Replica]:
        return merge.opened(self._home, self)

    def takes(self, key: str) -> bool:
        return not key.startswith(_FROM_TEACHER)

    def settle(self, key: str, mine: Version | None, theirs: Version) -> Any:
        kept = super().settle(key, mine, theirs)
        if key.rpartition("/")[0] == "games" and kept is not None:
            earlier = mine and mine.value and from_plain(mine.value).tree
            self.new_games += earlier != from_plain(kept).tree
        return kept

    def may_replace(self, game_id: str, own: GameRecord, other: GameRecord | None) -> bool:
        if (result := self._homework_games.get(game_id)) is None:
            return True
        if other is None:
            return False
        is_same = (own.played(), own.result, own.human) == (
            other.played(),
            other.result,
            other.human,
        )
        return is_same or result is TryResult.UNFINISHED

    def _tries(self, homework_id: str, own: tuple[Try, ...], other: tuple[Try, ...]) -> list[Try]:
        recorded = {each.id: each for each in own}
        for claim in other:
            known = recorded.get(claim.id)
            if claim.moves_on(known) and (marked := self._marker.mark(homework_id, claim)):
                recorded[claim.id] = replace(marked, hints=max(claim.hints, (known or claim).hints))
                self.new_tries += 1
        return list(recorded.values())

    def _game(self, game_id: str, mine: Version, theirs: Version) -> Version:
        other = theirs.value and from_plain(theirs.value)
        if mine.value and not self.may_replace(game_id, from_plain(mine.value), other):
            return mine
        return super()._game(game_id, mine, theirs)

    @cached_property
    def _homework_games(self) -> dict[str, TryResult]:
        logs = TryStore(self._home.at(TryStore.FEATURE)).all().values()
        return {each.id: each.result for log in logs for each in log if not each.item}


def _is_log(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, dict) and isinstance(each.get("id"), str) for each in value
    )


def _united(late: dict[str, Any], early: dict[str, Any]) -> dict[str, Any]:
    return late | {key: value for key, value in early.items() if key not in late}


def _holds(whole: GameRecord, part: GameRecord) -> bool:
    is_bare_start = part.tree == MoveTree.from_moves(whole.moves[: len(part.moves)])
    return whole.start == part.start and (whole.tree == part.tree or is_bare_start)
