"""Two formats that hold moves and nothing else: binary POS, and Yixin's SAV."""

import re
from collections.abc import Iterator

from gomoku import Point
from records._errors import RecordError
from records._formats.reader_types import (
    ReadItem,
    ReadOptions,
    check_length,
    game_of,
    half_width,
    numbered_lines,
    unreadable,
)

SAV_START = re.compile(r"^[ \t]*+(?:\d{1,2}[ \t]*+\n\s*+){2}\d{1,3}[ \t]*+$", re.MULTILINE)

_SIZE = 15


def is_pos(data: bytes) -> bool:
    """POS has no signature: only a count, then that many different points."""
    if not data or len(data) != data[0] + 1:
        return False
    return len(set(data[1:])) == data[0] and max(data[1:], default=0) < _SIZE**2


def read_pos(data: bytes, options: ReadOptions) -> Iterator[ReadItem]:
    points = [Point(byte % _SIZE, _SIZE - 1 - byte // _SIZE) for byte in data[1:]]
    yield game_of(options.rules(size=_SIZE), points)


def read_sav(text: str, options: ReadOptions) -> Iterator[ReadItem]:
    check_length(text)
    start = SAV_START.search(text)
    lines = [
        half_width(line) for _number, line in numbered_lines(text[start.start() if start else 0 :])
    ]
    height, width, count = map(int, lines[:3])
    if height != width:
        raise RecordError("{text} is not the size of a square board", text=f"{width}x{height}")
    points = []
    for line in lines[3:]:
        move = re.fullmatch(r"([0-9]{1,2})[\s,;]+([0-9]{1,2})", line)
        if not move:
            raise unreadable(line)
        points.append(Point(int(move[2]), height - 1 - int(move[1])))
    if count != len(points):
        raise RecordError(
            "the file announces {count} moves but has {found}", count=count, found=len(points)
        )
    yield game_of(options.rules(size=height), points)
