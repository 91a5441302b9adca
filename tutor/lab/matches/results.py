"""A tournament's results as records, tables and charts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from gomoku import Color, format_moves
from records import GameRecord, Result, Termination, to_sgf
from tutor.export.chart.model import Chart, ChartSeries
from tutor.export.tables import csv_bytes
from tutor.i18n import N_, _, explain
from tutor.lab.elo import Tally
from tutor.lab.matches.game import PlayedGame
from tutor.lab.matches.tournament import NODES, TIME, PlayerStanding, Tournament
from tutor.players import PlayerSpec
from tutor.players.description import described, unfairness

UNEQUAL_TIMES = 1.5
_CAUSES = {
    "crash": N_("crash"),
    "hang": N_("no answer"),
    "illegal-move": N_("illegal move"),
    "refusal": N_("refusal"),
}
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


def result_data(result: PlayerStanding) -> dict[str, object]:
    return {
        "player": result.player.name,
        **result.tally.to_data(),
        "forfeits": dict(result.forfeits),
        "played_out": result.played_out.to_data(),
        "verdict": result.verdict,
        "seconds_a_move": round(result.seconds_a_move, 4),
        "overruns": len(result.overruns),
    }


def standings_data(tournament: Tournament) -> list[list[object]]:
    rows = [
        result_data(result)
        | {"forfeits": result.forfeits.total(), "played_out": result.played_out.games}
        for result in tournament.standings()
    ]
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def standings_table(tournament: Tournament) -> list[list[str]]:
    headings = [_("Player"), _("Won"), _("Lost"), _("Drawn"), _("Score"), _("Time a move")]
    rows = (
        [
            each.player.name,
            *map(str, (each.tally.wins, each.tally.losses, each.tally.draws)),
            f"{each.tally.score:.1%}",
            seconds_text(each.seconds_a_move),
            each.tally.elo_text(),
            str(each.forfeits.total()),
            _(each.verdict),
        ]
        for each in tournament.standings()
    )
    return [[*headings, _("Elo (95% interval)"), _("Forfeits"), _("Verdict")], *rows]


def seconds_text(seconds: float) -> str:
    return _("{seconds:g} s").format(seconds=float(f"{round(seconds, 4):.2g}"))


def player_notes(specs: Sequence[PlayerSpec]) -> list[str]:
    return list(filter(None, [*map(described, dict.fromkeys(specs)), unfairness(specs)]))


def result_notes(tournament: Tournament) -> list[str]:
    """What the score alone would hide: its verdict, forfeits, overruns and unequal times."""
    results = list(map(tournament.result_of, tournament.players))
    notes = [_verdict_text(*results)] if len(results) == 2 else []
    for result in results:
        name = result.player.name
        if result.forfeits:
            causes = (f"{_(_CAUSES[cause])} ×{count}" for cause, count in result.forfeits.items())
            text = _("Forfeited by {player}: {causes}. The verdict leaves these games out.")
            notes.append(text.format(player=name, causes=_(", ").join(causes)))
        if late := result.overruns:
            text = _(
                "{player} overran its time on {count} of {moves} moves, and took up to {longest}."
            )
            counts = {"count": len(late), "moves": len(result.move_seconds)}
            notes.append(text.format(player=name, **counts, longest=seconds_text(max(late))))
    timed = sorted((each.seconds_a_move, each.player.name) for each in results if each.move_seconds)
    if timed and not tournament.sweep and timed[-1][0] >= UNEQUAL_TIMES * timed[0][0] > 0:
        (least, quick), (most, slow) = timed[0], timed[-1]
        text = _("{slow} took {ratio:,.1f} times as long for a move as {quick}.")
        notes.append(text.format(slow=slow, quick=quick, ratio=most / least))
    return notes


def _verdict_text(first: PlayerStanding, second: PlayerStanding) -> str:
    if first.verdict == "undecided":
        return _("Undecided: these games do not show which is stronger.")
    stronger = first if first.verdict == "stronger" else second
    return _("{player} is stronger in these conditions.").format(player=stronger.player.name)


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
    if game.forfeit:
        text = (
            _("White forfeits: {cause}")
            if game.winner is Color.BLACK
            else _("Black forfeits: {cause}")
        )
        return text.format(cause=_(_CAUSES[game.ending]))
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
            x: each.tally for x, each in enumerate(tournament.standings()) if each.tally.games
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


def score_curve(name: str, tallies: Mapping[int, Tally]) -> ChartSeries:
    points = [(x, tally.score) for x, tally in tallies.items()]
    return ChartSeries(name, points, [tally.score_interval for tally in tallies.values()])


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
