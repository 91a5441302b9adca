"""Hints in three steps: what is going on, where to look, then the move and its reason."""

from dataclasses import dataclass

from gomoku import Move, Point, Position, Proof, StopSignal
from tutor.coach import reasons
from tutor.coach.examiner import Examiner
from tutor.coach.findings import Finding, Kind
from tutor.coach.sentences import paragraph, sentence, shape_name, side_name, tactic_name
from tutor.coach.tactics import Tactic, stones_used, tactic_of
from tutor.coach.threats import distance
from tutor.i18n import _

STEPS = 3


@dataclass(frozen=True)
class Hint:
    """`threat` is how the opponent would win if left alone, and `area` surrounds the move."""

    reason: Finding
    area: tuple[Point, ...]
    concerned: tuple[Point, ...] = ()
    threat: Tactic | None = None

    @property
    def move(self) -> Move:
        return self.reason.move

    def text(self, step: int) -> str:
        if step >= STEPS:
            return sentence(self.reason)
        return paragraph([self._situation(), _("Look at the marked area.") if step > 1 else ""])

    def stones(self, step: int) -> tuple[Point, ...]:
        """The stones to light up."""
        return self.concerned if step > 1 else ()

    def points(self, step: int) -> tuple[Point, ...]:
        """The empty points to mark."""
        if step >= STEPS:
            return (self.move,) if self.move else ()
        return self.area if step > 1 else ()

    def _situation(self) -> str:
        reason = self.reason
        side, opponent = side_name(reason.color), side_name(reason.color.opponent)
        if reason.kind is Kind.WINS and reason.tactic:
            text = _("{side} can win with {tactic}.")
            return text.format(side=side, tactic=tactic_name(reason.tactic))
        if self.threat:
            text = _("{opponent} threatens to win with {tactic}.")
            return text.format(opponent=opponent, tactic=tactic_name(self.threat))
        if reason.shape and reason.kind is Kind.BUILDS:
            text = _("{side} has time to build. Look for a new {shape}.")
            return text.format(side=side, shape=shape_name(reason.shape))
        if reason.shape:
            text = _("{opponent}'s {shape} could grow dangerous.")
            return text.format(opponent=opponent, shape=shape_name(reason.shape))
        return _("The coach sees no direct threat. Take a point with room to grow.")


def hint(position: Position, *, stop: StopSignal | None = None) -> Hint:
    """The advice that the review grades against, so following it is never a mistake."""
    examiner = Examiner(stop)
    advice = examiner.advice(position)
    reason = reasons.purpose(examiner, position, advice)
    return hint_for(position, reason, None if advice.proof else examiner.threat(position))


def hint_for(position: Position, reason: Finding, threat: Proof | None = None) -> Hint:
    area = area_around(position, reason.move) if reason.move else ()
    concerned = tuple(stone for stone in reason.stones if stone in position.stones)
    if threat is None:
        return Hint(reason, area, concerned)
    turned = position.as_setup(position.to_move.opponent)
    return Hint(reason, area, stones_used(turned, threat), tactic_of(turned, threat))


def area_around(position: Position, move: Point) -> tuple[Point, ...]:
    """The empty points of a 3x3 square that holds the move, though seldom in its middle."""
    shift = len(position.stones) + move.x + 2 * move.y
    last = position.rules.size - 2
    x, y = move.x + shift % 3 - 1, move.y + shift // 3 % 3 - 1
    middle = Point(min(last, max(1, x)), min(last, max(1, y)))
    square = (point for point in position.rules.points() if distance(point, middle) <= 1)
    return tuple(point for point in square if point not in position.stones)
