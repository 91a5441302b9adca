"""Which shapes add what to each side's score."""

from __future__ import annotations

import tkinter as tk
from functools import partial

import ttkbootstrap as ttk

from gomoku import Color
from tutor.common.win_rate_words import estimated_percent
from tutor.i18n import _
from tutor.lab import jobs
from tutor.lab.evaluation_breakdown import KINDS, EvaluationBreakdown, EvaluationPart
from tutor.lab.page_reports import evaluation_report
from tutor.lab.report import LabReport
from tutor.lab.side_by_side import score_text
from tutor.ui.lab.page import BaseLabPage
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import HeatPatch
from tutor.ui.widgets.controls import Paragraph
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_COLORS = {Color.BLACK: theme.INFO, Color.WHITE: theme.DANGER}


class PositionEvaluationPage(BaseLabPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.board = BoardView(self.body, self.play, side=120)
        self.board.grid(row=0, column=0, rowspan=3, sticky="nsew", padx=(0, px(12)))
        top = ttk.Frame(self.body)
        top.grid(row=0, column=1, sticky="ew")
        self._add_kinds(top)
        self._summary = Paragraph(top, font=theme.BOLD)
        self._summary.pack(fill="x")
        note = _(
            "Without any search, each empty point counts for what a stone there would make."
            " Select a row to see its points, or click the board to play."
        )
        Paragraph(top, note, muted=True).pack(fill="x")
        self.tables = {color: self._table(color, row) for row, color in enumerate(Color, 1)}
        self.body.columnconfigure(0, weight=2, uniform="fifths")
        self.body.columnconfigure(1, weight=3, uniform="fifths")
        self.body.rowconfigure((1, 2), weight=1, uniform="halves")
        self.on_position()

    def _add_kinds(self, parent: tk.Misc) -> None:
        """Each button carries its own verdict, so that they can be compared at a glance."""
        row = ttk.Frame(parent)
        row.pack(fill="x", pady=(0, px(6)))
        self._evaluations: dict[str, EvaluationBreakdown] = {}
        self._kind = tk.StringVar(self, self.lab.evaluation)
        self._kinds = {
            kind: ttk.Radiobutton(row, variable=self._kind, value=kind, command=self._show)
            for kind in KINDS
        }
        for index, control in enumerate(self._kinds.values()):
            control.grid(row=index // 2, column=index % 2, sticky="w")
        row.columnconfigure((0, 1), weight=1, uniform="halves")

    def _table(self, color: Color, row: int) -> Table[EvaluationPart]:
        title = _("A black stone here") if color is Color.BLACK else _("A white stone here")
        columns: list[TableColumn[EvaluationPart]] = [
            TableColumn(title, lambda part: part.title, 308),
            TableColumn(_("Empty points"), lambda part: len(part.points) or None, 98, "e"),
            TableColumn(
                _("Value"), lambda part: score_text(part.value), 60, "e", lambda part: part.value
            ),
        ]
        on_select = partial(self._select, color)
        table = Table(
            self.body, columns, on_select=on_select, color=lambda _: _COLORS[color], height=2
        )
        table.grid(row=row, column=1, sticky="nsew", pady=(px(6), 0))
        return table

    def report(self) -> LabReport | None:
        kind = self.lab.evaluation
        evaluation = self._evaluations.get(kind)
        return evaluation_report(evaluation, self.lab.position, kind) if evaluation else None

    def on_position(self) -> None:
        self.cancel_requests()
        self._compare({})
        if not self.lab.position.outcome:
            self.ask(jobs.evaluate, self.lab.position, on_done=self._compare)

    def _compare(self, evaluations: dict[str, EvaluationBreakdown]) -> None:
        self._evaluations = evaluations
        for kind, control in self._kinds.items():
            has_rate = evaluations and not evaluations[kind].is_forced
            rate = estimated_percent(evaluations[kind].win_rate) if has_rate else ""
            control.configure(text=f"{_(KINDS[kind]).capitalize()}  {rate}")
        self._show()

    def _show(self) -> None:
        self.lab.evaluation = self._kind.get()
        evaluation = self._evaluations.get(self.lab.evaluation, EvaluationBreakdown((), 0, 0.5))
        mover = self.lab.position.to_move
        for color, table in self.tables.items():
            table.set_rows(evaluation.of(color))
        self._summary.set(evaluation.summary(mover) if evaluation.parts else " ")
        strongest = [table.rows[0] for table in self.tables.values() if table.rows]
        self._light(strongest)

    def _select(self, color: Color, parts: list[EvaluationPart]) -> None:
        if parts:
            self.tables[color.opponent].tree.selection_set(())
            self._light(parts)

    def _light(self, parts: list[EvaluationPart]) -> None:
        heat = [
            HeatPatch(point, 0.7, color=_COLORS[part.color])
            for part in parts
            for point in part.points
        ]
        self.board.show(self.lab.position, heat)
