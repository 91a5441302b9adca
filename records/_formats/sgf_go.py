"""Telling a game of Go from Gomoku. `GM[1]` cannot: Gomoku written in a Go editor has it too."""

import re
from collections.abc import Sequence

from records._errors import MAX_DEPTH
from records._formats.reader_types import rule_named
from records._formats.sgf_fields import Property

_Spot = tuple[int, int]

_GO_SIZES = ("9", "13", "19")
_GO_RULES = re.compile(r"japan|chin|korea|aga|nz|ing|tromp|[中日韩韓]", re.IGNORECASE)
_COUNTED = re.compile(r"[BW]\+\d+\.\d")


def looks_like_go(main_line: Sequence[Property]) -> bool:
    """Both the play and the setting must, since the setting may be an editor's default."""
    facts = {name: values[0].strip() for name, values in reversed(main_line) if values}
    if facts.get("GM", "1") != "1" or rule_named(facts.get("RU", "")):
        return False
    moves = [
        (name, (ord(values[0][0]) - ord("a"), ord(values[0][1]) - ord("a")))
        for name, values in main_line
        if name in ("B", "W") and re.fullmatch("[a-s]{2}", values[0])
    ][:MAX_DEPTH]
    said = facts.get("SZ", "19" if any(max(spot) >= 15 for _side, spot in moves) else "15")
    has_komi = re.search("[1-9]", facts.get("KM", "") + facts.get("HA", ""))
    if not (said in _GO_SIZES or has_komi or _GO_RULES.match(facts.get("RU", ""))):
        return False
    size = int(said) if re.fullmatch("[0-9]{1,2}", said) else 19
    is_counted = _COUNTED.match(facts.get("RE", "")) or facts.keys() & {"TB", "TW"}
    return bool(is_counted) or _opens_in_corners(moves, size) or _has_capture(moves, size)


def _opens_in_corners(moves: list[tuple[str, _Spot]], size: int) -> bool:
    centre = size // 2
    corners = {
        (x > centre, y > centre)
        for _side, (x, y) in moves[:4]
        if min(abs(x - centre), abs(y - centre)) >= size // 4
    }
    return len(corners) >= 3


def _has_capture(moves: list[tuple[str, _Spot]], size: int) -> bool:
    stones: dict[_Spot, str] = {}

    def around(x: int, y: int) -> list[_Spot]:
        spots = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
        return [spot for spot in spots if min(spot) >= 0 and max(spot) < size]

    def is_surrounded(start: _Spot) -> bool:
        group = [start]
        for member in group:
            for spot in around(*member):
                if spot not in stones:
                    return False
                if stones[spot] == stones[start] and spot not in group:
                    group.append(spot)
        return True

    for side, spot in moves:
        stones[spot] = side
        if any(stones.get(each, side) != side and is_surrounded(each) for each in around(*spot)):
            return True
    return False
