"""Live analysis of the study board's position."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gomoku import Analysis, Position, format_moves
from tutor.coach.sentences import side_name
from tutor.i18n import _
from tutor.jobs.engine_process import Request
from tutor.library.study import analysis_job
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Choice, Switch
from tutor.ui.widgets.overlays import Heat, Overlay
from tutor.ui.widgets.theme import px

_SETTLE_MILLISECONDS = 120  # a replay that is being scrolled through starts no searches
_LINE_LENGTH = 8


class AnalysisBar(ttk.Frame):
    """`on_change` is called whenever the `overlays` are different."""

    def __init__(self, parent: tk.Misc, screen: Screen, on_change: Callable[[], object]) -> None:
        super().__init__(parent)
        self._screen, self._on_change = screen, on_change
        self._position = Position()
        self._request: Request | None = None
        self.analysis: Analysis | None = None
        self.switch = Switch(self, _("Analyse"), False, lambda _on: self._restart())
        self.switch.pack(side="left")
        players = {"classic": _("Classic search"), "uct": "UCT"}
        self._player = Choice(self, players, "classic", lambda _player: self._restart(), width=12)
        self._player.pack(side="left", padx=px(8))
        self._text = ttk.Label(self, font=theme.SMALL, width=1, text="\n")
        self._text.pack(side="left", fill="x", expand=True)

    def follow(self, position: Position) -> None:
        if position != self._position:
            self._position = position
            self._restart()

    def overlays(self) -> list[Overlay]:
        if self.analysis is None or self.analysis.move is None:
            return []
        best, rate = self.analysis.move, self.analysis.win_rate
        others = [each for each in self.analysis.candidates if each.move != best]
        return [
            *(Heat(each.move, 0.3, f"{each.win_rate:.0%}") for each in others),
            Heat(best, 1, f"{rate:.0%}", theme.PRIMARY),
        ]

    def _restart(self) -> None:
        if self._request:
            self._request.cancel()
        had_moves, position = self.analysis is not None, self._position
        self.analysis = self._request = None
        waiting = _("Game over") if position.outcome else _("Thinking…")
        self._text.configure(text=(waiting if self.switch.value else "") + "\n")
        if self.switch.value and not position.outcome:
            self._screen.later(_SETTLE_MILLISECONDS, lambda: self._start(position))
        if had_moves:
            self._on_change()

    def _start(self, position: Position) -> None:
        if position is self._position and self.switch.value and self._request is None:
            player = self._player.value
            self._request = self._screen.submit(
                analysis_job, position, player, on_done=self._show, on_progress=self._show
            )

    def _show(self, analysis: Analysis) -> None:
        self.analysis, side = analysis, side_name(analysis.color)
        if analysis.plies_to_win:
            verdict = _("{side} has a proven win").format(side=side)
        else:
            verdict = _("{side} about {rate}, depth {depth}").format(
                side=side, rate=f"{analysis.win_rate:.0%}", depth=analysis.depth
            )
        line = format_moves(analysis.line[:_LINE_LENGTH], " ")
        self._text.configure(text=f"{verdict}\n{line}")
        self._on_change()
