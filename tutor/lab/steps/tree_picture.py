"""A search tree as a picture, with its root at the top. The window and the report both draw it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from gomoku import Color
from tutor.export.chart.layout import ChartLine, ChartText, Figure, ems
from tutor.lab.textbook.game import Move

MovePath = tuple[Move, ...]

WHOLE_LEAVES = 32
"""A tree with more leaves than this is drawn only along the path in view."""
SHOWN_CHILDREN = 4
_LEAST_SLOT, _LEAST_LEVEL, _LARGEST_TEXT, _MARGIN = 26, 40, 26, 6
_INK, _PAPER, _RING = "#2b2622", "#ffffff", "#2569b5"


class NodeStyle(Enum):
    """The colours of a node's fill, its outline and its text."""

    SEEN = "#ffffff", "#6f665d", _INK
    LIT = "#fde3a7", "#d9820b", _INK
    UNSEEN = "#ffffff", "#d5ccbf", "#857b70"
    PRUNED = "#fdeeec", "#e5a59f", "#c93a2f"


@dataclass(frozen=True)
class DrawnNode:
    """A node: its `name` on the colour of its `stone`, over its `figures`.

    `leaf_width` is the width that it asks for as a leaf, where 1 holds about four digits.
    """

    path: MovePath
    name: str
    figures: str = ""
    style: NodeStyle = NodeStyle.SEEN
    stone: Color | None = None
    children: Sequence[DrawnNode] = ()
    is_focus: bool = False
    leaf_width: float = 1

    @property
    def breadth(self) -> float:
        return sum(child.breadth for child in self.children) or self.leaf_width

    @property
    def levels(self) -> int:
        return 1 + max((child.levels for child in self.children), default=0)

    def walk(self) -> Iterator[DrawnNode]:
        yield self
        for child in self.children:
            yield from child.walk()

    def outline(self) -> Iterator[str]:
        """The tree as indented text."""
        yield f"{self.name}  {self.figures}".rstrip()
        for child in self.children:
            yield from (f"    {line}" for line in child.outline())


def grouped_moves(path: MovePath, count: int, word: str, style: NodeStyle) -> list[DrawnNode]:
    """One box that stands for several moves of the node at `path`, or none for no moves."""
    return [DrawnNode(path, str(count), word, style, leaf_width=1.5)] if count else []


class NodeBox(NamedTuple):
    drawn: DrawnNode
    x: float
    y: float
    width: float
    height: float


class TreeLayout:
    """Fills the room that it is given, and outgrows it only where the text would be too small."""

    def __init__(self, tree: DrawnNode, width: float, height: float) -> None:
        self._slot = max(_LEAST_SLOT, (width - 2 * _MARGIN) / tree.breadth)
        self._level = max(_LEAST_LEVEL, min(150, height / tree.levels))
        self._size = min(_LARGEST_TEXT, self._level * 0.3)
        self.width = self._slot * tree.breadth + 2 * _MARGIN
        self.height = self._level * tree.levels
        self.boxes: list[NodeBox] = []
        self._edges: list[ChartLine] = []
        self._place(tree, _MARGIN, 0)

    def figures(self) -> Iterator[Figure]:
        yield from sorted(self._edges, key=lambda edge: edge.width)
        for box in self.boxes:
            yield from self._node(box)

    def node_at(self, x: float, y: float) -> DrawnNode | None:
        for box in self.boxes:
            if abs(x - box.x) <= box.width / 2 and abs(y - box.y) <= box.height / 2:
                return box.drawn
        return None

    def _place(self, drawn: DrawnNode, left: float, depth: int) -> NodeBox:
        span = drawn.breadth * self._slot
        width = min(span - 3, self._size * max(6.5, ems(drawn.name) + 0.5))
        height = self._size * 2.5
        box = NodeBox(drawn, left + span / 2, (depth + 0.5) * self._level, width, height)
        self.boxes.append(box)
        for child in drawn.children:
            below = self._place(child, left, depth + 1)
            ends = (box.x, box.y + height / 2), (below.x, below.y - height / 2)
            self._edges.append(
                ChartLine(ends, child.style.value[1], 4 if child.style is NodeStyle.LIT else 1.5)
            )
            left += child.breadth * self._slot
        return box

    def _node(self, box: NodeBox) -> Iterator[Figure]:
        drawn, x, y, width, height = box
        fill, edge, ink = drawn.style.value
        left, right, top, bottom = x - width / 2, x + width / 2, y - height / 2, y + height / 2
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        yield ChartLine(corners, fill, filled=True)
        is_black = drawn.stone is Color.BLACK and drawn.style in (NodeStyle.SEEN, NodeStyle.LIT)
        if is_black:
            yield ChartLine([*corners[:2], (right, y), (left, y)], _INK, filled=True)
        yield ChartLine([*corners, *corners[:2]], *((_RING, 3) if drawn.is_focus else (edge, 1.5)))
        rows = (drawn.name, _PAPER if is_black else ink, -1), (drawn.figures, ink, 1)
        for words, color, side in rows:
            if words:
                size = min(self._size, (width - 2) / ems(words))
                yield ChartText((x, y + side * height / 4), words, color, size=int(size))
