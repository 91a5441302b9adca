"""A tournament's games and standings as records and as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from gomoku import Color, format_moves
from tutor.lab.elo import Tally
from tutor.lab.game import PlayedGame
from tutor.lab.tournament import Tournament

GAME_COLUMNS = (
    "game",
    "black",
    "white",
    "result",
    "ending",
    "length",
    "black_seconds",
    "white_seconds",
    "opening",
    "moves",
)


def games_csv(tournament: Tournament) -> bytes:
    return _csv(GAME_COLUMNS, map(_game_row, tournament.games))


def standings_csv(tournament: Tournament) -> bytes:
    rows = ([entrant.name, *tally.to_data().values()] for entrant, tally in tournament.standings())
    return _csv(["player", *Tally().to_data()], rows)


def _game_row(game: PlayedGame) -> list[object]:
    return [
        game.task.number,
        game.task.black.name,
        game.task.white.name,
        game.winner or "draw",
        game.ending,
        len(game.final.moves),
        *(round(sum(game.seconds_of(color)), 3) for color in Color),
        format_moves(game.task.opening.moves),
        format_moves(game.final.moves),
    ]


def _csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_inert(cell) for cell in row] for row in rows)])
    # Excel reads a file as UTF-8 only after a byte order mark, which plain ASCII does not need.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _inert(cell: object) -> object:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
