"""What the board alone asks of the side to move: make five, block a four, and so on.

Nothing here searches, so it holds in a won or a lost game alike, and needs no engine.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from gomoku import Color, Move, Point, Position, Shape, ShapeKind, five_points
from tutor.coach.analysis.stone_effects import effect_of, threats_of
from tutor.common.threats import blocking_points, shapes_on_board


class BoardFactKind(StrEnum):
    """The most urgent first."""

    MAKE_FIVE = "make-five"
    BLOCK_FOUR = "block-four"
    MAKE_OPEN_FOUR = "make-open-four"
    BLOCK_THREE = "block-three"

    @property
    def is_own(self) -> bool:
        """Whether it is the mover's own win, and not the opponent's threat."""
        return self in (BoardFactKind.MAKE_FIVE, BoardFactKind.MAKE_OPEN_FOUR)


@dataclass(frozen=True)
class BoardFact:
    """`shapes` are the fours or the open threes, and `answers` the legal points that do the job.

    Where no stone stops them all, a block of any one is an answer, and `is_enough` is false.
    """

    kind: BoardFactKind
    position: Position
    shapes: tuple[Shape, ...]
    answers: tuple[Point, ...]
    is_enough: bool = True

    @property
    def stones(self) -> tuple[Point, ...]:
        """Those of the first shape, in their order along the line."""
        return self.shapes[0].stones

    def is_met_by(self, move: Move) -> bool:
        """A four of one's own comes before a three, and any win as quick is as good."""
        if move is None or not self.position.is_legal(move):
            return False
        if move in self.answers or self.kind in (BoardFactKind.MAKE_FIVE, BoardFactKind.BLOCK_FOUR):
            return move in self.answers
        done = effect_of(self.position, move)
        if self.kind is BoardFactKind.BLOCK_THREE:
            return bool(done.fours) or not done.left
        fives = five_points(done.after, self.position.to_move)
        return len(fives) > 1 or not all(map(done.after.is_legal, fives))


@lru_cache(maxsize=512)
def fact_at(position: Position) -> BoardFact | None:
    """The most urgent fact, if there is one and the rule lets the mover do something about it."""
    if position.outcome:
        return None
    side = position.to_move
    if fives := five_points(position, side):
        return BoardFact(BoardFactKind.MAKE_FIVE, position, _fours(position, side), tuple(fives))
    if fives := five_points(position, side.opponent):
        blocks, fours = tuple(filter(position.is_legal, fives)), _fours(position, side.opponent)
        fact = BoardFact(BoardFactKind.BLOCK_FOUR, position, fours, blocks, len(fives) == 1)
        return fact if blocks else None
    if threes := threats_of(position, side):
        gains = tuple(dict.fromkeys(gain for three in threes for gain in three.gains))
        return BoardFact(BoardFactKind.MAKE_OPEN_FOUR, position, threes, gains)
    threes = threats_of(position, side.opponent)
    some = tuple(sorted({point for three in threes for point in blocking_points(position, three)}))
    every = tuple(point for point in some if not effect_of(position, point).left)
    fact = BoardFact(BoardFactKind.BLOCK_THREE, position, threes, every or some, bool(every))
    return fact if some else None


def missed_fact(position: Position, move: Move) -> BoardFact | None:
    fact = fact_at(position)
    return fact if fact and not fact.is_met_by(move) else None


def facts_in(final: Position, side: Color | None = None) -> Iterator[tuple[BoardFact, Move]]:
    """Every fact that arose in a game, seen or missed, with the move that was then played."""
    position = final.rewind(0)
    for move in final.moves:
        if side in (None, position.to_move) and (fact := fact_at(position)):
            yield fact, move
        position = position.play(move, allow_forbidden=True)


def _fours(position: Position, color: Color) -> tuple[Shape, ...]:
    exact = tuple(shape for shape in threats_of(position, color) if shape.kind >= ShapeKind.FOUR)
    return exact or tuple(shapes_on_board(position, color, ShapeKind.FOUR))
