"""The study board's analysis: best moves, forced wins and defences, as a list and on the board."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import ttkbootstrap as ttk

from gomoku import ExplainedError, Move, Point, Position, Verdict, format_moves
from tutor.coach.audience_choice import audience_of
from tutor.common.audience import Audience
from tutor.common.game_words import legible
from tutor.common.shape_words import side_name
from tutor.common.win_rate_words import estimated_percent
from tutor.data.settings import STUDY_ENGINE, STUDY_MOVE_COUNT
from tutor.i18n import N_, _, explain, ngettext
from tutor.jobs.engine_process import EngineRequest
from tutor.lab.bots import bot_player
from tutor.library import analysis
from tutor.library.analysis import MOST_MOVES, CandidateLine, CandidateLineStatus, StudyAnalysis
from tutor.players.spec import parse_player
from tutor.ui.shell.advanced_menu import AdvancedSection
from tutor.ui.shell.file_dialogs import ask_to_open
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import HeatPatch, Overlay, crosses, ghost_line
from tutor.ui.widgets.controls import (
    DropDownChoice,
    Paragraph,
    Switch,
    button,
    enable,
    pack_if,
    row,
    tool_button,
)
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_SETTLE_MILLISECONDS = 120  # a replay that is being scrolled through starts no searches
_OWN_ENGINES = ("classic", "uct")
_BROWSE = "browse"
_QUESTIONS = {
    "vcf": (N_("VCF"), N_("Look for a win by fours")),
    "vct": (N_("VCT"), N_("Look for a win by threes and fours")),
    "defences": (N_("All defences"), N_("Find every move that stops the opponent's forced win")),
}
_STATUS = {
    CandidateLineStatus.SUGGESTED: N_("Its choice"),
    CandidateLineStatus.WINS: N_("Proven win"),
    CandidateLineStatus.DEFENDS: N_("Stops it"),
    CandidateLineStatus.FORCES: N_("A four: may only delay"),
    CandidateLineStatus.UNDECIDED: N_("Not decided"),
}
_SIGNS = {
    CandidateLineStatus.WINS: "!",
    CandidateLineStatus.UNDECIDED: "?",
    CandidateLineStatus.FORCES: "4",
}


class AnalysisPanel(ttk.Frame):
    """`on_change` is called whenever the `overlays` are different, and `on_add` with a line.

    The switch holds from move to move. A question to the solver is about one position only.
    """

    def __init__(
        self,
        parent: tk.Misc,
        screen: Screen,
        on_change: Callable[[], object],
        on_add: Callable[[Sequence[Move]], object],
    ) -> None:
        super().__init__(parent)
        self._screen, self._on_change, self._on_add = screen, on_change, on_add
        self._settings = screen.app.session.settings
        self._position = Position()
        self._request: EngineRequest | None = None
        self._question = tk.StringVar(self, "")
        self._asked = ""
        self._left_out: list[Point] = []
        self.answer: StudyAnalysis | None = None
        self.switch = Switch(self, _("Analyse"), False, lambda _on: self._ask(""))
        self.switch.pack(anchor="w")
        session = screen.app.session
        is_player = not session.is_teacher and audience_of(session) is Audience.CLUB
        advanced = AdvancedSection(self, screen.app, is_open=is_player)
        advanced.pack(fill="x")
        self._build_search(row(advanced.body, gap=0))
        self._build_questions(row(advanced.body, gap=4))
        self._text = Paragraph(self, font=theme.SMALL)
        columns: list[TableColumn[CandidateLine]] = [
            TableColumn(_("Point"), lambda line: legible(" = ".join(map(str, line.alike))), 80),
            TableColumn(_("Verdict"), _verdict, 110, key=lambda line: line.win_rate),
            TableColumn(
                _("What follows"), lambda line: legible(format_moves(line.moves[1:], " ")), 220
            ),
        ]
        self.table = Table(self, columns, on_select=lambda _lines: self._show_choice(), height=5)
        self.table.tree.bind("<Button-1>", self._click_row)
        for each in (self._leave, self._add):
            enable(each, False)

    def _build_search(self, bar: ttk.Frame) -> None:
        counts = {
            count: ngettext("{count} best move", "{count} best moves", count).format(count=count)
            for count in range(1, MOST_MOVES + 1)
        }
        self._count = DropDownChoice(
            bar, counts, self._settings.get(STUDY_MOVE_COUNT), self._recount, 12
        )
        self._count.pack(side="right")
        self._engine = DropDownChoice(
            bar, self._engines(), "classic", self._choose_engine, width=12
        )
        self._engine.pack(side="left", fill="x", expand=True, padx=(0, px(8)))

    def _build_questions(self, bar: ttk.Frame) -> None:
        for name, (text, tip) in _QUESTIONS.items():
            ask = tool_button(bar, _(text), name, self._question, partial(self._ask, name))
            ask.pack(side="left", fill="y", padx=(0, px(3)))
            ttk.ToolTip(ask, text=_(tip))
        self._add = button(bar, _("Add line"), self._add_line)
        self._add.pack(side="right")
        ttk.ToolTip(self._add, text=_("Add the selected line to the tree"))
        self._leave = button(bar, _("Leave out"), self._leave_out)
        self._leave.pack(side="right", padx=px(3))
        ttk.ToolTip(self._leave, text=_("Search again without the selected move"))

    def follow(self, position: Position) -> None:
        if position != self._position:
            self._position, self._left_out, self._asked = position, [], ""
            self._restart()

    def overlays(self) -> Iterator[Overlay]:
        """The selected line as stones, or else every move that is listed."""
        if (chosen := self.table.selected) and len(chosen.moves) > 1:
            yield from ghost_line(chosen.moves, self._position.to_move)
            return
        yield from crosses(*self._left_out, color=theme.MUTED)
        lines = self.answer.lines if self.answer else ()
        for line in reversed(lines):
            is_sure = line.status in (CandidateLineStatus.WINS, CandidateLineStatus.DEFENDS)
            is_best = line is lines[0] and not self._asked
            strong = line is chosen if chosen else is_sure or is_best
            rate = _rate(line)
            for point in reversed(line.alike):
                yield HeatPatch(
                    point, 1 if strong else 0.3, _SIGNS.get(line.status, rate), theme.PRIMARY
                )

    # What is asked

    def _engines(self) -> dict[str, str]:
        engines = {"classic": _("Classic search"), "uct": _("Guided UCT")}
        if (outside := self._settings.get(STUDY_ENGINE)).startswith("cmd:"):
            engines[outside] = parse_player(outside).label
        return engines | {_BROWSE: _("Another engine…")}

    def _choose_engine(self, engine: str) -> None:
        if engine == _BROWSE:
            kinds = {_("Gomocup engines"): "pbrain-* *.exe *.py"}
            path = ask_to_open(self, _("Choose an engine"), kinds)
            if path:
                self._screen.app.save_setting(STUDY_ENGINE, engine := str(bot_player(path)))
            self._engine.set_options(self._engines(), engine if path else "classic")
            self.switch.value = bool(path) or self.switch.value
        self._ask("")

    def _recount(self, count: int) -> None:
        self._screen.app.save_setting(STUDY_MOVE_COUNT, count)
        self._restart()

    def _ask(self, question: str) -> None:
        """A second click on a question takes it back."""
        self._asked, self._left_out = "" if question == self._asked else question, []
        self._screen.focus_set()
        self._restart()

    def _leave_out(self) -> None:
        if line := self._chosen:
            self._left_out += line.alike
            self._restart()

    def _add_line(self) -> None:
        if line := self._chosen:
            self._on_add(line.moves)

    def _click_row(self, event: tk.Event[ttk.Treeview]) -> str | None:
        """A second click clears the selection. The arrow keys stay with the board."""
        tree = self.table.tree
        if not (item := tree.identify_row(event.y)):
            return None
        tree.selection_set(() if item in tree.selection() else item)
        return "break"

    @property
    def _chosen(self) -> CandidateLine | None:
        return self.table.selected or next(iter(self.table.rows), None)

    @property
    def _is_outside(self) -> bool:
        return not self._asked and self._engine.value not in _OWN_ENGINES

    def _restart(self) -> None:
        if self._request:
            self._request.cancel()
        position, wanted = self._position, bool(self._asked or self.switch.value)
        self.answer = self._request = None
        self._question.set(self._asked)
        self._text.set(_("Game over") if position.outcome else _("Thinking…"), theme.INK)
        self.table.set_rows(())
        pack_if(self._text, wanted, fill="x", pady=px(4))
        pack_if(self.table, wanted, fill="x")
        enable(self._count, self._engine.value in _OWN_ENGINES)
        if wanted and not position.outcome:
            self._screen.later(_SETTLE_MILLISECONDS, partial(self._start, position))
        self._show_choice()

    def _start(self, position: Position) -> None:
        asked, engine, left_out = self._asked, self._engine.value, tuple(self._left_out)
        if position is not self._position or self._request or not (asked or self.switch.value):
            return
        submit = partial(
            self._screen.submit, on_done=self._show, on_progress=self._show, on_error=self._fail
        )
        if asked == "defences":
            self._request = submit(analysis.defences, position)
        elif asked:
            self._request = submit(analysis.forced_wins, position, asked, left_out)
        elif self._is_outside:
            self._request = submit(analysis.outside_line, position, engine)
        else:
            self._request = submit(
                analysis.best_moves, position, engine, self._count.value, left_out
            )

    # What is answered

    def _show(self, answer: StudyAnalysis) -> None:
        chosen, self.answer = self.table.selected, answer
        scrolled = self.table.tree.yview()[0]
        self.table.set_rows(answer.lines)
        if chosen:
            self.table.select(lambda line: line.moves[0] in chosen.alike)
        elif self._asked in ("vcf", "vct"):
            self.table.select(lambda _line: len(answer.lines) == 1)
        self.table.tree.yview_moveto(scrolled)
        words = [self._summary(answer)]
        if self._left_out:
            words.append(_("Left out: {moves}").format(moves=format_moves(self._left_out, " ")))
        self._text.set(legible(" ".join(words)))
        self._show_choice()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, ExplainedError):
            self._screen.app.report(error)
        self._text.set(explain(error), theme.DANGER)

    def _show_choice(self) -> None:
        can_leave_out = not self._is_outside and self._asked != "defences"
        enable(self._leave, self._chosen and can_leave_out)
        enable(self._add, self._chosen)
        self._on_change()

    def _summary(self, answer: StudyAnalysis) -> str:
        mover, best = self._position.to_move, next(iter(answer.lines), None)
        if self._asked == "defences":
            text = _defence_summary(answer)
        elif best and best.status is CandidateLineStatus.WINS:
            text = _("{side} has a proven win.")
        elif answer.verdict is Verdict.UNKNOWN:
            text = _("No win was found in the time allowed. There may still be one.")
        elif answer.verdict and self._asked == "vcf":
            text = _("{side} has no win by fours alone.")
        elif answer.verdict:
            text = _("{side} has no win by threes and fours. A slower win is still possible.")
        elif best is None:
            text = _("No move is left.")
        elif best.win_rate is None:
            text = _("This engine plays both sides. It gives no chances of winning.")
        else:
            text = _("Estimated chances for {side}, at depth {depth}.")
        return text.format(
            side=side_name(mover), other=side_name(mover.opponent), depth=answer.depth
        )


def _defence_summary(answer: StudyAnalysis) -> str:
    if answer.verdict is Verdict.UNKNOWN:
        return _("No threat by {other} was found in the time allowed. There may still be one.")
    if answer.verdict is Verdict.NO_THREAT_WIN:
        return _("{other} does not threaten to win by threes and fours.")
    if not answer.lines:
        return _("There is no defence: {other} has a proven win after every move.")
    return _("{other} threatens a forced win. Every move that is not listed loses to one.")


def _rate(line: CandidateLine) -> str:
    return "" if line.win_rate is None else estimated_percent(line.win_rate)


def _verdict(line: CandidateLine) -> str:
    return _(_STATUS[line.status]) if line.status in _STATUS else _rate(line)
