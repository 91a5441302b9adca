"""UCT after one of its phases, as plain data: the compiled search's or the textbook's."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tutor.i18n import N_
from tutor.lab.steps.scene import CodeListing, TreeLabels
from tutor.lab.steps.tree_picture import WHOLE_LEAVES, MovePath
from tutor.lab.textbook.game import Move

PHASES = {
    "select": N_("Selection"),
    "expand": N_("Expansion"),
    "simulate": N_("Playout"),
    "back_up": N_("Back-up"),
}
FEW_MOVES = 6
"""A node with no more moves than this shows its untried ones too."""


class MoveStats(NamedTuple):
    """A move as selection sees it. `mean` belongs to the player who makes it.

    Selection passes over a move that `is_lost`. One that it has not scored has NaN as its `bonus`.
    """

    move: Move
    visits: int
    mean: float
    bonus: float
    prior: float
    parent_visits: int
    is_lost: bool = False

    @property
    def ucb(self) -> float:
        return -math.inf if self.is_lost else self.mean + self.bonus


@dataclass(frozen=True)
class UctSnapshot:
    """The search after `steps` phases. `selected` is the part of `path` that selection chose.

    `result` is Black's, or in a run of the textbook MAX's. Only such a run has the `code` that ran.
    """

    labels: TreeLabels
    moves_at: dict[MovePath, tuple[MoveStats, ...]]
    c: float
    steps: int
    path: MovePath
    selected: MovePath
    playout: MovePath
    result: float
    code: CodeListing | None = None
    has_own_rule: bool = False
    has_priors: bool = False
    is_random: bool = False
    has_solver: bool = False
    choice: Move = None
    is_decided: bool = False

    @property
    def phase(self) -> str:
        return phase_after(self.steps)

    def stats_of(self, path: MovePath) -> MoveStats:
        return next(stats for stats in self.moves_at[path[:-1]] if stats.move == path[-1])


def phase_after(steps: int) -> str:
    """The one that was done last."""
    return list(PHASES)[(steps - 1) % len(PHASES)] if steps else ""


def nodes_in_view(
    moves_at: Callable[[MovePath], tuple[MoveStats, ...]], *lines: MovePath
) -> dict[MovePath, tuple[MoveStats, ...]]:
    """The moves of every node of a small tree, and of a larger one only along these lines."""
    tree: dict[MovePath, tuple[MoveStats, ...]] = {}
    waiting: list[MovePath] = [()]
    leaves = 1
    while waiting and leaves <= WHOLE_LEAVES:
        line = waiting.pop()
        tree[line] = moves = moves_at(line)
        tried = [(*line, stats.move) for stats in moves if stats.visits]
        leaves += max(0, len(moves) - 1) if len(moves) <= FEW_MOVES else len(tried)
        waiting += tried
    along = {line[:length] for line in lines for length in range(len(line) + 1)}
    return (tree if leaves <= WHOLE_LEAVES else {}) | {line: moves_at(line) for line in along}
