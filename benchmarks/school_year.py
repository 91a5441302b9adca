"""Random histories of a school year, each checked against the model in tests/school_year.py.

    python -m benchmarks.school_year [--histories 10000] [--steps 25] [--seed 0] [--shrink]

They run on every core, in memory, with the cheapest password hash, and with no flushes or locks.
"""

from __future__ import annotations

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module

_BATCH = 50


def run_batch(options: argparse.Namespace, first: int) -> tuple[int, float]:
    """The number of histories that passed, and their CPU seconds. One that fails raises."""
    began, count = time.process_time(), min(_BATCH, options.histories - first)
    model = import_module("tests.school_year")
    with model.cheaply():
        passed = model.run_histories(count, options.steps, options.seed + first, options.shrink)
    return passed, time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--histories", type=int, default=10_000)
    parser.add_argument("--steps", type=int, default=25)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--shrink", action="store_true", help="shorten a history that fails")
    options, passed, seconds = parser.parse_args(), 0, 0.0
    with ProcessPoolExecutor(options.workers) as pool:
        for batch in pool.map(partial(run_batch, options), range(0, options.histories, _BATCH)):
            passed, seconds = passed + batch[0], seconds + batch[1]
            print(f"{passed} histories agree, {seconds / passed:.2f} CPU seconds each", flush=True)


if __name__ == "__main__":
    main()
