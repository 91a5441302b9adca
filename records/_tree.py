"""An immutable variation tree, stored flat.

Nodes lie in depth-first order, and a node is its index: 0 is the root, and node n of the main
line is the position after move n. Two strings hold each node's move and depth as one character.
A string is Python's immutable array with searching and slicing built in, so a million nodes take
a few megabytes, an edit takes milliseconds, and nothing ever recurses.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gomoku import MAX_SIZE, IllegalMoveError, Move, Point
from records._errors import MAX_DEPTH, MAX_NODES, LimitError, RecordError
from records._note import NO_NOTE, Note, merged

POINTS = tuple(Point(x, y) for y in range(MAX_SIZE) for x in range(MAX_SIZE))
_MOVES: tuple[Move, ...] = (*POINTS, None)
CODES: dict[Move, str] = {move: chr(index) for index, move in enumerate(_MOVES)}
PASS = CODES[None]
_DEPTHS = "".join(map(chr, range(MAX_DEPTH + 1)))


def decode_moves(codes: str) -> tuple[Move, ...]:
    return tuple(_MOVES[ord(code)] for code in codes)


def encode_moves(moves: Iterable[Move]) -> str:
    return "".join(map(CODES.__getitem__, moves))


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError("a line has more than {limit} moves", limit=MAX_DEPTH)


@dataclass(frozen=True, repr=False)
class Tree:
    """Moves and their variations. The first child of a node continues its main line.

    An edit renumbers the nodes that come after it, and leaves those before it as they were.
    """

    _codes: str = PASS
    _depths: str = "\0"
    _notes: tuple[Note, ...] = (NO_NOTE,)

    @classmethod
    def from_moves(cls, moves: Iterable[Move]) -> Tree:
        codes = PASS + encode_moves(moves)
        check_depth(len(codes) - 1)
        return cls(codes, _DEPTHS[: len(codes)], (NO_NOTE,) * len(codes))

    def __len__(self) -> int:
        """The number of nodes: one more than the number of moves."""
        return len(self._codes)

    def __repr__(self) -> str:
        return f"<Tree of {len(self) - 1} moves, {self.main_length} on the main line>"

    @cached_property
    def main_length(self) -> int:
        return self.leaf(0)

    def move(self, node: int) -> Move:
        """The move that leads to a node. The root has none."""
        return _MOVES[ord(self._codes[node])]

    def depth(self, node: int) -> int:
        return ord(self._depths[node])

    def note(self, node: int) -> Note:
        return self._notes[node]

    def notes(self) -> Iterator[tuple[int, Note]]:
        """The nodes that have something to say."""
        return ((node, note) for node, note in enumerate(self._notes) if note is not NO_NOTE)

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

    def with_notes(self, notes: Mapping[int, Note]) -> Tree:
        changed = list(self._notes)
        for node, note in notes.items():
            changed[node] = note or NO_NOTE
        return replace(self, _notes=tuple(changed))

    def with_line(self, node: int, moves: Iterable[Move]) -> tuple[Tree, int]:
        """Follow moves from a node, adding those not there yet as its last variation."""
        rest = list(moves)
        while rest and (child := self.child(node, rest[0])) is not None:
            node, rest = child, rest[1:]
        return self.with_branch(node, rest) if rest else (self, node)

    def with_branch(self, node: int, rest: Sequence[Move]) -> tuple[Tree, int]:
        """Add moves as a node's last variation, even if another begins in the same way."""
        depth, end = self.depth(node), self._end(node)
        check_depth(depth + len(rest))
        depths = _DEPTHS[depth + 1 : depth + 1 + len(rest)]
        branch = Tree(encode_moves(rest), depths, (NO_NOTE,) * len(rest))
        return _joined(self._cut(0, end), branch, self._cut(end, len(self))), end + len(rest) - 1

    def without(self, node: int) -> Tree:
        """Remove a move and everything that follows from it."""
        if not node:
            raise RecordError("the starting position cannot be removed")
        return _joined(self._cut(0, node), self._cut(self._end(node), len(self)))

    def promoted(self, node: int) -> Tree:
        """Make the line through a node the main line. The node's number becomes its depth."""
        tree = self
        for step in self.path(node):
            # Moving a branch to the front keeps the distances inside it.
            first = self.depth(step)
            parent = self.parent(step) or 0
            start = first + step - parent - 1
            if start > first:
                end = tree._end(start)
                spans = ((0, first), (start, end), (first, start), (end, len(tree)))
                tree = _joined(*(tree._cut(*span) for span in spans))
        return tree

    def moved(self, images: Mapping[Point, Point]) -> Tree:
        """The same tree with every point of the board sent to its image."""
        table = {ord(CODES[point]): CODES[image] for point, image in images.items()}
        distinct = dict(zip(map(id, self._notes), self._notes, strict=True))
        moved = {key: note.moved(images.__getitem__) for key, note in distinct.items()}
        notes = tuple(map(moved.__getitem__, map(id, self._notes)))
        return Tree(self._codes.translate(table), self._depths, notes)

    def _end(self, node: int) -> int:
        no_deeper = re.compile(rf"[\x00-\u{self.depth(node):04x}]")
        found = no_deeper.search(self._depths, node + 1) if node else None
        return found.start() if found else len(self)

    def _cut(self, start: int, end: int) -> Tree:
        return Tree(self._codes[start:end], self._depths[start:end], self._notes[start:end])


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

    @property
    def node(self) -> int:
        return self._path[-1]

    def back_to(self, depth: int) -> None:
        while len(self._path) > depth + 1:
            self._taken.discard(self._codes[self._path.pop()])

    def play(self, move: Move) -> None:
        code, depth, node = CODES[move], len(self._path), len(self._codes)
        if move and code in self._taken:
            raise IllegalMoveError(
                "move {number} is on {point}, which is already taken", number=depth, point=str(move)
            )
        check_depth(depth)
        if node > MAX_NODES:
            raise LimitError("a game has more than {limit} moves in all", limit=MAX_NODES)
        self._taken.add(code)
        self._path.append(node)
        self._codes.append(code)
        self._depths.append(depth)

    def annotate(self, note: Note, node: int | None = None) -> None:
        node = self.node if node is None else node
        if node in self._notes:
            self._more_notes.setdefault(node, []).append(note)
        elif note:
            self._notes[node] = note

    def build(self) -> Tree:
        notes = [NO_NOTE] * len(self._codes)
        for node, note in self._notes.items():
            more = self._more_notes.get(node)
            notes[node] = merged([note, *more]) if more else note
        return Tree("".join(self._codes), "".join(map(chr, self._depths)), tuple(notes))


def flattened(tree: Tree) -> tuple[str, str]:
    """Every node's move and depth, a character each."""
    return tree._codes, tree._depths


def _joined(*parts: Tree) -> Tree:
    return Tree(
        "".join(part._codes for part in parts),
        "".join(part._depths for part in parts),
        sum((part._notes for part in parts), ()),
    )
