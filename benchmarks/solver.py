"""How many labelled positions the solver proves in a set time.

    python -m benchmarks.solver FOLDER [--seconds 1] [--check]

FOLDER holds tab-separated files with a `moves` column. Those named renju-*.tsv are Renju, and
forced-*.tsv freestyle. With --nodes the result is the same on a busy computer.
"""

import csv
import time
from pathlib import Path

import click

from engine import Solver
from gomoku import Limit, Rule, Rules, check_proof, parse_position


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seconds", default=1.0, show_default=True)
@click.option("--nodes", type=int, help="A limit in place of the time.")
@click.option("--check", is_flag=True, help="Verify every proof with the plain checker.")
def main(folder: Path, seconds: float, nodes: int | None, check: bool) -> None:
    solver, limit = Solver(), Limit(nodes=nodes) if nodes else Limit(seconds)
    for path in sorted([*folder.glob("forced-*.tsv"), *folder.glob("renju-*.tsv")]):
        rules = Rules(Rule.RENJU if path.name.startswith("renju") else Rule.FREESTYLE)
        with path.open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        times = []
        for row in rows:
            position = parse_position(row["moves"], rules, any_order=True)
            started = time.process_time()
            # Shortening only spends the time that is left once a win is proved.
            if proof := solver.solve(position, limit, shortest=False).proof:
                times.append(time.process_time() - started)
                if check:
                    check_proof(position, proof)
        in_time = sum(each <= seconds for each in times)
        click.echo(
            f"{path.name}: {len(times)} of {len(rows)} won ({len(times) / len(rows):.1%}),"
            f" {in_time} of them within {seconds:g} s of CPU time"
        )


if __name__ == "__main__":
    main()
