"""UCT, one phase at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from gomoku import format_move
from tutor.i18n import _
from tutor.lab import jobs
from tutor.lab.report import LabReport
from tutor.lab.steps.tree_picture import MovePath
from tutor.lab.steps.uct_replay import MAX_SIMULATIONS, PHASES, UctSnapshot
from tutor.lab.steps.uct_scene import next_question, uct_scene
from tutor.ui.lab.engine_stepping import BaseEngineSteppingPage
from tutor.ui.shell.app import App
from tutor.ui.widgets.board_overlays import HeatPatch, Overlay, RingOverlay, ghost_line


class UctPage(BaseEngineSteppingPage):
    def __init__(self, app: App) -> None:
        actions: dict[str, Callable[[], object]] = {
            _("Restart"): lambda: self._go(0),
            _("Previous"): lambda: self._go(self.progress.step - 1),
            _("Next phase"): self._go_on,
            _("Finish the simulation"): partial(self._simulate, 1),
            "+10": partial(self._simulate, 10),
            "+100": partial(self._simulate, 100),
        }
        super().__init__(app, ("uct-plain", "uct"), actions)
        self.snapshot = UctSnapshot()
        self._asked: int | None = None
        """The depth at which selection waits for the class's guess."""
        self.on_position()

    def on_position(self) -> None:
        self._go(self.progress.step)

    def redraw(self) -> None:
        self._go(self.progress.step, self.picked)

    def pick(self, path: MovePath) -> None:
        """While the class is asked, a click on a move is its answer."""
        if self._asked is None:
            super().pick(path)
        elif path and path[:-1] == self.snapshot.path[: self._asked]:
            self.heading.answer(format_move(path[-1]))

    def report(self) -> LabReport | None:
        return super().report() if self._asked is None else None

    def _go_on(self) -> None:
        if self._asked is None:
            self._go(self.progress.step + 1)
        else:
            self._show(self.snapshot, self._asked + 1)

    def _simulate(self, count: int) -> None:
        self._go((self.progress.step // len(PHASES) + count) * len(PHASES))

    def _go(self, step: int, picked: MovePath | None = None) -> None:
        self.progress.step = max(0, min(step, MAX_SIMULATIONS * len(PHASES)))
        self.picked, self._asked = picked, None
        self.ask(jobs.uct_snapshot, self.progress.step, picked or (), on_done=self._show)

    def _show(self, snapshot: UctSnapshot, depth: int = 0) -> None:
        """Selection is shown down to `depth`, and on to its next question if there is one."""
        self.snapshot, self.progress.step = snapshot, snapshot.steps
        asks = self.lab.predicts and self.picked is None
        self._asked = next_question(snapshot, depth) if asks else None
        scene = uct_scene(snapshot, self.lab.position, self.picked, self._asked)
        self.show(scene)
        self.board.show(self.lab.position, self._overlays(snapshot, scene.line))

    def _overlays(self, snapshot: UctSnapshot, line: MovePath) -> list[Overlay]:
        mover = self.lab.position.to_move
        if self.picked is None and snapshot.phase != "back_up":
            rings = [RingOverlay(move) for move in line if move]
            return [*ghost_line(line + snapshot.playout, mover), *rings]
        line = self.picked or ()
        tried = [stats for stats in snapshot.moves_at[line] if stats.visits]
        most = max((stats.visits for stats in tried), default=1)
        heat = [HeatPatch(stats.move, stats.visits / most, str(stats.visits)) for stats in tried]
        return [*ghost_line(line, mover), *heat]
