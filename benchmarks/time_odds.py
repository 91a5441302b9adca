"""A freestyle match in which the rival thinks for longer.

    python -m benchmarks.time_odds PLAYER RIVAL [--time 0.2] [--rival-time 1]

Each level opening is played with both colours, and the score so far is printed after each.
"""

from pathlib import Path

import click

from gomoku import Limit, Rules
from tutor.lab.matches.game import MatchPlayer, play_game
from tutor.lab.matches.openings import read_openings
from tutor.lab.matches.tournament import round_robin
from tutor.players import parse_player

OPENINGS = Path(__file__).with_name("level-openings.txt")


@click.command(help=__doc__)
@click.argument("player")
@click.argument("rival")
@click.option("--time", default=0.2, show_default=True, help="Seconds a move.")
@click.option("--rival-time", default=1.0, show_default=True)
@click.option("--openings", default=OPENINGS, type=click.Path(exists=True, path_type=Path))
def main(player: str, rival: str, time: float, rival_time: float, openings: Path) -> None:
    starts = read_openings(openings, Rules())
    first = MatchPlayer("player", parse_player(player), Limit(time))
    second = MatchPlayer("rival", parse_player(rival), Limit(rival_time))
    match = round_robin([first, second], 2 * len(starts), starts)
    for scheduled in match.schedule:
        match.add(play_game(scheduled))
        if scheduled.number % 2 == 0:
            tally = match.tally(first)
            click.echo(f"{tally.record_text()}, {tally.score:.1%}, Elo {tally.elo_text()}")


if __name__ == "__main__":
    main()
