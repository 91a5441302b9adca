"""The skills that a player showed in a game. The board alone decides them."""

from collections.abc import Iterator
from enum import StrEnum

from gomoku import Color, Position, ShapeKind
from tutor.coach.audience import Audience
from tutor.coach.effects import Effect, effect_of
from tutor.coach.praise import praise


class Feat(StrEnum):
    """The values are stored, so they never change."""

    BLOCK = "block"
    COUNTER = "counter"
    OPEN_FOUR = "open-four"
    DOUBLE_THREE = "double-three"
    FOUR_THREE = "four-three"


def feats_of(final: Position, side: Color, given: int = 0) -> set[Feat]:
    """Of the moves after the first `given`. One that overlooks something urgent shows nothing."""
    position, found = final.rewind(given), set[Feat]()
    for move in final.moves[given:]:
        if move and position.to_move is side and position.is_legal(move):
            shown = set(_shown_by(effect_of(position, move))) - found
            if shown and praise(position, move, Audience.BEGINNER):
                found |= shown
        position = position.play(move, allow_forbidden=True)
    return found


def _shown_by(effect: Effect) -> Iterator[Feat]:
    kinds = [shape.kind for shape in effect.threats]
    if ShapeKind.FIVE in kinds:
        return
    if ShapeKind.OPEN_FOUR in kinds:
        yield Feat.OPEN_FOUR
    elif ShapeKind.FOUR in kinds and ShapeKind.OPEN_THREE in kinds:
        yield Feat.FOUR_THREE
    elif kinds.count(ShapeKind.OPEN_THREE) > 1:
        yield Feat.DOUBLE_THREE
    if any(shape.kind is ShapeKind.OPEN_THREE for shape in effect.stopped):
        yield Feat.BLOCK
    if effect.stopped and kinds:
        yield Feat.COUNTER
