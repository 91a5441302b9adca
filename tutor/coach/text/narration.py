"""A line of play, told a move at a time. Captions are read off the board, with no search.

A caption names only the shapes that its step holds, so what is said is what is drawn.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from gomoku import Color, Foul, Move, Position, Proof, Shape, ShapeKind
from tutor.coach.analysis.stone_effects import MoveEffect, effect_of
from tutor.common.audience import Audience
from tutor.common.shape_words import foul_name, shapes_phrase, side_name
from tutor.common.threats import longest_row
from tutor.i18n import N_, _


@dataclass(frozen=True)
class Caption:
    """`shapes` stand on the board after the move. `blocked` stood there before it."""

    text: str
    shapes: tuple[Shape, ...] = ()
    blocked: tuple[Shape, ...] = ()


@dataclass(frozen=True)
class NarratedMove:
    """`winner` is set in a line that is proved."""

    before: Position
    move: Move
    audience: Audience = Audience.CLUB
    winner: Color | None = None

    @cached_property
    def position(self) -> Position:
        return self.before.play(self.move, allow_forbidden=True)

    @cached_property
    def caption(self) -> Caption:
        if self.move is None:
            return Caption(_("{side} passes.").format(side=side_name(self.before.to_move)))
        return _CaptionWriter(
            effect_of(self.before, self.move), self.audience, self.winner
        ).caption()

    @property
    def text(self) -> str:
        return self.caption.text


@dataclass(frozen=True)
class NarratedLine:
    """`intro` is said before the first step."""

    start: Position
    steps: tuple[NarratedMove, ...] = ()
    intro: str = ""

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps)


def narrate(
    start: Position,
    moves: Iterable[Move],
    audience: Audience = Audience.CLUB,
    *,
    winner: Color | None = None,
    intro: str = "",
) -> NarratedLine:
    """Give `winner` only for a line of a proof."""
    steps: list[NarratedMove] = []
    for move in moves:
        before = steps[-1].position if steps else start
        steps.append(NarratedMove(before, move, audience, winner))
    return NarratedLine(start, tuple(steps), intro)


def narrate_proof(
    start: Position, proof: Proof, audience: Audience = Audience.CLUB, *, intro: str = ""
) -> NarratedLine:
    """The win of the side to move, against the defence that lasts longest."""
    return narrate(start, proof.main_line(start), audience, winner=start.to_move, intro=intro)


@dataclass(frozen=True)
class _CaptionWriter:
    """Says the most urgent thing that is true of a move."""

    effect: MoveEffect
    audience: Audience
    winner: Color | None

    @property
    def _side(self) -> Color:
        return self.effect.before.to_move

    def caption(self) -> Caption:
        effect = self.effect
        if self._side is Color.BLACK and (foul := effect.before.foul(effect.move)):
            return self._forbidden(foul)
        if effect.fours and effect.fours[0].kind is ShapeKind.FIVE:
            return self._say(N_("{side} plays {move}: five in a row!"), effect.fours[:1])
        if effect.left and effect.left[0].kind >= ShapeKind.FOUR:
            return self._too_late()
        if effect.fours:
            return self._four()
        if effect.left:
            return self._three_left()
        if effect.threats:
            return self._three()
        if effect.stopped:
            return self._block()
        return self._quiet()

    def _forbidden(self, foul: Foul) -> Caption:
        text = _("Black plays {move}, which is forbidden: it makes {foul}. White wins.")
        return Caption(text.format(move=self.effect.move, foul=foul_name(foul)))

    def _too_late(self) -> Caption:
        stopped, left = self.effect.stopped[:1], self.effect.left[:1]
        if stopped and stopped[0].kind is ShapeKind.OPEN_FOUR:
            text = N_("{side} blocks one end at {move}, but the other end is still open.")
            return self._say(text, left)
        if stopped and stopped[0].kind is ShapeKind.FOUR:
            return self._say(N_("{side} blocks at {move}, but {opponent} still has {made}."), left)
        return self._say(N_("{side} plays {move}, but {opponent} still has {made}."), left)

    def _four(self) -> Caption:
        effect = self.effect
        fours, gain = effect.fours, effect.fours[0].gains[0]
        if fours[0].kind is ShapeKind.OPEN_FOUR:
            text = N_("{side} plays {move}: {made}. {opponent} cannot block both ends.")
            return self._say(text, fours[:1])
        if len({shape.gains for shape in fours}) > 1:
            text = N_("{side} plays {move}: {made} at once. {opponent} cannot stop both.")
            return self._say(text, fours[:2])
        if self._side is Color.WHITE and effect.after.foul(gain):
            text = N_("{side} plays {move}: {made}. The only block, {gain}, is forbidden to Black.")
            return self._say(text, fours[:1])
        if effect.threats[-1].kind is ShapeKind.OPEN_THREE:
            both = (fours[0], effect.threats[-1])
            if effect_of(effect.after, gain).fours:
                return self._say(N_("{side} plays {move}: {made} at once."), both)
            text = N_("{side} plays {move}: {made} at once. {opponent} cannot stop both.")
            return self._say(text, both) if self._outruns_the_block() else self._only_answer(both)
        if effect.stopped:
            return self._counter(fours[:1])
        if self.winner is self._side.opponent:
            return self._say(N_("{side} gains time with {made} at {move}."), fours[:1])
        return self._only_answer(fours[:1])

    def _outruns_the_block(self) -> bool:
        """Whether the three of a four-three still stands once the four is blocked."""
        left = effect_of(self.effect.after, self.effect.fours[0].gains[0]).left
        return bool(left)

    def _only_answer(self, made: Sequence[Shape]) -> Caption:
        return self._say(N_("{side} plays {move}: {made}. {opponent} has only one answer."), made)

    def _three_left(self) -> Caption:
        effect, left = self.effect, self.effect.left[:1]
        if effect.stopped:
            text = N_("{side} blocks {blocked} at {move}, but {opponent} still has {made}.")
            return self._say(text, left, effect.stopped[:1])
        return self._say(N_("{side} plays {move}, but {opponent} still has {made}."), left)

    def _three(self) -> Caption:
        threes = self.effect.threats
        if self.effect.stopped:
            return self._counter(threes[:2])
        if len(threes) == 1:
            return self._say(N_("{side} plays {move}: {made}. {opponent} must answer it."), threes)
        text = N_("{side} plays {move}: {made} at once. That is two threats with one stone.")
        return self._say(text, threes[:2])

    def _counter(self, made: Sequence[Shape]) -> Caption:
        text = N_("{side} blocks {blocked} at {move} and makes {made}.")
        return self._say(text, made, self.effect.stopped[:1])

    def _block(self) -> Caption:
        stopped, made = self.effect.stopped[:1], self.effect.made[:2]
        if stopped[0].kind is ShapeKind.FOUR:
            return self._say(N_("{side} has to block at {move}."), (), stopped)
        if made and self.audience is not Audience.BEGINNER and self.winner is None:
            return self._counter(made)
        return self._say(N_("{side} blocks {blocked} at {move}."), (), stopped)

    def _quiet(self) -> Caption:
        made, blocked = self.effect.made[:2], self.effect.blocked[:2]
        is_beginner = self.audience is Audience.BEGINNER
        if self.winner is self._side:
            # In a proof, a move that is no four always threatens a win by fours.
            if is_beginner:
                return self._say(N_("{side} plays {move} and is ready to attack again."), made)
            return self._say(N_("{side} plays {move}, a set-up for a win by fours."), made)
        if self.winner and not blocked:
            return self._say(N_("{side} tries to defend at {move}."))
        if len(longest_row(self.effect.before, self.effect.move)) > 5:
            return self._say(N_("{side} plays {move}."))  # The row is the news, not a block.
        if blocked and (self.winner or not made):
            if is_beginner:
                text = N_("{side} plays {move}, in the way of {opponent}'s stones.")
                return self._say(text, (), blocked)
            return self._say(N_("{side} blocks {blocked} at {move}."), (), blocked)
        if not made:
            return self._say(N_("{side} plays {move}."))
        if is_beginner:
            return self._say(N_("{side} plays {move}, and these stones now work together."), made)
        if blocked:
            text = N_("{side} blocks {blocked} at {move} and makes {made}.")
            return self._say(text, made, blocked)
        return self._say(N_("{side} plays {move} and has {made}."), made)

    def _say(
        self, template: str, made: Sequence[Shape] = (), blocked: Sequence[Shape] = ()
    ) -> Caption:
        text = _(template).format(
            side=side_name(self._side),
            opponent=side_name(self._side.opponent),
            move=self.effect.move,
            made=shapes_phrase(made, self.audience),
            blocked=shapes_phrase(blocked, self.audience),
            gain=made[0].gains[0] if made and made[0].gains else "",
        )
        return Caption(text, tuple(made), tuple(blocked))
