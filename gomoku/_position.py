"""An immutable position, and the referee that leads from one to the next."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from types import MappingProxyType

from gomoku._errors import ForbiddenMoveError, IllegalMoveError
from gomoku._lines import five_through
from gomoku._points_and_rules import Color, Move, Point, Rules, Stones
from gomoku._renju import Foul, foul_at


class Ending(StrEnum):
    FIVE = "five"
    FORBIDDEN_MOVE = "forbidden-move"
    FULL_BOARD = "full-board"
    TWO_PASSES = "two-passes"


@dataclass(frozen=True)
class Outcome:
    """How a game ended on the board. A draw has no winner; only a five has a `line`."""

    winner: Color | None
    ending: Ending
    line: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Position:
    """Set-up stones, then moves in turn starting with `first`.

    The constructor checks every move. The last one may be a forbidden move, which loses.

    >>> position = Position().play(Point(7, 7))
    >>> position.to_move.value, position.stones[Point(7, 7)].value
    ('white', 'black')
    """

    rules: Rules = field(default_factory=Rules)
    moves: tuple[Move, ...] = ()
    black: frozenset[Point] = frozenset()
    white: frozenset[Point] = frozenset()
    first: Color = Color.BLACK
    outcome: Outcome | None = field(default=None, init=False, compare=False, repr=False)
    _stones: dict[Point, Color] = field(default_factory=dict, init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        moves = tuple(self.moves)
        self._set(moves=(), first=Color(self.first))
        self._set(black=frozenset(self.black), white=frozenset(self.white))
        self._place_setup()
        for number, move in enumerate(moves, 1):
            self._advance(move, allow_forbidden=number == len(moves))

    @property
    def stones(self) -> Stones:
        return MappingProxyType(self._stones)

    @property
    def to_move(self) -> Color:
        return self.first.opponent if len(self.moves) % 2 else self.first

    def play(self, move: Move, *, allow_forbidden: bool = False) -> Position:
        """The position after a move. An allowed forbidden move ends the game, won by White."""
        after = copy.copy(self)
        after._set(_stones=dict(self._stones))
        after._advance(move, allow_forbidden)
        return after

    def rewind(self, move_count: int) -> Position:
        """The position after the first `move_count` moves; a negative count takes moves back."""
        return replace(self, moves=self.moves[:move_count])

    def as_setup(self, to_move: Color | None = None) -> Position:
        """The same stones with no history, and optionally the other side to move."""
        black = frozenset(point for point, color in self._stones.items() if color is Color.BLACK)
        white = frozenset(self._stones) - black
        return Position(self.rules, (), black, white, to_move or self.to_move)

    def foul(self, point: Point) -> Foul | None:
        """Why Black may not play this point, whoever is to move."""
        return None if point in self._stones else foul_at(self.rules, self._stones, point)

    def forbidden_points(self) -> dict[Point, Foul]:
        """Every point forbidden to Black, whoever is to move."""
        return {point: foul for point in self.rules.points() if (foul := self.foul(point))}

    def is_legal(self, move: Move) -> bool:
        if self.outcome or move is None:
            return self.outcome is None
        if move in self._stones or not self.rules.contains(move):
            return False
        return self.to_move is Color.WHITE or self.foul(move) is None

    def legal_points(self) -> list[Point]:
        return [point for point in self.rules.points() if self.is_legal(point)]

    def _set(self, **values: object) -> None:
        self.__dict__.update(values)

    def _check_free(self, point: Point) -> None:
        if not self.rules.contains(point):
            name = str(point) if 0 <= point.x < 26 and point.y >= 0 else str(tuple(point))
            raise IllegalMoveError(
                "{point} is off the {size}x{size} board", point=name, size=self.rules.size
            )
        if point in self._stones:
            raise IllegalMoveError("{point} is already taken", point=str(point))

    def _place_setup(self) -> None:
        for color, points in ((Color.BLACK, self.black), (Color.WHITE, self.white)):
            for point in sorted(points):
                self._check_free(point)
                self._stones[point] = color
        for point, color in self._stones.items():
            self._judge(color, point)
            if self.outcome and self.outcome.winner:
                return

    def _advance(self, move: Move, allow_forbidden: bool) -> None:
        color, number = self.to_move, len(self.moves) + 1
        if self.outcome:
            raise IllegalMoveError("move {number} comes after the end of the game", number=number)
        if move is None:
            if self.moves and self.moves[-1] is None:
                self._set(outcome=Outcome(None, Ending.TWO_PASSES))
        else:
            self._check_free(move)
            foul = self.foul(move) if color is Color.BLACK else None
            if foul and not allow_forbidden:
                raise _forbidden_error(move, foul)
            self._stones[move] = color
            if foul:
                self._set(outcome=Outcome(Color.WHITE, Ending.FORBIDDEN_MOVE))
            else:
                self._judge(color, move)
        self._set(moves=(*self.moves, move))

    def _judge(self, color: Color, point: Point) -> None:
        if line := five_through(self.rules, self._stones, color, point):
            self._set(outcome=Outcome(color, Ending.FIVE, line))
        elif len(self._stones) == self.rules.size**2:
            self._set(outcome=Outcome(None, Ending.FULL_BOARD))


def _forbidden_error(point: Point, foul: Foul) -> ForbiddenMoveError:
    if foul is Foul.OVERLINE:
        return ForbiddenMoveError("{point} is forbidden to Black: an overline", point=str(point))
    if foul is Foul.DOUBLE_FOUR:
        return ForbiddenMoveError("{point} is forbidden to Black: a double four", point=str(point))
    return ForbiddenMoveError("{point} is forbidden to Black: a double three", point=str(point))
