"""RenLib's trees: a point byte and a flag byte a node, depth first, with comments and labels."""

from collections.abc import Iterator
from functools import cache
from heapq import nlargest

from gomoku import IllegalMoveError, Point
from records._errors import MAX_NODES, LimitError, RecordError
from records._formats.common import Found, ReadOptions, ReadProblem
from records._formats.encoding import decode, remarks, unix_lines
from records._note import Mark, Note
from records._record import GameRecord
from records._tree import TreeBuilder

SIGNATURE = b"\xffRenLib\xff"

_HEADER_BYTES = 20
_SAMPLED_TEXTS = 20
_CENTRE = 0x78
_HAS_SIBLING, _HAS_NO_CHILD, _OLD_COMMENT, _MARKED = 0x80, 0x40, 0x20, 0x10
_COMMENT, _NOT_A_MOVE, _EXTENSION = 0x08, 0x02, 0x01
_LABEL = 0x01  # in the second byte of the extension
_POINTS = {16 * row + x + 1: Point(x, 14 - row) for row in range(15) for x in range(15)}
_HIGH_BIT = bytes(byte >> 7 for byte in range(256))


def is_headerless(data: bytes) -> bool:
    """The oldest libraries begin at once with the centre point and its flags."""
    return len(data) % 2 == 0 and data[:1] == bytes([_CENTRE]) and data[1] in b"\0\x10\x20\x40\x08"


def read(data: bytes, options: ReadOptions) -> Iterator[Found]:
    library = _Library(data)
    library.walk()
    texts = dict.fromkeys([*library.comments.values(), *(text for *_, text in library.labels)])
    # Many hands add to a library, so the longest comments decide, and a stray foreign one does not.
    longest = nlargest(_SAMPLED_TEXTS, (text for text in texts if not text.isascii()), key=len)
    sample = decode(b" ".join([b"", *longest, b""]), options.encoding)
    decoded = sample._replace(text=b" ".join(texts).decode(sample.encoding, "replace"))

    @cache
    def text_of(raw: bytes) -> str:
        return unix_lines(raw.decode(decoded.encoding, "replace")).replace("\b", "\n").strip()

    labels: dict[int, dict[Point, str]] = {}
    for node, point, raw in library.labels:
        if text := text_of(raw):
            labels.setdefault(node, {})[point] = text
    note_of = cache(Note)  # a book repeats a few notes many times over
    for node in {*labels, *library.comments, *library.marked}:
        marks = ((library.marked[node], Mark.TRIANGLE),) if node in library.marked else ()
        comment = text_of(library.comments.get(node, b""))
        library.builder.annotate(note_of(comment, marks, tuple(labels.pop(node, {}).items())), node)
    tree = library.builder.build()
    if len(tree) == 1 and library.faults:
        raise library.faults[0]
    yield GameRecord(options.rules(size=15), tree)
    yield from remarks(decoded)
    yield from (ReadProblem(each, lost=False) for each in library.faults[:10])


class _Library:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = _HEADER_BYTES if data.startswith(SIGNATURE) else 0
        self.builder = TreeBuilder()
        self.comments: dict[int, bytes] = {}
        self.labels: list[tuple[int, Point, bytes]] = []
        self.marked: dict[int, Point] = {}
        self.faults: list[RecordError] = []

    def walk(self) -> None:
        builder, first = self.builder, self.offset
        forks: list[int] = []  # the depths to come back to
        skip_above: int | None = None
        for _ in range(MAX_NODES + 1):
            start = self.offset
            try:
                code, flags, comment, label = self._node()
            except (IndexError, ValueError):
                if start > first or len(self.data) != first:
                    self.faults.append(RecordError("the file ends early, so some moves are lost"))
                return
            if flags & _HAS_SIBLING:
                forks.append(builder.depth)
            if skip_above is None:
                is_move = not flags & _NOT_A_MOVE and (code > 0 or start > first)
                if not self._add(code, flags, comment, label, is_move):
                    skip_above = len(forks)
            if flags & _HAS_NO_CHILD:
                if not forks:
                    if self.data[self.offset :].strip(b"\0\x1a\r\n"):
                        self.faults.append(RecordError("what follows the last move was left out"))
                    return
                if skip_above == len(forks):
                    skip_above = None
                builder.back_to(forks.pop())
        raise LimitError("a game has more than {limit} moves in all", limit=MAX_NODES)

    def _add(self, code: int, flags: int, comment: bytes, label: bytes, is_move: bool) -> bool:
        point, parent = _POINTS.get(code), self.builder.node
        if is_move:
            try:
                if code and not point:
                    number = self.builder.depth + 1
                    raise IllegalMoveError(
                        "move {number} is off the {size}x{size} board", number=number, size=15
                    )
                self.builder.play(point)
            except IllegalMoveError as error:
                if len(self.faults) < 10:
                    cut = RecordError("a variation was cut short: {cause}", cause=error)
                    self.faults.append(cut)
                return False
        node = self.builder.node
        if comment:
            self.comments[node] = self.comments.get(node, b"")[:10_000] + b"\n" + comment
        if point and label:  # it names the move in the position before it
            self.labels.append((parent, point, label))
        if point and flags & _MARKED:
            self.marked[node] = point
        return True

    def _node(self) -> tuple[int, int, bytes, bytes]:
        code, flags = self.data[self.offset], self.data[self.offset + 1]
        self.offset += 2
        extension, comment = 0, b""
        if flags & _EXTENSION:
            extension = self.data[self.offset + 1]
            self.offset += 2
        if flags & _COMMENT:
            comment = self._take(self.data.index(0, self.offset))[:-1]
        elif flags & _OLD_COMMENT:
            ahead = self.data[self.offset : self.offset + 1024].translate(_HIGH_BIT)
            comment = bytes(byte & 0x7F for byte in self._take(self.offset + ahead.index(1)))
        label = self._take(self.data.index(0, self.offset))[:-1] if extension & _LABEL else b""
        return code, flags, comment, label

    def _take(self, last: int) -> bytes:
        """The bytes up to and including `last`. Strings are padded to an even length."""
        text = self.data[self.offset : last + 1]
        self.offset += len(text) + len(text) % 2
        return text
