"""The searchers' speed beside their peers in one run, their threads, overrun and memory.

    python -m benchmarks.speed [--rapfi COMMAND]

OpenSpiel comes from the `benchmarks` extra. COMMAND starts Rapfi, whose own bench is run.
"""

import os
import re
import shlex
import subprocess
import time
from statistics import fmean

import click
import psutil
import pyspiel

import engine
import mcts
from engine.kernels import POSITIONS
from gomoku import Limit, Player, parse_moves, parse_position
from tutor.players import create_player

TURNS = 3
"""One thread and two take turns, since a computer's speed drifts."""
PLAYERS = ("classic", "uct", "uct-plain")


def open_spiel_rate(simulations: int = 20_000) -> float:
    """Its C++ MCTS with one random rollout, on the positions of our bench."""
    game, seconds = pyspiel.load_game("gomoku"), 0.0
    for text in POSITIONS:
        state = game.new_initial_state()
        for point in filter(None, parse_moves(text)):
            state.apply_action(15 * point.y + point.x)
        rollout = pyspiel.RandomRolloutEvaluator(1, 1)
        bot = pyspiel.MCTSBot(game, rollout, 2**0.5, simulations, 1000, False, 1, False)
        started = time.perf_counter()
        bot.step(state)
        seconds += time.perf_counter() - started
    return simulations * len(POSITIONS) / seconds


def rapfi_rates(command: str) -> tuple[float, float]:
    words = [*shlex.split(command, posix=os.name != "nt"), "bench"]
    output = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    moves, nodes = re.findall(r"(?:Moves|Nodes)/s: (\d+)", output)
    return float(moves), float(nodes)


def timed(player: Player, seconds: float) -> tuple[float, float]:
    """Nodes a second, and the longest overrun as the caller sees it."""
    nodes, spent, overrun = 0, 0.0, 0.0
    for text in POSITIONS:
        position, started = parse_position(text), time.perf_counter()
        nodes += player.analyse(position, Limit(seconds), on_progress=lambda _: None).nodes
        took = time.perf_counter() - started
        spent, overrun = spent + took, max(overrun, took - seconds)
    return nodes / spent, overrun


def megabytes_after(player: Player, seconds: float) -> float:
    """The whole process, at the end of one long search."""
    player.analyse(parse_position(POSITIONS[0]), Limit(seconds))
    return float(psutil.Process().memory_info().rss / 1e6)


def compare(title: str, ours: float, peer: str, theirs: float) -> None:
    click.echo(f"{title}: {ours:,.0f}/s, {peer} {theirs:,.0f}/s, ratio {ours / theirs:.2f}")


@click.command(help=__doc__)
@click.option("--rapfi", metavar="COMMAND")
@click.option("--long", "long_seconds", default=30.0, show_default=True, help="For memory.")
def main(rapfi: str | None, long_seconds: float) -> None:
    for name in PLAYERS:
        megabytes = megabytes_after(create_player(name), long_seconds)
        click.echo(f"{name}: {megabytes:.0f} MB after {long_seconds:g} s")
    for name in PLAYERS:
        runs = [timed(create_player(name, threads=threads), 1.0) for threads in (1, 2) * TURNS]
        rates, overruns = zip(*runs, strict=True)
        compare(f"{name}, two threads", fmean(rates[1::2]), "one", fmean(rates[::2]))
        click.echo(f"{name}: longest overrun {1000 * max(overruns):.0f} ms")
    plain = mcts.bench(100_000).plain_simulations_per_second
    compare("uct-plain simulations", plain, "OpenSpiel", open_spiel_rate())
    if rapfi:
        ours, (moves, nodes) = engine.bench(1_000_000), rapfi_rates(rapfi)
        compare("make and unmake", ours.moves_per_second, "Rapfi", moves)
        compare("classic nodes", ours.nodes_per_second, "Rapfi", nodes)


if __name__ == "__main__":
    main()
