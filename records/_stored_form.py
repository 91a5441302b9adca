"""A record as built-in values, for `storage`, and the fingerprint that tells games apart."""

import hashlib
import re
from dataclasses import fields, replace
from functools import cache
from itertools import compress, count, pairwise
from typing import Any

import msgspec

from gomoku import Color, OpeningRule, Point, Rules
from records._note import Note
from records._record import GameRecord, Result, Termination
from records._tree import PASS, MoveTree, assembled, encode_moves, flattened
from storage import parser, plain


class _StoredRecord(msgspec.Struct):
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
    noted: list[int] = []  # the nodes of `note_numbers`, where that does not list every node


_SHARED_FIELDS = tuple(field.name for field in fields(GameRecord) if field.name != "tree")
_parse = parser(_StoredRecord)
_MOST_LISTED = 1_000_000  # up to here every node has a note's number, as version 1 expects


def to_plain(record: GameRecord) -> Any:
    codes, depths = flattened(record.tree)
    shared = {name: getattr(record, name) for name in _SHARED_FIELDS}
    notes, numbers = _numbered_notes(record.tree)
    noted = [node for node, _note in record.tree.notes()]
    if noted and len(codes) <= _MOST_LISTED:
        listed = [0] * len(codes)
        for node, number in zip(noted, numbers, strict=True):
            listed[node] = number
        noted, numbers = [], listed
    return plain(
        _StoredRecord(
            codes=codes, depths=depths, notes=notes, note_numbers=numbers, noted=noted, **shared
        )
    )


def _numbered_notes(tree: MoveTree) -> tuple[list[Note], list[int]]:
    """The distinct notes, and each note's place among them from 1: opening books repeat a few."""
    distinct: dict[Note, int] = {}
    by_identity: dict[int, int] = {}
    numbers = []
    for _node, note in tree.notes():
        if id(note) not in by_identity:
            by_identity[id(note)] = distinct.setdefault(note, len(distinct) + 1)
        numbers.append(by_identity[id(note)])
    return list(distinct), numbers


def from_plain(data: Any) -> GameRecord:
    """The inverse of `to_plain`. Raises ValueError if the values do not make a record."""
    stored = _parse(data)
    codes, depths = stored.codes, stored.depths
    if len(codes) != len(depths) or depths.rfind("\0") != 0:
        raise ValueError("not a tree")
    if _skips_a_depth(depths):
        raise ValueError("a node without a parent")
    if _off_the_board(stored.rules).search(codes):
        raise ValueError("a move off the board")
    tree = assembled(codes, depths, *_placed_notes(stored))
    return GameRecord(tree=tree, **{name: getattr(stored, name) for name in _SHARED_FIELDS})


def _skips_a_depth(depths: str) -> bool:
    import numpy as np  # late, since the window starts without it

    steps = np.diff(np.frombuffer(depths.encode("utf-32-le"), "<i4"))
    return bool((steps > 1).any())


@cache
def _off_the_board(rules: Rules) -> re.Pattern[str]:
    return re.compile(f"[^{re.escape(PASS + encode_moves(rules.points()))}]")


def _placed_notes(stored: _StoredRecord) -> tuple[list[int], list[Note]]:
    nodes, numbers = stored.noted, stored.note_numbers
    if not nodes and len(numbers) == len(stored.codes):
        nodes, numbers = list(compress(count(), numbers)), list(filter(None, numbers))
    rising = all(one < other for one, other in pairwise([-1, *nodes, len(stored.codes)]))
    known = all(0 < number <= len(stored.notes) for number in numbers)
    if not (rising and known and len(nodes) == len(numbers)):
        raise ValueError("a node without its note")
    return nodes, [stored.notes[number - 1] for number in numbers]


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
