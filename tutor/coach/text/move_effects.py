"""What a move achieves, as the rest of a sentence that starts with the move."""

from gomoku import Move, Point, Position, Shape, ShapeKind
from tutor.coach.analysis.effects import Effect, effect_of
from tutor.coach.analysis.likely_lines import is_far
from tutor.coach.analysis.reasons import is_usual_reply
from tutor.common.audience import Audience
from tutor.common.shape_words import row_phrase, shapes_phrase, side_name
from tutor.common.threats import distance, name_of
from tutor.i18n import N_, _


def effect_phrase(effect: Effect, audience: Audience, *, besides: Shape | None = None) -> str:
    """Empty if it makes and blocks nothing `besides` a block that goes without saying."""
    blocked = tuple(shape for shape in effect.blocked if shape != besides)
    stopped = [shape for shape in blocked if shape in effect.stopped]
    if effect.fours and effect.fours[0].kind is ShapeKind.FIVE:
        return _("makes five in a row")
    # Beside a threat, the smaller shapes are beside the point.
    made = effect.threats or (() if stopped and audience is Audience.BEGINNER else effect.made)
    if stopped:
        first = stopped[0]
        target = row_phrase(name_of(first), first.stones, audience)
        if first.kind is ShapeKind.OPEN_FOUR:
            return _("blocks only one end of {target}").format(target=target)
        return _(_with_target(bool(made))).format(target=target, made=shapes_phrase(made, audience))
    is_plain = audience is Audience.BEGINNER
    if effect.threats and (is_plain or len(made) > 1):
        blocked = ()
    fields = {
        "made": shapes_phrase(made, audience),
        "blocked": shapes_phrase(blocked, audience),
        "opponent": side_name(effect.before.to_move.opponent),
    }
    if is_plain and not effect.threats:
        partners = [_nearest(shape, effect.move) for shape in made or blocked]
        template = _plain_template(len(made), len(blocked))
        fields |= dict(zip(("one", "other"), map(str, partners), strict=False))
    else:
        template = _template(len(made), len(blocked))
        if len(shapes := blocked or made) == 1:
            # Its ends tell it from the next sentence's "an open two".
            fields["target"] = row_phrase(name_of(shapes[0]), shapes[0].stones, audience)
            template = _with_target(bool(made)) if blocked else N_("makes {target}")
    return template and _(template).format(**fields)


def _nearest(shape: Shape, move: Point) -> Point:
    return min(set(shape.stones) - {move}, key=lambda stone: (distance(stone, move), stone))


def _with_target(makes: bool) -> str:
    return N_("blocks {target} and makes {made}") if makes else N_("blocks {target}")


def _template(made: int, blocked: int) -> str:
    if made and blocked:
        return N_("blocks {blocked} and makes {made}")
    return N_("makes {made}") if made else N_("blocks {blocked}") if blocked else ""


def _plain_template(made: int, blocked: int) -> str:
    """For those who have not met twos and closed threes."""
    if made and blocked:
        return N_("lines up with {one} and also gets in {opponent}'s way")
    if made:
        return N_("lines up with both {one} and {other}") if made > 1 else N_("lines up with {one}")
    if blocked > 1:
        return N_("gets in the way of two of {opponent}'s lines")
    return N_("gets in the way of {opponent}'s line through {one}") if blocked else ""


def effect_sentence(position: Position, move: Move, audience: Audience) -> str:
    done = move and effect_phrase(effect_of(position, move), audience)
    return _("{move} {effect}.").format(move=move, effect=done) if done else ""


def quiet_sentence(position: Position, move: Move) -> str:
    """For a good move that makes and blocks nothing."""
    if move is None:
        return ""
    if move == position.rules.centre and not position.stones:
        text = _("{move} takes the centre, where lines have the most room.")
    elif is_usual_reply(position, move):
        text = _("{move} stands right beside the first stone, as in the usual openings.")
    elif is_far(position, move):
        return ""
    else:
        text = _("{move} is a quiet move that stays close to the other stones.")
    return text.format(move=move)


def lost_game_sentence(position: Position, move: Move, audience: Audience) -> str:
    """In a lost game only a block or a four is worth a word. More would sound like praise."""
    if move is None:
        return ""
    effect = effect_of(position, move)
    if not effect.stopped:
        text = _("{move} makes a four, but that only gains time.")
        return text.format(move=move) if effect.fours else ""
    shape = effect.stopped[0]
    if shape.kind is ShapeKind.OPEN_FOUR:
        return effect_sentence(position, move, audience)
    text = _("{move} blocks {target}, but too late.")
    if shape.kind is ShapeKind.FOUR:
        text = _("{move} is the only way to block {target}.")
    return text.format(move=move, target=row_phrase(name_of(shape), shape.stones, audience))
