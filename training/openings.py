"""Finds level openings for matches: four or six stones after which neither side is ahead."""

from functools import partial
from pathlib import Path

import click

from gomoku import Rules, parse_position
from training.book import search_start
from training.runs import open_run, run_options, write_whole
from tutor.players.zobrist import Canonical

SHIPPED = Path(__file__).parents[1] / "benchmarks" / "level-openings.txt"
HEADER = """\
# Level openings for freestyle on 15x15. Play each with both colours.
# Classic search gave Black 45% to 55% in each, at {nodes} nodes.
# Made by: python -m training.openings FOLDER --seed {seed} --count {count} --nodes {nodes}
"""


@click.command(help=__doc__)
@run_options
@click.option("--count", default=100, type=click.IntRange(1), show_default=True)
@click.option("--nodes", default=300_000, type=click.IntRange(100), show_default=True)
def main(
    folder: Path, seed: int, jobs: int, cluster: str | None, install: bool, count: int, nodes: int
) -> None:
    rules, tried = Rules(), 0
    found: dict[int, str] = {}
    with open_run(folder, seed, jobs, cluster, nodes=nodes) as run:
        while missing := count - len(found):
            names = [f"opening-{number}" for number in range(tried, tried + missing)]
            tried += missing
            work = {n: partial(search_start, rules, run.seed_for(n), nodes, 0) for n in names}
            for moves in filter(None, run.results("openings", work)):
                found.setdefault(Canonical.of(parse_position(moves, rules)).key, moves)
    text = HEADER.format(seed=seed, count=count, nodes=nodes) + "\n".join(found.values()) + "\n"
    for path in (folder / SHIPPED.name, *[SHIPPED] * install):
        write_whole(path, text.encode())


if __name__ == "__main__":
    main()
