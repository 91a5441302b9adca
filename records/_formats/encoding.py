"""The encodings that records come in, and what to tell the user about the one chosen."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from records._errors import RecordError
from records._formats.reader_types import ReadOptions, ReadProblem
from storage import Decoded, decode_text, likely_encodings

# Programs write CA[UTF-8] whatever the file holds, so that says nothing.
_DECLARATION = re.compile(rb"(?i)(?:CA\[|encoding=[\"'])(?!utf)([\w-]{2,20})")
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,12}+[^\0-\x7f][^\s\[\]<>\",;]{0,20}")
_TWO_BYTE_WORD = re.compile(r"(?<![A-Za-z\x80-\u07ff])[\x80-\u07ff]{2,}+(?![A-Za-z])")


def decode(data: bytes, options: ReadOptions, suffix: str) -> Decoded:
    from chardet.registry import lookup_encoding

    found = _DECLARATION.search(data, 0, 2000)
    declared = lookup_encoding(found[1].decode()) if found else None
    # ISO-8859-1 is SGF's default, and may be false too. Without it, Western text is not tried,
    # since the Latin letters of the moves would outweigh two Chinese names. PSQ has only digits.
    if declared == "iso8859-1" or suffix in (".psq", ".rec"):
        likely = likely_encodings("cp1252")
    else:
        likely = [declared] if declared else likely_encodings()
    return decode_text(data, likely, options.encoding)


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
    """A warning if a word of a name is Chinese in GBK too: 谢伟 has the bytes of лΰ in UTF-8."""
    for name in names:
        for word in _TWO_BYTE_WORD.findall(name):
            with suppress(UnicodeError):
                word.encode().decode("gb2312")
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
