"""A record as built-in values, for `storage`, and the fingerprint that tells games apart."""

import hashlib
from dataclasses import fields, replace
from itertools import pairwise
from typing import Any

import msgspec

from gomoku import Color, OpeningRule, Point, Rules
from records._note import NO_NOTE, Note
from records._record import GameRecord, Result, Termination
from records._tree import PASS, Tree, encode_moves, flattened
from storage import parser, plain


class _Stored(msgspec.Struct):
    rules: Rules
    codes: str
    depths: str
    notes: list[Note]
    note_numbers: list[int]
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
    opening_rule: OpeningRule | None = None
    opening_log: tuple[str, ...] = ()


_SHARED_FIELDS = tuple(field.name for field in fields(GameRecord) if field.name != "tree")
_parse = parser(_Stored)


def to_plain(record: GameRecord) -> Any:
    codes, depths = flattened(record.tree)
    shared = {name: getattr(record, name) for name in _SHARED_FIELDS}
    notes, numbers = _numbered_notes(record.tree)
    return plain(_Stored(codes=codes, depths=depths, notes=notes, note_numbers=numbers, **shared))


def _numbered_notes(tree: Tree) -> tuple[list[Note], list[int]]:
    """The distinct notes, and each node's among them counted from 1: opening books repeat a few."""
    distinct: dict[Note, int] = {}
    by_identity: dict[int, int] = {}
    numbers = [0] * len(tree)
    for node, note in tree.notes():
        if id(note) not in by_identity:
            by_identity[id(note)] = distinct.setdefault(note, len(distinct) + 1)
        numbers[node] = by_identity[id(note)]
    return list(distinct), numbers if distinct else []


def from_plain(data: Any) -> GameRecord:
    """The inverse of `to_plain`. Raises ValueError if the values do not make a record."""
    stored = _parse(data)
    codes, depths = stored.codes, stored.depths
    if len(codes) != len(depths) or depths.rfind("\0") != 0:
        raise ValueError("not a tree")
    if any(ord(below) > ord(above) + 1 for above, below in pairwise(depths)):
        raise ValueError("a node without a parent")
    if not set(codes) <= {PASS, *encode_moves(stored.rules.points())}:
        raise ValueError("a move off the board")
    notes = (NO_NOTE, *stored.notes)
    numbers = stored.note_numbers or [0] * len(codes)
    if len(numbers) != len(codes) or not 0 <= min(numbers) <= max(numbers) < len(notes):
        raise ValueError("a node without its note")
    tree = Tree(codes, depths, tuple([notes[number] for number in numbers]))
    return GameRecord(tree=tree, **{name: getattr(stored, name) for name in _SHARED_FIELDS})


def fingerprint(record: GameRecord) -> str:
    """The same for two copies of a game, whatever title, tags and rule each was filed under."""
    board = (record.rules.size, sorted(record.setup_black), sorted(record.setup_white))
    facts = (record.first, record.black, record.white, record.date, record.event, record.round)
    digest = hashlib.sha256(ascii(plain((board, facts, record.result))).encode())
    for text in flattened(record.tree):
        digest.update(text.encode())
    said: dict[int, bytes] = {}
    for node, note in record.tree.notes():
        if id(note) not in said:
            words = replace(note, properties=())
            said[id(note)] = ascii(plain(words)).encode() if words else b""
        if said[id(note)]:
            digest.update(b"%d%b" % (node, said[id(note)]))
    return digest.hexdigest()[:24]
