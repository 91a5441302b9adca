"""Positions that show the searchers' differences. Tests hold each to its title."""

from dataclasses import dataclass

from gomoku import Position, parse_position
from tutor.i18n import N_


@dataclass(frozen=True)
class Sample:
    title: str
    moves: str

    @property
    def position(self) -> Position:
        return parse_position(self.moves)


OPEN_THREE = Sample(N_("An open three to block"), "h8h9i8i10g8")
QUIET = Sample(N_("A quiet opening"), "h8i9j8i8i7h9")
FOURS = Sample(N_("A win by fours"), "g11e10h5f9i4h11g5g10i12d9f10f8i6g6j4k3j13h13h14")
THREATS = Sample(N_("A win by threes and fours"), "g8g7j6h8i9h7j7e7f7e6j9j8")

SAMPLES = (OPEN_THREE, QUIET, FOURS, THREATS)
