"""Colours, points and rules: the words that everything else is written in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from gomoku._errors import GomokuError

MIN_SIZE = 7
MAX_SIZE = 20


class Color(StrEnum):
    BLACK = "black"
    WHITE = "white"

    @property
    def opponent(self) -> Color:
        return Color.WHITE if self is Color.BLACK else Color.BLACK


class Point(NamedTuple):
    """An intersection, counted from 0 at the bottom left, so `Point(7, 7)` is h8."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.x)}{self.y + 1}"


Move = Point | None
"""A point, or `None` for a pass."""

Stones = Mapping[Point, Color]

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Rule(StrEnum):
    FREESTYLE = "freestyle"
    STANDARD = "standard"
    RENJU = "renju"


@dataclass(frozen=True)
class Rules:
    """A rule on a square board."""

    rule: Rule = Rule.FREESTYLE
    size: int = 15

    def __post_init__(self) -> None:
        if self.rule not in tuple(Rule):
            raise GomokuError(
                "unknown rule {rule}: choose freestyle, standard or renju", rule=repr(self.rule)
            )
        object.__setattr__(self, "rule", Rule(self.rule))
        if not isinstance(self.size, int) or not MIN_SIZE <= self.size <= MAX_SIZE:
            raise GomokuError(
                "the board size must be {low} to {high}, not {size}",
                low=MIN_SIZE,
                high=MAX_SIZE,
                size=self.size,
            )

    @property
    def centre(self) -> Point:
        return Point(self.size // 2, self.size // 2)

    @property
    def star_points(self) -> tuple[Point, ...]:
        """The dots drawn on the board: four near the corners if there is room, and the centre."""
        inset = 3 if self.size >= 12 else 2
        lines = (inset, self.size - 1 - inset) if self.size >= 9 else ()
        corners = tuple(Point(x, y) for x in lines for y in lines)
        return (*corners, self.centre) if self.size % 2 else corners

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] < self.size and 0 <= point[1] < self.size

    def points(self) -> Iterator[Point]:
        return (Point(x, y) for y in range(self.size) for x in range(self.size))

    def needs_exact_five(self, color: Color) -> bool:
        return self.rule is Rule.STANDARD or self.restricts(color)

    def restricts(self, color: Color) -> bool:
        """Whether this side has forbidden moves."""
        return self.rule is Rule.RENJU and color is Color.BLACK
