"""What to point at on the board beside a move's explanation, in the window and on paper alike."""

from dataclasses import dataclass

from gomoku import Move, Point, Position
from tutor.coach.appraisal import MoveReview
from tutor.coach.review import Review

LIT_COLOR = "#2569b5"
BETTER_COLOR = "#128a3a"


@dataclass(frozen=True)
class Exhibit:
    """The position after a move. `danger` is where the opponent's win starts."""

    position: Position
    lit: tuple[Point, ...] = ()
    better: tuple[Point, ...] = ()
    danger: Move = None


def exhibit(review: Review, move: MoveReview) -> Exhibit:
    position = review.final.rewind(move.number)
    if not move.findings:
        return Exhibit(position)
    first = move.findings[0]
    lit = tuple(point for point in first.stones if point in position.stones and point != move.move)
    remedies = first.answers or (() if move.grade.is_good else (move.best,))
    better = tuple(point for point in remedies if point and point not in position.stones)
    refuted = (each.proof for each in move.findings if each.move == move.move and each.is_refuted)
    danger = next((proof.move for proof in refuted if proof), None)
    return Exhibit(position, lit, better, danger)
