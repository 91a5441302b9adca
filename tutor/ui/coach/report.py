"""A finished review: the graph, the key moments, the moves, and what the coach says of one."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Color, Point, Position
from tutor.coach import concepts, sentences
from tutor.coach.appraisal import MoveReview
from tutor.coach.exhibits import BETTER_COLOR, LIT_COLOR, exhibit
from tutor.coach.findings import Finding
from tutor.coach.grading import GRADE_COLORS
from tutor.coach.proofs import ProofWalk
from tutor.coach.review import Review
from tutor.coach.review_page import win_chart
from tutor.i18n import _
from tutor.ui.coach.proof import ProofPanel
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.chart import LineChart
from tutor.ui.widgets.controls import Card, Paragraph, Scroller, button
from tutor.ui.widgets.overlays import Highlight, Mark, Overlay
from tutor.ui.widgets.table import Column, Table
from tutor.ui.widgets.theme import px


class Report(ttk.Frame):
    """`number` is the move on show; 0 is the start. It draws on a board that the screen owns."""

    def __init__(
        self,
        parent: tk.Misc,
        board: BoardView,
        review: Review,
        student: Color | None,
        on_play_from: Callable[[Position], object],
    ) -> None:
        super().__init__(parent)
        self.review, self.number = review, 0
        self._board, self._on_play_from = board, on_play_from
        self._proof: ProofPanel | None = None
        self.columnconfigure(0, weight=1)
        self.rowconfigure(2, weight=1)
        self._add_accuracy().grid(row=0, column=0, columnspan=2, sticky="ew")
        self._chart = LineChart(self, on_click=self.go_to, height=128)
        self._chart.show(win_chart(review))
        self._chart.grid(row=1, column=0, columnspan=2, sticky="ew", pady=(px(4), px(8)))
        scroller = Scroller(self, width=220)
        scroller.grid(row=2, column=0, sticky="nsew")
        self._card = Card(scroller.body, padding=10)
        self._card.pack(fill="x")
        self._add_moments(scroller.body, student)
        self._table = self._add_table()
        self._table.grid(row=2, column=1, sticky="ns", padx=(px(8), 0))
        self._add_steps().grid(row=3, column=0, columnspan=2, sticky="ew", pady=(px(6), 0))
        self.bind("<Configure>", self._fit)

    def go_to(self, number: int) -> None:
        self.number = number = min(len(self.review.moves), max(0, number))
        self._clear_card()
        self._chart.mark(number)
        self._board.hover = False
        if number:
            self._table.select(lambda move: move.number == number)
            self._explain(self.review.moves[number - 1])
        else:
            self._table.tree.selection_set(())
            self._board.show(self.review.final.rewind(0))
            start = _("The start. Click the graph or a move, or use the arrow keys.")
            Paragraph(self._card.body, start, muted=True).pack(fill="x")

    def step(self, direction: int) -> None:
        """One move on or back, in the proof if one is open."""
        if self._proof is None:
            self.go_to(self.number + direction)
        elif direction > 0:
            self._proof.forward()
        else:
            self._proof.back()

    def close_proof(self) -> None:
        self.go_to(self.number)

    def click(self, point: Point) -> None:
        """A defence in a proof. Otherwise, a stone leads to its move."""
        if self._proof:
            self._proof.defend(point)
        elif point in self._board.position.moves:
            self.go_to(self._board.position.moves.index(point) + 1)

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
            text = sentences.accuracy_line(self.review, color)
            ttk.Label(row, text=text, font=theme.BOLD).pack(side="left", padx=(0, px(18)))
        return row

    def _add_moments(self, parent: tk.Misc, student: Color | None) -> None:
        ttk.Label(parent, text=_("Key moments"), font=theme.BOLD).pack(anchor="w", pady=(px(8), 0))
        moments = self.review.key_moments(student)
        for move in moments:
            label = sentences.moment_label(self.review, move)
            text = f"{move.number}. {sentences.side_and_point(move)} · {label}"
            button(parent, text, partial(self.go_to, move.number), "link").pack(anchor="w")
        if not moments:
            none = _("The coach found no mistakes in this game.")
            Paragraph(parent, none, muted=True).pack(fill="x")

    def _add_table(self) -> Table[MoveReview]:
        columns: list[Column[MoveReview]] = [
            Column("#", lambda move: move.number, 36, "e"),
            Column(_("Move"), sentences.side_and_point, 96),
            Column(
                _("Grade"),
                lambda move: sentences.grade_name(move.grade),
                96,
                key=lambda move: -move.drop,
            ),
        ]
        table = Table(self, columns, on_select=self._selected, height=3, color=_row_color)
        table.set_rows(self.review.moves)
        return table

    def _add_steps(self) -> ttk.Frame:
        row = ttk.Frame(self)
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

    def _clear_card(self) -> None:
        self._proof = None
        for child in self._card.body.winfo_children():
            child.destroy()

    def _explain(self, move: MoveReview) -> None:
        body, shown = self._card.body, exhibit(self.review, move)
        overlays: list[Overlay] = [Highlight(stone, LIT_COLOR) for stone in shown.lit]
        overlays += [Highlight(point, BETTER_COLOR) for point in shown.better]
        if shown.danger:
            overlays.append(Mark(shown.danger, "triangle", theme.DANGER))
        if move.move and not move.grade.is_good:
            overlays.append(Highlight(move.move, GRADE_COLORS[move.grade]))
        self._board.show(shown.position, overlays)
        title = Paragraph(body, font=theme.BOLD)
        title.set(sentences.headline(move), GRADE_COLORS[move.grade])
        title.pack(fill="x")
        if text := sentences.explanation(move):
            Paragraph(body, text).pack(fill="x", pady=(px(2), 0))
        ideas = () if move.grade.is_good else map(concepts.summary, move.concepts[:1])
        notes = [*(idea for idea in ideas if idea not in text), sentences.chance_line(move)]
        note = Paragraph(body, sentences.paragraph(notes), muted=True, font=theme.SMALL)
        note.pack(fill="x", pady=(px(2), px(6)))
        self._add_actions(move)

    def _add_actions(self, move: MoveReview) -> None:
        before = self.review.before(move)
        proved = [each for each in move.findings if each.proof]
        for finding in proved[1:]:
            text = _("Show the opponent's win") if finding.is_refuted else _("Show the threat")
            show = partial(self._open_proof, before, finding)
            button(self._card.body, text, show, "link").pack(side="bottom", anchor="w")
        row = ttk.Frame(self._card.body)
        row.pack(fill="x")
        if proved:
            show = partial(self._open_proof, before, proved[0])
            button(row, _("Show the proof"), show, "primary outline").pack(side="left")
        replay = partial(self._on_play_from, before)
        button(row, _("Play it again"), replay, "link").pack(side="left")

    def _open_proof(self, before: Position, finding: Finding) -> None:
        if finding.proof:
            self._clear_card()
            walk = ProofWalk(finding.proof_start(before), finding.proof)
            self._proof = ProofPanel(self._card.body, self._board, walk, self.close_proof)
            self._proof.pack(fill="x")
            self._board.focus_set()


def _row_color(move: MoveReview) -> str | None:
    return None if move.grade.is_good else GRADE_COLORS[move.grade]
