"""Bytes to text. chardet chooses among the encodings that the caller's files really come in."""

from collections.abc import Sequence
from typing import NamedTuple

# Korean is left out, since short Chinese names pass for it. It has to be declared or chosen.
USUAL_ENCODINGS = ("gb18030", "big5", "cp932", "cp1252")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_TIE = 0.015  # A few names give chardet scores that differ by less, which is chance.


class Decoded(NamedTuple):
    """`guessed` is set when the encoding was detected and is not Unicode, so may be wrong."""

    text: str
    encoding: str
    guessed: bool = False


def decode_text(data: bytes, likely: Sequence[str], encoding: str | None = None) -> Decoded:
    """Reads Unicode or a `likely` encoding, unless `encoding` is given. Bad bytes become U+FFFD.

    The first of `likely` wins a tie.
    Raises `LookupError` or `ValueError` if `encoding` is not a text encoding.
    """
    import chardet

    guessed = False
    if encoding is None:
        fits = chardet.detect_all(
            data,
            ignore_threshold=True,
            max_bytes=len(data) + 1,
            include_encodings=[*_UNICODE, *likely],
            no_match_encoding=likely[0],
            prefer_superset=False,
            compat_names=False,
        )
        best = max(fits, key=lambda fit: fit["confidence"] + _TIE * (fit["encoding"] == likely[0]))
        # Binary data has no encoding: the caller refuses it by its content.
        encoding = best["encoding"] or "utf-8"
        guessed = encoding not in _UNICODE
    return Decoded(data.decode(encoding, "replace"), encoding, guessed)
