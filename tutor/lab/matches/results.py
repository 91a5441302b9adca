"""A tournament's results as records, tables and charts."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from gomoku import Color, format_moves
from records import GameRecord, Result, Termination, to_sgf
from tutor.export.chart.model import Chart, Curve
from tutor.export.tables import csv_bytes
from tutor.i18n import _, explain
from tutor.lab.elo import Tally
from tutor.lab.matches.game import PlayedGame
from tutor.lab.matches.tournament import NODES, TIME, Tournament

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


def game_record(game: PlayedGame) -> GameRecord:
    record = GameRecord.from_position(
        game.final,
        black=game.scheduled.black.name,
        white=game.scheduled.white.name,
        date=date.today().isoformat(),
        event=_("Arena"),
        title=_("Arena game {number}").format(number=game.scheduled.number),
        opening_rule=game.scheduled.opening_rule,
        opening_log=game.opened.log if game.opened else (),
    )
    if game.forfeit is None:
        return record
    termination = Termination.TIME if game.ending == "hang" else Termination.FORFEIT
    return replace(record, result=Result.won_by(game.winner), termination=termination)


def games_sgf(tournament: Tournament) -> bytes:
    return "\n".join(to_sgf(game_record(game)) for game in tournament.games).encode()


def games_csv(tournament: Tournament) -> bytes:
    return csv_bytes([GAME_COLUMNS, *map(_game_row, tournament.games)])


def standings_data(tournament: Tournament) -> list[list[object]]:
    rows = ([player.name, *tally.to_data().values()] for player, tally in tournament.standings())
    return [["player", *Tally().to_data()], *rows]


def standings_table(tournament: Tournament) -> list[list[str]]:
    headings = [_("Player"), _("Won"), _("Lost"), _("Drawn"), _("Score"), _("Elo (95% interval)")]
    rows = (
        [
            player.name,
            *map(str, (tally.wins, tally.losses, tally.draws)),
            f"{tally.score:.1%}",
            tally.elo_text(),
        ]
        for player, tally in tournament.standings()
    )
    return [headings, *rows]


def games_table(tournament: Tournament) -> list[list[object]]:
    rows = (
        [
            game.scheduled.number,
            game.scheduled.black.name,
            game.scheduled.white.name,
            result_text(game),
        ]
        for game in tournament.games
    )
    return [["#", _("Black"), _("White"), _("Result")], *rows]


def result_text(game: PlayedGame) -> str:
    if game.winner is None:
        return _("Draw")
    return _("Black wins") if game.winner is Color.BLACK else _("White wins")


def forfeit_text(game: PlayedGame) -> str:
    assert game.forfeit
    text = _("game {number} is forfeited: {reason}")
    return text.format(number=game.scheduled.number, reason=explain(game.forfeit))


def strength_chart(tournament: Tournament) -> Chart:
    """A sweep's score for each value; otherwise the first player's as the games came in."""
    share = _("Share of the points, with its 95% interval")
    if sweep := tournament.sweep:
        tallies = {
            x: tally for x, (_entrant, tally) in enumerate(tournament.standings()) if tally.games
        }
        title = _("Score against {player}").format(player=tournament.players[-1].name)
        x_title = {TIME: _("Seconds"), NODES: _("Nodes")}.get(sweep.option, sweep.option)
        return Chart(title, x_title, share, [score_curve("", tallies)], categories=sweep.values)
    first = tournament.players[0]
    points = tournament.points(first)
    counts = range(len(points), 0, -max(1, len(points) // 20))
    tallies = {count: Tally.of(points[:count]) for count in reversed(counts)}
    title = _("Score of {player}").format(player=first.name)
    return Chart(title, _("Games"), share, [score_curve("", tallies)])


def score_curve(name: str, tallies: Mapping[int, Tally]) -> Curve:
    points = [(x, tally.score) for x, tally in tallies.items()]
    return Curve(name, points, [tally.score_interval for tally in tallies.values()])


def _game_row(game: PlayedGame) -> list[object]:
    return [
        game.scheduled.number,
        game.scheduled.black.name,
        game.scheduled.white.name,
        game.winner or "draw",
        game.ending,
        len(game.final.moves),
        *(round(sum(game.seconds_of(color)), 3) for color in Color),
        format_moves(game.scheduled.opening.moves),
        format_moves(game.final.moves),
    ]
