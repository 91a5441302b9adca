"""A record as built-in values, for `storage`, and the fingerprint that tells games apart."""

import hashlib
from dataclasses import fields
from operator import sub
from typing import Any

import msgspec

from gomoku import Color, Point, Rules
from records._note import NO_NOTE, Note
from records._record import GameRecord, Result, Termination
from records._tree import PASS, Tree, encode_moves, flattened
from storage import parser, plain


class _Stored(msgspec.Struct):
    rules: Rules
    codes: str
    depths: str
    notes: list[tuple[int, Note]]
    setup_black: frozenset[Point]
    setup_white: frozenset[Point]
    first: Color
    black: str
    white: str
    result: Result | None
    termination: Termination | None
    date: str
    title: str
    event: str
    place: str
    round: str
    tags: tuple[str, ...]
    human: Color | None
    opponent: str
    hints: int
    undos: int
    times: tuple[int, ...]


_SHARED_FIELDS = tuple(field.name for field in fields(GameRecord) if field.name != "tree")
_parse = parser(_Stored)


def to_plain(record: GameRecord) -> Any:
    codes, depths = flattened(record.tree)
    shared = {name: getattr(record, name) for name in _SHARED_FIELDS}
    return plain(_Stored(codes=codes, depths=depths, notes=list(record.tree.notes()), **shared))


def from_plain(data: Any) -> GameRecord:
    """The inverse of `to_plain`. Raises ValueError if the values do not make a record."""
    stored = _parse(data)
    codes, depths = stored.codes, stored.depths
    if len(codes) != len(depths) or depths.rfind("\0") != 0:
        raise ValueError("not a tree")
    if max(map(sub, map(ord, depths[1:]), map(ord, depths)), default=1) > 1:
        raise ValueError("a node without a parent")
    if not set(codes) <= {PASS, *encode_moves(stored.rules.points())}:
        raise ValueError("a move off the board")
    tree = Tree(codes, depths, (NO_NOTE,) * len(codes)).with_notes(dict(stored.notes))
    return GameRecord(tree=tree, **{name: getattr(stored, name) for name in _SHARED_FIELDS})


def fingerprint(record: GameRecord) -> str:
    """The same for two copies of a game, whatever title, tags and rule each was filed under."""
    notes = [
        (node, note.comment, note.marks, note.labels, note.arrows, note.grade)
        for node, note in record.tree.notes()
        if note != Note(properties=note.properties)
    ]
    board = (record.rules.size, sorted(record.setup_black), sorted(record.setup_white))
    facts = (record.first, record.black, record.white, record.date, record.event, record.round)
    content = repr(plain((board, facts, record.result, flattened(record.tree), notes)))
    return hashlib.sha256(content.encode()).hexdigest()[:24]
