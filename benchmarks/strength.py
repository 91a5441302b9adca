"""A match under c-gomoku-cli, on openings that our engine did not choose.

    python -m benchmarks.strength MANAGER PLAYER RIVAL OPENINGS [--rule renju] [--rival-clock 0/1]

PLAYER and RIVAL are written as for `match`. OPENINGS holds a move list a line, or is a .tsv of
whole games, whose first five stones are used. Each opening is played with both colours. The
rival's forfeits are counted, and left out of the score. Ours count as losses. The last
lines give the score again for the openings that classic search finds level, and for the others.
"""

import csv
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

import click

from engine import ClassicOptions, ClassicSearch
from gomoku import Limit, Position, Rule, Rules, format_moves, parse_position
from tutor.lab.elo import Tally
from tutor.lab.matches.openings import read_openings
from tutor.players import prepare_kernels
from tutor.players.gomocup.points_and_rules import RULE_CODES

MAIN = Path(__file__).parents[1] / "main.py"
OPENING_STONES = 5
OPENINGS_A_RUN = 10
"""An engine that crashes can hang the manager, so it is started afresh for every few openings."""
LEVEL, JUDGE_LIMIT = 0.1, Limit(nodes=100_000)


@dataclass(frozen=True)
class ManagedGame:
    opening: Position
    points: float
    forfeit: str | None
    own_ms: list[int]
    rival_ms: list[int]


def starts(path: Path, rules: Rules) -> list[Position]:
    if path.suffix != ".tsv":
        return read_openings(path, rules)
    with path.open(encoding="utf-8") as file:
        games = [row["moves"] for row in csv.DictReader(file, delimiter="\t")]
    texts = sorted({"".join(re.findall(r"[a-z]\d+", game)[:OPENING_STONES]) for game in games})
    random.Random(1).shuffle(texts)
    return [parse_position(text, rules) for text in texts]


def engine_options(name: str, player: str, clock: str) -> list[str]:
    own = f"{sys.executable} {MAIN} engine --player {player}"
    command = player.removeprefix("cmd:") if player.startswith("cmd:") else own
    return ["-engine", f"name={name}", f"cmd={command}", f"tc={clock}"]


def read_games(sgf: str, openings: list[Position]) -> Iterator[ManagedGame]:
    for number, text in enumerate(sgf.split("(;FF")[1:]):
        tags = dict(re.findall(r"(PB|RE|TE)\[(.*?)\]", text))
        own = "B" if tags["PB"] == "player" else "W"
        times = re.findall(r";([BW])\[..\]C\[(\d+)ms\]", text)
        forfeit = re.search("crash|time forfeit|illegal move", tags["TE"])
        yield ManagedGame(
            openings[number // 2],
            0.5 if tags["RE"] == "0" else float(tags["RE"][0] == own),
            forfeit[0] if forfeit else None,
            [int(ms) for color, ms in times if color == own],
            [int(ms) for color, ms in times if color != own],
        )


def play(command: list[str], openings: list[Position], patience: int) -> list[ManagedGame]:
    rules = openings[0].rules
    with tempfile.TemporaryDirectory() as folder:
        listed, sgf = Path(folder, "openings.txt"), Path(folder, "games.sgf")
        listed.write_text("\n".join(format_moves(opening.moves) for opening in openings))
        options = ["-games", str(2 * len(openings)), "-repeat", "-sgf", str(sgf)]
        options += ["-rule", str(RULE_CODES[rules.rule]), "-boardsize", str(rules.size)]
        options += ["-openings", f"file={listed}", "type=pos"]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command + options, stdout=subprocess.DEVNULL, timeout=patience)
        return list(read_games(sgf.read_text(), openings))


def summary(games: list[ManagedGame], scheduled: int) -> str:
    # The manager's record blames the side to move when either engine fails to start. Only its
    # message names the right one, so such a game is nobody's loss here.
    begun = [game for game in games if game.own_ms or game.rival_ms]
    tally = Tally.of(game.points for game in begun if not (game.forfeit and game.points))
    low, high = tally.score_interval
    forfeits = Counter(
        f"{'rival' if game.points else 'player'}: {game.forfeit}" for game in begun if game.forfeit
    )
    own = [ms for game in games for ms in game.own_ms] or [0]
    rival = [ms for game in games for ms in game.rival_ms] or [0]
    return (
        f"{tally.games} games, {tally.record_text()}, {tally.score:.1%} [{low:.1%}, {high:.1%}],"
        f" Elo {tally.elo_text()}; forfeits {dict(forfeits)}; unfinished {scheduled - len(games)};"
        f" never begun {len(games) - len(begun)};"
        f" ms a move, mean and longest: {mean(own):.0f}, {max(own)}"
        f" against {mean(rival):.0f}, {max(rival)}"
    )


def by_balance(games: list[ManagedGame]) -> Iterator[str]:
    """Where one colour is far ahead, the weaker engine also wins with it."""
    judge = ClassicSearch(ClassicOptions(curve="self-play"), seed=0)
    openings = {game.opening for game in games}
    level = {it for it in openings if abs(judge.analyse(it, JUDGE_LIMIT).win_rate - 0.5) <= LEVEL}
    for name, group in (("level", level), ("lopsided", openings - level)):
        if own := [game for game in games if game.opening in group]:
            yield f"{len(group)} {name} openings: {summary(own, len(own))}"


@click.command(help=__doc__)
@click.argument("manager")
@click.argument("player")
@click.argument("rival")
@click.argument("openings", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--rule", default="freestyle", type=click.Choice([rule.value for rule in Rule]))
@click.option("--size", default=15, show_default=True)
@click.option("--games", default=200, show_default=True)
@click.option("--skip", default=0, help="Games that an earlier run played, to go on from there.")
@click.option("--clock", default="0/0.2", show_default=True, help="Seconds a game/a move.")
@click.option("--rival-clock", help="The same as --clock, unless this is given.")
@click.option(
    "--patience", default=1800, help="Seconds for 20 games, after which the rest are left."
)
def main(
    manager: str,
    player: str,
    rival: str,
    openings: Path,
    rule: str,
    size: int,
    games: int,
    skip: int,
    clock: str,
    rival_clock: str | None,
    patience: int,
) -> None:
    prepare_kernels()
    command = [manager, *engine_options("player", player, clock)]
    command += engine_options("rival", rival, rival_clock or clock)
    listed = cycle(starts(openings, Rules(Rule(rule), size)))
    chosen = list(islice(listed, skip // 2, (skip + games) // 2))
    played: list[ManagedGame] = []
    for first in range(0, len(chosen), OPENINGS_A_RUN):
        played += play(command, chosen[first : first + OPENINGS_A_RUN], patience)
        click.echo(summary(played, 2 * min(len(chosen), first + OPENINGS_A_RUN)))
    click.echo("\n".join(by_balance(played)))


if __name__ == "__main__":
    main()
