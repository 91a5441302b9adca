"""Whom the coach is speaking to. That decides its words, and how deep it looks on their behalf."""

from enum import StrEnum


class Audience(StrEnum):
    BEGINNER = "beginner"
    IMPROVER = "improver"
    CLUB = "club"

    def could_see(self, plies: int) -> bool:
        """Whether a win this long is one that they could have found: three moves, or six."""
        return self is Audience.CLUB or plies <= (5 if self is Audience.BEGINNER else 11)

    def knows(self, other: "Audience") -> bool:
        """Whether they know all that `other` does."""
        order = list(Audience)
        return order.index(self) >= order.index(other)
