"""What a search needs to know about a game, and two games to search.

There are two players. MAX wants a high value, and MIN wants a low one.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from gomoku import Color, Point, Position

Move = Any


class State(Protocol):
    def is_max(self) -> bool:
        """Whether it is MAX's turn."""

    def moves(self) -> Sequence[Move]:
        """The moves to consider. There are none when the game is over."""

    def play(self, move: Move) -> State:
        """The state after a move. This one does not change."""

    def value(self) -> float:
        """How good the state is for MAX. UCT needs 1 for a win, 0.5 for a draw and 0 for a loss."""


@dataclass(frozen=True)
class Tree:
    """A game written out as nested lists, whose numbers are the values of its ends.

    >>> game = Tree([[3, 12], [2, 4]])
    >>> game.moves(), game.play(0).is_max(), game.play(0).play(1).value()
    (range(0, 2), False, 12)
    """

    branches: Any
    max_to_move: bool = True

    def is_max(self) -> bool:
        return self.max_to_move

    def moves(self) -> range:
        return range(len(self.branches) if isinstance(self.branches, list) else 0)

    def play(self, move: int) -> Tree:
        return Tree(self.branches[move], not self.max_to_move)

    def value(self) -> float:
        value: float = self.branches
        return value


@dataclass(frozen=True)
class Gomoku:
    """Black is MAX. An unfinished game counts as a draw: a better guess is yours to write.

    >>> from gomoku import parse_point, parse_position
    >>> game = Gomoku(parse_position("a1a2b1b2c1c2d1d2"))
    >>> len(game.moves()), game.value(), game.play(parse_point("e1")).value()
    (7, 0.5, 1.0)
    """

    position: Position

    def is_max(self) -> bool:
        return self.position.to_move is Color.BLACK

    def moves(self) -> list[Point]:
        """The legal points that touch a stone, or the centre of an empty board."""
        steps = (-1, 0, 1)
        stones = self.position.stones
        near = {Point(x + dx, y + dy) for x, y in stones for dx in steps for dy in steps}
        return sorted(filter(self.position.is_legal, near or {self.position.rules.centre}))

    def play(self, move: Point) -> Gomoku:
        return type(self)(self.position.play(move))

    def value(self) -> float:
        winner = self.position.outcome and self.position.outcome.winner
        return 0.5 if winner is None else float(winner is Color.BLACK)
