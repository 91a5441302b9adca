"""Records as one RenLib library."""

from collections.abc import Iterable

from records._errors import MAX_DEPTH, RecordError
from records._formats.reader_types import bare_moves
from records._formats.renlib import (
    COMMENT,
    EXTENSION,
    HAS_NO_CHILD,
    HAS_SIBLING,
    LABEL,
    MARKED,
    NOT_A_MOVE,
    POINTS,
    SIGNATURE,
)
from records._note import MarkShape
from records._record import GameRecord
from records._tree import CODES, PASS, MoveTree, after_moves, flattened, united

_HEADER = SIGNATURE + b"\x03\x04" + b"\xff" * 10
_BYTES = {point: byte for byte, point in POINTS.items()}
_BYTE_OF_CODE = {PASS: 0} | {CODES[point]: byte for point, byte in _BYTES.items()}


def to_renlib(records: Iterable[GameRecord]) -> bytes:
    """A library is one tree, so games that begin alike share their first moves."""
    tree = united([*map(library_tree, records)] or [MoveTree()])
    nodes = _plain_nodes(tree)
    texts = _texts(tree, nodes)
    # Old programs expect no root, so it is written only if it is needed.
    has_root = 0 in texts or len(tree) == 1 or tree.move(1) is None
    content, written = bytearray(_HEADER), 0 if has_root else 2
    for node in sorted(texts):
        content += nodes[written : 2 * node + 2] + texts[node]
        written = 2 * node + 2
    return bytes(content + nodes[written:])


def library_tree(record: GameRecord) -> MoveTree:
    """The record from an empty board, or why a library cannot hold it."""
    if record.rules.size != 15:
        raise RecordError("this format holds only 15x15 games: use SGF")
    moves = bare_moves(record)
    return after_moves(moves[: len(moves) - record.tree.main_length], record.tree)


def _plain_nodes(tree: MoveTree) -> bytearray:
    """Each node's point, and the flags that give the tree its shape."""
    codes, depths = flattened(tree)
    nodes = bytearray(2 * len(tree))
    latest, above = [0] * (MAX_DEPTH + 1), -1  # where the last flags at each depth are
    for at, code, depth in zip(range(1, len(nodes), 2), codes, map(ord, depths), strict=True):
        nodes[at - 1] = _BYTE_OF_CODE[code]
        if depth <= above:
            nodes[at - 2] |= HAS_NO_CHILD
            nodes[latest[depth]] |= HAS_SIBLING
        latest[depth], above = at, depth
    nodes[-1] |= HAS_NO_CHILD
    return nodes


def _texts(tree: MoveTree, nodes: bytearray) -> dict[int, bytes]:
    """What follows the two bytes of each node that has more to it. Sets the flags that say so."""
    encoding = _encoding(tree)

    def string(text: str) -> bytes:
        raw = text.replace("\0", "").encode(encoding, "replace")
        return raw + bytes(2 - len(raw) % 2)

    extension = bytes([0, LABEL])
    labels: dict[int, bytes] = {}  # a label is written with the move that it names
    texts: dict[int, bytes] = {}
    for node, note in tree.notes():
        said, flags = b"", 2 * node + 1
        if note.comment:
            nodes[flags] |= COMMENT
            said = string(note.comment.replace("\n", "\b", 1).replace("\n", "\r\n"))
        if (tree.move(node), MarkShape.TRIANGLE) in note.marks:
            nodes[flags] |= MARKED
        if node in labels:
            said = extension + said + labels.pop(node)
        children = {tree.move(child): child for child in tree.children(node)} if note.labels else {}
        loose = [(point, text) for point, text in note.labels if point not in children]
        for point, text in note.labels:
            if point in children:
                nodes[2 * children[point] + 1] |= EXTENSION
                labels[children[point]] = string(text)
        for number, (point, text) in enumerate(loose, 1):  # each is a child that is not a move
            nodes[flags] &= ~HAS_NO_CHILD
            more = HAS_SIBLING if children or number < len(loose) else 0
            said += bytes([_BYTES[point], NOT_A_MOVE | HAS_NO_CHILD | EXTENSION | more])
            said += extension + string(text)
        if said:
            texts[node] = said
    return texts | {node: extension + label for node, label in labels.items()}


def _encoding(tree: MoveTree) -> str:
    """RenLib shows text in the computer's own code page, so this is that of its likely reader."""
    notes = {id(note): note for _node, note in tree.notes()}.values()
    text = "".join(note.comment + "".join(dict(note.labels).values()) for note in notes)
    return "cp1252" if text.encode("cp1252", "ignore").decode("cp1252") == text else "gb18030"
