"""What commands share: options, output for people and for scripts, and progress bars."""

from __future__ import annotations

import json
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from gomoku import Limit, Rule
from tutor.cli.interrupts import abandonable
from tutor.i18n import N_, _

F = TypeVar("F", bound=Callable[..., Any])

MAX_THREADS = 64


@dataclass
class GlobalOptions:
    json: bool = False
    language: str | None = None
    data_dir: Path | None = None


def wants_json() -> bool:
    options: GlobalOptions = click.get_current_context().obj
    return options.json


def emit(data: Mapping[str, object], text: str | Callable[[], str]) -> None:
    """Print one result: `data` under `--json`, and otherwise `text`, unless it is empty."""
    if wants_json():
        click.echo(json.dumps(data, ensure_ascii=False, allow_nan=False))
    elif shown := (text() if callable(text) else text):
        click.echo(shown)


def warn(message: str) -> None:
    """Exactly one line on standard error, whatever the message quotes."""
    click.echo(f"gomoku-tutor: {printable(' '.join(message.split()))}", err=True)


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns. A Chinese character is two cells wide."""
    lines = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)
        ).rstrip()
        for line in lines
    )


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


@contextmanager
def progress_bar(label: str, *, delay: float = 0.5) -> Iterator[Callable[..., None]]:
    """Gives `report(done, total, note="")`. The bar is drawn on a terminal only."""
    from tqdm import tqdm

    layout = "{desc} {bar} {n_fmt}/{total_fmt} [{elapsed}<{remaining}{postfix}]"
    with tqdm(
        desc=label, file=sys.stderr, disable=None, leave=False, delay=delay, bar_format=layout
    ) as bar:

        def report(done: int, total: int, note: str = "") -> None:
            bar.total = total
            bar.set_postfix_str(note, refresh=False)
            bar.update(done - bar.n)

        yield report


def load_engine() -> None:
    """Call this after the input has been checked: a first run compiles for about a minute."""
    from tutor.players import prepare_kernels

    with progress_bar(_("Preparing the engine"), delay=3) as report:
        abandonable(lambda: prepare_kernels(report))


def board_options(command: F) -> F:
    """Adds the parameters `rule: str` and `size: int`, which make a `Rules`."""
    rule = click.option(
        "--rule",
        type=click.Choice([rule.value for rule in Rule], case_sensitive=False),
        default=Rule.FREESTYLE.value,
        show_default=True,
        help=N_("The rule of the game."),
    )
    size = click.option(
        "--size", default=15, show_default=True, metavar="N", help=N_("The size of the board.")
    )
    return rule(size(command))


def search_options(command: F) -> F:
    """Adds `seconds` and `nodes`, for `make_limit`, then `threads` and `seed`."""
    seconds = click.option(
        "--time", "seconds", type=float, metavar="SECONDS", help=N_("Thinking time a move.")
    )
    nodes = click.option(
        "--nodes", type=int, metavar="N", help=N_("Nodes a move; simulations, for UCT.")
    )
    threads = click.option(
        "--threads",
        type=click.IntRange(1, MAX_THREADS),
        default=1,
        metavar="N",
        help=N_("Search threads."),
    )
    seed = click.option(
        "--seed", type=int, metavar="N", help=N_("With --nodes, makes every run the same.")
    )
    return seconds(nodes(threads(seed(command))))


def make_limit(seconds: float | None, nodes: int | None, default_seconds: float = 1.0) -> Limit:
    return Limit(default_seconds if seconds is None and nodes is None else seconds, nodes)
