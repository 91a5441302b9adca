"""What commands share: options, output for people and for scripts, and progress bars."""

from __future__ import annotations

import inspect
import json
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from gomoku import GomokuError, Limit, Position, Rule, Rules, parse_position
from tutor.cli.interrupts import abandonable
from tutor.i18n import N_, _

F = TypeVar("F", bound=Callable[..., Any])
Decorator = Callable[[Callable[..., None]], Callable[..., None]]

MAX_THREADS = 64
OUTPUT_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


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


def option_group(name: str, make: Callable[..., object], *options: Decorator) -> Decorator:
    """Options that reach a command as the one parameter `name`, which `make` builds of them."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(*leading: Any, **arguments: Any) -> None:
            parts = {key: arguments.pop(key) for key in inspect.signature(make).parameters}
            command(*leading, **arguments, **{name: make(**parts)})

        decorated: Callable[..., None] = run
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


board_options = option_group(
    "rules",
    lambda rule, size: Rules(Rule(rule), size),
    click.option(
        "--rule",
        type=click.Choice([rule.value for rule in Rule], case_sensitive=False),
        default=Rule.FREESTYLE.value,
        show_default=True,
        help=N_("The rule of the game."),
    ),
    click.option(
        "--size", default=15, show_default=True, metavar="N", help=N_("The size of the board.")
    ),
)


class SearchSettings(NamedTuple):
    seconds: float | None
    nodes: int | None
    threads: int
    seed: int | None

    @property
    def limit(self) -> Limit | None:
        """None leaves it to the command's own default."""
        is_given = self.seconds is not None or self.nodes is not None
        return Limit(self.seconds, self.nodes) if is_given else None


search_options = option_group(
    "search",
    SearchSettings,
    click.option(
        "--time", "seconds", type=float, metavar="SECONDS", help=N_("Thinking time a move.")
    ),
    click.option("--nodes", type=int, metavar="N", help=N_("Nodes a move; simulations, for UCT.")),
    click.option(
        "--threads",
        type=click.IntRange(1, MAX_THREADS),
        default=1,
        metavar="N",
        help=N_("Search threads."),
    ),
    click.option(
        "--seed", type=int, metavar="N", help=N_("With --nodes, makes every run the same.")
    ),
)


def unfinished_position(moves: str, rules: Rules, *, any_order: bool = False) -> Position:
    position = parse_position(moves, rules, any_order=any_order)
    if position.outcome:
        raise GomokuError("the game is already over")
    return position
