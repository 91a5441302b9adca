"""What a move achieves, as the rest of a sentence that starts with the move."""

from gomoku import Move, Position, ShapeKind
from tutor.coach.analysis.stone_effects import MoveEffect, effect_of
from tutor.common.audience import Audience
from tutor.common.shape_words import row_phrase, shapes_phrase, side_name
from tutor.common.threats import name_of
from tutor.i18n import N_, _


def effect_phrase(effect: MoveEffect, audience: Audience) -> str:
    """Empty if it makes and blocks nothing that the audience has a name for."""
    is_plain, stopped = audience is Audience.BEGINNER, effect.stopped
    if effect.fours and effect.fours[0].kind is ShapeKind.FIVE:
        return _("makes five in a row")
    # Beside a threat, the smaller shapes are beside the point.
    made = effect.threats or (() if is_plain else effect.made)
    if stopped:
        first = stopped[0]
        target = row_phrase(name_of(first), first.stones, audience)
        if first.kind is ShapeKind.OPEN_FOUR:
            return _("blocks only one end of {target}").format(target=target)
        return _(_with_target(bool(made))).format(target=target, made=shapes_phrase(made, audience))
    blocked = () if is_plain or len(effect.threats) > 1 else effect.blocked
    fields = {"made": shapes_phrase(made, audience), "blocked": shapes_phrase(blocked, audience)}
    template = _template(len(made), len(blocked))
    if len(shapes := blocked or made) == 1:
        # Its ends tell it from the next sentence's "an open two".
        fields["target"] = row_phrase(name_of(shapes[0]), shapes[0].stones, audience)
        template = _with_target(bool(made)) if blocked else N_("makes {target}")
    return template and _(template).format(**fields)


def _with_target(makes: bool) -> str:
    return N_("blocks {target} and makes {made}") if makes else N_("blocks {target}")


def _template(made: int, blocked: int) -> str:
    if made and blocked:
        return N_("blocks {blocked} and makes {made}")
    return N_("makes {made}") if made else N_("blocks {blocked}") if blocked else ""


def effect_sentence(position: Position, move: Move, audience: Audience) -> str:
    done = move and effect_phrase(effect_of(position, move), audience)
    return _("{move} {effect}.").format(move=move, effect=done) if done else ""


def three_left(position: Position, move: Move) -> str:
    """After a plain four, a reminder of the open three that it only put off."""
    done = effect_of(position, move) if move else None
    if not (done and done.left and [it.kind for it in done.threats] == [ShapeKind.FOUR]):
        return ""
    text = _("{opponent}'s open three is still there.")
    is_three = done.left[0].kind is ShapeKind.OPEN_THREE
    return text.format(opponent=side_name(position.to_move.opponent)) if is_three else ""
