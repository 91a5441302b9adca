"""One user's saved games, as far as the signed-in user may see and change them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from accounts import NotAllowedError
from records import GameEntry, GameRecord, Library, RecordError, from_plain, to_plain
from storage import parser
from tutor.data.game_merge import SavedGameMergeRule
from tutor.data.merge_rules import MergeRule, SyncDirection
from tutor.data.session import Session

T = TypeVar("T")

_FEATURE = "games"
_ANNOTATION = "annotation"

SAVED_GAMES = f"{_FEATURE}/*"
MERGE_RULES = (
    SavedGameMergeRule(SAVED_GAMES),
    MergeRule(f"{_FEATURE}/bin/*", check=from_plain),
    MergeRule(f"{_FEATURE}/index/**", SyncDirection.STAYS),
    MergeRule(f"{_FEATURE}/bin/index/**", SyncDirection.STAYS),
    MergeRule(f"{_FEATURE}/attached/{_ANNOTATION}/**", SyncDirection.TO_PUPIL),
)


def now() -> str:
    """The local time, as the `date` of a record."""
    return datetime.now().isoformat(" ", "seconds")


@dataclass(frozen=True)
class AnnotatedGame:
    """A teacher's copy of a pupil's game, with comments and variations added."""

    record: GameRecord
    teacher: str
    date: str


@dataclass(frozen=True)
class _AttemptId:
    id: str


class SavedGameStore:
    """The session's own games, or with `owner_id` those of one of a teacher's pupils.

    A teacher can read, add to and annotate a pupil's games, but not change or delete them.
    The right to do so is checked at every call.
    """

    def __init__(self, session: Session, owner_id: str | None = None) -> None:
        self.session = session
        self.owner_id = owner_id or session.id
        self._library = Library(session.space_of(self.owner_id, _FEATURE))

    @property
    def are_own(self) -> bool:
        return self.owner_id == self.session.id

    def entries(self) -> list[GameEntry]:
        """Every game in brief, the one saved last first."""
        return self._reading().entries()

    def deleted_entries(self) -> list[GameEntry]:
        return self._changing().deleted_entries()

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._reading()

    def load(self, game_id: str) -> GameRecord:
        return self._reading().load(game_id)

    def save(self, record: GameRecord, game_id: str | None = None) -> str:
        """Store a new game, or replace the one with this id. Gives the id.

        A finished homework game keeps its moves, so other moves are stored beside it.
        """
        if game_id is None or game_id not in self:
            return self._reading().save(record, game_id)
        library = self._changing()
        with suppress(RecordError):  # a damaged file
            earlier = library.load(game_id)
            is_other = (earlier.result, earlier.moves) != (record.result, record.moves)
            if earlier.result and is_other and self._are_for_the_teacher([game_id]):
                game_id = f"{game_id[:80]}-changed"
        return library.save(record, game_id)

    def add_new(self, records: Iterable[GameRecord]) -> Iterator[tuple[str, bool]]:
        """Store the games that are not there yet. Gives each one's id, and whether it was new."""
        return self._reading().add_new(records)

    def change(self, game_id: str, **fields: Any) -> None:
        """Replace some fields of a game, such as its `title` or `tags`."""
        self._changing().change(game_id, **fields)

    def delete(self, game_ids: Iterable[str]) -> None:
        library, game_ids = self._changing(), list(game_ids)
        if self._are_for_the_teacher(game_ids):
            raise NotAllowedError("A game that was played as homework is kept for your teacher.")
        library.empty_old_bin()
        for game_id in game_ids:
            library.delete(game_id)

    def homework_ids(self) -> set[str]:
        """The ids of the owner's attempts at homework. One at a game has the game's id."""
        logs = self.session.space_of(self.owner_id, "homework").read_all(parser(list[_AttemptId]))
        return {each.id for log in logs.values() for each in log}

    def restore(self, game_ids: Iterable[str]) -> None:
        """Undo `delete`. Attachments come back too."""
        library = self._changing()
        for game_id in game_ids:
            library.restore(game_id)

    def attach(self, game_id: str, kind: str, data: object) -> None:
        """Keep built-in values beside a game, under a lower-case `kind` such as "review"."""
        if kind == _ANNOTATION:
            self._require_teacher()
        self._reading().attach(game_id, kind, data)

    def attachment(self, game_id: str, kind: str, parse: Callable[[Any], T]) -> T | None:
        return self._reading().attachment(game_id, kind, parse)

    def attached(self, kind: str) -> set[str]:
        """The ids of the games that have this kind of attachment."""
        return self._reading().attached(kind)

    def annotate(self, game_id: str, record: GameRecord) -> None:
        """Keep a teacher's copy beside a pupil's game. Its main line must be the game's."""
        self._require_teacher()
        self.receive_annotation(game_id, AnnotatedGame(record, self.session.name, now()))

    def receive_annotation(self, game_id: str, annotation: AnnotatedGame) -> None:
        """Store an annotation made in another data folder. The caller has checked its author."""
        original, record = self.load(game_id), annotation.record
        if record.start != original.start or record.moves[: len(original.moves)] != original.moves:
            raise RecordError("A teacher's copy must keep the moves that were played.")
        data = {"record": to_plain(record), "teacher": annotation.teacher, "date": annotation.date}
        self._reading().attach(game_id, _ANNOTATION, data)

    def annotation(self, game_id: str) -> AnnotatedGame | None:
        def parse(data: Any) -> AnnotatedGame:
            return AnnotatedGame(
                from_plain(data["record"]), str(data["teacher"]), str(data["date"])
            )

        return self.attachment(game_id, _ANNOTATION, parse)

    def annotated(self) -> set[str]:
        """The ids of the games that a teacher has annotated."""
        return self.attached(_ANNOTATION)

    def _reading(self) -> Library:
        self.session.space_of(self.owner_id, _FEATURE)
        return self._library

    def _changing(self) -> Library:
        if not self.are_own:
            raise NotAllowedError("Only its owner can change or delete a game.")
        return self._library

    def _are_for_the_teacher(self, game_ids: Iterable[str]) -> bool:
        return bool(self.session.school_class()) and not self.homework_ids().isdisjoint(game_ids)

    def _require_teacher(self) -> None:
        if self.are_own:
            raise NotAllowedError("Only a pupil's teacher can annotate their game.")
