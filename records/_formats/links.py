"""Links that hold a game, whatever their site. Nothing is downloaded."""

import re
from urllib.parse import unquote

from gomoku import Point

LINK = re.compile(
    r"(?:(?<![a-z])[a-z]{2,12}://(?:www\.)?|www\.|(?<![\w.-])(?=[a-z\d.-]{1,60}\.[a-z]{2,6}/))"
    r"([\w.-]*+)([^\s<>\"']*+)",
    re.IGNORECASE,
)
LETTER_PAIRS = re.compile(r"hh(?:[a-o]{2})+")

_MARK = r"(#/?|\bm(?:vs?|oves?)=)?"  # where links usually keep their moves
_POINTS = re.compile(
    _MARK + r"(?<![0-9a-z])((?:[a-t][0-9]{1,2}+[ ,;|_+./-]?){2,}+)(?<![0-9](?=[0-9a-z]))"
)
_PAGE_NAME = re.compile(r"(?!h8)(?:[0-9a-f]+|(?:[a-t][0-9]+[^0-9a-z]?){2})[^0-9a-z]?")  # h5/p1
_SGF_MOVE = re.compile(r"; ?[bw]\[([a-o]{2})\]")
_WORD = re.compile(_MARK + r"\b([0-9a-o]{4,}+)\b", re.ASCII)
_HEX_FROM_ONE = re.compile(r"(?:[1-9a-f]{2})+")
_HEX_FROM_ZERO = re.compile(r"(?:[0-9a-e]{2})+")
_NAMED_OPENING = re.compile(r"88[7-9]{2}[6-9a]{2}")


def linked_moves(site: str, rest: str) -> list[Point]:
    """The longest list of moves in a link's path, query or fragment."""
    site, rest = site.lower(), unquote(unquote(rest)).lower()
    lists = [letter_pairs("".join(_SGF_MOVE.findall(rest)))]
    lists += (_word_moves(site, mark, word) for mark, word in _WORD.findall(rest))
    for mark, found in _POINTS.findall(rest):
        if not mark and _PAGE_NAME.fullmatch(found):
            continue
        points = re.findall(r"([a-t])([0-9]+)", found)
        lists.append([Point(ord(column) - ord("a"), int(row) - 1) for column, row in points])
    return max(lists, key=len)


def letter_pairs(text: str) -> list[Point]:
    pairs = zip(text[::2], text[1::2], strict=True)
    return [Point(ord(x) - ord("a"), ord("o") - ord(y)) for x, y in pairs]


def _word_moves(site: str, mark: str, word: str) -> list[Point]:
    """Two hex digits a move look like any page's number, so they must also begin as games do."""
    if LETTER_PAIRS.fullmatch(word):
        return letter_pairs(word)
    from_top = mark.startswith("mv") and ("renjuportal" in site or word.startswith("77"))
    if from_top and _HEX_FROM_ZERO.fullmatch(word):
        return [Point(byte // 16, 14 - byte % 16) for byte in bytes.fromhex(word)]
    is_marked = mark and ("ku10" in site or word.startswith("88"))
    is_game = is_marked or (_NAMED_OPENING.match(word) and not word.isdigit())
    if is_game and _HEX_FROM_ONE.fullmatch(word):
        return [Point(byte // 16 - 1, byte % 16 - 1) for byte in bytes.fromhex(word)]
    return []
