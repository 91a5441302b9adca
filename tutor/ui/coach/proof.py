"""A proof played through on the board, against any defence that the student clicks."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gomoku import Ending, Point
from tutor.coach.proofs import ProofWalk
from tutor.coach.sentences import side_name, win_length
from tutor.i18n import _
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, button, enable
from tutor.ui.widgets.overlays import Label
from tutor.ui.widgets.theme import px


class ProofPanel(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, board: BoardView, walk: ProofWalk, on_close: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self._board, self._walk = board, walk
        self._title = Paragraph(self, font=theme.BOLD)
        self._title.pack(fill="x")
        self._text = Paragraph(self)
        self._text.pack(fill="x", pady=px(4))
        row = ttk.Frame(self)
        row.pack(fill="x", pady=px(4))
        self._back = button(row, _("Take back"), self.back, icon="arrow-counterclockwise")
        self._back.pack(side="left")
        self._forward = button(row, _("Best defence"), self.forward, icon="shield")
        self._forward.pack(side="left", padx=px(6))
        button(self, _("Back to the game"), on_close, "link").pack(anchor="w")
        self._refresh()

    def defend(self, point: Point) -> None:
        if point not in self._walk.position.stones:
            self._walk.defend(point)
            self._refresh()

    def forward(self) -> None:
        self._walk.forward()
        self._refresh()

    def back(self) -> None:
        self._walk.back()
        self._refresh()

    def _refresh(self) -> None:
        walk = self._walk
        numbered = enumerate(walk.moves, 1)
        self._board.hover = not walk.is_over
        self._board.show(walk.position, [Label(move, str(at)) for at, move in numbered if move])
        self._title.set(
            _("{side}: {length}").format(
                side=side_name(walk.start.to_move), length=win_length(walk.plies)
            )
        )
        self._text.set(self._status())
        enable(self._back, walk.can_go_back)
        enable(self._forward, not walk.is_over)

    def _status(self) -> str:
        attacker, outcome = self._walk.start.to_move, self._walk.position.outcome
        if outcome is None:
            text = _("Can {defender} escape? Click any point to try it, and {side} will answer.")
        elif outcome.ending is Ending.FORBIDDEN_MOVE:
            text = _("That point is forbidden to {defender}, so {side} wins.")
        else:
            text = _("{side} makes five. {defender} could not stop it.")
        return text.format(side=side_name(attacker), defender=side_name(attacker.opponent))
