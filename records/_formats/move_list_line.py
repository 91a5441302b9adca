"""One line of a typed move list: its moves, their numbers, and any words around them."""

import re
from dataclasses import dataclass, field

from gomoku import Color, Move, Point
from records._errors import MAX_GAME_TEXT, LimitError, RecordError
from records._formats.links import LETTER_PAIRS, LINK, letter_pairs, linked_moves
from records._formats.reader_types import half_width, result_named, unreadable
from records._record import Result

_TOKEN = re.compile(
    r"""(?P<result>(?:1-0|0-1|1/2-1/2|[bw]\+[a-z]*+|draw|(?:black|white)\ w(?:ins|on)
            |[黑白][方棋]?[胜勝负負]|和棋|平局)(?=\W*+$))
      |(?P<point>[a-z])-?(?P<row>[0-9]{1,2})(?![0-9])
      |(?P<pass>pass|--|停一?手|停着|虚手|弃权)
      |第?(?P<number>[0-9]{1,4})(?![0-9])手?
      |(?P<black>black|b(?=\s*+[:.]|\s++[a-z][0-9])|黑[方棋]?|●)
      |(?P<white>white|w(?=\s*+[:.]|\s++[a-z][0-9])|白[方棋]?|○)
      |[\s,;:.、。!?()\[\]"'“”‘’|/>→–—*•-]""",
    re.VERBOSE,
)
_REMARK = re.compile(
    r"\(([^()]*+)\)|\{([^{}]*+)\}|(?://|#)(.*)"
    r"|((?:(?:black|white) |[黑白][方棋]?)?(?:resign\w*|认输))",
    re.IGNORECASE,
)
_PAIR_IN_BRACKETS = re.compile(r"\(([a-t]), ?([0-9]{1,2})\)", re.IGNORECASE)
_CIRCLED_NUMBER = re.compile("[①-⑳㉑-㉟㊱-㊿]")
BOARD_SIZE = re.compile(r"(?<![0-9a-z])([0-9]{1,2}) ?[x×*] ?\1(?![0-9])", re.IGNORECASE)
_LOOSE_POINT = re.compile(r"(?<![a-z])[a-t][0-9]{1,2}(?![0-9])")
_HEADING = re.compile(r"(.{1,200}?)(?::|\t| - )\s*(?=(?:1\W{1,2})?[a-t][0-9])", re.IGNORECASE)
# A message with a game in it: words, at least three moves, and perhaps more words.
_MESSAGE = re.compile(
    r"((?:[^\d]|(?<![a-z\d])\d++){0,200}?)(?<![a-z])((?:[a-t]\d{1,2}+[\s,、>→-]*+){3,}+)(\D{0,200})",
    re.IGNORECASE,
)
_WORDS = re.compile(r"[^\W\d_]{3}|[\u3400-\u9fff]")


@dataclass
class MoveListLine:
    """Each of the `numbers`, `colors` and `remarks` comes with the count of moves before it."""

    place: int
    after_blank: bool
    text: str
    title: str = ""
    moves: list[Move] = field(default_factory=list)
    numbers: list[tuple[int, int]] = field(default_factory=list)
    colors: list[tuple[Color, int]] = field(default_factory=list)
    remarks: list[tuple[str, int]] = field(default_factory=list)
    result: Result | None = None
    error: RecordError | None = None

    @property
    def is_prose(self) -> bool:
        return not (self.moves or self.error or self.result)

    @property
    def first_number(self) -> int | None:
        return self.numbers[0][0] if self.numbers and self.numbers[0][1] == 0 else None


def read_line(place: int, after_blank: bool, text: str) -> MoveListLine:
    if len(text) > MAX_GAME_TEXT:
        raise LimitError("a line takes more than {limit} characters", limit=MAX_GAME_TEXT)
    plain = half_width(_CIRCLED_NUMBER.sub(r" \g<0>. ", text)).replace("\u200b", "").strip()
    if link := LINK.search(plain):
        moves: list[Move] = [*linked_moves(link[1], link[2])]
        beside = LINK.sub(" ", plain).strip()
        if not _has_moves(beside) or len(moves) > len(_LOOSE_POINT.findall(beside.lower())):
            title = plain[: link.start()].strip(" :(<") or link[1]
            return MoveListLine(place, after_blank, text, title if moves else text, moves)
        if not _REMARK.search(plain, 0, link.start() + 1):  # A comment keeps its link.
            plain = beside
    plain = _PAIR_IN_BRACKETS.sub(r" \1\2 ", plain)
    if plain.startswith(("#", "//")) or (BOARD_SIZE.search(plain) and not _has_moves(plain)):
        return MoveListLine(place, after_blank, text, title=text.lstrip("#/ "))
    line = _scanned(MoveListLine(place, after_blank, text), plain)
    if (line.error or BOARD_SIZE.search(plain)) and (heading := _HEADING.match(plain)):
        titled = _scanned(
            MoveListLine(place, after_blank, text, heading[1]), plain[heading.end() :]
        )
        if len(titled.moves) > 1 and not _has_moves(heading[1]):
            return titled
    if line.moves and not line.error:
        return line
    if line.error and _looks_like_moves(line, plain.lower()):
        said = _MESSAGE.fullmatch(plain)
        if said and (_WORDS.search(said[1]) or re.search(r"[\u3400-\u9fff]", said[3])):
            title = " ".join(f"{said[1]} {said[3]}".split())
            return _scanned(MoveListLine(place, after_blank, text, title), said[2])
        return line
    if line.result:
        return line
    return MoveListLine(
        place, after_blank, text, title=text, numbers=line.numbers[:1] if line.error else []
    )


def _has_moves(text: str) -> bool:
    return len(_LOOSE_POINT.findall(text.lower())) > 1


def _scanned(line: MoveListLine, original: str) -> MoveListLine:
    text = original.lower()
    original = original if len(original) == len(text) else text
    if LETTER_PAIRS.fullmatch(text):
        line.moves = [*letter_pairs(text)]
        return line
    offset, in_brackets = 0, text.lstrip("0123456789. ").startswith("(")
    while True:
        # Brackets after a move hold a comment or a variation, never the game's own moves.
        if line.moves and not in_brackets and (remark := _REMARK.match(original, offset)):
            line.remarks.append(("".join(filter(None, remark.groups())).strip(), len(line.moves)))
            offset = remark.end()
            continue
        token = _TOKEN.match(text, offset)
        if token is None:
            break
        if token["black"] or token["white"]:
            line.colors.append((Color.BLACK if token["black"] else Color.WHITE, len(line.moves)))
        elif token["point"]:
            line.moves.append(Point(ord(token["point"]) - ord("a"), int(token["row"]) - 1))
        elif token["pass"] and text.strip("- "):
            line.moves.append(None)
        elif token["number"]:
            line.numbers.append((int(token["number"]), len(line.moves)))
        elif token["result"]:
            line.result = result_named(token["result"])
        offset = token.end()
    if offset < len(text):
        line.error = unreadable(text[offset:])
    return line


def _looks_like_moves(line: MoveListLine, text: str) -> bool:
    """Whether a line that cannot be read is moves with a slip in them, rather than a title."""
    points = _LOOSE_POINT.findall(text)
    return len(line.moves) > 1 or len(points) > 3 or bool(points and not _WORDS.search(text))
