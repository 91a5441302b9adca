"""Things to draw on a board. Colours are "#rrggbb", usually those of `theme`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from gomoku import Color, Move, Point
from tutor.ui.widgets import theme

MarkShape = Literal["circle", "square", "triangle", "cross", "dot"]


@dataclass(frozen=True)
class RingOverlay:
    """A glowing ring round a stone or an empty point."""

    point: Point
    color: str = theme.INFO


@dataclass(frozen=True)
class SymbolOverlay:
    """A small symbol. With no colour it contrasts with whatever lies under it."""

    point: Point
    shape: MarkShape = "circle"
    color: str | None = None


@dataclass(frozen=True)
class TextOverlay:
    """A few characters; on a disc if `fill` is given."""

    point: Point
    text: str
    fill: str | None = None


@dataclass(frozen=True)
class Arrow:
    """An arrow, or with `head` off a plain line."""

    start: Point
    end: Point
    color: str = theme.INFO
    head: bool = True
    dashed: bool = False


@dataclass(frozen=True)
class StoneRowOverlay:
    """A broad stroke under a row of stones, as a marker pen would draw it."""

    start: Point
    end: Point
    color: str = theme.INFO


@dataclass(frozen=True)
class GhostStone:
    """A see-through stone: a move that might be played."""

    point: Point
    side: Color
    text: str = ""


@dataclass(frozen=True)
class HeatPatch:
    """A patch that grows stronger as `value` goes from 0 to 1."""

    point: Point
    value: float
    text: str = ""
    color: str = theme.INFO


@dataclass(frozen=True)
class RectangleOverlay:
    """A frame round the rectangle between two corners."""

    corner: Point
    opposite: Point
    color: str = theme.INFO


Overlay = (
    RingOverlay
    | SymbolOverlay
    | TextOverlay
    | Arrow
    | StoneRowOverlay
    | GhostStone
    | HeatPatch
    | RectangleOverlay
)


def ghost_line(moves: Iterable[Move], first: Color) -> list[Overlay]:
    """A line of play as numbered see-through stones."""
    return [
        GhostStone(move, first if number % 2 else first.opponent, str(number))
        for number, move in enumerate(moves, 1)
        if move
    ]


def crosses(*moves: Move, color: str = theme.DANGER) -> list[Overlay]:
    """The mark of a wrong move. A pass has none."""
    return [SymbolOverlay(move, "cross", color) for move in moves if move]
