"""A finished review: the graph, the key moments, the moves, and what the coach says of one."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Color, Point, Position
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import GameToReview, Review
from tutor.coach.text import grade_words
from tutor.coach.text.explanation import MoveExplanation
from tutor.coach.text.review_page import win_chart
from tutor.common.audience import Audience
from tutor.common.game_words import legible
from tutor.i18n import _
from tutor.ui.coach.move_panel import MoveReviewPanel
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.chart import LineChart
from tutor.ui.widgets.controls import Paragraph, button, clear
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px


class FullReviewPanel(ttk.Frame):
    """`number` is the move on show; 0 is the start. It draws on a board that the screen owns."""

    def __init__(
        self,
        screen: Screen,
        parent: tk.Misc,
        board: BoardView,
        review: Review,
        game: GameToReview,
        audience: Audience,
        on_play_from: Callable[[Position], object],
    ) -> None:
        super().__init__(parent)
        self.review, self.number = review, 0
        self._board, self._on_play_from = board, on_play_from
        self.move_panel: MoveReviewPanel | None = None
        self._screen = screen
        self._explanations = [
            MoveExplanation.of(review, it, audience, game.names) for it in review.moves
        ]
        self.columnconfigure(0, weight=1)
        self.rowconfigure(3, weight=1)
        self._chart = LineChart(self, on_click=self.go_to, height=128)
        if audience is not Audience.BEGINNER:  # They see no percentages.
            self._add_accuracy().grid(row=0, column=0, columnspan=2, sticky="ew")
            self._chart.show(win_chart(review))
            self._chart.grid(row=1, column=0, columnspan=2, sticky="ew", pady=(px(4), px(8)))
        scroller = ScrollableFrame(self, width=220)
        scroller.grid(row=3, column=0, sticky="nsew")
        self._card = ttk.Frame(scroller.body)
        self._card.pack(fill="x")
        self._moments = review.key_moments(game.student, audience)
        self._add_moments().grid(row=2, column=0, sticky="ew", pady=(0, px(6)))
        self._table = self._add_table()
        self._table.grid(row=2, column=1, rowspan=2, sticky="ns", padx=(px(8), 0))
        self.bind("<Configure>", self._fit)

    def go_to(self, number: int) -> None:
        self.number = number = min(len(self.review.moves), max(0, number))
        self.move_panel, self._board.hover = None, False
        clear(self._card)
        self._chart.mark(number)
        if number:
            self._table.select(lambda move: move.number == number)
            explanation = self._explanations[number - 1]
            label = f" · {explanation.label}" if explanation.move in self._moments else ""
            title = explanation.headline + label
            self.move_panel = MoveReviewPanel(
                self._card, self._board, explanation, title=title, screen=self._screen
            )
            self.move_panel.pack(fill="x")
            replay = partial(self._on_play_from, explanation.before)
            button(self._card, _("Play it again"), replay, "link").pack(anchor="w")
        else:
            self._table.tree.selection_set(())
            self._board.show(self.review.final.rewind(0))
            start = _("The start. Click a move, or use the arrow keys.")
            Paragraph(self._card, start, muted=True).pack(fill="x")

    def step(self, direction: int) -> None:
        """One move on or back, in the line if one is open."""
        if self.move_panel and self.move_panel.is_open:
            self.move_panel.step(direction)
        else:
            self.go_to(self.number + direction)

    def click(self, point: Point) -> None:
        """A stone leads to its move. The move's panel takes any other point."""
        is_open = self.move_panel and self.move_panel.is_open
        if point in self._board.position.moves and not is_open:
            self.go_to(self._board.position.moves.index(point) + 1)
            return
        if not self.number:
            self.go_to(1)
        if self.move_panel:
            self.move_panel.click(point)

    def _fit(self, event: tk.Event[tk.Misc]) -> None:
        """In a small window, the explanation gets the room of the move list and of some graph."""
        if event.width < px(540):
            self._table.grid_remove()
        else:
            self._table.grid()
        self._chart.configure(height=px(128 if event.height > px(420) else 88))

    def _add_accuracy(self) -> ttk.Frame:
        row = ttk.Frame(self)
        for color in Color:
            text = grade_words.accuracy_line(self.review, color)
            ttk.Label(row, text=text, font=theme.BOLD).pack(side="left", padx=(0, px(18)))
        return row

    def _add_moments(self) -> ttk.Frame:
        row = ttk.Frame(self)
        if not self._moments:
            none = _("The coach found no mistake to work on in this game.")
            Paragraph(row, none, muted=True).pack(fill="x")
            return row
        ttk.Label(row, text=_("Key moments"), font=theme.BOLD).pack(side="left")
        for move in self._moments:
            text = _("Move {number}").format(number=move.number)
            button(row, text, partial(self.go_to, move.number)).pack(side="left", padx=(px(6), 0))
        return row

    def _add_table(self) -> Table[MoveReview]:
        columns: list[TableColumn[MoveReview]] = [
            TableColumn("#", lambda move: move.number, 36, "e"),
            TableColumn(_("Move"), _point, 96),
            TableColumn(
                _("Grade"),
                lambda move: self._explanations[move.number - 1].verdict,
                96,
                key=lambda move: -move.drop,
            ),
        ]
        table = Table(self, columns, on_select=self._selected, height=3, color=self._row_color)
        table.set_rows(self.review.moves)
        return table

    def _row_color(self, move: MoveReview) -> str | None:
        return None if move.earns_praise else self._explanations[move.number - 1].color

    def step_buttons(self, parent: tk.Misc) -> ttk.Frame:
        row = ttk.Frame(parent)
        for icon, action in (
            ("chevron-bar-left", partial(self.go_to, 0)),
            ("chevron-left", partial(self.step, -1)),
            ("chevron-right", partial(self.step, 1)),
            ("chevron-bar-right", partial(self.go_to, len(self.review.moves))),
        ):
            button(row, "", action, icon=icon).pack(side="left", fill="x", expand=True, padx=1)
        return row

    def _selected(self, moves: list[MoveReview]) -> None:
        if moves and moves[0].number != self.number:
            self.go_to(moves[0].number)


def _point(move: MoveReview) -> str:
    return legible(grade_words.side_and_point(move))
