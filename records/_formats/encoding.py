"""Which encoding some bytes are in. What a file declares is often false, so it only breaks ties."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from records._errors import RecordError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARATION = re.compile(rb"(?:CA\[|encoding=[\"'])([\w-]{2,20})")
_FOREIGN_WORD = re.compile(rb"(?:[\x80-\xff][\x30-\xff]?){1,200}+")
_GBK, _BIG5 = "gb18030", "cp950"
# Each encoding keeps its everyday characters and punctuation together.
_COMMON = {
    _GBK: re.compile(rb"[\xb0-\xd7\xa1\xa3][\xa1-\xfe]"),
    _BIG5: re.compile(rb"[\xa1\xa4-\xc5][\x40-\x7e\xa1-\xfe]|\xc6[\x40-\x7e]"),
}
_FAMILIES = {"gb2312": _GBK, "gbk": _GBK, "big5": _BIG5, "iso8859-1": "cp1252"}
_CHUNK = 2**20


class Decoder:
    """Settles on an encoding for a sample. `doubts` says what the user should check."""

    def __init__(self, sample: bytes, encoding: str | None = None) -> None:
        self.doubts: list[RecordError] = []
        self.encoding = encoding or _unicode_form(sample) or self._guess(sample)
        self._damaged = False

    def decode(self, data: bytes) -> str:
        try:
            text = "".join(self._pieces(data, "strict"))
        except UnicodeError:
            text = "".join(self._pieces(data, "replace"))
            if not self._damaged:
                self._damaged = True
                self.doubts.append(
                    RecordError("some text is not valid {name} and shows as �", name=self.encoding)
                )
        return text

    def _pieces(self, data: bytes, errors: str) -> Iterator[str]:
        # In pieces, so that other threads can run meanwhile.
        if len(data) <= _CHUNK:
            yield data.decode(self.encoding, errors)
        else:
            chunks = (data[at : at + _CHUNK] for at in range(0, len(data), _CHUNK))
            yield from codecs.iterdecode(chunks, self.encoding, errors)

    def _guess(self, data: bytes) -> str:
        words = [] if data.isascii() else _foreign_words(data)
        sample, declared = b" ".join(words), _declared(data)
        as_utf8 = sample.decode("utf-8", "replace")
        foreign = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
        scores = {name: _commonness(sample, name) for name in _COMMON}
        if as_utf8.count("\ufffd") * 10 <= foreign:
            # A few GBK characters, such as 直, pass for UTF-8 letters of a rare script.
            odd = re.search("[\u0250-\u036f\u0500-\u07ff]", as_utf8) and max(as_utf8) < "\u0800"
            return _GBK if odd and scores[_GBK] == 1 else "utf-8"
        if declared and declared not in (*_COMMON, "cp1252") and _decodes(sample, declared):
            return declared
        best = max(scores, key=lambda name: (scores[name], name == declared))
        accents = len(re.findall(rb"(?<![\x80-\xff])[\xc0-\xff](?![\x80-\xff])", sample))
        if accents * 2 > len(re.findall(rb"[\x80-\xff]", sample)) and (
            scores[best] < 1 or declared == "cp1252"
        ):
            best = "cp1252"
        elif scores[best] >= 0.5 and scores[_GBK] != scores[_BIG5]:
            return best
        if best != declared:
            self.doubts.append(
                RecordError(
                    "the text was read as {name}: if it looks wrong, choose its encoding", name=best
                )
            )
        return best


def _foreign_words(data: bytes) -> list[bytes]:
    # Distinct ones, so that one label repeated a thousand times does not decide.
    found = (word[0] for word in islice(_FOREIGN_WORD.finditer(data), 20_000))
    return list(dict.fromkeys(found))


def _unicode_form(data: bytes) -> str | None:
    if data.startswith(codecs.BOM_UTF8) and _decodes(data[:_CHUNK], "utf-8", final=False):
        return "utf-8"
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return marked
    head = data[:4096]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if abs(even - odd) * 8 > len(head):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _declared(data: bytes) -> str | None:
    if found := _DECLARATION.search(data, 0, 2000):
        with suppress(LookupError, ValueError):
            name = codecs.lookup(found[1].decode()).name
            if b"(;[a]".decode(name) == "(;[a]":
                return _FAMILIES.get(name, name)
    return None


def _decodes(data: bytes, name: str, *, final: bool = True) -> bool:
    try:
        codecs.getincrementaldecoder(name)().decode(data, final)
    except UnicodeError:
        return False
    return True


def _commonness(sample: bytes, name: str) -> float:
    """The share of the characters that are everyday ones, if the sample is in this encoding."""
    foreign = [char for char in set(sample.decode(name, "replace")) if not char.isascii()]
    common = sum(bool(_COMMON[name].fullmatch(char.encode(name, "ignore"))) for char in foreign)
    return common / max(len(foreign), 1)


def unix_lines(text: str) -> str:
    """Every line ending as a line feed, with no byte-order marks or DOS end-of-file mark."""
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    return text.replace("\ufeff", "").rstrip("\x1a\0")
