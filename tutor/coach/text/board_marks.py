"""What to point at on the board beside a move's explanation, in the window and on paper alike."""

from dataclasses import dataclass

from gomoku import Point, Position
from tutor.coach.text.explanation import MoveExplanation
from tutor.common.shape_words import side_name
from tutor.i18n import _

LIT_COLOR = "#2569b5"
BETTER_COLOR = "#128a3a"
REPLY_COLOR = "#8e3fd1"


@dataclass(frozen=True)
class RingedPoints:
    """Points that are ringed in one colour, and the legend's words for them."""

    points: tuple[Point, ...]
    color: str
    meaning: str


def marked_position(explanation: MoveExplanation) -> tuple[Position, list[RingedPoints]]:
    """The position after the move, and its rings. No point has two."""
    move, opponent = explanation.move, side_name(explanation.move.color.opponent)
    position = explanation.before.play(move.move, allow_forbidden=True)
    if not explanation.text:
        return position, []
    first = move.findings[0] if move.findings and not move.neutral else None
    lit = [point for point in first.stones if point in position.stones] if first else []
    wanted = [(lit, LIT_COLOR, _("Stones that matter"))]
    if not move.grade.is_good:
        found = move.findings[0] if move.fact else explanation.win
        remedies = (found.answers if found else move.saves) or (move.best,)
        reply = explanation.consequence.moves[:1] if explanation.consequence else ()
        wanted = [
            (list(filter(None, [move.move])), explanation.color, _("The move played")),
            (list(filter(None, remedies)), BETTER_COLOR, _("Better")),
            (list(filter(None, reply)), REPLY_COLOR, _("{side}'s answer").format(side=opponent)),
            *wanted,
        ]
    rings, taken = [], set[Point]()
    for points, color, meaning in wanted:
        if free := tuple(point for point in points if point not in taken):
            rings.append(RingedPoints(free, color, meaning))
            taken.update(free)
    return position, rings
