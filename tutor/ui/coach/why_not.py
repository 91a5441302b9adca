"""“Why not here?”: what would have followed another move, told as the move played is."""

from __future__ import annotations

import tkinter as tk
from dataclasses import replace

import ttkbootstrap as ttk

from gomoku import Point
from tutor.coach.analysis.board_grader import board_review
from tutor.coach.analysis.game_grader import try_move_job
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.text.explanation import MoveExplanation
from tutor.coach.text.why_not import answer, what_follows
from tutor.common.game_words import legible
from tutor.common.shape_words import paragraph
from tutor.i18n import _
from tutor.ui.coach.line_player import NarratedLinePanel
from tutor.ui.coach.linked_text import CoachParagraph
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import styles, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, clear, surface_of
from tutor.ui.widgets.theme import px


class WhyNotPanel(ttk.Frame):
    """A fact on the board is told at once. Anything else is asked of the engine."""

    def __init__(
        self,
        parent: tk.Misc,
        screen: Screen,
        board: BoardView,
        played: MoveExplanation,
        point: Point,
        font: str,
    ) -> None:
        super().__init__(parent, style=styles.plain_style(surface_of(parent)))
        self._board, self._played, self._font = board, played, font
        self._title = _("What about {move}?").format(move=point)
        self._player: NarratedLinePanel | None = None
        self._request = None
        board.show(played.before.play(point, allow_forbidden=True))
        if point == played.move.move:
            self._tell(played.move, played.has_chances)
        elif (plain := board_review(played.before, point)).fact:
            self._tell(plain, has_chances=False)
        else:
            Paragraph(self, legible(self._title), font=theme.BOLD).pack(fill="x")
            Paragraph(self, _("The coach is looking…"), muted=True).pack(fill="x")
            self._request = screen.submit(try_move_job, played.before, point, on_done=self._tell)

    def step(self, direction: int) -> None:
        if self._player:
            self._player.step(direction)

    def destroy(self) -> None:
        if self._request:
            self._request.cancel()
        super().destroy()

    def _tell(self, move: MoveReview, has_chances: bool = True) -> None:
        clear(self)
        # The position before keeps the one chance that the review shows for it.
        move = replace(move, win_rate_before=self._played.move.win_rate_before)
        tried = replace(self._played, move=move, review=None, has_chances=has_chances)
        title = Paragraph(self, font=theme.BOLD)
        title.set(legible(paragraph([self._title, tried.verdict])), tried.color)
        title.pack(fill="x")
        CoachParagraph(self, answer(tried), self._board, font=self._font).pack(fill="x", pady=px(4))
        if tried.basis:
            Paragraph(self, tried.basis, muted=True, font=theme.SMALL).pack(fill="x")
        self._player = NarratedLinePanel(self, self._board, font=self._font)
        self._player.pack(fill="x", pady=px(4))
        self._player.show(what_follows(tried), shown=1, play=True)
