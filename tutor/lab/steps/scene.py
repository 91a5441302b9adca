"""One step of a search as it is shown: in the window, in a report or on the command line."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from gomoku import Color, Position, format_moves
from tutor.i18n import N_, _
from tutor.lab.steps.tree_picture import DrawnNode, MovePath

MAX, MIN, CHANCE = N_("MAX chooses"), N_("MIN chooses"), N_("chance")
"""Who takes the next move at a node."""


class CodeListing(NamedTuple):
    """A textbook function, and the numbers of the lines that a step corresponds to."""

    lines: Sequence[str]
    lit: frozenset[int]


@dataclass(frozen=True)
class PredictionQuestion:
    """What the class can be asked before the next step. Several answers may tie."""

    text: str
    choices: Sequence[str]
    right: Sequence[str]


@dataclass(frozen=True)
class SearchStepDisplay:
    """`rows` are the moves of one node, by their paths. `line` is the path to show on the board."""

    heading: str
    explanation: str
    tree: DrawnNode
    code: CodeListing
    line: MovePath
    caption: str
    columns: Sequence[str]
    rows: Mapping[MovePath, Sequence[str]]
    sums: Sequence[str] = ()
    question: PredictionQuestion | None = None


def listing(function: Callable[..., Any], *fragments: str) -> CodeListing:
    """Lights the lines that hold any of the fragments."""
    lines = source_lines(function)
    lit = (at for at, line in enumerate(lines) if any(part in line for part in fragments))
    return CodeListing(lines, frozenset(lit))


@cache
def source_lines(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.getsource(function).splitlines())


def mover_at(position: Position, path: MovePath) -> Color:
    """Who makes the last move of a path."""
    return position.to_move if len(path) % 2 else position.to_move.opponent


def node_name(path: MovePath, chooser: str | None) -> str:
    """The move that leads to a node, and who chooses there, unless it is a leaf."""
    words = [format_moves(path[-1:]), _(chooser) if chooser else ""]
    return " → ".join(filter(None, words)) or _("Root")


def moves_caption(path: MovePath) -> str:
    line = format_moves(path, " ")
    return _("Moves after {line}").format(line=line) if line else _("Moves at the root")
