"""Hints in three steps: what is going on, where to look, then the move and its reason."""

from typing import Self

from gomoku import Point, Position, five_points
from tutor.coach.analysis.findings import HintedMove
from tutor.coach.analysis.grading import HOLDS
from tutor.coach.analysis.stone_effects import effect_of, threats_of
from tutor.coach.text.move_effects import effect_sentence
from tutor.coach.text.narration import NarratedLine, narrate, narrate_proof
from tutor.common.audience import Audience
from tutor.common.shape_words import move_name, paragraph, shapes_phrase, side_name, tactic_name
from tutor.common.tactics import stones_used, tactic_of
from tutor.common.threats import distance, makes_four, stones_of
from tutor.i18n import N_, _

STEPS = 3


class Hint(HintedMove):
    """A suggested move, given away one step at a time."""

    @classmethod
    def of(cls, suggestion: HintedMove) -> Self:
        return cls(**vars(suggestion))

    def text(self, step: int, audience: Audience = Audience.CLUB) -> str:
        if step >= STEPS:
            done = effect_sentence(self.position, self.move, audience)
            first = done or _("Play {move}.").format(move=move_name(self.move))
            return paragraph([first, self._say(self._reason(audience), audience)])
        where = _("Look at the marked area.") if step > 1 else ""
        return paragraph([self.situation(audience), where])

    def stones(self, step: int, audience: Audience = Audience.CLUB) -> tuple[Point, ...]:
        """The stones to light up. A beginner sees them from the first step."""
        if step < 2 and audience is not Audience.BEGINNER:
            return ()
        position = self.position
        urgent = threats_of(position, position.to_move.opponent)
        if urgent and not (self.win and self.win.plies == 1):
            return stones_of(urgent[:2])
        if self.win and audience.could_see(self.win.plies):
            return stones_used(position, self.win)
        if self.threat and (key := effect_of(self._turned, self.threat.move).made):
            return tuple(stone for stone in stones_of(key) if stone in position.stones)
        done = effect_of(position, self.move) if self.move else None
        shapes = (*done.made[:2], *done.blocked[:2]) if done else ()
        return tuple(stone for stone in stones_of(shapes) if stone in position.stones)

    def points(self, step: int) -> tuple[Point, ...]:
        """The empty points to mark."""
        if self.move is None or step < 2:
            return ()
        return (self.move,) if step >= STEPS else area_around(self.position, self.move)

    def line(self, audience: Audience) -> NarratedLine:
        """The win, or the threat, if they could follow it. Otherwise the next few moves."""
        if self.win and audience.could_see(self.win.plies):
            return narrate_proof(self.position, self.win, audience, intro=self.situation(audience))
        if self.threat and audience.could_see(self.threat.plies):
            intro = self._say(N_("This is how {opponent} wins if {side} does nothing."), audience)
            return narrate_proof(self._turned, self.threat, audience, intro=intro)
        intro = _("This is how the coach expects the game to go on.")
        return narrate(self.position, (self.move, *self.likely_moves), audience, intro=intro)

    def situation(self, audience: Audience) -> str:
        """What is going on, the urgent thing first."""
        return self._say(self._urgent() or self._calm(audience), audience)

    def _urgent(self) -> str:
        position = self.position
        threats = threats_of(position, position.to_move.opponent)
        fives = five_points(position, position.to_move.opponent)
        if five_points(position, position.to_move):
            if fives:
                return N_("{opponent} has a four, but {side} can make five first.")
            return N_("{side} can make five right now.")
        if len(fives) > 1:
            return N_("{opponent} can make five at two points. Block one of them.")
        if fives and not position.is_legal(fives[0]):
            return N_("{opponent} has a four, and the only block is forbidden to {side}.")
        if fives:
            return N_("{opponent} has a four. Block it.")
        if not (threats and self.move):
            return ""
        if not makes_four(position, self.move) or effect_of(position, self.move).stopped:
            return N_("{opponent} has {urgent}. Block before it becomes an open four.")
        if self.win:
            return N_("{opponent} has {urgent}, but a four comes first. {side} is faster!")
        return N_("{opponent} has {urgent}. {side} can play a four first, and block afterwards.")

    def _calm(self, audience: Audience) -> str:
        done = effect_of(self.position, self.move) if self.move else None
        if not self.position.stones:
            return N_("Start in the centre, where lines have the most room.")
        if self.win and audience.could_see(self.win.plies):
            return N_("{side} can win with {tactic}.")
        if self.threat and audience.could_see(self.threat.plies):
            return N_("{opponent} threatens to win with {tactic}.")
        if done and done.threats:
            return N_("{side} can attack. Look for a move that makes {made}.")
        if self.threat:
            return N_("{opponent}'s stones are about to join up. Get in their way first.")
        if done and done.made and audience is not Audience.BEGINNER:
            return N_("The coach sees no threat, so there is time to build. Look for {made}.")
        if done and done.blocked and not done.made:
            return N_("{opponent}'s stones are lining up. It is good to get in their way early.")
        if self.position.to_move not in self.position.stones.values():
            return N_("Put your first stone close to {opponent}'s.")
        return N_("The coach sees no threat, so there is time to build. Keep your stones close.")

    def _reason(self, audience: Audience) -> str:
        if self.win:
            is_told = self.win.plies > 1 and audience.could_see(self.win.plies)
            return N_("It wins by force, with {tactic}.") if is_told else ""
        if self.threat is None or self.move is None:
            return ""
        if self.chance < HOLDS and audience is not Audience.BEGINNER:
            return N_(
                "The coach finds no safe defence, but this makes {opponent} work for the win."
            )
        done = effect_of(self.position, self.move)
        if done.stopped or self.chance < HOLDS:
            return ""
        if done.threats:
            return N_("{opponent} must answer it first. After that, watch out for {key}.")
        if audience.could_see(self.threat.plies):
            return N_("That stops {opponent} from winning with {tactic} at {key}.")
        return N_("Otherwise {opponent}'s stones would join up at {key}.")

    @property
    def _turned(self) -> Position:
        return self.position.as_setup(self.position.to_move.opponent)

    def _say(self, template: str, audience: Audience) -> str:
        position, side = self.position, self.position.to_move
        start, proof = (position, self.win) if self.win else (self._turned, self.threat)
        done = effect_of(position, self.move) if self.move else None
        return template and _(template).format(
            side=side_name(side),
            opponent=side_name(side.opponent),
            move=move_name(self.move),
            key=proof.move if proof else "",
            tactic=tactic_name(tactic_of(start, proof), audience) if proof else "",
            made=shapes_phrase(done.threats or done.made, audience) if done else "",
            urgent=shapes_phrase(threats_of(position, side.opponent), audience),
        )


def area_around(position: Position, move: Point) -> tuple[Point, ...]:
    """The empty points of a 3x3 square that holds the move, though seldom in its middle."""
    shift = len(position.stones) + move.x + 2 * move.y
    last = position.rules.size - 2
    x, y = move.x + shift % 3 - 1, move.y + shift // 3 % 3 - 1
    middle = Point(min(last, max(1, x)), min(last, max(1, y)))
    square = (point for point in position.rules.points() if distance(point, middle) <= 1)
    return tuple(point for point in square if point not in position.stones)
