"""What a player did well, and why it was good. Only a move that earned it is praised."""

from collections.abc import Container
from dataclasses import dataclass

from gomoku import Color, Point, Position, Shape, ShapeKind
from tutor.coach.analysis.board_facts import BoardFactKind, facts_in
from tutor.coach.analysis.stone_effects import MoveEffect, effect_of, overlooks_threat
from tutor.common.audience import Audience
from tutor.common.shape_words import shapes_phrase, side_name
from tutor.i18n import N_, _


@dataclass(frozen=True)
class Praise:
    """`position` is the one after the move, and `shapes` are those that `text` speaks of."""

    position: Position
    move: Point
    text: str
    shapes: tuple[Shape, ...]
    merit: int

    @property
    def number(self) -> int:
        return len(self.position.moves)


def best_moment(
    final: Position,
    side: Color,
    audience: Audience,
    among: Container[int],
) -> Praise | None:
    """The best thing that `side` did in the moves numbered in `among`, or else the earliest."""
    position, found = final.rewind(0), []
    for number, move in enumerate(final.moves, 1):
        if move and position.to_move is side and number in among and position.is_legal(move):
            found.append(praise(position, move, audience))
        position = position.play(move, allow_forbidden=True)
    return max(filter(None, found), key=lambda each: each.merit, default=None)


def surely_right(final: Position, side: Color) -> set[int]:
    """The numbers of the moves that no search could fault. A three's block may be the wrong one."""
    return {
        len(fact.position.moves) + 1
        for fact, move in facts_in(final, side)
        if fact.kind is not BoardFactKind.BLOCK_THREE and fact.is_enough and move in fact.answers
    }


def praise(before: Position, move: Point, audience: Audience) -> Praise | None:
    """Spoken to the player. Nothing for a move that overlooks something more urgent."""
    effect = effect_of(before, move)
    if overlooks_threat(effect) or not (found := _merit(effect, audience)):
        return None
    merit, template, made, blocked = found
    text = _(template).format(
        move=move,
        opponent=side_name(before.to_move.opponent),
        made=shapes_phrase(made, audience),
        blocked=shapes_phrase(blocked, audience),
    )
    return Praise(effect.after, move, text, (*made, *blocked), merit)


def _merit(
    effect: MoveEffect, audience: Audience
) -> tuple[int, str, tuple[Shape, ...], tuple[Shape, ...]] | None:
    made, threats, stopped = effect.made[:2], effect.threats[:2], effect.stopped[:1]
    best = threats[0].kind if threats else None
    if best is ShapeKind.FIVE:
        return 5, N_("With {move} you made five in a row."), made[:1], ()
    if best is ShapeKind.OPEN_FOUR:
        text = N_("With {move} you made {made}. {opponent} could not block both ends.")
        return 7, text, made[:1], ()
    if len(threats) > 1:
        text = N_("With {move} you made {made}: two threats with one stone.")
        return 9, text, threats, ()
    if stopped and (threats or (made and audience is not Audience.BEGINNER)):
        text = N_("With {move} you blocked {blocked}, and the same stone made {made} for you.")
        return 8 if threats else 6, text, made[:1], stopped
    if stopped:
        text = N_("{opponent} had {blocked}, and you blocked it at {move}.")
        return 4 if stopped[0].kind is ShapeKind.OPEN_THREE else 3, text, (), stopped
    if best is ShapeKind.OPEN_THREE:
        return 2, N_("With {move} you made {made}, which {opponent} had to answer."), threats, ()
    return None
