"""Bytes to text. chardet chooses among the encodings that the caller's kind of file comes in."""

import locale
from collections.abc import Sequence
from typing import NamedTuple

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_TWENTY_NAMES = 150  # bytes


class Decoded(NamedTuple):
    """`guessed` is set when the encoding was detected and is not Unicode, so may be wrong."""

    text: str
    encoding: str
    guessed: bool = False


def likely_encodings(*others: str, text_size: int = 0) -> list[str]:
    """GBK, Shift-JIS and `others`. `text_size` is the size of a file that is mostly words.

    Two names in GBK often pass for Big5 or Russian, so those need more text, or a Big5 computer.
    """
    if text_size >= _TWENTY_NAMES:
        others += ("big5", "cp1251")
    elif locale.getencoding() == "cp950":
        others += ("big5",)
    return ["gb18030", "cp932", *others]


def decode_text(data: bytes, likely: Sequence[str], encoding: str | None = None) -> Decoded:
    """Reads Unicode or a `likely` encoding, unless `encoding` is given. Bad bytes become U+FFFD.

    The first of `likely` is taken if none fits.
    Raises `LookupError` or `ValueError` if `encoding` is not a text encoding.
    """
    import chardet

    guessed = False
    if encoding is None:
        found = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=[*_UNICODE, *likely],
            no_match_encoding=likely[0],
            prefer_superset=False,
            compat_names=False,
        )
        # A short text with a control character, such as DOS's end mark, passes for binary data.
        encoding = found["encoding"] or likely[0]
        guessed = encoding not in _UNICODE
    return Decoded(data.decode(encoding, "replace"), encoding, guessed)
