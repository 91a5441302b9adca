"""SGF properties to and from a record's fields and notes. Ours begin with GT."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar

from gomoku import Color, GomokuError, OpeningRule, Point, Rule, Rules
from records._errors import RecordError
from records._formats.opening_rules import KEPT, SWAPPED, opening_rule_named, rebuilt_log
from records._formats.reader_types import (
    ReadOptions,
    parse_points,
    quoted,
    result_named,
    rule_named,
    split_date,
    stated_rule,
)
from records._note import MarkShape, Note
from records._record import GameRecord, Result, Termination, swap_chances

E = TypeVar("E", bound=StrEnum)
Values = dict[str, list[str]]
Property = tuple[str, tuple[str, ...]]

_TEXTS = {
    "GN": "title",
    "PB": "black",
    "PW": "white",
    "EV": "event",
    "PC": "place",
    "RO": "round",
    "GTOPPONENT": "opponent",
}
GAME_DETAILS = frozenset((*_TEXTS, "SZ", "RU", "RE", "DT"))
_COUNTS = {"GTHINTS": "hints", "GTUNDOS": "undos"}
_MARKS = {
    "CR": MarkShape.CIRCLE,
    "SQ": MarkShape.SQUARE,
    "TR": MarkShape.TRIANGLE,
    "MA": MarkShape.CROSS,
}
_MARK_NAMES = {mark: name for name, mark in _MARKS.items()}
_GRADES = {("BM", "2"): -2, ("BM", "1"): -1, ("GTFAIR", ""): 0, ("TE", "1"): 1, ("TE", "2"): 2}
_GRADE_NAMES = {grade: name for name, grade in _GRADES.items()}
_ENDINGS = {"R": Termination.RESIGNATION, "T": Termination.TIME, "F": Termination.FORFEIT}
_MOST_DECLARED = 8  # more offers than this mean Taraguchi's rule, whose swaps one flag cannot hold
_PROGRAM = "Gomoku Tutor:1"
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


@lru_cache(maxsize=2048)
def read_point(text: str, size: int) -> Point:
    letters = text.strip().lower()
    if len(letters) != 2 or not all(letter in _LETTERS[:size] for letter in letters):
        raise RecordError(
            "{text} is not a point of the {size}x{size} board", text=quoted(text), size=size
        )
    return Point(_LETTERS.index(letters[0]), size - 1 - _LETTERS.index(letters[1]))


def read_points(values: list[str], size: int) -> Iterator[Point]:
    """Single points, and rectangles given by two corners."""
    for value in dict.fromkeys(filter(str.strip, values)):
        first, _colon, last = value.partition(":")
        (left, top), (right, bottom) = read_point(first, size), read_point(last or first, size)
        for x in range(min(left, right), max(left, right) + 1):
            yield from (Point(x, y) for y in range(min(top, bottom), max(top, bottom) + 1))


def write_point(point: Point, size: int) -> str:
    return _LETTERS[point.x] + _LETTERS[size - 1 - point.y]


def read_note(values: Values, size: int) -> Note:
    note: dict[str, Any] = {}
    marks: dict[Point, MarkShape] = {}
    unknown = []
    for name, texts in values.items():
        if name == "C":
            note["comment"] = "\n".join(texts)
        elif name in _MARKS:
            marks |= dict.fromkeys(read_points(texts, size), _MARKS[name])
        elif name == "LB":
            pairs = (text.partition(":") for text in texts if text)
            labels = {read_point(point, size): label for point, _colon, label in pairs if label}
            note["labels"] = tuple(labels.items())
        elif name == "AR":
            pairs = (text.partition(":") for text in texts if text)
            note["arrows"] = tuple((read_point(a, size), read_point(b, size)) for a, _, b in pairs)
        elif (name, texts[0]) in _GRADES:
            note["grade"] = _GRADES[name, texts[0]]
        else:
            unknown.append((name, tuple(texts)))
    return Note(marks=tuple(marks.items()), properties=tuple(unknown), **note)


def write_note(note: Note, size: int) -> Iterator[Property]:
    if note.comment:
        yield "C", (note.comment,)
    for mark, name in _MARK_NAMES.items():
        if points := [point for point, each in note.marks if each is mark]:
            yield name, tuple(write_point(point, size) for point in points)
    if note.labels:
        yield "LB", tuple(f"{write_point(point, size)}:{text}" for point, text in note.labels)
    if note.arrows:
        yield "AR", tuple(":".join(write_point(end, size) for end in ends) for ends in note.arrows)
    if note.grade is not None:
        name, value = _GRADE_NAMES[note.grade]
        yield name, (value,)
    yield from note.properties


def take_fields(root: Values, options: ReadOptions, implied: Rule | None) -> dict[str, Any]:
    """Remove from a root node what a record has fields for. The rest stays, to be kept.

    The `implied` rule holds unless the root names one.
    """

    def take(name: str) -> str:
        return root.pop(name, [""])[0].strip()

    # Chinese tournament sites write no heading, and put the event where a copyright belongs.
    if "CP" in root and root.keys().isdisjoint(("FF", "GM", "EV")):
        root["EV"] = root.pop("CP")
    for name in ("FF", "GM", "CA"):
        take(name)
    title = root.get("GN", [""])[0]
    # Servers put the opening rule in the title. In our own files a title is only a title.
    if take("AP") != _PROGRAM and "RU" not in root and opening_rule_named(title, whole=True):
        root["RU"] = [title]
    named = opening_rule_named(root.get("RU", [""])[0])
    fields: dict[str, Any] = {"rules": _take_rules(root, options, implied)}
    fields["opening_rule"] = _member(OpeningRule, take("GTOPENING")) or named
    fields["opening_log"] = tuple(take("GTANSWERS").split())
    fields |= {field: take(name) for name, field in _TEXTS.items()}
    fields |= {field: (*_numbers(take(name)), 0)[0] for name, field in _COUNTS.items()}
    fields["times"] = _numbers(take("GTTIMES"))
    fields["tags"] = tuple(root.pop("GTTAGS", ()))
    fields["human"] = _member(Color, take("GTHUMAN"))
    date, rest = split_date(root.get("DT", [""])[0])
    if not rest:
        take("DT")
    fields["date"] = take("GTDATE") or date
    said = root.get("RE", [""])[0].strip()
    fields["result"] = result = result_named(said) or (Result.DRAW if "和" in said else None)
    if result or said in ("", "?"):
        take("RE")
    ending = _ENDINGS.get(said.partition("+")[2][:1].upper()) if result else None
    if said.lower().endswith("five"):
        ending = Termination.FIVE
    fields["termination"] = _member(Termination, take("GTEND")) or ending
    return fields


def with_server_opening(record: GameRecord) -> GameRecord:
    """Renju servers put `SW` on the move after which colours changed, and the offers in `5A`.

    Tournament sites put both in the root, and name no rule: theirs is Yamaguchi's.
    """
    tree = record.tree
    nodes = [dict(tree.note(node).properties) for node in range(min(tree.main_length, 6) + 1)]
    try:
        offered = (value for node in nodes for value in node.get("5A", ()))
        offers = [point for value in offered for point in _offers(value, record.rules.size)]
    except GomokuError:
        return record
    swaps = {at for at, node in enumerate(nodes) if at and "SW" in node}
    rule = record.opening_rule
    if said := nodes[0].get("SW"):
        swaps |= {3} if said[0].strip().lower() in ("true", "1", "yes", "是") else set()
        if record.rules.rule is Rule.RENJU and 0 < len(offers) <= _MOST_DECLARED:
            rule = rule or OpeningRule.YAMAGUCHI
    if record.opening_log or rule is None or rule is OpeningRule.SWAP2:
        return record
    chances = swap_chances(rule)
    if not (swaps or offers) or not swaps <= set(chances) or (said and len(chances) > 1):
        return record
    choices = (SWAPPED if at in swaps else KEPT for at in chances)
    log = rebuilt_log(rule, record.rules, record.moves, choices, offers)
    return replace(record, opening_rule=rule, opening_log=log) if log else record


def _offers(text: str, size: int) -> list[Point]:
    """SGF's own points, or ones written as players do: F10，J10."""
    return parse_points(text) if re.search(r"\d", text) else list(read_points([text], size))


def _take_rules(root: Values, options: ReadOptions, implied: Rule | None) -> Rules:
    text = root.pop("SZ", [""])[0].strip()
    found = re.fullmatch(r"([0-9]{1,4})(?:\s*[:x]\s*\1)?", text)
    if text and not found:
        raise RecordError("{text} is not the size of a square board", text=quoted(text))
    named = root.get("RU", [""])[0].strip()
    if named.lower() in ("", *Rule):
        root.pop("RU", None)
    rule = _member(Rule, root.pop("GTRULE", [""])[0]) or stated_rule(named, options)
    return options.rules(rule or implied, int(found[1]) if found else None)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"[0-9]{1,12}", text)))


def _member(kind: type[E], text: str) -> E | None:
    return kind(text) if text in tuple(kind) else None


def root_properties(record: GameRecord) -> Iterator[Property]:
    size, note = record.rules.size, record.tree.note(0)
    kept = dict(note.properties)
    texts = {"FF": "4", "GM": "4", "CA": "UTF-8", "AP": _PROGRAM, "SZ": str(size)}
    texts |= {name: getattr(record, field) for name, field in _TEXTS.items()}
    texts |= {name: str(getattr(record, field) or "") for name, field in _COUNTS.items()}
    texts |= _rule_texts(record.rules.rule, kept.pop("RU", ("",))[0])
    texts |= {"GTOPENING": record.opening_rule or "", "GTANSWERS": " ".join(record.opening_log)}
    texts |= _date_texts(record.date, kept.pop("DT", ("",))[0])
    texts |= _result_texts(record, kept.pop("RE", ("",))[0])
    texts |= {"GTHUMAN": record.human or "", "GTTIMES": " ".join(map(str, record.times))}
    if record.setup_black or record.setup_white or record.first is Color.WHITE:
        texts["PL"] = record.first[0].upper()
    yield from ((name, (text,)) for name, text in texts.items() if text)
    if record.tags:
        yield "GTTAGS", record.tags
    for name, points in (("AB", record.setup_black), ("AW", record.setup_white)):
        if points:
            yield name, tuple(sorted(write_point(point, size) for point in points))
    yield from write_note(replace(note, properties=tuple(kept.items())), size)


def _rule_texts(rule: Rule, original: str) -> dict[str, str]:
    meant = rule_named(original)
    if original and meant in (rule, None):
        return {"RU": original, "GTRULE": "" if meant else rule}
    return {"RU": rule.capitalize()}


def _date_texts(date: str, original: str) -> dict[str, str]:
    if original and split_date(original)[0] == date:
        return {"DT": original}
    day = split_date(date)[0][:10]
    return {"DT": day, "GTDATE": "" if day == date else date}


def _result_texts(record: GameRecord, original: str) -> dict[str, str]:
    result, ending = record.result, record.termination
    letter = next((letter for letter, each in _ENDINGS.items() if each is ending), "")
    if result is None:
        # A reader would take the result of a finished game from the board.
        unknown = "?" if record.with_result_from_board().result else ""
        return {"RE": original or unknown, "GTEND": ending or ""}
    if result is Result.DRAW:
        return {"RE": "0", "GTEND": ending or ""}
    return {"RE": f"{result[0].upper()}+{letter}", "GTEND": "" if letter else ending or ""}
