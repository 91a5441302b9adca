"""What a list shows of each game, cached so that the games themselves need not be opened."""

import time
from contextlib import suppress

import msgspec

from gomoku import Color, Move, Position, Rule, Rules, opening_of
from records._record import GameRecord, Result
from records._stored_form import fingerprint, from_plain
from records._tree import MoveTree, decode_moves, encode_moves
from storage import FolderGoneError, StorageError, Store, parser, plain

Stamp = tuple[int, int]

# A file that changes twice within one tick of a coarse clock may keep its stamp.
_SETTLING_NANOSECONDS = 3 * 10**9
_UNSETTLED = (0, 0)
# Reading a few games again is cheaper than writing their part of the cache.
_CHANGES_WORTH_SAVING = 8
_NODES_A_CHANGE = 500


class GameEntry(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A stored game in brief. `saved` is when it last changed, in seconds since 1970.

    `opening` is a code such as `D4`, or empty. `nodes` counts the moves of all variations.
    """

    id: str
    saved: float
    rule: Rule
    size: int
    title: str
    black: str
    white: str
    result: Result | None
    date: str
    event: str
    tags: tuple[str, ...]
    human: Color | None
    opponent: str
    hints: int
    undos: int
    opening: str
    nodes: int
    fingerprint: str
    first: Color
    packed_black: str
    packed_white: str
    packed_moves: str

    @property
    def length(self) -> int:
        return len(self.packed_moves)

    @property
    def moves(self) -> tuple[Move, ...]:
        return decode_moves(self.packed_moves)

    def position(self) -> Position:
        """Where the main line ends."""
        black, white = (
            frozenset(filter(None, decode_moves(packed)))
            for packed in (self.packed_black, self.packed_white)
        )
        rules, tree = Rules(self.rule, self.size), MoveTree.from_moves(self.moves)
        return GameRecord(rules, tree, black, white, self.first).position()


def entry_of(game_id: str, saved: float, record: GameRecord) -> GameEntry:
    moves = record.moves
    has_setup = record.setup_black or record.setup_white
    named = not has_setup and len(moves) >= 3 and all(moves[:3])
    if named and not (record.black or record.white or record.opponent):
        named = record.tree.size(3) == len(record.tree) - 4  # a library may hold many openings
    opening = opening_of(Position(record.rules, moves[:3])) if named else None
    return GameEntry(
        game_id,
        saved,
        record.rules.rule,
        record.rules.size,
        record.title,
        record.black,
        record.white,
        record.result,
        record.date,
        record.event,
        record.tags,
        record.human,
        record.opponent,
        record.hints,
        record.undos,
        opening.code if opening else "",
        len(record.tree) - 1,
        fingerprint(record),
        record.first,
        encode_moves(record.setup_black),
        encode_moves(record.setup_white),
        encode_moves(moves),
    )


Part = dict[str, tuple[int, int, GameEntry]]
_parse_part = parser(Part)


class LibraryIndex:
    """Checked against the files at every use, so it can be stale or lost without harm.

    It is kept in parts, by the first character of the id, so that no read or write is long.
    """

    def __init__(self, games: Store, cache: Store) -> None:
        self._games = games
        self._cache = cache
        self._parts: dict[str, Part] = {}

    def entries(self) -> list[GameEntry]:
        groups: dict[str, dict[str, Stamp]] = {}
        for name, stamp in self._games.stamps().items():
            groups.setdefault(name[0], {})[name] = stamp
        self._parts = {key: self._refreshed(key, stamps) for key, stamps in groups.items()}
        return [row[2] for part in self._parts.values() for row in part.values()]

    def _refreshed(self, key: str, stamps: dict[str, Stamp]) -> Part:
        known = self._parts.get(key) or self._read_part(key)
        part: Part = {}
        changes = 0
        for name, stamp in stamps.items():
            row = known.get(name)
            if row and row[:2] == stamp:
                part[name] = row
            elif entry := self._read_entry(name, stamp):
                settled = abs(time.time_ns() - stamp[0]) > _SETTLING_NANOSECONDS
                part[name] = (*(stamp if settled else _UNSETTLED), entry)
                changes += settled * (1 + entry.nodes // _NODES_A_CHANGE)
        if changes >= _CHANGES_WORTH_SAVING or known.keys() - part.keys():
            with suppress(StorageError):
                self._cache.write(key, plain(part))
        return part

    def _read_part(self, key: str) -> Part:
        with suppress(StorageError):
            return self._cache.read(key, _parse_part) or {}
        return {}

    def _read_entry(self, name: str, stamp: Stamp) -> GameEntry | None:
        try:
            return self._games.read(
                name, lambda data: entry_of(name, stamp[0] / 1e9, from_plain(data))
            )
        except FolderGoneError:
            raise
        except StorageError:  # one unreadable game must not hide the others
            return None
