"""`engine`: the Gomocup protocol on standard input and output."""

import os
import sys
import warnings
from collections.abc import Iterator

import click

from gomoku import Rules
from tutor.cli.common import SearchSettings, board_options, search_options
from tutor.cli.interrupts import abandonable
from tutor.cli.players.search import PLAYER_HELP
from tutor.i18n import N_
from tutor.players import parse_player
from tutor.players.gomocup.move_limits import MoveBudget
from tutor.players.gomocup.our_engine import EngineServer
from tutor.players.gomocup.pipe import MAX_LINE_BYTES
from tutor.players.gomocup.points_and_rules import RULE_CODES

STRONGEST = "classic"


@click.command(help=N_("Play as a Gomocup engine on standard input and output."))
@click.option("--player", default=STRONGEST, show_default=True, metavar="PLAYER", help=PLAYER_HELP)
@board_options
@search_options
def engine(player: str, rules: Rules, search: SearchSettings) -> None:
    spec = parse_player(player)
    spec.check_installed()
    budget = MoveBudget(search.limit, search.threads, {"rule": RULE_CODES[rules.rule]})
    warnings.simplefilter("ignore")  # Piskvork takes any stray line for a fault.
    server = EngineServer(spec, budget, search.seed, sys.stdout)
    abandonable(lambda: server.serve(_input_lines()))
    if server.is_loading:
        os._exit(0)  # The compiler cannot be interrupted, and END means at once.


def _input_lines() -> Iterator[str]:
    # On Windows, loading NumPy hangs while another thread waits on descriptor 0 itself.
    commands = os.fdopen(os.dup(0), encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return iter(lambda: commands.readline(MAX_LINE_BYTES), "")
