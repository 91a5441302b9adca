"""What a search needs to know about a game, and two games to search.

There are two players. MAX wants a high value, and MIN wants a low one.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, Self

from gomoku import Color, Point, Position, Rule, Rules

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


def is_chance(state: State) -> bool:
    """A game of luck sets `by_chance` on the states where nobody chooses.

    Their `moves` are the outcomes, all equally likely, so a likelier one is listed more often.
    Their `is_max` tells whose turn comes next.
    """
    return getattr(state, "by_chance", False)


def expected(state: State, value_of: Callable[[State], float]) -> float:
    """The values of the outcomes, each weighted by its probability.

    >>> expected(Tree((6, 6, 0)), lambda outcome: outcome.value())
    4.0
    """
    counts = Counter(state.moves())
    return sum(n * value_of(state.play(move)) for move, n in counts.items()) / counts.total()


@dataclass(frozen=True)
class Tree:
    """A game written out as nested lists, whose numbers are the values of its ends.

    A player chooses from a list, and chance from a tuple.

    >>> game = Tree([[3, 12], [2, 4]])
    >>> game.moves(), game.play(0).is_max(), game.play(0).play(1).value()
    (range(0, 2), False, 12)
    """

    branches: Any
    max_to_move: bool = True

    @property
    def by_chance(self) -> bool:
        return isinstance(self.branches, tuple)

    def is_max(self) -> bool:
        return self.max_to_move

    def moves(self) -> range:
        return range(len(self.branches) if isinstance(self.branches, list | tuple) else 0)

    def play(self, move: int) -> Tree:
        is_max = self.max_to_move if self.by_chance else not self.max_to_move
        return Tree(self.branches[move], is_max)

    def value(self) -> float:
        value: float = self.branches
        return value


class Gomoku:
    """Black is MAX. An unfinished game counts as a draw: a better guess is yours to write.

    For speed, a side's stones are the bits of one number, so that a shift moves them all a step.

    >>> from gomoku import parse_point, parse_position
    >>> game = Gomoku(parse_position("a1a2b1b2c1c2d1d2"))
    >>> len(game.moves()), game.value(), game.play(parse_point("e1")).value()
    (7, 0.5, 1.0)
    >>> game.rows(3, "black"), game.row_through(parse_point("e2"), "white")
    (2, 5)
    """

    def __init__(self, position: Position) -> None:
        self._position = position
        self._later: tuple[Point, ...] = ()
        self._bit, self._around, self._steps = _geometry(position.rules)
        self._is_renju = position.rules.rule is Rule.RENJU
        self._is_black = position.to_move is Color.BLACK
        stones = position.stones
        self._black = sum(self._bit[at] for at in stones if stones[at] is Color.BLACK)
        self._white = sum(self._bit[at] for at in stones) - self._black
        near = {point for at in stones for point, _bit in self._around[at]}
        near = near or {position.rules.centre}
        self._listed = sum(self._bit[point] for point in {*near, *stones})
        self._moves = [] if position.outcome else sorted(near - stones.keys())
        self.winner = position.outcome.winner if position.outcome else None

    @property
    def position(self) -> Position:
        """The whole position, with its `stones` and `moves`. It is slow, so is made on demand."""
        for move in self._later:
            self._position = self._position.play(move)
        self._later = ()
        return self._position

    def is_max(self) -> bool:
        return self._is_black

    def moves(self) -> list[Point]:
        """The legal points that touch a stone, or the centre of an empty board."""
        if self._is_renju and self._is_black:
            return list(filter(self.position.is_legal, self._moves))
        return self._moves.copy()

    def play(self, move: Point) -> Self:
        bit = self._bit.get(move, 0)
        if not bit or bit & (self._black | self._white) or self.winner or self._is_renju:
            self.position.play(move)  # It refuses an illegal move, and says why.
        after = object.__new__(type(self))
        after.__dict__ = self.__dict__.copy()
        after._later, after._is_black = (*self._later, move), not self._is_black
        if self._is_black:
            stones = after._black = self._black | bit
        else:
            stones = after._white = self._white | bit
        moves = after._moves = self._moves.copy()
        if not self._black | self._white:
            moves.clear()
            after._listed = 0
        elif bit & self._listed:
            del moves[bisect_left(moves, move)]
        listed = after._listed | bit
        for point, near in self._around[move]:
            if not near & listed:
                listed |= near
                insort(moves, point)
        after._listed = listed
        for step in self._steps:
            pairs = stones & stones >> step
            if pairs & pairs >> 2 * step & stones >> 4 * step and after._has_won():
                after._moves, after.winner = [], Color.BLACK if self._is_black else Color.WHITE
        return after

    def value(self) -> float:
        return 0.5 if self.winner is None else float(self.winner is Color.BLACK)

    def rows(self, length: int, color: str) -> int:
        """In how many places "black" or "white" has this many stones side by side."""
        stones, count = self._stones_of(color), 0
        for step in self._steps:
            starts = stones
            for distance in range(1, length):
                starts &= stones >> distance * step
            count += starts.bit_count()
        return count

    def row_through(self, point: Point, color: str) -> int:
        """The longest row that a stone of this colour would make at this point."""
        stones, bit, longest = self._stones_of(color), self._bit[point], 1
        for step in self._steps:
            ahead = behind = 1
            while stones & bit << ahead * step:
                ahead += 1
            while stones & bit >> behind * step:
                behind += 1
            longest = max(longest, ahead + behind - 1)
        return longest

    def _stones_of(self, color: str) -> int:
        return {"black": self._black, "white": self._white}[color]

    def _has_won(self) -> bool:
        """Five or more are in a row. Only freestyle counts every such row."""
        return self._position.rules.rule is Rule.FREESTYLE or bool(
            self.position.outcome and self.position.outcome.winner
        )


@cache
def _geometry(
    rules: Rules,
) -> tuple[dict[Point, int], dict[Point, list[tuple[Point, int]]], tuple[int, ...]]:
    """Each point's bit, its neighbours, and the shifts along the four directions."""
    width = rules.size + 1  # An empty column keeps a row from running round the edge.
    bit = {point: 1 << point.y * width + point.x for point in rules.points()}
    steps = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    near = {at: [Point(at.x + dx, at.y + dy) for dx, dy in steps] for at in bit}
    around = {at: [(point, bit[point]) for point in near[at] if point in bit] for at in bit}
    return bit, around, (1, width - 1, width, width + 1)
