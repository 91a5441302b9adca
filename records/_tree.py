"""An immutable variation tree, stored flat.

Nodes lie in depth-first order, and a node is its index: 0 is the root, and node n of the main
line is the position after move n. Two strings hold each node's move and depth as one character.
A string is Python's immutable array with searching and slicing built in, so a million nodes take
a few megabytes, an edit takes milliseconds, and nothing ever recurses. Notes are listed apart,
with the numbers of their nodes, since most nodes of a large library have none.
"""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise

from gomoku import MAX_SIZE, Move, Point
from records._errors import MAX_DEPTH, MAX_NODES, LimitError, RecordError, point_taken
from records._note import NO_NOTE, Note, merged

POINTS = tuple(Point(x, y) for y in range(MAX_SIZE) for x in range(MAX_SIZE))
_MOVES: tuple[Move, ...] = (*POINTS, None)
CODES: dict[Move, str] = {move: chr(index) for index, move in enumerate(_MOVES)}
PASS = CODES[None]
_DEPTHS = "".join(map(chr, range(MAX_DEPTH + 1)))
_NEARBY = 4096


def decode_moves(codes: str) -> tuple[Move, ...]:
    return tuple(_MOVES[ord(code)] for code in codes)


def encode_moves(moves: Iterable[Move]) -> str:
    return "".join(map(CODES.__getitem__, moves))


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError("a line has more than {limit} moves", limit=MAX_DEPTH)


@dataclass(frozen=True, repr=False)
class MoveTree:
    """Moves and their variations. The first child of a node continues its main line.

    An edit renumbers the nodes that come after it, and leaves those before it as they were.
    """

    _codes: str = PASS
    _depths: str = "\0"
    _notes: tuple[Note, ...] = ()
    _noted: array[int] = field(default_factory=lambda: array("i"), hash=False)

    @classmethod
    def from_moves(cls, moves: Iterable[Move]) -> MoveTree:
        codes = PASS + encode_moves(moves)
        check_depth(len(codes) - 1)
        return cls(codes, _DEPTHS[: len(codes)])

    def __len__(self) -> int:
        """The number of nodes: one more than the number of moves."""
        return len(self._codes)

    def __repr__(self) -> str:
        return f"<MoveTree of {len(self) - 1} moves, {self.main_length} on the main line>"

    @cached_property
    def main_length(self) -> int:
        return self.leaf(0)

    def move(self, node: int) -> Move:
        """The move that leads to a node. The root has none."""
        return _MOVES[ord(self._codes[node])]

    def depth(self, node: int) -> int:
        return ord(self._depths[node])

    def note(self, node: int) -> Note:
        at = bisect_left(self._noted, node)
        return self._notes[at] if at < len(self._noted) and self._noted[at] == node else NO_NOTE

    def notes(self) -> Iterator[tuple[int, Note]]:
        """The nodes that have something to say."""
        return zip(self._noted, self._notes, strict=True)

    def parent(self, node: int) -> int | None:
        return self._depths.rfind(chr(self.depth(node) - 1), 0, node) if node else None

    def children(self, node: int) -> list[int]:
        below, end = chr(self.depth(node) + 1), self._end(node)
        children = [node]
        while (child := self._depths.find(below, children[-1] + 1, end)) > 0:
            children.append(child)
        return children[1:]

    def child(self, node: int, move: Move) -> int | None:
        return next((child for child in self.children(node) if self.move(child) == move), None)

    def size(self, node: int) -> int:
        """How many moves follow a node, in all its variations."""
        return self._end(node) - node - 1

    def leaf(self, node: int) -> int:
        """Where the main line from a node ends."""
        first, depth = node, self.depth(node)
        # No node is deeper than one more than the last, so a line that falls behind stays behind.
        steps = range(min(len(self) - first, MAX_DEPTH + 1))
        ended = bisect_left(steps, True, key=lambda step: self.depth(first + step) < depth + step)
        return first + ended - 1

    def path(self, node: int) -> list[int]:
        """The nodes from the first move down to this one."""
        path = []
        while node:
            path.append(node)
            node = self.parent(node) or 0
        return path[::-1]

    def line(self, node: int) -> tuple[Move, ...]:
        return tuple(map(self.move, self.path(node)))

    def with_notes(self, notes: Mapping[int, Note]) -> MoveTree:
        nodes, changed = self._noted[:], list(self._notes)
        for node, note in notes.items():
            node = range(len(self))[node]
            start, end = bisect_left(nodes, node), bisect_left(nodes, node + 1)
            nodes[start:end] = array("i", [node] if note else [])
            changed[start:end] = [note] if note else []
        return replace(self, _notes=tuple(changed), _noted=nodes)

    def with_line(self, node: int, moves: Iterable[Move]) -> tuple[MoveTree, int]:
        """Follow moves from a node, adding those not there yet as its last variation."""
        rest = list(moves)
        while rest and (child := self.child(node, rest[0])) is not None:
            node, rest = child, rest[1:]
        return self.with_branch(node, rest) if rest else (self, node)

    def with_branch(self, node: int, rest: Sequence[Move]) -> tuple[MoveTree, int]:
        """Add moves as a node's last variation, even if another begins in the same way."""
        depth, end = self.depth(node), self._end(node)
        check_depth(depth + len(rest))
        depths = _DEPTHS[depth + 1 : depth + 1 + len(rest)]
        branch = MoveTree(encode_moves(rest), depths)
        tree = _joined([(self, 0, end), (branch, 0, len(rest)), (self, end, len(self))])
        return tree, end + len(rest) - 1

    def without(self, node: int) -> MoveTree:
        """Remove a move and everything that follows from it."""
        if not node:
            raise RecordError("the starting position cannot be removed")
        return _joined([(self, 0, node), (self, self._end(node), len(self))])

    def promoted(self, node: int) -> MoveTree:
        """Make the line through a node the main line. The node's number becomes its depth."""
        line = [0, *self.path(node)]
        spans = [*((step, step + 1) for step in line), (node + 1, self._end(node))]
        for parent, step in reversed(list(pairwise(line))):  # its elder and younger siblings
            spans += [(parent + 1, step), (self._end(step), self._end(parent))]
        return _joined([(self, start, end) for start, end in spans])

    def moved(self, images: Mapping[Point, Point]) -> MoveTree:
        """The same tree with every point of the board sent to its image."""
        table = {ord(CODES[point]): CODES[image] for point, image in images.items()}
        distinct = dict(zip(map(id, self._notes), self._notes, strict=True))
        moved = {key: note.moved(images.__getitem__) for key, note in distinct.items()}
        notes = tuple(map(moved.__getitem__, map(id, self._notes)))
        return MoveTree(self._codes.translate(table), self._depths, notes, self._noted)

    def _end(self, node: int) -> int:
        """The first node after all that follows this one."""
        depths, end = self._depths, len(self)
        if node and (
            found := _no_deeper(self.depth(node)).search(depths, node + 1, node + _NEARBY)
        ):
            return found.start()
        # Over a long way, looking for each depth in turn is a hundred times quicker.
        for depth in range(self.depth(node), 0, -1) if node + _NEARBY < end else ():
            if (at := depths.find(chr(depth), node + 1, end)) > 0:
                end = at
        return end


@cache
def _no_deeper(depth: int) -> re.Pattern[str]:
    return re.compile(rf"[\x00-\u{depth:04x}]")


class TreeBuilder:
    """Takes a file's moves in depth-first order, and refuses one on a point that is taken."""

    def __init__(self, stones: Iterable[Point] = ()) -> None:
        self._codes, self._depths = [PASS], [0]
        self._notes: dict[int, Note] = {}
        self._more_notes: dict[int, list[Note]] = {}
        self._path = [0]
        self._taken = set(encode_moves(stones))

    @property
    def depth(self) -> int:
        return len(self._path) - 1

    def back_to(self, depth: int) -> None:
        while len(self._path) > depth + 1:
            self._taken.discard(self._codes[self._path.pop()])

    def play(self, move: Move) -> None:
        code, depth, node = CODES[move], len(self._path), len(self._codes)
        if move and code in self._taken:
            raise point_taken(depth, move)
        check_depth(depth)
        if node > MAX_NODES:
            raise LimitError("a game has more than {limit} moves in all", limit=MAX_NODES)
        self._taken.add(code)
        self._path.append(node)
        self._codes.append(code)
        self._depths.append(depth)

    def annotate(self, note: Note) -> None:
        node = self._path[-1]
        if node in self._notes:
            self._more_notes.setdefault(node, []).append(note)
        elif note:
            self._notes[node] = note

    def build(self) -> MoveTree:
        more = {node: merged([self._notes[node], *rest]) for node, rest in self._more_notes.items()}
        notes = self._notes | more
        nodes = sorted(notes)
        depths = "".join(map(chr, self._depths))
        return assembled("".join(self._codes), depths, nodes, map(notes.__getitem__, nodes))


def flattened(tree: MoveTree) -> tuple[str, str]:
    """Every node's move and depth, a character each."""
    return tree._codes, tree._depths


def assembled(codes: str, depths: str, nodes: Iterable[int], notes: Iterable[Note]) -> MoveTree:
    """The inverse of `flattened`. `nodes` are those that have the `notes`, in rising order."""
    return MoveTree(codes, depths, tuple(notes), array("i", nodes))


def after_moves(moves: Sequence[Move], tree: MoveTree) -> MoveTree:
    """The tree as it is when these moves lead to its root."""
    if not moves:
        return tree
    check_depth(len(moves) + ord(max(tree._depths)))
    deeper = replace(tree, _depths=tree._depths.translate(_DEPTHS[len(moves) :]))
    start = MoveTree.from_moves(moves).with_notes({len(moves): tree.note(0)})
    return _joined([(start, 0, len(start)), (deeper, 1, len(deeper))])


def united(trees: Sequence[MoveTree]) -> MoveTree:
    """One tree with every line and note of these. The first gives the main line."""
    spans: list[_Span] = []
    groups = [[(tree, 0) for tree in trees]]  # the nodes that the same moves lead to
    while groups:
        group = groups.pop()
        tree, node = group[0]
        if len(group) == 1:
            spans.append((tree, node, tree._end(node)))
            continue
        shared = MoveTree(tree._codes[node], tree._depths[node])
        note = merged(list(dict.fromkeys(each.note(at) for each, at in group)))
        spans.append((shared.with_notes({0: note}), 0, 1))
        by_move: dict[Move, list[tuple[MoveTree, int]]] = {}
        for tree, node in group:
            for child in tree.children(node):
                by_move.setdefault(tree.move(child), []).append((tree, child))
        groups += reversed(by_move.values())
    return _joined(spans)


_Span = tuple[MoveTree, int, int]


def _joined(spans: Sequence[_Span]) -> MoveTree:
    nodes, length = array("i"), 0
    notes: list[Note] = []
    for tree, start, end in spans:
        noted = slice(bisect_left(tree._noted, start), bisect_left(tree._noted, end))
        shift = length - start
        nodes.extend(map(shift.__add__, tree._noted[noted]) if shift else tree._noted[noted])
        notes += tree._notes[noted]
        length += end - start
    codes = "".join(tree._codes[start:end] for tree, start, end in spans)
    depths = "".join(tree._depths[start:end] for tree, start, end in spans)
    return MoveTree(codes, depths, tuple(notes), nodes)
