"""How many labelled positions the solver proves in a set time.

    python -m benchmarks.solver FOLDER [--seconds 1] [--check]

FOLDER holds tab-separated files with a `moves` column, named as in `SETS`.
"""

import csv
import time
from pathlib import Path

import click

from engine import Solver
from gomoku import Limit, Rule, Rules, check_proof, parse_position

SETS = {
    "forced-wins.tsv": Rule.FREESTYLE,
    "renju-book-vcf.tsv": Rule.RENJU,
    "renju-book-vct.tsv": Rule.RENJU,
    "forced-losses.tsv": Rule.FREESTYLE,
}


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seconds", default=1.0, show_default=True)
@click.option("--check", is_flag=True, help="Verify every proof with the plain checker.")
def main(folder: Path, seconds: float, check: bool) -> None:
    solver = Solver()
    for name, rule in SETS.items():
        with (folder / name).open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        wins, slowest = 0, 0.0
        for row in rows:
            position = parse_position(row["moves"], Rules(rule), any_order=True)
            started = time.perf_counter()
            # Shortening only spends the time that is left once a win is proved.
            proof = solver.solve(position, Limit(seconds), shortest=False).proof
            slowest = max(slowest, time.perf_counter() - started)
            wins += proof is not None
            if proof and check:
                check_proof(position, proof)
        share = wins / len(rows)
        click.echo(f"{name}: {wins} of {len(rows)} won ({share:.1%}), slowest {slowest:.3f} s")


if __name__ == "__main__":
    main()
