"""One step of a search as it is shown: in the window, in a report or on the command line."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from gomoku import Color, format_moves
from tutor.i18n import N_, _
from tutor.lab.steps.tree_picture import DrawnNode, MovePath
from tutor.lab.textbook.game import State, is_chance
from tutor.lab.textbook.player import WIN

MAX, MIN, CHANCE = N_("MAX chooses"), N_("MIN chooses"), N_("chance")
"""Who takes the next move at a node."""


@dataclass
class TreeLabels:
    """What the game adds to the picture of a search. A typed tree has the values of its `ends`.

    Where `choosers` is silent, MAX and MIN take turns from the root.
    """

    max_color: Color | None = None
    notes: list[str] = field(default_factory=list)
    ends: dict[MovePath, float] = field(default_factory=dict)
    choosers: dict[MovePath, str] = field(default_factory=dict)
    probabilities: dict[MovePath, float] = field(default_factory=dict)

    def add(self, path: MovePath, state: State) -> None:
        self.choosers[path] = CHANCE if is_chance(state) else MAX if state.is_max() else MIN
        outcomes = Counter(state.moves() if is_chance(state) else ())
        self.probabilities |= {(*path, move): n / outcomes.total() for move, n in outcomes.items()}

    def chooser(self, path: MovePath) -> str:
        return self.choosers.get(path) or (MIN if len(path) % 2 else MAX)

    def stone(self, path: MovePath) -> Color | None:
        """Who makes the last move of a path."""
        if not (path and self.max_color):
            return None
        return {MAX: self.max_color, MIN: self.max_color.opponent}.get(self.chooser(path[:-1]))

    def move(self, path: MovePath) -> str:
        """The last move of a path, with its probability if chance makes it."""
        share = f" {self.probabilities[path]:.0%}" if path in self.probabilities else ""
        return format_moves(path[-1:]) + share

    def name(self, path: MovePath, *, with_chooser: bool) -> str:
        words = [self.move(path), _(self.chooser(path)) if with_chooser else ""]
        return " → ".join(filter(None, words)) or _("Root")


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


def value_text(value: float) -> str:
    """A value of the textbook's searches. As in the engine's, ∞ stands for a won or lost game."""
    if abs(value) > 0.99 * WIN:
        return "+∞" if value > 0 else "-∞"
    return f"{round(value, 3 if abs(value) < 100 else 1) + 0:g}"


def moves_caption(path: MovePath) -> str:
    line = format_moves(path, " ")
    return _("Moves after {line}").format(line=line) if line else _("Moves at the root")
