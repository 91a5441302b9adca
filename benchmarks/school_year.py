"""Random histories of a school year, each checked against the model in tests/school_year.py.

    python -m benchmarks.school_year [--histories 10000] [--steps 25] [--seed 0] [--shrink]

They run on every core, with the cheapest password hash, and without the disk's flushes and locks.
"""

from __future__ import annotations

import argparse
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import bcrypt

_BATCH = 50
_NO_LOCK = SimpleNamespace(acquire=lambda **_options: None, release=lambda: None)


def run_batch(options: argparse.Namespace, first: int) -> tuple[int, float]:
    """The number of histories that passed, and their CPU seconds. One that fails raises."""
    if Path("/dev/shm").is_dir():
        tempfile.tempdir = "/dev/shm"
    began, count = time.process_time(), min(_BATCH, options.histories - first)
    with (
        patch("os.fsync", lambda _descriptor: None),
        patch("accounts._passwords.COST", 4),
        patch("bcrypt.hashpw", cache(bcrypt.hashpw)),
        patch("filelock.FileLock", lambda _path: _NO_LOCK),
    ):
        run = import_module("tests.school_year").run_histories
        passed = run(count, options.steps, options.seed + first, shrinks=options.shrink)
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
