"""What is known of each of the 26 openings: its published verdict, and our engine's main lines."""

import json
from functools import cache
from pathlib import Path

from gomoku import ClassicalOpening, Position, Rule, Rules, parse_position
from tutor.i18n import N_, _

LINES_FILE = Path(__file__).with_name("opening_lines.json")

# Under the RIF rule, as listed in Wikipedia's "Renju opening pattern".
_VERDICTS = {
    N_("Black wins with best play"): "D1 D2 D4 D6 D7 I2 I3 I4 I6 I7 I8 I10",
    N_("Black is better"): "D5 D8 D10 D12 I9 I12",
    N_("About level, a little better for Black"): "D9 I11",
    N_("About level, a little better for White"): "D3 D11 I1 I5",
    N_("White wins with best play"): "D13 I13",
}


def published_verdict(opening: ClassicalOpening) -> str:
    return next(_(text) for text, codes in _VERDICTS.items() if opening.code in codes.split())


def start_of(opening: ClassicalOpening) -> Position:
    return Position(Rules(Rule.RENJU), opening.moves)


def main_lines(opening: ClassicalOpening) -> list[Position]:
    """The end of each line. That with the fourth move which the engine likes best is first."""
    return [parse_position(line, Rules(Rule.RENJU)) for line in _lines()[opening.code]]


@cache
def _lines() -> dict[str, list[str]]:
    return dict(json.loads(LINES_FILE.read_bytes()))
