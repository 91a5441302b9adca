"""A game in progress between two seats: its position, opening rule, clock and ending.

It knows the rules, and nothing of who sits in the seats or where the game is stored.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from gomoku import Clock, Color, Move, OpeningState, Position, Seat, format_move, parse_point
from records import GameRecord, Note, Result, Termination

ClockReadings = tuple[tuple[int, float, float], ...]


@dataclass(frozen=True)
class GameEnding:
    """A draw has no `winner`. Nor has a game that was `called_off`, which has no result."""

    winner: Seat | None = None
    termination: Termination | None = None
    called_off: bool = False

    @classmethod
    def resignation(cls, loser: Seat) -> GameEnding:
        return cls(loser.other, Termination.RESIGNATION)


AGREED_DRAW = GameEnding(None, Termination.AGREEMENT)


@dataclass(frozen=True)
class GameState:
    """`black` is the seat that has Black, which an `opening` may change.

    `declared` is an ending that neither the board nor the clock need show, such as a resignation.
    `clock_readings` has the number of each move, and both seats' seconds after it.
    """

    position: Position
    opening: OpeningState | None = None
    clock: Clock | None = None
    black: Seat = Seat.OPENER
    declared: GameEnding | None = None
    clock_readings: ClockReadings = ()

    @property
    def unfinished_opening(self) -> OpeningState | None:
        return self.opening if self.opening and self.opening.turn else None

    @property
    def seat_on_turn(self) -> Seat:
        if self.opening and self.opening.turn:
            return self.opening.turn.seat
        return self.seat_with(self.position.to_move)

    @property
    def ending(self) -> GameEnding | None:
        if self.declared:
            return self.declared
        if self.clock and (flagged := self.clock.flagged) is not None:
            return GameEnding(flagged.other, Termination.TIME)
        if outcome := self.position.outcome:
            winner = self.seat_with(outcome.winner) if outcome.winner else None
            return GameEnding(winner, Termination(outcome.ending.value))
        return None

    @property
    def winner(self) -> Color | None:
        seat = ending.winner if (ending := self.ending) else None
        return None if seat is None else self.color_of(seat)

    def seat_with(self, color: Color) -> Seat:
        return self.black if color is Color.BLACK else self.black.other

    def color_of(self, seat: Seat) -> Color:
        return Color.BLACK if seat is self.black else Color.WHITE

    def play(self, move: Move, *, allow_forbidden: bool = False) -> GameState:
        position = self.position.play(move, allow_forbidden=allow_forbidden)
        return self._end_turn(replace(self, position=position))

    def open_with(self, play: OpeningState) -> GameState:
        """The game once its opening has come this far."""
        return self._end_turn(replace(self, position=play.position, opening=play, black=play.black))

    def answer(self, text: str) -> GameState:
        """The next step of the opening, or after it a move, as text."""
        if opening := self.unfinished_opening:
            return self.open_with(opening.answer(text))
        return self.play(None if text == format_move(None) else parse_point(text))

    def spend(self, seconds: float) -> GameState:
        """Run the clock of whoever is on turn."""
        if not self.clock or self.ending:
            return self
        return replace(self, clock=self.clock.spend(self.seat_on_turn, seconds))

    def record(self, names: Sequence[str], **fields: Any) -> GameRecord:
        """`names` are by seat, and `fields` are further ones of the record."""
        if ending := self.ending:
            result = None if ending.called_off else Result.won_by(self.winner)
            fields |= {"result": result, "termination": ending.termination}
        if self.opening:
            fields |= {"opening_rule": self.opening.rule, "opening_log": self.opening.log}
        black, white = names[self.black], names[self.black.other]
        record = GameRecord.from_position(self.position, black=black, white=white, **fields)
        return self._with_times(record, self.clock) if self.clock else record

    def _with_times(self, record: GameRecord, clock: Clock) -> GameRecord:
        """As SGF has them. A colour's time is that of the player who ended with it."""
        facts = [("TM", (f"{clock.seconds:g}",))]
        facts += [("OT", (f"{clock.increment:g} fischer",))] * bool(clock.increment)
        notes = {0: Note(properties=tuple(facts))}
        for number, *left in self.clock_readings:
            if number <= len(self.position.moves):  # Later ones were taken back.
                color = record.color(number)
                name, seconds = f"{color[0].upper()}L", left[self.seat_with(color)]
                notes[number] = Note(properties=((name, (f"{seconds:.1f}",)),))
        return replace(record, tree=record.tree.with_notes(notes))

    def _end_turn(self, after: GameState) -> GameState:
        if not (clock := self.clock):
            return after
        if after.seat_on_turn is not self.seat_on_turn:
            clock = clock.finish_turn(self.seat_on_turn)
        done, left = len(self.position.moves), (clock.left(Seat.OPENER), clock.left(Seat.CHOOSER))
        readings = [each for each in self.clock_readings if each[0] <= done]
        readings += ((n + 1, *left) for n in range(done, len(after.position.moves)))
        return replace(after, clock=clock, clock_readings=tuple(readings))
