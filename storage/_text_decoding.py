"""Bytes to text. chardet chooses among the encodings that the caller's files really come in."""

from collections.abc import Sequence
from typing import NamedTuple

# A few words in GBK pass for Big5 or Korean, so those have to be declared or chosen.
USUAL_ENCODINGS = ("gb18030", "cp932", "cp1252")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


class Decoded(NamedTuple):
    """`guessed` is set when the encoding was detected and is not Unicode, so may be wrong."""

    text: str
    encoding: str
    guessed: bool = False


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
        # Binary data has no encoding: the caller refuses it by its content.
        encoding = found["encoding"] or "utf-8"
        guessed = encoding not in _UNICODE
    return Decoded(data.decode(encoding, "replace"), encoding, guessed)
