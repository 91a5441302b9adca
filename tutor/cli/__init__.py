"""The command line. `root` lists the commands; `common` holds what they share."""

import sys
from typing import NoReturn

from tutor.cli.interrupts import exit_with
from tutor.cli.root import run

__all__ = ["main", "pbrain", "run"]


def main() -> NoReturn:
    exit_with(run(sys.argv[1:]))


def pbrain() -> NoReturn:
    """Gomocup managers start an engine by its file name alone."""
    exit_with(run(["engine", *sys.argv[1:]]))
