"""Piskvork and Gomocup games: a header, `column,row,milliseconds` lines from the top, a trailer.

The older REC files have two names in place of the header, and count from 0.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from gomoku import Point
from records._errors import RecordError
from records._formats.reader_types import (
    ReadItem,
    ReadOptions,
    ReadProblem,
    bare_points,
    check_length,
    game_of,
    game_or_problem,
    half_width,
    numbered_lines,
    quoted,
    sections,
    stated_rule,
    unreadable,
)
from records._record import GameRecord, Result

START = re.compile(r"Piskvorky[ \t]+\d", re.IGNORECASE)
REC_START = re.compile(r"\s*+(?:.{1,200}\n\s*+){2}\d{1,2}(?: ?[,;\t] ?\d{1,12}){2}[,; \t]*$", re.M)

_HEADER = re.compile(r"\w+\s+(\d{1,4})\s*x\s*(\d{1,4})(?:.*:\s*\d+\s*[,;]\s*([01]))?", re.I)
_MOVE = re.compile(r"(\d{1,4})\s*[,;\t]\s*(\d{1,4})(?:\s*[,;\t]\s*(-?\d{1,12}))?[,;\s]*")
_STATUS = re.compile(r"-?\d+[,;]*")
_VERDICT = re.compile(r"([012])\s*[,;]\s*([^\d\s,;].*)")
_JUDGE_FILE = re.compile(r"\d+_\d+_\d+_([012])\.psq", re.IGNORECASE)
_RESULTS = (Result.DRAW, Result.BLACK, Result.WHITE)
_REC_SIZE = 20
_HUMANS = ("homo-1", "homo-2")


def read(text: str, options: ReadOptions, file_name: str = "") -> Iterator[ReadItem]:
    for number, line, section in sections(text, START):
        found = game_or_problem(number, line, _game, section, options, file_name)
        yield found
        if isinstance(found, GameRecord) and not found.result and _verdict(section):
            doubt = RecordError("the file names a winning engine but not its colour")
            yield ReadProblem(doubt, False, number, line)


def _game(text: str, options: ReadOptions, file_name: str) -> GameRecord:
    check_length(text)
    first, *lines = (line for _number, line in numbered_lines(text))
    header = _HEADER.match(half_width(first))
    if not header or header[1] != header[2]:
        raise RecordError("{text} is not the size of a square board", text=quoted(first))
    size = int(header[1])
    rows = [_MOVE.fullmatch(half_width(line)) for line in lines]
    count = rows.index(None) if None in rows else len(rows)
    verdict = _verdict(text)
    trailer = lines[count : -1 if verdict else None]
    if trailer and _STATUS.fullmatch(half_width(trailer[-1])):
        trailer.pop()
    if len(trailer) not in (0, 2) or any(rows[count:]):
        raise unreadable(lines[count])
    names = ["" if name in _HUMANS else name for name in trailer] or ["", ""]
    black, white = reversed(names) if header[3] == "1" and not verdict else names
    played = list(filter(None, rows))
    times = tuple(max(0, int(row[3] or 0)) for row in played)
    # The league's name is only a hint, so the user's word outranks it.
    rule = options.rule or (stated_rule(verdict[2], options) if verdict else None)
    record = game_of(
        options.rules(rule, size),
        [Point(int(row[1]) - 1, size - int(row[2])) for row in played],
        black=black,
        white=white,
        times=times if any(times) else (),
    )
    if record.result or not verdict:
        return record
    if named := _JUDGE_FILE.fullmatch(file_name):
        return replace(record, result=_RESULTS[int(named[1])])
    # The digit counts from the first move after the preset opening, whose stones take no time.
    certain = verdict[1] == "0" or not times or times[0] > 0
    return replace(record, result=_RESULTS[int(verdict[1])]) if certain else record


def read_rec(text: str, options: ReadOptions) -> Iterator[ReadItem]:
    check_length(text)
    black, white, *lines = (line for _number, line in numbered_lines(text))
    if _MOVE.fullmatch(black) or _MOVE.fullmatch(white):
        raise RecordError("these numbers need the heading of a PSQ file or the names of a REC file")
    if _STATUS.fullmatch(lines[-1]):
        lines.pop()
    size, points, times = options.size or _REC_SIZE, [], []
    for line in lines:
        if not (row := _MOVE.fullmatch(half_width(line))):
            raise unreadable(line)
        points.append(Point(int(row[1]), size - 1 - int(row[2])))
        times.append(max(0, int(row[3] or 0)))
    yield game_of(options.rules(size=size), points, black=black, white=white, times=tuple(times))


def _verdict(text: str) -> re.Match[str] | None:
    return _VERDICT.fullmatch(half_width(text.rstrip().rpartition("\n")[2].strip()))


def write(record: GameRecord) -> str:
    size, points = record.rules.size, bare_points(record)
    preset = len(points) - len(record.moves)
    times = [*[0] * preset, *record.times, *[0] * len(points)]
    verdict = []
    if record.result:
        times[0] = max(times[0], 1)  # says that no opening was preset, so that 1 means Black
        verdict = [f"{_RESULTS.index(record.result)},{record.rules.rule.capitalize()}"]
    names = [
        f'"{name}"' if _MOVE.fullmatch(half_width(name)) else START.sub("Piskvorky", name) or human
        for name, human in zip((record.black, record.white), _HUMANS, strict=True)
    ]
    moves = [f"{x + 1},{size - y},{time}" for (x, y), time in zip(points, times, strict=False)]
    return "\r\n".join([f"Piskvorky {size}x{size}, 11:11, 0", *moves, *names, "-1", *verdict, ""])
