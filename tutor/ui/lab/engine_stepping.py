"""What the two pages that step through the compiled searches share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from tutor.i18n import _
from tutor.jobs.engine_worker import Job
from tutor.lab.page_reports import steps_report
from tutor.lab.report import LabReport
from tutor.players import PlayerSpec
from tutor.players.description import SEARCHERS
from tutor.ui.lab.pickers import PlayerSwitchesDialog
from tutor.ui.lab.stepping import BaseSteppingPage
from tutor.ui.shell.app import App
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import (
    MenuItem,
    menu_button,
)


class BaseEngineSteppingPage(BaseSteppingPage):
    def __init__(
        self, app: App, searchers: Sequence[str], actions: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(app, actions)
        self.progress, self._searchers = self.lab.stepping[self.lab.page], searchers
        menu_button(self.tools, _("Searcher"), self._settings).pack(side="right")
        self.board = BoardView(self.game_pane, self.play, side=120, arrow_keys=False)
        self.board.pack(fill="both", expand=True)
        self.board.show(self.lab.position)

    def ask(self, job: Job, *arguments: object, on_done: Callable[[Any], object]) -> None:
        """Only the latest question is answered."""
        if self.request:
            self.request.cancel()
        lab = self.lab
        if lab.position.outcome:
            self.board.show(lab.position)
            self.clear(_("Game over"), _("The game is over. Take back a move to search."))
        else:
            subject = lab.position, self.progress.spec, lab.seed
            self.request = self.submit(job, *subject, *arguments, on_done=on_done, lane="lab 0")

    def report(self) -> LabReport | None:
        lab, progress = self.lab, self.progress
        if self.scene is None or (self.request and self.request.pending):
            return None
        return steps_report(
            self.scene, lab.position, progress.spec, lab.seed, progress.step, self.picked
        )

    def _settings(self) -> Iterator[MenuItem | None]:
        spec, lab = self.progress.spec, self.lab
        yield _("The tiny case"), self._return_to_tiny_case
        for name in self._searchers:
            yield _(SEARCHERS[name]), partial(self._change_player, PlayerSpec(name))
        yield _("Switches…"), partial(PlayerSwitchesDialog, self, spec, self._change_player)
        yield None
        yield _("Seed {number}").format(number=lab.seed), None
        yield _("Next seed"), partial(self._change_seed, lab.seed + 1)
        yield _("Previous seed"), partial(self._change_seed, lab.seed - 1) if lab.seed > 1 else None

    def _return_to_tiny_case(self) -> None:
        self.lab.return_to_tiny_case()
        self.describe_position()
        self.on_position()

    def _change_player(self, spec: PlayerSpec) -> None:
        self.progress.spec, self.progress.step = spec, 0
        self.on_position()

    def _change_seed(self, seed: int) -> None:
        self.lab.set_seed(seed)
        self.on_position()
