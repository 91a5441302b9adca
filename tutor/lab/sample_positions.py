"""Positions that show the searchers' differences. Tests hold each to its title."""

from dataclasses import dataclass
from typing import NamedTuple

from gomoku import Position, Rules, parse_position
from tutor.i18n import N_
from tutor.lab.steps.alphabeta_trace import TEXTBOOK_SWITCHES


@dataclass(frozen=True)
class SamplePosition:
    title: str
    moves: str
    size: int = 15

    @property
    def position(self) -> Position:
        return parse_position(self.moves, Rules(size=self.size))


OPEN_THREE = SamplePosition(N_("An open three to block"), "h8h9i8i10g8")
QUIET = SamplePosition(N_("A quiet opening"), "h8i9j8i8i7h9")
FOURS = SamplePosition(N_("A win by fours"), "g11e10h5f9i4h11g5g10i12d9f10f8i6g6j4k3j13h13h14")
THREATS = SamplePosition(N_("A win by threes and fours"), "g8g7j6h8i9h7j7e7f7e6j9j8")
EARLY = SamplePosition(N_("Four stones, for a small tree"), "h8h9j8i8")
ENDGAME = SamplePosition(
    N_("Four points left, and one wins"),
    "d4a5g4c2b6f4d7g1g7e3g5c5b7c1f1e1e2c7a4f2e5a7a3a2a6a1b3e4d6d3b5b1g2g6d1e7f6e6f7b4f5d5c6g3d2",
    size=7,
)
TRAP = SamplePosition(N_("A trap of fours"), "h8i7e10i8i9g7h7h6i5g5f4g6g8f9f6e8f7f5d5e6")
HIDDEN_WIN = SamplePosition(N_("Quiet, yet won"), "h8f8d5f7h7g6h5h6f6g7e9g5g8")

SAMPLES = (OPEN_THREE, QUIET, FOURS, THREATS, TRAP, HIDDEN_WIN, EARLY, ENDGAME)


class SampleSearch(NamedTuple):
    sample: SamplePosition
    player: str


TINY_CASES = {
    "uct": SampleSearch(ENDGAME, "uct-plain:fives=off"),
    "alphabeta": SampleSearch(
        EARLY, f"classic:depth=3,width=3,ordering=off,{TEXTBOOK_SWITCHES},evaluation=static"
    ),
}
"""What each step-through page opens on: the textbook's algorithm, and a tree that fits a slide."""
