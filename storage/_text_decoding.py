"""Bytes to text. The choice of encoding rests on the bytes alone, not on the user's language."""

from collections.abc import Sequence
from typing import NamedTuple

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# chardet takes two names in GBK for almost anything that it is offered. So GBK has a rival only
# where Firefox's detector, which is made for short texts but knows no UTF-16, names one of these.
_RIVALS = {
    "Big5": ("big5",),
    "Shift_JIS": ("cp932",),
    "windows-1251": ("cp1251",),
    "windows-1252": ("cp1252", "mac-roman"),
}
_SAMPLE_BYTES = 2**18  # No other thread runs while Firefox's detector reads.


class Decoded(NamedTuple):
    """`guessed` is set when the encoding was detected and is not Unicode, so may be wrong."""

    text: str
    encoding: str
    guessed: bool = False


def decode_text(data: bytes, likely: Sequence[str] = (), encoding: str | None = None) -> Decoded:
    """Reads Unicode or an older encoding, unless `encoding` is given. Bad bytes become U+FFFD.

    A caller that knows which older ones are `likely` names them. The first is taken if none fits.
    Raises `LookupError` or `ValueError` if `encoding` is not a text encoding.
    """
    import chardet
    from rs_chardet import detect_rs_enc_name

    guessed = False
    if encoding is None:
        likely = likely or [*_RIVALS.get(detect_rs_enc_name(data[:_SAMPLE_BYTES]), ()), "gb18030"]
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
