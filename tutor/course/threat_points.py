"""The points at which the opponent threatens to play, for the exercise "find the threat"."""

from gomoku import Point, Position, ShapeKind, five_points
from tutor.common.audience import Audience
from tutor.common.shape_words import shapes_phrase, side_name
from tutor.common.threats import shapes_on_board, threats_made
from tutor.i18n import N_, _

_FIVE = N_("Find the threat. Click where {opponent} could make five.")
_OPEN_FOUR = N_("Find the threat. Click where {opponent} could make an open four.")
_DOUBLE = N_("Find the threat. Click where {opponent} could make two threats with one stone.")


def threat_question(position: Position) -> tuple[str, tuple[Point, ...]]:
    """The untranslated question about the most urgent kind of threat, and all of its answers."""
    opponent = position.to_move.opponent
    if fives := five_points(position, opponent):
        return _FIVE, tuple(fives)
    turned = position.as_setup(opponent)
    shapes = shapes_on_board(turned, opponent, ShapeKind.OPEN_TWO)
    gains = sorted({gain for shape in shapes for gain in shape.gains if turned.is_legal(gain)})
    made = {gain: threats_made(turned, gain) for gain in gains}
    fours = [at for at in gains if any(each.kind is ShapeKind.OPEN_FOUR for each in made[at])]
    if fours:
        return _OPEN_FOUR, tuple(fours)
    return _DOUBLE, tuple(at for at in gains if len(made[at]) > 1)


def threat_sentence(position: Position, point: Point) -> str:
    """What a stone of the opponent's would make there."""
    opponent = position.to_move.opponent
    turned = position.as_setup(opponent)
    if not turned.is_legal(point):
        return _("{move} is forbidden to Black.").format(move=point)
    made = threats_made(turned, point)
    if made and made[0].kind is ShapeKind.FIVE:
        text = _("At {move}, {opponent} would make five.")
    elif made:
        text = _("At {move}, {opponent} would make {made}.")
    else:
        text = _("At {move}, {opponent} would make no four and no open three.")
    phrase = shapes_phrase(made, Audience.IMPROVER)
    return text.format(move=point, opponent=side_name(opponent), made=phrase)
