"""`match`, `tournament` and `sweep`: games between players."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import click

from gomoku import Limit, OpeningRule, Position, Rules
from storage import write_atomically
from tutor.cli.common import (
    OUTPUT_FILE,
    SearchSettings,
    board_options,
    emit,
    load_engine,
    option_group,
    printable,
    progress_bar,
    search_options,
    table,
    wants_json,
    warn,
)
from tutor.cli.interrupts import stoppable
from tutor.cli.lab.options import games_option
from tutor.cli.path_checks import refuse_to_replace
from tutor.export.chart.svg import chart_svg
from tutor.i18n import N_, _
from tutor.jobs.process_pool import MAX_JOBS
from tutor.lab.matches.background_tournament import ArenaFormat, ArenaSettings
from tutor.lab.matches.game import play_game
from tutor.lab.matches.results import (
    forfeit_text,
    games_csv,
    games_sgf,
    player_notes,
    result_data,
    result_notes,
    seconds_text,
    standings_table,
    strength_chart,
)
from tutor.lab.matches.runner import play_games
from tutor.lab.matches.tournament import Sweep, Tournament
from tutor.players import parse_player

DEFAULT_LIMIT = Limit(0.2)


@dataclass(frozen=True)
class _MatchOptions:
    games: int
    openings_file: Path | None
    opening_rule: str | None
    jobs: int
    cluster: str | None
    csv_file: Path | None
    sgf_file: Path | None
    chart_file: Path | None
    rules: Rules
    search: SearchSettings

    def arrange(self, players: Sequence[str], sweep: Sweep | None) -> Tournament:
        settings = ArenaSettings(
            ArenaFormat.MATCH,
            list(map(parse_player, players)),
            self.search.limit or DEFAULT_LIMIT,
            self.games,
            openings_file=self.openings_file,
            cluster=self.cluster or "",
            threads=self.search.threads,
            opening_rule=OpeningRule(self.opening_rule) if self.opening_rule else None,
        )
        if sweep:
            settings.format, settings.sweep = ArenaFormat.SWEEP, sweep
        bots = (word for spec in settings.players if spec.is_outside for word in spec.arguments())
        outputs = filter(None, (self.csv_file, self.sgf_file, self.chart_file))
        refuse_to_replace(outputs, map(Path, bots))
        return stoppable(partial(settings.tournament, Position(self.rules), self.search.seed))


_match_options = option_group(
    "options",
    _MatchOptions,
    games_option,
    click.option(
        "--openings",
        "openings_file",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help=N_("Openings, one a line. Each is played with both colours."),
    ),
    click.option(
        "--opening-rule",
        type=click.Choice([rule.value for rule in OpeningRule]),
        help=N_("Let the players make their own openings, under this tournament rule."),
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, MAX_JOBS),
        default=1,
        metavar="N",
        help=N_("Games to play at once."),
    ),
    click.option("--cluster", metavar="ADDRESS", help=N_("Play on a Dask cluster.")),
    click.option("--csv", "csv_file", type=OUTPUT_FILE, help=N_("Write a row for each game.")),
    click.option("--sgf", "sgf_file", type=OUTPUT_FILE, help=N_("Write the games as SGF.")),
    click.option("--chart", "chart_file", type=OUTPUT_FILE, help=N_("Draw the score as SVG.")),
    board_options,
    search_options,
)


@click.command(help=N_("Play a match between two players, and measure the Elo difference."))
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@_match_options
def match(players: tuple[str, str], options: _MatchOptions) -> None:
    tournament = _play(players, options)
    first, second = map(tournament.result_of, tournament.players)
    summary = _(
        "{first} against {second}: {wins} won, {losses} lost, {draws} drawn\n"
        "Score {score:.1%}, Elo {elo} (95% interval). A move took {own}, against {other}."
    ).format_map(
        {
            **first.tally.to_data(),
            "first": first.player.name,
            "second": second.player.name,
            "elo": first.tally.elo_text(),
            "own": seconds_text(first.seconds_a_move),
            "other": seconds_text(second.seconds_a_move),
        }
    )
    data = result_data(first) | {
        "players": [first.player.name, second.player.name],
        "opponent_forfeits": dict(second.forfeits),
        "seconds_a_move": [round(each.seconds_a_move, 4) for each in (first, second)],
        "opponent_overruns": len(second.overruns),
    }
    emit(data, _with_notes(summary, tournament))


@click.command("tournament", help=N_("Play a round robin between several players."))
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@_match_options
def tournament_command(players: tuple[str, ...], options: _MatchOptions) -> None:
    _print_standings(_play(players, options))


@click.command(
    help=N_("Measure strength for each value of one option, or of time or nodes."),
    epilog=N_("Example: gomoku-tutor sweep uct-plain c 0.2 0.7 1.4 --nodes 2000"),
)
@click.argument("player")
@click.argument("option")
@click.argument("values", nargs=-1, required=True, metavar="VALUE...")
@click.option("--against", metavar="PLAYER", help=N_("The opponent; by default, PLAYER itself."))
@_match_options
def sweep(
    player: str, option: str, values: tuple[str, ...], against: str | None, options: _MatchOptions
) -> None:
    _print_standings(_play([player, against or player], options, Sweep(option, values)))


def _play(players: Sequence[str], options: _MatchOptions, sweep: Sweep | None = None) -> Tournament:
    tournament = options.arrange(players, sweep)
    if not (options.cluster or all(player.spec.is_outside for player in tournament.players)):
        load_engine()  # Once here, so that the workers do not each compile.
    warn_once = cache(warn)
    if options.jobs == 1 and not options.cluster:
        games = (stoppable(partial(play_game, scheduled)) for scheduled in tournament.schedule)
    else:
        games = play_games(
            tournament.schedule,
            jobs=options.jobs,
            cluster=options.cluster,
            on_idle=lambda: warn_once(_("Waiting for a worker to join the cluster")),
        )
    try:
        with progress_bar(_("Games")) as report, closing(games):
            report(0, len(tournament.schedule))
            for game in games:
                tournament.add(game)
                if game.forfeit:
                    warn(forfeit_text(game))
                for name, text in game.stderr:
                    for line in text.splitlines():
                        click.echo(f"#{game.scheduled.number} {printable(name)}: {line}", err=True)
                score = tournament.tally(tournament.players[0]).record_text()
                report(len(tournament.played), len(tournament.schedule), score)
    finally:
        if tournament.played:  # An interrupted match keeps its finished games.
            _save(tournament, options)
    return tournament


def _save(tournament: Tournament, options: _MatchOptions) -> None:
    if options.csv_file:
        write_atomically(options.csv_file, games_csv(tournament))
    if options.sgf_file:
        write_atomically(options.sgf_file, games_sgf(tournament))
    if options.chart_file:
        write_atomically(options.chart_file, chart_svg(strength_chart(tournament)))


def _with_notes(result: str, tournament: Tournament) -> str:
    players = player_notes([player.spec for player in tournament.players])
    lines = [*players, "", *result.splitlines(), *result_notes(tournament)]
    return "\n".join(map(printable, lines))


def _print_standings(tournament: Tournament) -> None:
    for result in tournament.standings():
        emit(result_data(result), "")
    if not wants_json():
        headings, *rows = standings_table(tournament)
        click.echo(_with_notes(table(headings, rows), tournament))
