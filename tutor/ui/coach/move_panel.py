"""One reviewed move: the coach's words, the legend of the board, and the lines behind them."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point
from tutor.coach.analysis.proof_replay import ProofReplay
from tutor.coach.text.board_marks import RingedPoints, marked_position
from tutor.coach.text.explanation import MoveExplanation
from tutor.coach.text.narration import NarratedLine
from tutor.common.game_words import legible
from tutor.i18n import _
from tutor.ui.coach.line_player import NarratedLinePanel
from tutor.ui.coach.linked_text import CoachParagraph
from tutor.ui.coach.proof_player import ProofPanel
from tutor.ui.coach.why_not import WhyNotPanel
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import RingOverlay
from tutor.ui.widgets.controls import Panel, Paragraph, box, button, clear, label
from tutor.ui.widgets.theme import px


class MoveReviewPanel(Panel):
    """It draws on a board that the caller owns. `on_close` is called when a line is left.

    With a `screen` to ask the engine through, a click on an empty point asks "Why not here?".
    """

    def __init__(
        self,
        parent: tk.Misc,
        board: BoardView,
        explanation: MoveExplanation,
        *,
        title: str = "",
        color: str = "",
        font: str = theme.BODY,
        screen: Screen | None = None,
    ) -> None:
        super().__init__(parent, theme.PAPER, padding=10)
        self.explanation = explanation
        self.on_close: Callable[[], object] = lambda: None
        self._board, self._title, self._font = board, title, font
        self._color, self._screen = color or explanation.color, screen
        self._open: NarratedLinePanel | ProofPanel | WhyNotPanel | None = None
        self._tell()

    @property
    def is_open(self) -> bool:
        """Whether a line or a proof has the board."""
        return self._open is not None

    def step(self, direction: int) -> None:
        if self._open:
            self._open.step(direction)

    def click(self, point: Point) -> None:
        if isinstance(self._open, ProofPanel):
            self._open.defend(point)
        elif (
            self._screen and not isinstance(self._open, NarratedLinePanel) and self._is_empty(point)
        ):
            self._clear()
            self._open = WhyNotPanel(
                self, self._screen, self._board, self.explanation, point, self._font
            )
            self._open.pack(fill="x")
            button(self, _("Back to the game"), self.close, "link").pack(anchor="w")

    def close(self) -> None:
        if self._open:
            self._tell()
            self.on_close()

    def _is_empty(self, point: Point) -> bool:
        return point not in self.explanation.before.stones

    def _clear(self) -> None:
        self._open, self._board.hover = None, False
        clear(self)

    def _tell(self) -> None:
        self._clear()
        explanation, (position, rings) = self.explanation, marked_position(self.explanation)
        lit = (RingOverlay(point, each.color) for each in rings for point in each.points)
        self._board.show(position, lit)
        title = Paragraph(self, font=theme.BOLD)
        title.set(legible(self._title or explanation.headline), self._color)
        title.pack(fill="x")
        if explanation.text:
            CoachParagraph(self, explanation.text, self._board, font=self._font).pack(
                fill="x", pady=px(4)
            )
        elif not explanation.verdict:
            Paragraph(self, _("The coach has no remark on this move."), muted=True).pack(fill="x")
        if explanation.basis:
            Paragraph(self, explanation.basis, muted=True, font=theme.SMALL).pack(fill="x")
        self._add_legend(rings)
        row = box(self)
        for index, (name, line) in enumerate(explanation.lines.items()):
            row.pack(fill="x", pady=(px(6), 0))
            style = "link" if index else "primary outline"
            button(row, name, partial(self._play, name, line), style).pack(side="left")
        if self._screen:
            invitation = _("Why not here? Click any empty point to try it instead.")
            Paragraph(self, invitation, muted=True, font=theme.SMALL).pack(
                fill="x", pady=(px(4), 0)
            )

    def _add_legend(self, rings: list[RingedPoints]) -> None:
        legend = box(self)
        for index, each in enumerate(rings):
            legend.pack(fill="x", pady=(px(4), 0))
            entry = label(legend, f" {each.meaning}", theme.SMALL, theme.MUTED)
            entry.configure(image=ttk.Icon("circle-fill", 11, each.color), compound="left")
            entry.grid(row=index // 2, column=index % 2, sticky="w", padx=(0, px(10)))

    def _play(self, name: str, line: NarratedLine) -> None:
        self._clear()
        label(self, name, theme.BOLD).pack(anchor="w", pady=(0, px(4)))
        self._open = player = NarratedLinePanel(self, self._board, font=self._font)
        player.pack(fill="x")
        row = box(self)
        row.pack(fill="x", pady=(px(4), 0))
        button(row, _("Back to the game"), self.close, "link").pack(side="left")
        explanation = self.explanation
        found = explanation.refutation if line is explanation.consequence else explanation.win
        if found and found.proof and found.proof.plies > 1:
            replay = ProofReplay(line.start, found.proof)
            button(row, _("Try to stop it"), partial(self._defend, replay), "link").pack(
                side="left"
            )
        player.show(line, shown=1, play=True)

    def _defend(self, replay: ProofReplay) -> None:
        self._clear()
        self._open = ProofPanel(self, self._board, replay, self.close, self.explanation.audience)
        self._open.pack(fill="x")
        self._board.focus_set()
