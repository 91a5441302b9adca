"""Finds level openings for matches: four or six stones after which neither side is ahead."""

from functools import partial

from gomoku import Rules, parse_position
from storage import write_atomically
from training.book import search_start
from training.resumable_runs import TrainingRun, count_option, training_command
from tutor.lab.matches.openings import SHIPPED
from tutor.players.zobrist import CanonicalPosition

HEADER = """\
# Level openings for freestyle on 15x15. Play each with both colours.
# Classic search gave Black 45% to 55% in each, at {nodes} nodes.
# Made by: python -m training.openings FOLDER --seed {seed} --count {count} --nodes {nodes}
"""


@training_command(__doc__, fixed=["nodes"])
@count_option("--count", 100)
@count_option("--nodes", 300_000, least=100)
def main(run: TrainingRun, install: bool, count: int, nodes: int) -> None:
    rules, tried = Rules(), 0
    found: dict[int, str] = {}
    while missing := count - len(found):
        names = [f"opening-{number}" for number in range(tried, tried + missing)]
        tried += missing
        work = {n: partial(search_start, rules, run.seed_for(n), nodes, 0) for n in names}
        for moves in filter(None, run.results("openings", work)):
            found.setdefault(CanonicalPosition.of(parse_position(moves, rules)).key, moves)
    text = HEADER.format(seed=run.seed, count=count, nodes=nodes) + "\n".join(found.values()) + "\n"
    for path in (run.folder / SHIPPED.name, *[SHIPPED] * install):
        write_atomically(path, text.encode())


if __name__ == "__main__":
    main()
