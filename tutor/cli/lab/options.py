"""The options that the lab's commands share."""

from pathlib import Path

import click

from tutor.cli.common import OUTPUT_FILE
from tutor.i18n import N_
from tutor.lab.matches.tournament import MAX_GAMES
from tutor.lab.report import check_name


def _checked_name(
    _context: click.Context, _option: click.Parameter, path: Path | None
) -> Path | None:
    if path:
        check_name(path)
    return path


report_option = click.option(
    "--report",
    "report_file",
    type=OUTPUT_FILE,
    callback=_checked_name,
    help=N_("Write a report (.html), its picture (.svg) or its table (.csv)."),
)
seed_option = click.option(
    "--seed", default=1, metavar="N", help=N_("Another seed gives another sample.")
)
games_option = click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    default=20,
    show_default=True,
    metavar="N",
    help=N_("Games for each pair of players."),
)
