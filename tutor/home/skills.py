"""The skills that a player showed in a game. The board alone decides them."""

from collections.abc import Iterator
from enum import StrEnum

from gomoku import Color, Position, ShapeKind
from tutor.coach.analysis.stone_effects import MoveEffect, effect_of, overlooks_threat


class SkillShownInGame(StrEnum):
    """The values are stored, so they never change."""

    BLOCK = "block"
    COUNTER = "counter"
    OPEN_FOUR = "open-four"
    DOUBLE_THREE = "double-three"
    FOUR_THREE = "four-three"


def skills_shown(final: Position, side: Color, given: int = 0) -> set[SkillShownInGame]:
    """Of the moves after the first `given`. One that overlooks something urgent shows nothing."""
    position, found = final.rewind(given), set[SkillShownInGame]()
    for move in final.moves[given:]:
        if move and position.to_move is side and position.is_legal(move):
            effect = effect_of(position, move)
            if (shown := set(_shown_by(effect)) - found) and not overlooks_threat(effect):
                found |= shown
        position = position.play(move, allow_forbidden=True)
    return found


def _shown_by(effect: MoveEffect) -> Iterator[SkillShownInGame]:
    kinds = [shape.kind for shape in effect.threats]
    if ShapeKind.FIVE in kinds:
        return
    if ShapeKind.OPEN_FOUR in kinds:
        yield SkillShownInGame.OPEN_FOUR
    elif ShapeKind.FOUR in kinds and ShapeKind.OPEN_THREE in kinds:
        yield SkillShownInGame.FOUR_THREE
    elif kinds.count(ShapeKind.OPEN_THREE) > 1:
        yield SkillShownInGame.DOUBLE_THREE
    if any(shape.kind is ShapeKind.OPEN_THREE for shape in effect.stopped):
        yield SkillShownInGame.BLOCK
    if effect.stopped and kinds:
        yield SkillShownInGame.COUNTER
