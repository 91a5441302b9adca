"""Bytes to text. chardet chooses among the encodings that the caller's files really come in."""

import codecs
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# chardet is shown the text without its filler, which goes in pairs so that UTF-16 stays aligned.
_FILLER = re.compile(
    rb"(?<=[\t-~]{2})(?:[\t-~]{2}(?=[\t-~]))++"  # long stretches of moves drown a few names
    rb"|[!-@\[-`{-~]\0(?!\0)"  # UTF-16's digits and signs look Chinese in the other byte order
)
# RenLib's title break and DOS's end-of-file mark would make a short text pass for binary.
_CONTROLS = bytes.maketrans(b"\b\x1a", b"  ")
_CHUNK = 2**20


class Decoded(NamedTuple):
    """`guessed` is set when the encoding was detected and is not Unicode, so may be wrong."""

    text: str
    encoding: str
    guessed: bool = False


def decode_text(
    data: bytes, likely: Collection[str], encoding: str | None = None, declared: str = ""
) -> Decoded:
    """Reads Unicode or a `likely` encoding, unless `encoding` is given. Bad bytes become U+FFFD.

    A `declared` encoding that chardet knows takes the place of the `likely` ones.
    Bytes that are valid UTF-8 are taken as UTF-8, though a very short GBK text can be so by chance.
    Raises `LookupError` or `ValueError` if `encoding` is not a text encoding.
    """
    guessed = False
    if encoding is None:
        import chardet
        from chardet.registry import lookup_encoding

        found = chardet.detect(
            b"".join(_FILLER.sub(b"", chunk).translate(_CONTROLS) for chunk in _chunks(data)),
            include_encodings=[*_UNICODE, *([declared] if lookup_encoding(declared) else likely)],
            no_match_encoding="utf-8",
            prefer_superset=False,
            compat_names=False,
        )
        # Binary data has no encoding: the caller refuses it by its content.
        encoding = (found["encoding"] or "utf-8").replace("ascii", "utf-8")
        guessed = encoding not in _UNICODE
    b"    ".decode(encoding, "replace")  # refuses codecs such as "hex"
    pieces = codecs.iterdecode(_chunks(data), encoding, "replace")
    text = data.decode(encoding, "replace") if len(data) <= _CHUNK else "".join(pieces)
    return Decoded(text, encoding, guessed)


def _chunks(data: bytes) -> Iterator[bytes]:
    # In pieces, so that other threads can run meanwhile.
    return (data[at : at + _CHUNK] for at in range(0, len(data), _CHUNK))
