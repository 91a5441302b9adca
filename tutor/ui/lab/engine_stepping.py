"""The two pages that step through the compiled searches, UCT and alpha-beta."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from tutor.i18n import _
from tutor.lab import jobs
from tutor.lab.page_reports import steps_report
from tutor.lab.report import LabReport
from tutor.lab.steps.tree_picture import MovePath
from tutor.players import PlayerSpec
from tutor.players.description import SEARCHERS
from tutor.ui.lab.page import lab_of
from tutor.ui.lab.pickers import PlayerSwitchesDialog
from tutor.ui.lab.stepping import BaseSteppingPage
from tutor.ui.shell.app import App
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import MenuItem, menu_button


class EngineSteppingPage(BaseSteppingPage):
    """Alpha-beta is recorded whole. UCT's tree is too large for that, so each step is asked for."""

    def __init__(self, app: App) -> None:
        super().__init__(app, is_uct=lab_of(app).page == "uct")
        menu_button(self.tools, _("Searcher"), self._settings).pack(side="right")
        self.board = BoardView(self.game_pane, self.play, side=120, arrow_keys=False)
        self.board.pack(fill="both", expand=True)
        self.board.show(self.lab.position)
        self.on_position()

    @property
    def _spec(self) -> PlayerSpec:
        return self.lab.stepped_players[self.lab.page]

    def on_position(self) -> None:
        self.trace = self.snapshot = self.picked = None
        self._search()

    def redraw(self) -> None:
        if self.is_uct:
            self._search()
        else:
            super().redraw()

    def show_game(self, line: MovePath) -> None:
        self.board.show(self.lab.position, self.overlays(line))

    def report(self) -> LabReport | None:
        lab, scene = self.lab, self.shown_scene
        subject = lab.position, self._spec, lab.seed, self.step, self.picked
        return steps_report(scene, *subject) if scene else None

    def _search(self) -> None:
        self.cancel_requests()
        subject = self.lab.position, self._spec, self.lab.seed
        if self.lab.position.outcome:
            self.clear(_("Game over"), _("The game is over. Take back a move to search."))
        elif self.is_uct:
            place = self.step, self.picked or ()
            self.ask(jobs.uct_snapshot, *subject, *place, on_done=self.show_snapshot, lane="lab 0")
        else:
            self.ask(jobs.alphabeta_trace, *subject, on_done=self.receive, lane="lab 0")

    def _settings(self) -> Iterator[MenuItem | None]:
        spec, lab = self._spec, self.lab
        yield _("The tiny case"), self._return_to_tiny_case
        for name in ("uct-plain", "uct") if self.is_uct else ("classic",):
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
        self.lab.stepped_players[self.lab.page], self.lab.steps[self.lab.page] = spec, 0
        self.on_position()

    def _change_seed(self, seed: int) -> None:
        self.lab.set_seed(seed)
        self.on_position()
