"""`match`, `tournament` and `sweep`: games between players."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from gomoku import Limit, OpeningRule, Position, Rules
from storage import write_atomically
from tutor.cli.common import (
    OUTPUT_FILE,
    SearchSettings,
    board_options,
    emit,
    load_engine,
    printable,
    progress_bar,
    search_options,
    table,
    wants_json,
    warn,
)
from tutor.cli.interrupts import stoppable
from tutor.cli.path_checks import refuse_to_replace
from tutor.export.chart.svg import chart_svg
from tutor.i18n import N_, _
from tutor.jobs.process_pool import MAX_JOBS
from tutor.lab.matches.game import MatchPlayer, play_game
from tutor.lab.matches.openings import match_openings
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
from tutor.lab.matches.tournament import (
    MAX_GAMES,
    Sweep,
    Tournament,
    TournamentError,
    match_players,
    round_robin,
    sweep_against,
)
from tutor.players import parse_player

DEFAULT_LIMIT = Limit(0.2)


@dataclass(frozen=True)
class _Settings:
    """The options of `_match_options`."""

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

    @property
    def outputs(self) -> list[Path]:
        return list(filter(None, (self.csv_file, self.sgf_file, self.chart_file)))

    def match_players(self, players: Sequence[str]) -> list[MatchPlayer]:
        specs = [parse_player(text) for text in players]
        if not self.cluster:
            for spec in specs:
                spec.check_installed()
        bots = (Path(word) for spec in specs if spec.is_outside for word in spec.arguments())
        refuse_to_replace(self.outputs, bots)
        return match_players(specs, self.search.limit or DEFAULT_LIMIT, self.search.threads)

    def openings(self) -> list[Position]:
        if self.openings_file and self.opening_rule:
            raise TournamentError("choose either --openings or --opening-rule")
        if self.opening_rule:
            return [Position(self.rules)]
        file, seed = self.openings_file, self.search.seed
        return stoppable(partial(match_openings, file, self.rules, self.games, seed))

    def round_robin(self, players: Sequence[str]) -> Tournament:
        return round_robin(
            self.match_players(players), self.games, self.openings(), self.search.seed
        )


def _match_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option(
            "--games",
            type=click.IntRange(1, MAX_GAMES),
            default=20,
            show_default=True,
            metavar="N",
            help=N_("Games for each pair of players."),
        ),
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
    ]
    command = board_options(search_options(command))
    for option in reversed(options):
        command = option(command)
    return command


@click.command(help=N_("Play a match between two players, and measure the Elo difference."))
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@_match_options
def match(players: tuple[str, str], **options: Any) -> None:
    settings = _Settings(**options)
    tournament = settings.round_robin(players)
    _play(tournament, settings)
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
def tournament_command(players: tuple[str, ...], **options: Any) -> None:
    settings = _Settings(**options)
    tournament = settings.round_robin(players)
    _play(tournament, settings)
    _print_standings(tournament)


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
    player: str, option: str, values: tuple[str, ...], against: str | None, **options: Any
) -> None:
    settings = _Settings(**options)
    base, opponent = settings.match_players([player, against or player])
    tournament = sweep_against(
        base,
        Sweep(option, values),
        opponent,
        settings.games,
        settings.openings(),
        settings.search.seed,
    )
    _play(tournament, settings)
    _print_standings(tournament)


def _play(tournament: Tournament, settings: _Settings) -> None:
    if settings.opening_rule:
        tournament.open_under(OpeningRule(settings.opening_rule))
    for path in settings.outputs:
        if not path.absolute().parent.is_dir():
            raise TournamentError("the folder {folder} does not exist", folder=str(path.parent))
    if not settings.cluster and tournament.needs_kernels:
        load_engine()  # Once here, so that the workers do not each compile.
    warn_once = cache(warn)
    if settings.jobs == 1 and not settings.cluster:
        games = (stoppable(partial(play_game, scheduled)) for scheduled in tournament.schedule)
    else:
        games = play_games(
            tournament.schedule,
            jobs=settings.jobs,
            cluster=settings.cluster,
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
            _save(tournament, settings)


def _save(tournament: Tournament, settings: _Settings) -> None:
    if settings.csv_file:
        write_atomically(settings.csv_file, games_csv(tournament))
    if settings.sgf_file:
        write_atomically(settings.sgf_file, games_sgf(tournament))
    if settings.chart_file:
        write_atomically(settings.chart_file, chart_svg(strength_chart(tournament)))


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
