"""The chances that arose in one game, each seen or missed. The board alone decides them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gomoku import Color, Move, Point, Position, ShapeKind, five_points
from tutor.coach.analysis.board_facts import BoardFact, BoardFactKind, fact_at
from tutor.coach.analysis.stone_effects import effect_of
from tutor.common.concepts import PositionTrait
from tutor.common.stored_forms import StoredMove, StoredPoints, mistake_id
from tutor.common.threats import distance, is_diagonal, is_split, shapes_on_board

FAR_FROM = 3  # lines between the last move and the nearest point that does the job
_FORBIDDEN = (PositionTrait.FORBIDDEN,)


@dataclass(frozen=True)
class Chance:
    """It stood before move `number`, where the pupil first chose `played`.

    `number` is 0 in a quick look. `item` is the same wherever the same position came up. For
    Black's forbidden point, `stones` and `answers` are empty.
    """

    number: int
    item: str
    traits: tuple[PositionTrait, ...]
    is_seen: bool
    played: StoredMove
    stones: StoredPoints = ()
    answers: StoredPoints = ()


def chances_in(
    final: Position, side: Color, unaided: Sequence[Move], *, fouls_hidden: bool = False
) -> list[Chance]:
    """`unaided` holds, for each move of the game, what was first chosen there with no help.

    A shape counts once, however long it stands: overlooking it again is the same oversight.
    A forbidden point is Black's to see only if the board did not mark it.
    """
    found: dict[tuple[Point, ...], Chance | None] = {}
    position, can_trap = final.rewind(0), final.rules.restricts(side.opponent)
    for move, chosen in zip(final.moves, unaided, strict=False):
        if position.to_move is side:
            fact = fact_at(position)
            if can_trap and (not fact or fact.kind is BoardFactKind.BLOCK_THREE):
                fact = _trap(position) or fact
            if fact and fact.is_enough and not (chosen and puts_off(fact, chosen)):
                found.setdefault(fact.stones, chosen and chance_of(fact, chosen))
            if fouls_hidden and chosen and side is Color.BLACK:
                for point in position.forbidden_points():
                    if point == chosen or (point,) not in found:
                        found[point,] = _at(position, chosen, _FORBIDDEN, point != chosen)
        position = position.play(move, allow_forbidden=True)
    return sorted(filter(None, found.values()), key=lambda chance: chance.number)


def _trap(position: Position) -> BoardFact | None:
    """White's four that Black may not block. It wins as quickly as an open four."""
    for shape in shapes_on_board(position, Color.WHITE, ShapeKind.CLOSED_THREE):
        for gain in shape.gains:
            after = position.play(gain)
            if not all(map(after.is_legal, five_points(after, Color.WHITE))):
                return BoardFact(BoardFactKind.MAKE_OPEN_FOUR, position, (shape,), (gain,))
    return None


def puts_off(fact: BoardFact, move: Point) -> bool:
    """A four elsewhere must be answered, so the three is still there to see afterwards."""
    if fact.kind in (BoardFactKind.MAKE_FIVE, BoardFactKind.BLOCK_FOUR) or move in fact.answers:
        return False
    if fact.kind.is_own and fact.is_met_by(move):
        return False
    fours = effect_of(fact.position, move).fours
    return any(not set(fact.stones) <= set(four.stones) for four in fours)


def chance_of(fact: BoardFact, move: Point) -> Chance:
    traits = tuple(traits_of(fact))
    return _at(fact.position, move, traits, fact.is_met_by(move), fact.stones, fact.answers)


def _at(
    position: Position,
    move: Point,
    traits: tuple[PositionTrait, ...],
    is_seen: bool,
    *shown: tuple[Point, ...],
) -> Chance:
    number = len(position.moves) + 1
    return Chance(number, mistake_id(position), traits, is_seen, move, *shown)


def traits_of(fact: BoardFact) -> Iterator[PositionTrait]:
    """Of several shapes, only what they all share."""
    if fact.shapes[0].kind is ShapeKind.CLOSED_THREE:
        yield PositionTrait.FORBIDDEN
        return
    yield PositionTrait.OWN if fact.kind.is_own else PositionTrait.THREAT
    yield PositionTrait.FOUR if fact.shapes[0].kind >= ShapeKind.FOUR else PositionTrait.THREE
    for has, yes, no in (
        (is_split, PositionTrait.SPLIT, PositionTrait.SOLID),
        (is_diagonal, PositionTrait.DIAGONAL, PositionTrait.STRAIGHT),
    ):
        kinds = {yes if has(shape) else no for shape in fact.shapes}
        yield from kinds if len(kinds) == 1 else ()
    if fact.position.moves and (last := fact.position.moves[-1]):
        is_far = all(distance(last, point) >= FAR_FROM for point in fact.answers)
        yield PositionTrait.FAR if is_far else PositionTrait.NEAR
