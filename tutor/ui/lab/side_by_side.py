"""Two players think about one position, side by side."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Sequence
from functools import partial

import ttkbootstrap as ttk

from gomoku import Analysis, Candidate, Limit, format_move, format_moves
from tutor.common.win_rate_words import candidate_percent
from tutor.export.chart.model import COLORS
from tutor.i18n import _
from tutor.lab import jobs
from tutor.lab.page_reports import TOP_MOVES, compare_report
from tutor.lab.report import LabReport
from tutor.lab.side_by_side import (
    JudgedMove,
    SearchProgress,
    SolverVerdict,
    effort_chart,
    measure_text,
    searches_of,
)
from tutor.players import PlayerSpec
from tutor.ui.lab.captioned_chart import CaptionedChart
from tutor.ui.lab.page import BaseLabPage
from tutor.ui.lab.pickers import PlayerPairPicker, PlayerPicker, budget_choice, seed_choice
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import HeatPatch, Overlay, RingOverlay, ghost_line
from tutor.ui.widgets.controls import Paragraph, button
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

SHOWN_PLIES = 12
REFRESH_MILLISECONDS = 120
_COLORS = {
    SolverVerdict.WINS: theme.SUCCESS,
    SolverVerdict.LOSES: theme.DANGER,
}


class _Side:
    """One player's board and top moves. Selecting a move shows its line on the board.

    Both sides share the rows of one grid, so their boards are always of one size.
    """

    def __init__(self, parent: tk.Misc, page: SideBySidePage, index: int) -> None:
        self._lab, self._index = page.lab, index
        change = partial(page.change_player, index)
        picker = PlayerPicker(parent, self._search.spec, change)
        columns: list[TableColumn[Candidate]] = [
            TableColumn(_("Point"), lambda candidate: candidate.move, 50),
            TableColumn(_("Win rate"), self._rate_text, 70, "e", lambda row: row.searched_rate),
            TableColumn(_("Visits"), measure_text, 80, "e", lambda row: row.visits or row.score),
            TableColumn(_("Best line"), lambda row: format_moves(row.line[:SHOWN_PLIES], " "), 80),
        ]
        self.table = Table(parent, columns, on_select=lambda _rows: self._draw(), height=3)
        if page.lab.is_projected:  # No room for the line, which a click shows on the board.
            self.table.tree.configure(displaycolumns=(0, 1, 2))
        for column in range(3):
            self.table.tree.column(column, stretch=page.lab.is_projected)
        self.table.tree.bind("<Button-1>", self._deselect)
        self._figures = Paragraph(parent, font=theme.SMALL)
        self.board = BoardView(parent, page.play, side=120)
        for row, widget in enumerate((picker, self.board, self._figures, self.table)):
            widget.grid(row=row, column=index, sticky="nsew", padx=(0, px(10)), pady=(0, px(3)))

    @property
    def _search(self) -> SearchProgress:
        return self._lab.searches[self._index]

    def _rate_text(self, candidate: Candidate) -> str:
        analysis = self._search.latest
        return candidate_percent(analysis, candidate) if analysis else ""

    def refresh(self) -> None:
        analysis = self._search.latest
        is_uct = self._search.spec.name.startswith("uct")
        self.table.tree.heading(2, text=_("Visits") if is_uct else _("Value"))
        top_moves = list(analysis.candidates[:TOP_MOVES]) if analysis else []
        if set(top_moves) != set(self.table.rows):  # Otherwise the selection stands.
            self.table.set_rows(top_moves)
        figures = _("Plays {move} · depth {depth} · {nodes:,} nodes · {seconds:.2f} s")
        if analysis and analysis.plies_to_win:
            figures += " · " + _("the solver proved a win")
        if analysis and analysis.is_from_book:
            figures += " · " + _("Opening book")
        self._figures.set(
            figures.format_map(vars(analysis) | {"move": format_move(analysis.move)})
            if analysis
            else ""
        )
        self._draw()

    def _deselect(self, event: tk.Event[ttk.Treeview]) -> str | None:
        """A second click on a move brings the heat map back."""
        if self.table.tree.identify_row(event.y) not in self.table.tree.selection():
            return None
        self.table.tree.selection_set(())
        return "break"

    def _draw(self) -> None:
        position, analysis = self._lab.position, self._search.latest
        overlays: list[Overlay] = []
        if candidate := self.table.selected:
            overlays = ghost_line(
                candidate.line[:SHOWN_PLIES] or [candidate.move], position.to_move
            )
        elif analysis and analysis.move:
            overlays = [HeatPatch(*patch, COLORS[self._index]) for patch in self._search.heat()]
            overlays.append(RingOverlay(analysis.move, theme.DANGER))
        self.board.show(position, overlays)


class SideBySidePage(BaseLabPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._is_stale = self._is_stopped = False
        self.sides = [_Side(self.body, self, index) for index in range(2)]
        self._panel().grid(row=0, column=2, rowspan=4, sticky="nsew")
        self.body.columnconfigure((0, 1, 2), weight=1, uniform="thirds")
        self.body.rowconfigure(1, weight=1)
        self.key("<F5>", self._start_or_stop)
        self._refresh()

    def _panel(self) -> ttk.Frame:
        panel = ttk.Frame(self.body)
        self._pair = PlayerPairPicker(panel, self._change_pair)
        self._pair.pack(fill="x", pady=(0, px(4)))
        ttk.Label(panel, text=_("Budget for each")).pack(anchor="w")
        form = ttk.Frame(panel)
        form.pack(fill="x")
        seed_choice(form, self.lab.seed, self._change_seed).pack(side="right")
        budget_choice(form, self.lab.limit, self._change_limit).pack(fill="x", padx=(0, px(6)))
        self._figure = CaptionedChart(panel, _("Press Think. Click a board to play a move."))
        self._go = button(panel, "", self._start_or_stop, "primary")
        self._go.pack(fill="x", pady=px(6))
        self._verdicts = [Paragraph(panel) for _side in self.sides]
        for verdict in self._verdicts:
            verdict.pack(fill="x", pady=(0, px(4)))
        self._figure.pack(fill="both", expand=True)
        return panel

    def report(self) -> LabReport | None:
        lab = self.lab
        if self.is_waiting or not all(search.reports for search in lab.searches):
            return None
        return compare_report(lab.searches, lab.judged_moves, lab.position, lab.limit, lab.seed)

    def change_player(self, index: int, spec: PlayerSpec) -> None:
        self.lab.searches[index] = SearchProgress(spec)
        self.on_position()

    def _change_pair(self, specs: Sequence[PlayerSpec]) -> None:
        self.lab.searches = searches_of(specs)
        self.on_position()
        self.later(0, self.reopen)  # The list that reported the change is still handling its event.

    def _change_limit(self, limit: Limit) -> None:
        self.lab.limit = limit
        self.on_position()

    def _change_seed(self, seed: int) -> None:
        self.lab.set_seed(seed)
        self.on_position()

    def on_position(self) -> None:
        self.cancel_requests()
        self.lab.forget_searches()
        self._refresh()

    def _start_or_stop(self) -> None:
        self._is_stopped = self.is_waiting
        if self._is_stopped:
            for request in self.requests:
                request.stop()
        elif self.can_search():
            lab = self.lab
            lab.forget_searches()
            for index, search in enumerate(lab.searches):
                self.ask(
                    jobs.think,
                    *(search.spec, lab.position, lab.limit, lab.seed),
                    on_progress=partial(self._add_report, search),
                    on_done=partial(self._finish, search),
                    on_error=self._fail,
                    lane=f"lab {index}",
                )
            self._refresh()

    def _add_report(self, search: SearchProgress, analysis: Analysis) -> None:
        search.reports.append(analysis)
        if not self._is_stale:
            self._is_stale = True
            self.later(REFRESH_MILLISECONDS, self._refresh)

    def _finish(self, search: SearchProgress, analysis: Analysis) -> None:
        search.reports.append(analysis)
        search.is_complete = not self._is_stopped
        answers = [search.latest for search in self.lab.searches if search.latest]
        if not self.is_waiting:
            moves = [answer.move for answer in answers]
            self.ask(jobs.judge, self.lab.position, moves, on_done=self._show_verdicts)
        self._refresh()

    def _fail(self, error: Exception) -> None:
        self.on_position()
        self.app.report(error)

    def _show_verdicts(self, judged_moves: list[JudgedMove]) -> None:
        self.lab.judged_moves = judged_moves
        self._refresh()

    def _refresh(self) -> None:
        self._is_stale = False
        lab = self.lab
        self._pair.show([search.spec for search in lab.searches])
        self._go.configure(text=_("Stop") if self.is_waiting else _("Think"))
        for side, verdict in zip(self.sides, self._verdicts, strict=True):
            side.refresh()
            verdict.set("")
        for verdict, search, judged in zip(
            self._verdicts, lab.searches, lab.judged_moves, strict=False
        ):
            verdict.set(judged.sentence(search.spec.label), _COLORS.get(judged.verdict, theme.INK))
        chart = effort_chart(lab.searches, lab.position.to_move, by_nodes=bool(lab.limit.nodes))
        self._figure.show(chart)
