"""The Chinese Computer Games Championship's text: `{[C5][Black][White]…;B(H,8);W(I,9)}`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gomoku import Color, Point, Rule
from records._errors import RecordError
from records._formats.reader_types import (
    ReadItem,
    ReadOptions,
    bare_points,
    check_length,
    game_of,
    game_or_problem,
    half_width,
    result_named,
    sections,
    split_date,
    unreadable,
)
from records._note import Note
from records._record import GameRecord, Result

START = re.compile(
    r"[{｛]\s{0,9}[\[［【]?\s{0,9}[CcＣ]([56５６])(?=\s{0,9}[\]］】;；}｝\[])"
    r"(?:[\]］】]|[}｝](?=\s{0,9}[\[［【;；]))?"  # the code may have braces of its own: {{C5}[…
)

_FIELD = re.compile(
    r"\s*+(?:\[([^\]]*+)\]|［([^］]*+)］|【([^】]*+)】|(?![BWbw]\s*[(（])([^\[［【;；}｝]++))"
)
_MOVE = re.compile(
    r"[\s;,]*+([BW])\s*+\(\s*+([A-Z])\s*+,?\s*+([0-9]{1,2})\s*+\)(?:\s*+MARK\s*+\[\s*+([-+]?[0-2])\s*+\])?"
)
_RESULTS = {Result.BLACK: "先手胜", Result.WHITE: "后手胜", Result.DRAW: "平局", None: ""}
_SAFE = str.maketrans("[]{}｛", "（）（）（")
_SIZE = 15


def read(text: str, options: ReadOptions) -> Iterator[ReadItem]:
    for number, line, section in sections(text, START):
        yield game_or_problem(number, line, _game, section, options)


def _game(text: str, options: ReadOptions) -> GameRecord:
    check_length(text)
    code = START.match(text)
    if not code or int(code[1]) != 5:
        raise RecordError("this is a game of Connect6, not of Gomoku")
    offset, header = code.end(), []
    while field := _FIELD.match(text, offset):
        header.append("".join(filter(None, field.groups())).strip())
        offset = field.end()
    body, closed, after = half_width(text[offset:]).upper().partition("}")
    offset, points, colors, grades = 0, [], "", {}
    while move := _MOVE.match(body, offset):
        points.append(Point(ord(move[2]) - ord("A"), int(move[3]) - 1))
        if colors.endswith(move[1]):
            raise RecordError("one side moves twice at move {number}", number=len(points))
        colors += move[1]
        if move[4]:
            grades[len(points)] = Note(grade=int(move[4]))
        offset = move.end()
    if rest := body[offset:].strip(" \t\n;,"):
        raise unreadable(rest)
    if _MOVE.search(after):
        raise RecordError("moves stand after the game's closing bracket")
    if not closed:
        raise RecordError("the game has no closing bracket")
    first = Color.WHITE if colors.startswith("W") else Color.BLACK
    # The contest plays renju. Other games get written this way too, so the user's word outranks it.
    rules = options.rules(options.rule or Rule.RENJU, _SIZE)
    record = game_of(rules, points, first=first, **_details(header))
    return replace(record, tree=record.tree.with_notes(grades))


def _details(header: list[str]) -> dict[str, Any]:
    """Exporters leave fields out, so the result and the date are known by their looks."""
    count = 2
    if len(header) < 5:
        marks = (at for at, text in enumerate(header[:2]) if _is_result(text) or _is_day(text))
        count = next(marks, 2)
    black, white = (*header[:count], "", "")[:2]
    rest = header[count:]
    result = result_named(rest.pop(0)) if rest and not _is_day(rest[0]) else None
    date, place = split_date(rest.pop(0)) if len(rest) > 1 or _is_day("".join(rest)) else ("", "")
    details = {"black": black, "white": white, "date": date, "place": place}
    return details | {"result": result, "event": " ".join(rest)}


def _is_result(text: str) -> bool:
    return not text.isascii() and result_named(text) is not None


def _is_day(text: str) -> bool:
    return len(split_date(text)[0]) >= len("2030-07-01")


def write(record: GameRecord) -> str:
    if record.rules.size != _SIZE:
        raise RecordError("this format holds only 15x15 games: use SGF")
    when = f"{record.date.replace('-', '.')} {record.place}".strip()
    fields = ("C5", record.black, record.white, _RESULTS[record.result], when, record.event)
    parts = ["".join(f"[{field.translate(_SAFE)}]" for field in fields)]
    points = bare_points(record)
    preset = len(points) - len(record.moves)
    for index, (x, y) in enumerate(points):
        grade = record.tree.note(index + 1 - preset).grade if index >= preset else None
        mark = "" if grade is None else f"MARK[{grade}]"
        parts.append(f"{'BW'[index % 2]}({chr(ord('A') + x)},{y + 1}){mark}")
    return "{" + ";".join(parts) + "}\n"
