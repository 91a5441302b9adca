"""RenLib's trees: a point byte and a flag byte a node, depth first, with comments and labels."""

import codecs
from array import array
from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from itertools import groupby

from gomoku import GomokuError, Point, Rule
from records._errors import (
    MAX_DEPTH,
    MAX_RENLIB_BYTES,
    LimitError,
    RecordError,
    off_the_board,
    point_taken,
)
from records._formats.encoding import remarks, unix_lines
from records._formats.reader_types import ReadItem, ReadOptions, ReadProblem
from records._note import MarkShape, Note
from records._record import GameRecord
from records._tree import CODES, PASS, MoveTree, assembled, check_depth
from storage import decode_text, likely_encodings

SIGNATURE = b"\xffRenLib\xff"

_HEADER_BYTES = 20
_SAMPLED_TEXTS = 20
_CENTRE = 0x78
_MOST_FAULTS = 10
HAS_SIBLING, HAS_NO_CHILD, _OLD_COMMENT, MARKED = 0x80, 0x40, 0x20, 0x10
COMMENT, NOT_A_MOVE, EXTENSION = 0x08, 0x02, 0x01
LABEL = 0x01  # in the second byte of the extension
POINTS = {16 * row + x + 1: Point(x, 14 - row) for row in range(15) for x in range(15)}
_HAS_TEXT = _OLD_COMMENT | COMMENT | EXTENSION
_TREE_CODES = "".join(CODES[POINTS[byte]] if byte in POINTS else PASS for byte in range(256))
_HIGH_BIT = bytes(byte >> 7 for byte in range(256))


def is_headerless(data: bytes) -> bool:
    """The oldest libraries begin at once with the centre point and its flags."""
    return len(data) % 2 == 0 and data[:1] == bytes([_CENTRE]) and data[1] in b"\0\x10\x20\x40\x08"


def read(data: bytes, options: ReadOptions) -> Iterator[ReadItem]:
    if len(data) > MAX_RENLIB_BYTES:
        raise LimitError("it is larger than {limit} MB", limit=MAX_RENLIB_BYTES // 2**20)
    library = _LibraryReader(data)
    library.walk()
    if len(library.points) == 1 and library.faults:
        raise library.faults[0]
    labels = {text for raw in set(library.labels.values()) for _point, text in _labels_in(raw)}
    texts = dict.fromkeys([*library.comments.values(), *sorted(labels)])
    # Many hands add to a library, so the longest comments decide, and a stray foreign one does not.
    longest = nlargest(_SAMPLED_TEXTS, (text for text in texts if not text.isascii()), key=len)
    words = b" ".join([b"", *longest, b""]).replace(b"\b", b" ")
    sample = decode_text(words, likely_encodings("cp1252", text_size=len(words)), options.encoding)
    decoded = sample._replace(text=b" ".join(texts).decode(sample.encoding, "replace"))
    yield GameRecord(options.rules(size=15, likely=Rule.RENJU), library.tree(decoded.encoding))
    yield from remarks(decoded)
    yield from (ReadProblem(each, lost=False) for each in library.faults)


def _labels_in(raw: bytes) -> Iterator[tuple[Point, bytes]]:
    return ((POINTS[label[0]], label[1:]) for label in raw.split(b"\0")[:-1])


class _LibraryReader:
    """Texts stay bytes until all are known, since together they tell the encoding."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.points, self.depths = bytearray(1), array("H", [0])
        self.comments: dict[int, bytes] = {}
        self.labels: dict[int, bytes] = {}  # each is a point's byte, a text and a zero
        self.marked: dict[int, int] = {}
        self.faults: list[RecordError] = []

    def walk(self) -> None:
        """Libraries hold ten million moves, so a plain move is read with no call of ours."""
        data, points, depths = self.data, self.points, self.depths
        at = first = _HEADER_BYTES if data.startswith(SIGNATURE) else 0
        forks: list[int] = []  # the depths to come back to
        path = [0] * (MAX_DEPTH + 2)  # the node at each depth of the current line
        # A point is taken if the node at the depth where it was last played is still on it.
        played_at = [MAX_DEPTH + 1] * 256
        depth = 0
        try:
            while len(data) != first:
                code, flags, parent = data[at], data[at + 1], path[depth]
                at += 2
                if flags & HAS_SIBLING:
                    forks.append(depth)
                texts = self._texts(at, flags) if flags & _HAS_TEXT else None
                if flags & NOT_A_MOVE or (not code and at == first + 2):
                    pass
                elif code and (
                    code not in POINTS
                    or (played_at[code] <= depth and points[path[played_at[code]]] == code)
                ):
                    self._cut_short(depth + 1, code)
                    at, flags, texts = self._after_branch(at, flags), HAS_NO_CHILD, None
                else:
                    depth += 1
                    if depth > MAX_DEPTH:
                        check_depth(depth)
                    played_at[code], path[depth] = depth, len(points)
                    points.append(code)
                    depths.append(depth)
                if texts:
                    at, comment, label = texts
                    self._keep(path[depth], comment, parent, code, label)
                if flags & MARKED and code in POINTS:
                    self.marked[path[depth]] = code
                if flags & HAS_NO_CHILD:
                    if not forks:
                        break
                    depth = forks.pop()
        except LimitError:
            raise
        except (IndexError, ValueError):
            self.faults.append(RecordError("the file ends early, so some moves are lost"))
        else:
            if data[at:].strip(b"\0\x1a\r\n"):
                self.faults.append(RecordError("what follows the last move was left out"))

    def tree(self, encoding: str) -> MoveTree:
        def text_of(raw: bytes) -> str:
            return unix_lines(raw.decode(encoding, "replace")).replace("\b", "\n").strip()

        @cache  # a book repeats a few notes many times over
        def note_of(comment: bytes, marked: int, labels: bytes) -> Note | None:
            named = {point: text for point, raw in _labels_in(labels) if (text := text_of(raw))}
            marks = ((POINTS[marked], MarkShape.TRIANGLE),) if marked else ()
            return Note(text_of(comment), marks, tuple(named.items())) or None

        comments, marked, labels = self.comments, self.marked, self.labels
        nodes, notes = array("i"), []
        for node, _same in groupby(sorted([*labels, *comments, *marked])):
            if note := note_of(comments.get(node, b""), marked.get(node, 0), labels.get(node, b"")):
                nodes.append(node)
                notes.append(note)
        codes = codecs.charmap_decode(self.points, "strict", _TREE_CODES)[0]
        return assembled(codes, self.depths.tobytes().decode("utf-16"), nodes, notes)

    def _keep(self, node: int, comment: bytes, parent: int, code: int, label: bytes) -> None:
        if comment:
            self.comments[node] = self.comments.get(node, b"")[:10_000] + b"\n" + comment
        # A label names the move in the position before it.
        if label and code in POINTS and len(earlier := self.labels.get(parent, b"")) < 10_000:
            self.labels[parent] = b"%b%c%b\0" % (earlier, code, label)

    def _cut_short(self, number: int, code: int) -> None:
        if len(self.faults) >= _MOST_FAULTS:
            return
        if code in POINTS:
            error: GomokuError = point_taken(number, POINTS[code])
        else:
            error = off_the_board(number, 15)
        self.faults.append(RecordError("a variation was cut short: {cause}", cause=error))

    def _after_branch(self, at: int, flags: int) -> int:
        """Where the file goes on after a node and all that follows from it."""
        at, open_lines = self._texts(at, flags)[0], int(not flags & HAS_NO_CHILD)
        while open_lines:
            flags = self.data[at + 1]
            at = self._texts(at + 2, flags)[0]
            open_lines += bool(flags & HAS_SIBLING) - bool(flags & HAS_NO_CHILD)
        return at

    def _texts(self, at: int, flags: int) -> tuple[int, bytes, bytes]:
        """Where a node ends, and its comment and label. Strings are padded to an even length."""
        data, extension, comment, label = self.data, 0, b"", b""
        if flags & EXTENSION:
            extension = data[at + 1]
            at += 2
        if flags & COMMENT:
            comment = data[at : data.index(0, at)]
            at += len(comment) + 2 & ~1
        elif flags & _OLD_COMMENT:
            length = data[at : at + 1024].translate(_HIGH_BIT).index(1) + 1
            comment = bytes(byte & 0x7F for byte in data[at : at + length])
            at += length + 1 & ~1
        if extension & LABEL:
            label = data[at : data.index(0, at)]
            at += len(label) + 2 & ~1
        return at, comment, label
