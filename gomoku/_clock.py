"""A game clock: sudden death, or Fischer's increment. It is told the time, and never reads it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from gomoku._errors import GomokuError
from gomoku._opening_rules import Seat
from gomoku._search_types import MAX_SECONDS


@dataclass(frozen=True)
class Clock:
    """Each seat starts with `seconds`, and gains `increment` for every turn that it finishes.

    Time belongs to seats, so a swap of colours leaves it with the player who used it.

    >>> clock = Clock(60, 5).spend(Seat.OPENER, 20).finish_turn(Seat.OPENER)
    >>> clock.left(Seat.OPENER), clock.left(Seat.CHOOSER), clock.flagged
    (45.0, 60.0, None)
    """

    seconds: float
    increment: float = 0.0
    used: tuple[float, float] = (0.0, 0.0)  # less the increments earned

    def __post_init__(self) -> None:
        if not (0 < self.seconds <= MAX_SECONDS and 0 <= self.increment <= MAX_SECONDS):
            raise GomokuError("the time must be 0 to {limit} seconds", limit=MAX_SECONDS)

    def left(self, seat: Seat) -> float:
        return max(0.0, self.seconds - self.used[seat])

    @property
    def flagged(self) -> Seat | None:
        """Who has lost on time."""
        return next((seat for seat in Seat if not self.left(seat)), None)

    def spend(self, seat: Seat, seconds: float) -> Clock:
        return self._add(seat, max(0.0, seconds))

    def finish_turn(self, seat: Seat) -> Clock:
        return self._add(seat, -self.increment)

    def _add(self, seat: Seat, seconds: float) -> Clock:
        if self.flagged is not None:
            return self
        first, second = (self.used[each] + seconds * (each is seat) for each in Seat)
        return replace(self, used=(first, second))
