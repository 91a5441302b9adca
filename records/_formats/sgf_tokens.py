"""SGF text as brackets, semicolons and properties."""

import re
from functools import lru_cache

from records._errors import MAX_NESTING, MAX_NODES, LimitError, RecordError
from records._formats.reader_types import unreadable
from records._formats.sgf_fields import Property

_VALUE = r"\[((?:[^\\\]]++|\\.)*+)\]"
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z0-9]++)((?:\s*+{_VALUE})++))", re.DOTALL)
_VALUES = re.compile(_VALUE, re.DOTALL)
NEXT_GAME = re.compile(r"\(\s*;?\s*(?:FF|GM|SZ|CA|AP)\[")
_ESCAPE = re.compile(r"\\\n|\\(.)", re.DOTALL)
OPEN, CLOSE, NODE = (("(", ()), (")", ()), (";", ()))
_PUNCTUATION = {token[0]: token for token in (OPEN, CLOSE, NODE)}
MAX_TOKENS = 2 * MAX_NODES
_TEXTS = frozenset(("C", "GC", "N", "GN", "EV", "PB", "PW", "PC", "RO"))
# What may follow a value: another property, or the end of the game.
_GOES_ON = r"[;()\s]*+(?:[A-Z0-9][A-Za-z0-9]*+\[|[A-Z]{1,2}\s++\[|\Z)|[;\s]*+\)[) \t]*+\n"
_SOUND_END = re.compile(_GOES_ON)
# A text runs on to the first bracket where SGF does, but never over a move or into another game.
_LOOSE_TEXT = re.compile(
    rf"\s*\[((?:(?!;\s*[BW]\[|\(\s*;)(?:\\.|[^\\])){{0,5000}}?)\](?={_GOES_ON})", re.DOTALL
)


def tokens_at(
    text: str, offset: int, mended: list[str]
) -> tuple[list[Property], int, RecordError | None]:
    """One game's tokens, where it ends, and why if too soon.

    A text whose writer did not escape a closing bracket is read whole, and added to `mended`.
    """
    tokens: list[Property] = []
    nesting = 0
    while found := _TOKEN.match(text, offset):
        if mark := found[1]:
            if mark == "(" and nesting and NEXT_GAME.match(text, found.start(1)):
                return tokens, offset, RecordError("the game has no closing bracket")
            tokens.append(_PUNCTUATION[mark])
            nesting += (mark == "(") - (mark == ")")
            if not nesting:
                return tokens, found.end(), None
            if nesting > MAX_NESTING:
                raise LimitError("variations are nested more than {limit} deep", limit=MAX_NESTING)
        elif (
            (name := found[2]) in _TEXTS
            and not _SOUND_END.match(text, found.end())
            and (loose := _LOOSE_TEXT.match(text, found.end(2)))
        ):
            found = loose
            mended.append(_ESCAPE.sub(r"\1", loose[1]))
            tokens.append((name, (mended[-1],)))
        else:
            tokens.append(_property(found[2], found[3]))
        if len(tokens) > MAX_TOKENS:
            raise LimitError("a game has more than {limit} moves in all", limit=MAX_NODES)
        offset = found.end()
    if rest := text[offset : offset + 200].strip():
        return tokens, offset, unreadable(rest)
    return tokens, len(text), RecordError("the game has no closing bracket")


@lru_cache(maxsize=2048)
def _property(name: str, values: str) -> Property:
    # Old files may spell a name out, as in AddBlack: only the capitals count.
    name = name.upper() if name.islower() else re.sub("[a-z]", "", name)
    return name, tuple(_ESCAPE.sub(r"\1", value) for value in _VALUES.findall(values))
