"""The encodings that records come in, and what to tell the user about the one chosen."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from records._errors import RecordError
from records._formats.common import ReadProblem
from storage import Decoded, decode_text

# Korean is left out, since short Chinese names pass for it. It has to be declared or chosen.
_USUAL = ("gb18030", "big5", "cp932", "cp1252")
# Programs write CA[UTF-8] and CA[ISO-8859-1] whatever the file holds, so those say nothing.
_DECLARATION = re.compile(
    rb"(?i)(?:CA\[|encoding=[\"'])(?!utf|iso.?8859.1\b|latin.?1)([\w-]{2,20})"
)
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,12}+[^\0-\x7f][^\s\[\]<>\",;]{0,20}")


def decode(data: bytes, encoding: str | None) -> Decoded:
    declared = _DECLARATION.search(data, 0, 2000)
    return decode_text(data, _USUAL, encoding, declared[1].decode() if declared else "")


def remarks(decoded: Decoded) -> Iterator[ReadProblem]:
    if decoded.guessed:
        words = (word[0] for word in islice(_FOREIGN_WORD.finditer(decoded.text, 0, 2**20), 200))
        preview = " ".join(dict.fromkeys(words))[:60]
        notice = RecordError(
            "the text was read as {name} ({preview}): if it looks wrong, choose its encoding",
            name=decoded.encoding,
            preview=preview,
        )
        yield ReadProblem(notice, lost=False, encoding=decoded.encoding, preview=preview)
    if "\ufffd" in decoded.text:
        damage = RecordError("some text is not valid {name} and shows as �", name=decoded.encoding)
        yield ReadProblem(damage, lost=False)


def garbled_name(names: Iterable[str]) -> RecordError | None:
    """A warning if a name mixes alphabets as no real one does: GBK 谢伟 is also UTF-8 for лΰ."""
    for name in names:
        for pair in pairwise(name if not name.isascii() else ""):
            is_letters = all("\x80" <= char < "\u0800" and char.isalpha() for char in pair)
            if is_letters and len({unicodedata.name(char).split()[0] for char in pair}) > 1:
                return RecordError(
                    "the name {name} looks garbled: choose the encoding GBK (--encoding gb18030)",
                    name=name[:60],
                )
    return None


def unix_lines(text: str) -> str:
    """Every line ending as a line feed, with no byte-order marks or DOS end-of-file mark."""
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    return text.replace("\ufeff", "").rstrip("\x1a\0")
