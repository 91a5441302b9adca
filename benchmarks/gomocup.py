"""Plays `classic` against `uct` under c-gomoku-cli, and counts how the games end.

    python -m benchmarks.gomocup PATH/TO/c-gomoku-cli [--games 100] [--clock 3/0.2] [--nodes N]

Any ending but a five or a full board is a fault of ours, except that Renju's Black may be forced
to block on a forbidden point.
"""

import argparse
import re
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from gomoku import Rule, Rules, format_moves
from tutor.lab.matches.openings import random_openings
from tutor.players import prepare_kernels
from tutor.players.gomocup.protocol import RULE_CODES

MAIN = Path(__file__).parents[1] / "main.py"
BOARDS = (*(Rules(rule) for rule in Rule), Rules(size=20))


def endings(manager: str, rules: Rules, games: int, limits: list[str]) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        openings = Path(folder, "openings.txt")
        lines = (format_moves(opening.moves) for opening in random_openings(rules, games, seed=1))
        openings.write_text("\n".join(lines))
        command = [manager, "-each", *limits, "-games", str(games), "-repeat"]
        for player in ("classic", "uct"):
            command += ["-engine", f"cmd={sys.executable} {MAIN} engine --player {player}"]
        command += ["-rule", str(RULE_CODES[rules.rule]), "-boardsize", str(rules.size)]
        command += ["-openings", f"file={openings}", "type=pos"]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return Counter(re.findall(r"Finished game .*\{(?:(?:Black|White) )?(.*)\}", output))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manager")
    parser.add_argument("--games", type=int, default=100, help="for each board")
    parser.add_argument("--clock", default="3/0.2", help="seconds for a game, and for a move")
    parser.add_argument("--nodes", type=int, help="ends most moves sooner")
    arguments = parser.parse_args()
    limits = [f"tc={arguments.clock}"]
    limits += [f"nodes={arguments.nodes}"] if arguments.nodes else []
    prepare_kernels()
    for rules in BOARDS:
        counts = endings(arguments.manager, rules, arguments.games, limits)
        print(f"{rules.rule} {rules.size}x{rules.size}: {dict(counts)}", flush=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"Peak memory of an engine: {peak >> (20 if sys.platform == 'darwin' else 10)} MB of 350")


if __name__ == "__main__":
    main()
