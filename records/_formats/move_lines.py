"""One line of a typed move list: its moves, their numbers, and any words around them."""

import re
from dataclasses import dataclass, field

from gomoku import Move, Point
from records._errors import MAX_GAME_TEXT, LimitError, RecordError
from records._formats.common import narrow, result_named, shown
from records._record import Result

_TOKEN = re.compile(
    r"""(?P<result>(?:1-0|0-1|1/2-1/2|[bw]\+[a-z]*+|draw|(?:black|white)\ w(?:ins|on)
            |[黑白][方棋]?[胜勝负負]|和棋|平局)(?=\W*+$))
      |(?P<point>[a-z])-?(?P<row>[0-9]{1,2})(?![0-9])
      |(?P<pass>pass|--|停一?手|停着|虚手|弃权)
      |第?(?P<number>[0-9]{1,4})(?![0-9])手?
      |(?:black|white|[bw](?=\s*+[:.]|\s++[a-z][0-9])|[黑白][方棋]?|[●○])
      |[\s,;:.、。!?()\[\]"'“”‘’|/>→–—*•-]""",
    re.VERBOSE,
)
_LOOSE_POINT = re.compile(r"(?<![a-z])[a-t][0-9]{1,2}(?![0-9])")
_HEADING = re.compile(r"(.{1,200}?)(?::|\t| - )\s*(?=(?:1\W{1,2})?[a-t][0-9])", re.IGNORECASE)
_LETTER_PAIRS = re.compile(r"hh(?:[a-o]{2})+")


@dataclass
class Line:
    """`numbers` pairs each written number with how many of the line's moves come before it."""

    place: int
    after_blank: bool
    text: str
    title: str = ""
    moves: list[Move] = field(default_factory=list)
    numbers: list[tuple[int, int]] = field(default_factory=list)
    result: Result | None = None
    error: RecordError | None = None

    @property
    def is_prose(self) -> bool:
        return not (self.moves or self.error or self.result)

    @property
    def first_number(self) -> int | None:
        return self.numbers[0][0] if self.numbers and self.numbers[0][1] == 0 else None


def read_line(place: int, after_blank: bool, text: str) -> Line:
    if len(text) > MAX_GAME_TEXT:
        raise LimitError("a line takes more than {limit} characters", limit=MAX_GAME_TEXT)
    plain = narrow(text).replace("\u200b", "")
    if plain.startswith(("#", "//")):
        return Line(place, after_blank, text, title=text.lstrip("#/ "))
    line = _scanned(Line(place, after_blank, text), plain)
    if line.error and (heading := _HEADING.match(plain)):
        titled = _scanned(Line(place, after_blank, text, heading[1]), plain[heading.end() :])
        if len(titled.moves) > 1 and len(_LOOSE_POINT.findall(heading[1].lower())) < 2:
            return titled
    if line.moves and not line.error:
        return line
    if line.result or (line.error and _looks_like_moves(line, plain.lower())):
        return line
    return Line(
        place, after_blank, text, title=text, numbers=line.numbers[:1] if line.error else []
    )


def _scanned(line: Line, text: str) -> Line:
    text = text.lower()
    if _LETTER_PAIRS.fullmatch(text):
        pairs = zip(text[::2], text[1::2], strict=True)
        line.moves = [Point(ord(x) - ord("a"), ord("o") - ord(y)) for x, y in pairs]
        return line
    offset = 0
    while token := _TOKEN.match(text, offset):
        if token["point"]:
            line.moves.append(Point(ord(token["point"]) - ord("a"), int(token["row"]) - 1))
        elif token["pass"] and text.strip("- "):
            line.moves.append(None)
        elif token["number"]:
            line.numbers.append((int(token["number"]), len(line.moves)))
        elif token["result"]:
            line.result = result_named(token["result"])
        offset = token.end()
    if offset < len(text):
        line.error = RecordError("cannot read {text}", text=shown(text[offset:]))
    return line


def _looks_like_moves(line: Line, text: str) -> bool:
    """Whether a line that cannot be read is moves with a slip in them, rather than a title."""
    points = _LOOSE_POINT.findall(text)
    has_words = re.search(r"[^\W\d_]{3}|[\u3400-\u9fff]", text)
    return len(line.moves) > 1 or len(points) > 3 or bool(points and not has_words)
