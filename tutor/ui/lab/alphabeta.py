"""Alpha-beta, one step at a time."""

from __future__ import annotations

from tutor.i18n import _
from tutor.lab import jobs
from tutor.lab.steps.alphabeta_scene import alphabeta_scene
from tutor.lab.steps.alphabeta_trace import AlphaBetaTrace
from tutor.ui.lab.engine_stepping import BaseEngineSteppingPage
from tutor.ui.shell.app import App
from tutor.ui.widgets.board_overlays import ghost_line


class AlphaBetaPage(BaseEngineSteppingPage):
    def __init__(self, app: App) -> None:
        actions = {
            _("Restart"): lambda: self._go(0),
            _("Previous"): lambda: self._go(self.progress.step - 1),
            _("Next step"): lambda: self._go(self.progress.step + 1),
            _("Finish this node"): self._finish_node,
            _("Next cut-off"): self._next_cut_off,
            _("To the end"): lambda: self._go(None),
        }
        super().__init__(app, ("classic",), actions)
        self.trace: AlphaBetaTrace | None = None
        self.on_position()

    def on_position(self) -> None:
        self.trace = None
        self.ask(jobs.alphabeta_trace, on_done=self._receive)

    def redraw(self) -> None:
        if self.trace:
            position = self.lab.position
            scene = alphabeta_scene(
                self.trace, self.progress.step, self.picked, asks=self.lab.predicts
            )
            self.show(scene)
            self.board.show(position, ghost_line(scene.line, position.to_move))

    def _receive(self, trace: AlphaBetaTrace) -> None:
        self.trace = trace
        self._go(self.progress.step)

    def _finish_node(self) -> None:
        if self.trace and self.trace.steps:
            self._go(self.trace.end_of_node(self.progress.step))

    def _next_cut_off(self) -> None:
        if self.trace and (step := self.trace.next_cut_off(self.progress.step)):
            self._go(step)
        elif self.trace:
            self.app.toast(_("There is no further cut-off."))

    def _go(self, step: int | None) -> None:
        """None is the last step."""
        if self.trace:
            last = len(self.trace.steps) - 1
            self.progress.step = max(0, last if step is None else min(step, last))
            self.picked = None
            self.redraw()
