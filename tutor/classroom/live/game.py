"""One game between two computers, as an immutable value. The host and both players hold it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Annotated

from msgspec import Meta

from gomoku import Clock, OpeningRule, OpeningState, Position, Rule, Rules, Seat
from records import GameRecord
from tutor.classroom.live.errors import LiveError
from tutor.common.game_state import AGREED_DRAW, ClockReadings, GameEnding, GameState
from tutor.common.stored_forms import StoredPosition

Id = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9-]{7,63}\Z")]
Name = Annotated[str, Meta(max_length=200)]


@dataclass(frozen=True)
class LivePlayer:
    id: Id
    name: Name


@dataclass(frozen=True)
class LiveTerms:
    """With no `seconds` there is no clock. A game of an `event` cannot be called off by pupils.

    `start` is a set position. The opener has Black in it, whoever is to move.
    """

    rule: Rule = Rule.FREESTYLE
    size: int = 15
    opening: OpeningRule | None = None
    seconds: float = 0.0
    increment: float = 0.0
    event: Name = ""
    round: Name = ""
    start: StoredPosition | None = None

    def __post_init__(self) -> None:
        rules, start = self.rules, self.start
        if start and (start.rules != rules or start.moves or start.outcome or self.opening):
            raise LiveError("A game cannot start from this position under these rules.")
        if self.seconds or self.increment:
            Clock(self.seconds, self.increment)

    @property
    def rules(self) -> Rules:
        return Rules(self.rule, self.size)


@dataclass(frozen=True)
class LiveGame:
    """`players` are by seat, and the opener has Black unless an opening rule swaps the colours.

    `log` holds every answer as text: those of the opening, then the moves. With the fields
    after it, it is the form in which `state` is stored and sent.
    """

    id: Id
    players: tuple[LivePlayer, LivePlayer]
    terms: LiveTerms
    date: str
    log: tuple[str, ...] = ()
    used: tuple[float, float] = (0.0, 0.0)  # as in Clock
    draw_offer: Seat | None = None
    offered_at: tuple[int, int] = (-1, -1)  # the length of the log at each seat's last offer
    verdict: GameEnding | None = None
    clock_readings: ClockReadings = ()

    @cached_property
    def state(self) -> GameState:
        terms = self.terms
        opening = OpeningState(terms.opening, terms.rules) if terms.opening else None
        start = GameState(terms.start or Position(terms.rules), opening)
        state = reduce(GameState.answer, self.log, start)
        clock = Clock(terms.seconds, terms.increment, self.used) if terms.seconds else None
        return replace(
            state, clock=clock, declared=self.verdict, clock_readings=self.clock_readings
        )

    @property
    def asking(self) -> OpeningState | None:
        """The opening, while it waits for an answer."""
        return None if self.verdict else self.state.unfinished_opening

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def to_act(self) -> Seat | None:
        return None if self.verdict else self.state.seat_on_turn

    def has(self, pupil_id: str) -> bool:
        return any(player.id == pupil_id for player in self.players)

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
        state = self.state.answer(text)
        if state.ending:  # The last move earns no increment.
            state = replace(state, clock=self.state.clock)
        # A move declines the opponent's offer, and leaves the mover's own standing.
        offer = self.draw_offer if self.draw_offer is seat else None
        return replace(self, log=(*self.log, text), draw_offer=offer)._with(state)

    def spend(self, seconds: float) -> LiveGame:
        """Charge the player whose turn it is. One who runs out of time loses."""
        return self._with(self.state.spend(seconds))

    def resign(self, seat: Seat) -> LiveGame:
        return self.ended(GameEnding.resignation(seat))

    def offer_draw(self, seat: Seat) -> LiveGame:
        """An offer that meets the opponent's ends the game. Nobody may pester: one a move."""
        self._require_running()
        if self.draw_offer is seat.other:
            return self.ended(AGREED_DRAW)
        if self.offered_at[seat] == len(self.log):
            raise LiveError("You have already offered a draw at this move.")
        first, second = (len(self.log) if s is seat else self.offered_at[s] for s in Seat)
        return replace(self, draw_offer=seat, offered_at=(first, second))._with(self.state)

    def decline_draw(self, seat: Seat) -> LiveGame:
        if self.draw_offer is not seat.other:
            return self
        return replace(self, draw_offer=None)._with(self.state)

    def ended(self, verdict: GameEnding) -> LiveGame:
        self._require_running()
        return self._with(replace(self.state, declared=verdict))

    def record(self, seat: Seat) -> GameRecord:
        """The game as it is kept in the records of the player at `seat`."""
        return self.state.record(
            [player.name for player in self.players],
            date=self.date,
            event=self.terms.event,
            round=self.terms.round,
            human=self.state.color_of(seat),
        )

    def _with(self, state: GameState) -> LiveGame:
        """A copy in that state, which need not replay the log."""
        used, ending = state.clock.used if state.clock else self.used, state.ending
        offer = None if ending else self.draw_offer
        readings = state.clock_readings
        after = replace(self, used=used, verdict=ending, draw_offer=offer, clock_readings=readings)
        after.__dict__["state"] = state
        return after

    def _require_running(self) -> None:
        if self.verdict:
            raise LiveError("This game is over.")
