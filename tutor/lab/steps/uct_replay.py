"""UCT one phase at a time, as plain data that a window can hold without loading the engine."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from gomoku import Move, Point, Position, StopSignal
from tutor.i18n import N_
from tutor.lab.steps.tree_picture import WHOLE_LEAVES, MovePath
from tutor.players import PlayerSpec
from tutor.players.factory import uct_options

if TYPE_CHECKING:
    from mcts import UctStep

PHASES = {
    "select": N_("Selection"),
    "expand": N_("Expansion"),
    "simulate": N_("Playout"),
    "back_up": N_("Back-up"),
}
MAX_SIMULATIONS = 2000
FEW_MOVES = 6
"""A node with no more moves than this shows its untried ones too."""


class MoveStats(NamedTuple):
    """A move as selection sees it. `mean` belongs to the player who makes it.

    Selection passes over a move that `is_lost`. A move listed since the selection has no `bonus`.
    """

    move: Point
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

    `moves_at` covers a small tree whole, and a larger one along `path` and the picked line.
    `reward` belongs to the player of the path's last move.
    """

    steps: int = 0
    phase: str = ""
    path: MovePath = ()
    selected: MovePath = ()
    playout: MovePath = ()
    reward: float | None = None
    moves_at: dict[MovePath, tuple[MoveStats, ...]] = field(default_factory=dict)
    c: float = 0
    has_priors: bool = False
    is_random: bool = False
    has_solver: bool = False
    choice: Move = None
    is_decided: bool = False

    def stats_of(self, path: MovePath) -> MoveStats:
        return next(stats for stats in self.moves_at[path[:-1]] if stats.move == path[-1])


class UctReplay:
    """A real search that can be shown at any step. Going back replays it from the seed."""

    def __init__(self, position: Position, spec: PlayerSpec, seed: int) -> None:
        self.subject = position, spec, seed
        self._options = uct_options(spec)
        self._restart()

    def snapshot(
        self, steps: int, picked: MovePath = (), stop: StopSignal | None = None
    ) -> UctSnapshot:
        is_decided = not self._go_to(min(steps, MAX_SIMULATIONS * len(PHASES)), stop)
        step, options = self._step, self._options
        path = step.path if step else ()
        lines = {line[:length] for line in (path, picked) for length in range(len(line) + 1)}
        moves = self._small_tree() | {line: self._moves_at(line) for line in lines}
        if step is None:
            return UctSnapshot(
                moves_at=moves, c=options.c, has_priors=options.priors, is_decided=is_decided
            )
        selected = self._selection.path if self._selection else ()
        return UctSnapshot(
            *(self._steps, step.phase, path, selected, step.playout, step.reward, moves),
            c=options.c,
            has_priors=options.priors,
            is_random=options.playouts == "random",
            has_solver=options.solver,
            choice=self._stepper.analysis().move if step.phase == "back_up" else None,
            is_decided=is_decided,
        )

    def _restart(self) -> None:
        from mcts import UctStepper

        position, _spec, seed = self.subject
        self._stepper = UctStepper(position, self._options, seed=seed)
        self._steps = 0
        self._step: UctStep | None = None
        self._selection: UctStep | None = None

    def _go_to(self, steps: int, stop: StopSignal | None) -> bool:
        """False if the search ends before that."""
        if steps < self._steps:
            self._restart()
        while self._steps < steps and not (stop and stop.is_set()):
            if (step := self._stepper.step()) is None:
                return False
            self._step, self._steps = step, self._steps + 1
            self._selection = {"select": step, "back_up": None}.get(step.phase, self._selection)
        return True

    def _small_tree(self) -> dict[MovePath, tuple[MoveStats, ...]]:
        """Every node, or none if they are too many to draw."""
        tree: dict[MovePath, tuple[MoveStats, ...]] = {}
        waiting: list[MovePath] = [()]
        leaves = 1
        while waiting and leaves <= WHOLE_LEAVES:
            line = waiting.pop()
            tree[line] = moves = self._moves_at(line)
            tried = [(*line, stats.move) for stats in moves if stats.visits]
            leaves += max(0, len(moves) - 1) if len(moves) <= FEW_MOVES else len(tried)
            waiting += tried
        return tree if leaves <= WHOLE_LEAVES else {}

    def _moves_at(self, line: MovePath) -> tuple[MoveStats, ...]:
        # Visits are counted on the way down, so until the back-up selection's own numbers stand.
        seen = self._selection
        if seen and len(line) < len(seen.path) and seen.path[: len(line)] == line:
            children = seen.levels[len(line)]
        else:
            children = () if None in line else self._stepper.children(list(filter(None, line)))
        if seen and line == seen.path:
            return tuple(
                MoveStats(child.move, 0, 0, math.nan, child.prior, 1) for child in children
            )
        return tuple(
            MoveStats(
                *(child.move, child.visits, child.mean, child.bonus, child.prior),
                child.parent_visits,
                is_lost=self._options.solver and child.decided and not child.mean,
            )
            for child in children
        )
