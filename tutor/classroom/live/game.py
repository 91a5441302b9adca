"""One game between two computers, as an immutable value. The host and both players hold it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from gomoku import (
    Clock,
    Color,
    OpeningPlay,
    OpeningRule,
    Position,
    Rule,
    Rules,
    Seat,
    format_move,
    parse_point,
)
from records import GameRecord, Result, Termination
from tutor.classroom.live.errors import LiveError

PASS = format_move(None)

Id = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9-]{7,63}\Z")]
Name = Annotated[str, Meta(max_length=200)]


@dataclass(frozen=True)
class Person:
    id: Id
    name: Name


@dataclass(frozen=True)
class LiveTerms:
    """With no `seconds` there is no clock. A game of an `event` cannot be called off by pupils."""

    rule: Rule = Rule.FREESTYLE
    size: int = 15
    opening: OpeningRule | None = None
    seconds: float = 0.0
    increment: float = 0.0
    event: Name = ""
    round: Name = ""

    def __post_init__(self) -> None:
        Rules(self.rule, self.size)
        if self.seconds or self.increment:
            Clock(self.seconds, self.increment)

    @property
    def rules(self) -> Rules:
        return Rules(self.rule, self.size)


@dataclass(frozen=True)
class GameEnding:
    """A draw has no `winner`. Nor has a game that was `called_off`, which has no result."""

    winner: Seat | None = None
    termination: Termination | None = None
    called_off: bool = False


@dataclass(frozen=True)
class LiveGame:
    """`players` are by seat, and the opener has Black unless an opening rule swaps the colours.

    `log` holds every answer as text: those of the opening, then the moves.
    """

    id: Id
    players: tuple[Person, Person]
    terms: LiveTerms
    date: str
    log: tuple[str, ...] = ()
    used: tuple[float, float] = (0.0, 0.0)  # as in Clock
    draw_offer: Seat | None = None
    offered_at: tuple[int, int] = (-1, -1)  # the length of the log at each seat's last offer
    verdict: GameEnding | None = None

    @cached_property
    def _state(self) -> tuple[OpeningPlay | None, Position]:
        rules = self.terms.rules
        opening = OpeningPlay(self.terms.opening, rules) if self.terms.opening else None
        state = opening, Position(rules)
        for text in self.log:
            state = _advance(*state, text)
        return state

    @property
    def opening(self) -> OpeningPlay | None:
        return self._state[0]

    @property
    def asking(self) -> OpeningPlay | None:
        """The opening, while it waits for an answer."""
        return self.opening if self.opening and self.opening.turn and not self.verdict else None

    @property
    def position(self) -> Position:
        return self._state[1]

    @property
    def black(self) -> Seat:
        return self.opening.black if self.opening else Seat.OPENER

    @property
    def to_act(self) -> Seat | None:
        if self.verdict:
            return None
        if self.opening and self.opening.turn:
            return self.opening.turn.seat
        return self.seat_with(self.position.to_move)

    @property
    def clock(self) -> Clock | None:
        terms = self.terms
        return Clock(terms.seconds, terms.increment, self.used) if terms.seconds else None

    def has(self, pupil_id: str) -> bool:
        return any(player.id == pupil_id for player in self.players)

    def seat_with(self, color: Color) -> Seat:
        return self.black if color is Color.BLACK else self.black.other

    def color_of(self, seat: Seat) -> Color:
        return Color.BLACK if seat is self.black else Color.WHITE

    def seat_of(self, pupil_id: str) -> Seat:
        for seat in Seat:
            if self.players[seat].id == pupil_id:
                return seat
        raise LiveError("This is not your game.")

    def answer(self, seat: Seat, step: int, text: str) -> LiveGame:
        """`step` is the length of the log as the player saw it, so a repeat changes nothing."""
        if self.log[step : step + 1] == (text,):
            return self
        self._require_running()
        if seat is not self.to_act or step != len(self.log):
            raise LiveError("It is not your turn.")
        _opening, position = state = _advance(*self._state, text)
        # A move declines the opponent's offer, and leaves the mover's own standing.
        offer = self.draw_offer if self.draw_offer is seat else None
        after = replace(self, log=(*self.log, text), draw_offer=offer)
        after.__dict__["_state"] = state
        if outcome := position.outcome:
            winner = None if outcome.winner is None else after.seat_with(outcome.winner)
            return after.ended(GameEnding(winner, Termination(outcome.ending.value)))
        if self.clock and after.to_act is not seat:
            return after._with(used=self.clock.finish_turn(seat).used)
        return after

    def spend(self, seconds: float) -> LiveGame:
        """Charge the player whose turn it is. One who runs out of time loses."""
        if self.clock is None or (seat := self.to_act) is None:
            return self
        clock = self.clock.spend(seat, seconds)
        after = self._with(used=clock.used)
        if clock.flagged is None:
            return after
        return after.ended(GameEnding(seat.other, Termination.TIME))

    def resign(self, seat: Seat) -> LiveGame:
        return self.ended(GameEnding(seat.other, Termination.RESIGNATION))

    def offer_draw(self, seat: Seat) -> LiveGame:
        """An offer that meets the opponent's ends the game. Nobody may pester: one a move."""
        self._require_running()
        if self.draw_offer is seat.other:
            return self.ended(GameEnding(None, Termination.AGREEMENT))
        if self.offered_at[seat] == len(self.log):
            raise LiveError("You have already offered a draw at this move.")
        offered_at = tuple(len(self.log) if s is seat else self.offered_at[s] for s in Seat)
        return self._with(draw_offer=seat, offered_at=offered_at)

    def decline_draw(self, seat: Seat) -> LiveGame:
        return self._with(draw_offer=None) if self.draw_offer is seat.other else self

    def ended(self, verdict: GameEnding) -> LiveGame:
        self._require_running()
        return self._with(verdict=verdict, draw_offer=None)

    def record(self, seat: Seat) -> GameRecord:
        """The game as it is kept in the records of the player at `seat`."""
        verdict, result = self.verdict, None
        if verdict and not verdict.called_off:
            winner = None if verdict.winner is None else self.color_of(verdict.winner)
            result = Result.won_by(winner)
        return GameRecord.from_position(
            self.position,
            black=self.players[self.black].name,
            white=self.players[self.black.other].name,
            result=result,
            termination=verdict.termination if verdict else None,
            date=self.date,
            event=self.terms.event,
            round=self.terms.round,
            human=self.color_of(seat),
            opening_rule=self.terms.opening,
            opening_log=self.opening.log if self.opening else (),
        )

    def _with(self, **changes: object) -> LiveGame:
        """A copy that need not replay the log."""
        after = replace(self, **changes)  # type: ignore[arg-type]
        after.__dict__["_state"] = self._state
        return after

    def _require_running(self) -> None:
        if self.verdict:
            raise LiveError("This game is over.")


def _advance(
    opening: OpeningPlay | None, position: Position, text: str
) -> tuple[OpeningPlay | None, Position]:
    if opening and opening.turn:
        opening = opening.answer(text)
        return opening, opening.position
    return opening, position.play(None if text == PASS else parse_point(text))
