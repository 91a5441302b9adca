"""A proof played through on the board, against any defence that the student clicks."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point
from tutor.coach.analysis.proof_replay import ProofReplay
from tutor.coach.text.narration import narrate
from tutor.common.audience import Audience
from tutor.common.game_words import win_length
from tutor.common.shape_words import paragraph, side_name
from tutor.i18n import _
from tutor.ui.coach.drawing import line_overlays
from tutor.ui.coach.linked_text import CoachParagraph
from tutor.ui.widgets import styles, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, box, button, enable, surface_of
from tutor.ui.widgets.theme import px


class ProofPanel(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        board: BoardView,
        replay: ProofReplay,
        on_close: Callable[[], object],
        audience: Audience = Audience.CLUB,
    ) -> None:
        super().__init__(parent, style=styles.plain_style(surface_of(parent)))
        self._board, self._replay, self._audience = board, replay, audience
        title = _("{side}: {length}")
        title = title.format(side=side_name(replay.start.to_move), length=win_length(replay.plies))
        Paragraph(self, title, font=theme.BOLD).pack(fill="x")
        row = box(self)
        row.pack(fill="x", pady=px(4))
        self._back = button(row, _("Take back"), partial(self.step, -1))
        self._back.pack(side="left")
        self._forward = button(row, _("Best defence"), partial(self.step, 1), icon="shield")
        self._forward.pack(side="left", padx=px(6))
        self._text = CoachParagraph(self, board=board)
        self._text.pack(fill="x", pady=px(4))
        button(self, _("Back to the game"), on_close, "link").pack(anchor="w")
        self._refresh()

    def defend(self, point: Point) -> None:
        if point not in self._replay.position.stones:
            self._replay.defend(point)
            self._refresh()

    def step(self, direction: int) -> None:
        if direction > 0:
            self._replay.forward()
        else:
            self._replay.back()
        self._refresh()

    def _refresh(self) -> None:
        replay, attacker = self._replay, self._replay.start.to_move
        line = narrate(replay.start, replay.moves, self._audience, winner=attacker)
        self._board.hover = not replay.is_over
        self._board.show(replay.position, line_overlays(line, len(line.steps)))
        invitation = _("Can {defender} escape? Click any point to try it, and {side} will answer.")
        invitation = invitation.format(
            side=side_name(attacker), defender=side_name(attacker.opponent)
        )
        told = [step.text for step in line.steps[-2:]]
        self._text.set(paragraph([*told, "" if replay.is_over else invitation]))
        enable(self._back, replay.can_go_back)
        enable(self._forward, not replay.is_over)
