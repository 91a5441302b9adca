"""One person's saved games: a file each, a bin, and what other features keep beside a game."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from records._errors import RecordError
from records._index import GameEntry, LibraryIndex
from records._record import GameRecord
from records._stored_form import fingerprint, from_plain, to_plain
from records._tree import encode_moves
from storage import Store, new_id

T = TypeVar("T")

DAYS_IN_BIN = 30
_MOST_COMPARED = 5  # Many problems share their moves, and differ only in their set-up stones.


class Library:
    """Any number of programs may use the same library at once."""

    def __init__(self, store: Store) -> None:
        self._games = store
        self._bin = store.at("bin")
        self._attached = store.at("attached")
        self._index = LibraryIndex(store, store.at("index"))

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._games

    def entries(self) -> list[GameEntry]:
        """Every game that can be read, the one saved last first."""
        return sorted(self._index.entries(), key=lambda entry: entry.saved, reverse=True)

    def load(self, game_id: str) -> GameRecord:
        return _found(self._games.read(game_id, from_plain))

    def save(self, record: GameRecord, game_id: str | None = None) -> str:
        """Store a new game, or replace the one with this id. Gives the id."""
        game_id = game_id or new_id()
        self._games.write(game_id, to_plain(record))
        return game_id

    def change(self, game_id: str, **fields: Any) -> None:
        """Replace some fields of a stored game, such as its `title` or `tags`."""
        with self._games.lock("change"):
            self.save(replace(self.load(game_id), **fields), game_id)

    def add_new(self, records: Iterable[GameRecord]) -> Iterator[tuple[str, bool]]:
        """Store the games that are not here yet. Gives each one's id, and whether it was new."""
        known: dict[str, str] = {}
        alike: dict[tuple[str, ...], list[str]] = {}
        for entry in self._index.entries():
            known[entry.fingerprint] = entry.id
            outline = entry.packed_moves, entry.black, entry.white, entry.date
            alike.setdefault(outline, []).append(entry.id)
        for record in records:
            # Named after its content, a game is known again even after it has been edited.
            game_id = known.get(key := fingerprint(record), key)
            if game_id not in self._games:
                outline = encode_moves(record.moves), record.black, record.white, record.date
                others = alike.get(outline, [])[:_MOST_COMPARED]
                game_id = next((each for each in others if self._holds(each, record)), key)
            is_new = game_id not in self._games
            if is_new:
                self.save(record, game_id)
            yield game_id, is_new

    def _holds(self, game_id: str, record: GameRecord) -> bool:
        """Whether this game was stored under another rule, or by a reader that missed a detail."""
        if (stored := self._games.read(game_id, from_plain)) is None:
            return False
        result = stored.result if stored.has_stated_result else record.result
        filled = replace(stored, result=result, event=stored.event or record.event)
        return fingerprint(filled) == fingerprint(record)

    def delete(self, game_id: str) -> None:
        """Move a game to the bin, from where `restore` can fetch it for a month."""
        _move(game_id, self._games, self._bin)

    def deleted_entries(self) -> list[GameEntry]:
        """The games in the bin, the one deleted last first."""
        return Library(self._bin).entries()

    def restore(self, game_id: str) -> None:
        _move(game_id, self._bin, self._games)

    def empty_old_bin(self) -> None:
        oldest = (time.time() - DAYS_IN_BIN * 86_400) * 1e9
        for game_id, (deleted, _size) in self._bin.stamps().items():
            if deleted < oldest:
                if game_id not in self._games:
                    for kind in self._attached.folders():
                        self._attached.at(kind).delete(game_id)
                self._bin.delete(game_id)

    def attach(self, game_id: str, kind: str, data: object) -> None:
        """Keep built-in values beside a game, in place of any of the same kind."""
        if game_id not in self._games:
            _found(None)
        self._attached.at(kind).write(game_id, data)

    def attachment(self, game_id: str, kind: str, parse: Callable[[Any], T]) -> T | None:
        return self._attached.at(kind).read(game_id, parse)

    def attached(self, kind: str) -> set[str]:
        """The ids of the games that have this kind of attachment."""
        return {name for name in self._attached.at(kind).names() if name in self._games}


def _found(record: GameRecord | None) -> GameRecord:
    if record is None:
        raise RecordError("This game has been deleted, or its file is damaged.")
    return record


def _move(game_id: str, source: Store, target: Store) -> None:
    # Written first, so that a crash in between leaves two copies rather than none.
    _found(source.read(game_id, from_plain))
    target.write(game_id, source.read(game_id, dict))
    source.delete(game_id)
