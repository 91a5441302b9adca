"""`other`: Xiangqi and cờ úp."""

import random

import click

from gomoku import Limit
from tutor.cli.common import emit, progress_bar
from tutor.cli.lab.options import games_option
from tutor.i18n import N_, _
from tutor.lab.textbook.player import SEARCHES
from tutor.lab.xiangqi.computer import xiangqi_match, xiangqi_player
from tutor.lab.xiangqi.fen import GAMES, parse_fen, start_of
from tutor.lab.xiangqi.state import count_sequences

MAX_DEPTH = 6
game_argument = click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))


@click.group(help=N_("Play Xiangqi and cờ úp with the textbook's searches."))
def other() -> None:
    pass


@other.command(help=N_("Count the legal sequences of moves."))
@game_argument
@click.option("--fen", metavar="FEN", help=N_("The position, if it is not the start."))
@click.option(
    "--depth", type=click.IntRange(0, MAX_DEPTH), required=True, help=N_("How many moves ahead.")
)
def count(game: str, fen: str | None, depth: int) -> None:
    positions = count_sequences(start_of(game) if fen is None else parse_fen(fen, game), depth)
    emit({"game": game, "depth": depth, "positions": positions}, f"{positions:,}")


@other.command(help=N_("Play a match between two players, and measure the Elo difference."))
@game_argument
@click.argument("searches", nargs=2, type=click.Choice(SEARCHES, case_sensitive=False))
@games_option
@click.option("--time", "seconds", type=float, metavar="SECONDS", help=N_("Thinking time a move."))
@click.option("--nodes", type=int, metavar="N", help=N_("Nodes a move; simulations, for UCT."))
@click.option("--seed", type=int, metavar="N", help=N_("With --nodes, makes every run the same."))
def match(
    game: str,
    searches: tuple[str, str],
    games: int,
    seconds: float | None,
    nodes: int | None,
    seed: int | None,
) -> None:
    limit = Limit(0.2) if seconds is None and nodes is None else Limit(seconds, nodes)
    players = [xiangqi_player(search, limit) for search in searches]
    seed = random.randrange(10**6) if seed is None else seed
    with progress_bar(_("Games")) as report:
        for score in xiangqi_match(game, players, games, seed):
            report(score.tally.games, games)
    data = {"players": searches, "forfeits": {}, "opponent_forfeits": {}}
    emit({**score.to_data(), **data}, f"{' – '.join(searches)}: {score.summary()}")
