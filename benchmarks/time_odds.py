"""A freestyle match in which the rival thinks for longer.

    python -m benchmarks.time_odds PLAYER RIVAL [--time 0.2] [--rival-time 1]

Each level opening is played with both colours, and the score so far is printed after each.
"""

from pathlib import Path

import click

from benchmarks.levels import play_out
from gomoku import Color, Limit, Position, Rules
from tutor.lab.elo import Tally
from tutor.lab.openings import read_openings
from tutor.players import open_player, prepare_kernels

OPENINGS = Path(__file__).with_name("level-openings.txt")


def points_of(side: Color, position: Position, specs: list[str], limits: list[Limit]) -> float:
    """Both players start afresh, as they do in `match`."""
    with open_player(specs[0]) as player, open_player(specs[1]) as rival:
        players = {side: player, side.opponent: rival}
        winner = play_out(position, players, dict(zip(players, limits, strict=True))).winner
    return 0.5 if winner is None else float(winner is side)


@click.command(help=__doc__)
@click.argument("player")
@click.argument("rival")
@click.option("--time", default=0.2, show_default=True, help="Seconds a move.")
@click.option("--rival-time", default=1.0, show_default=True)
@click.option("--openings", default=OPENINGS, type=click.Path(exists=True, path_type=Path))
def main(player: str, rival: str, time: float, rival_time: float, openings: Path) -> None:
    prepare_kernels(lambda _done, _total: None)
    points: list[float] = []
    limits = [Limit(time), Limit(rival_time)]
    for opening in read_openings(openings, Rules()):
        points += [points_of(side, opening, [player, rival], limits) for side in Color]
        tally = Tally.of(points)
        click.echo(f"{tally.record_text()}, {tally.score:.1%}, Elo {tally.elo_text()}")


if __name__ == "__main__":
    main()
