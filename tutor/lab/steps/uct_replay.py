"""The compiled UCT, one phase at a time."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from gomoku import Color, Position, StopSignal
from tutor.lab.steps.scene import TreeLabels
from tutor.lab.steps.tree_picture import MovePath
from tutor.lab.steps.uct_snapshot import PHASES, MoveStats, UctSnapshot, nodes_in_view
from tutor.players import PlayerSpec
from tutor.players.factory import uct_options

if TYPE_CHECKING:
    from mcts import UctStep

MAX_SIMULATIONS = 2000
MAX_STEPS = MAX_SIMULATIONS * len(PHASES)


class UctReplay:
    """A real search that can be shown at any step. Going back replays it from the seed."""

    def __init__(self, position: Position, spec: PlayerSpec, seed: int) -> None:
        self.subject = position, spec, seed
        self._options, self._labels = uct_options(spec), TreeLabels(position.to_move)
        self._restart()

    def snapshot(
        self, steps: int, picked: MovePath = (), stop: StopSignal | None = None
    ) -> UctSnapshot:
        is_decided = not self._go_to(min(steps, MAX_STEPS), stop)
        step, options = self._step, self._options
        path, playout, reward = (step.path, step.playout, step.reward or 0) if step else ((), (), 0)
        return UctSnapshot(
            self._labels,
            nodes_in_view(self._moves_at, path, picked),
            options.c,
            self._steps,
            path,
            self._selection.path if self._selection else (),
            playout,
            reward if self._labels.stone(path) is Color.BLACK else 1 - reward,
            has_priors=options.priors,
            is_random=options.playouts == "random",
            has_solver=options.solver,
            choice=self._stepper.analysis().move if step and step.phase == "back_up" else None,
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
