"""What is known of each of the 26 openings: its published verdict, and what our book says."""

from gomoku import ClassicalOpening, Position, Rule, Rules, parse_position
from tutor.i18n import N_, _
from tutor.players.book import shipped_book

_RENJU = Rules(Rule.RENJU)

# Under the RIF rule, as listed in Wikipedia's "Renju opening pattern".
_VERDICTS = {
    N_("Black wins with best play"): "D1 D2 D4 D6 D7 I2 I3 I4 I6 I7 I8 I10",
    N_("Black is better"): "D5 D8 D10 D12 I9 I12",
    N_("About level, a little better for Black"): "D9 I11",
    N_("About level, a little better for White"): "D3 D11 I1 I5",
    N_("White wins with best play"): "D13 I13",
}
_ESTIMATES = (  # by Black's win rate
    (0.8, N_("Black is far ahead")),
    (0.6, N_("Black is better")),
    (0.4, N_("About level")),
    (0.2, N_("White is better")),
    (0.0, N_("White is far ahead")),
)


def published_verdict(opening: ClassicalOpening) -> str:
    return next(_(text) for text, codes in _VERDICTS.items() if opening.code in codes.split())


def start_of(opening: ClassicalOpening) -> Position:
    return Position(_RENJU, opening.moves)


def main_lines(opening: ClassicalOpening) -> list[Position]:
    """The end of each line. That with the fourth move which the book likes best is first."""
    return [
        parse_position(line.moves, _RENJU) for line in shipped_book(_RENJU).openings[opening.code]
    ]


def computed_verdict(opening: ClassicalOpening) -> str:
    """An estimate, so it never says that a side wins."""
    rate = shipped_book(_RENJU).openings[opening.code][0].win_rate
    return next(_(text) for least, text in _ESTIMATES if rate >= least)
