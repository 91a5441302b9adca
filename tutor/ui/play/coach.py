"""The coach beside the board: hints, the guard's warning, and the way to the review."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Iterator
from functools import lru_cache

from gomoku import Color, Position
from tutor.coach.audience_choice import audience_of
from tutor.coach.text.blunder_guard import warning, warning_line
from tutor.coach.text.hints import STEPS
from tutor.common.threats import threat_marks
from tutor.data.settings import GUARD_ON, SHOW_THREATS
from tutor.i18n import _
from tutor.play.guided_game import GuidedTip, tip_for
from tutor.play.turns import EngineJobKind, TurnController
from tutor.ui.coach.line_player import NarratedLineDialog
from tutor.ui.coach.linked_text import CoachParagraph
from tutor.ui.play import words
from tutor.ui.play.commands import BaseGameScreen
from tutor.ui.play.confirmations import ask_before_help
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import Arrow, GhostStone, Overlay, RingOverlay, SymbolOverlay
from tutor.ui.widgets.controls import Panel, Switch, box, button, enable, label, pack_if
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.theme import px

# Each stands out on its own side's stones, and the two differ in lightness too.
THREAT_COLORS = {Color.BLACK: "#f0402c", Color.WHITE: "#123f9e"}


class CoachCard(Panel):
    def __init__(self, parent: tk.Misc, screen: BaseGameScreen) -> None:
        super().__init__(parent, theme.SKY, padding=10)
        app, flow, act = screen.app, screen.flow, screen.action
        self._screen, self._app, self._flow = screen, app, flow
        settings = app.session.settings
        marks, guard = settings.get(SHOW_THREATS), settings.get(GUARD_ON)
        self._switches = box(self)
        self._marks = Switch(self._switches, _("Mark threats"), marks, act(self._set_marks))
        self._guard = Switch(self._switches, _("Stop my blunders"), guard, act(self._set_guard))
        self._marks.pack(side="left")
        self._guard.pack(side="right")
        self._buttons = buttons = box(self)  # at the foot, so that a hint does not move them
        buttons.pack(side="bottom", fill="x")
        self._hint = button(buttons, _("Hint"), act(screen.hint), icon="lightbulb")
        self._why = button(buttons, _("Show me why"), self._show_why, icon="play-fill")
        self._withdraw = button(buttons, _("Try another move"), act(self._take_back), "primary")
        self._insist = button(buttons, _("Play it anyway"), act(flow.insist))
        self._portrait = label(self, _("Coach"), theme.BOLD, theme.INFO)
        self._portrait.pack(anchor="w", pady=(0, px(2)))
        self._words = CoachParagraph(self, board=screen.board)
        self._words.pack(fill="x", pady=(0, px(4)))
        self._how = button(self, _("See what happens"), self._show_why, "link")

    def refresh(self) -> None:
        flow, terms, lock = self._flow, self._flow.game.terms, self._screen.help_lock
        flow.guarded = (self._guard.value or terms.guided) and not lock
        flow.marks_threats = (self._marks.value or terms.guided) and terms.allows_marks and not lock
        flow.audience = audience_of(self._app.session)
        stopped = flow.held and flow.held.finding
        is_told = flow.hint and flow.hint_step >= STEPS and not (stopped or lock)
        portrait = face("coach", 64 if terms.guided else 28, "surprised" if stopped else "calm")
        self._portrait.configure(image=portrait, compound="left")
        pack_if(self._how, stopped and stopped.is_refuted, anchor="w")
        self._words.configure(font=theme.LARGE if terms.guided else theme.BODY)
        self._words.set(*self._advice(lock))
        self._hint.configure(text=self._hint_label())
        enable(self._hint, flow.can_hint)
        enable(self._marks, terms.allows_marks and not lock)
        enable(self._guard, terms.allows_guard and not lock)
        for control, wanted in (
            (self._hint, not (stopped or is_told)),
            (self._why, is_told),
            (self._withdraw, stopped),
            (self._insist, stopped),
        ):
            pack_if(control, wanted, side="left", fill="x", expand=True, padx=px(2))
        place = {"side": "bottom", "fill": "x", "pady": (px(8), 0), "before": self._buttons}
        pack_if(self._switches, not terms.guided, **place)

    def overlays(self) -> list[Overlay]:
        flow = self._flow
        marks = _threats(flow.shown) if flow.marks_threats else ()
        return [] if self._screen.help_lock else [*marks, *_pointers(flow)]

    def _take_back(self) -> None:
        """The rings see no deep trap. Where one led into it, a hint takes their place."""
        flow, held = self._flow, self._flow.held
        flow.withdraw()
        if held and (tip := _tip(flow)) and held.point in tip.points and flow.can_hint:
            flow.next_hint()

    def _show_why(self) -> None:
        flow = self._flow
        if flow.held and flow.held.finding:
            line = warning_line(flow.game.position, flow.held.finding, flow.audience)
        else:
            line = flow.hint.line(flow.audience) if flow.hint else None
        if line:
            NarratedLineDialog(self, _("Coach"), line)

    def _set_marks(self, wanted: bool) -> None:
        self._app.save_setting(SHOW_THREATS, wanted)

    def _set_guard(self, wanted: bool) -> None:
        def switch() -> None:
            self._guard.value = wanted
            self._app.save_setting(GUARD_ON, wanted)

        self._guard.value = not wanted  # until the user agrees
        if wanted and self._flow.game.is_under_way:
            ask_before_help(self, self._flow, _("Stop my blunders"), self._screen.action(switch))
        else:
            switch()

    def _advice(self, lock: str) -> tuple[str, str]:
        flow, game = self._flow, self._flow.game
        if lock:
            return lock, theme.MUTED
        if flow.held and flow.held.finding:
            return warning(flow.held.finding, flow.audience), theme.DANGER
        if flow.hint:
            return flow.hint.text(flow.hint_step, flow.audience), theme.INK
        if flow.waiting is EngineJobKind.HINT:
            return _("The coach is looking…"), theme.MUTED
        if game.terms.guided:
            return tip.text if (tip := _tip(flow)) else "", theme.INK
        if game.hints_left == 0:
            return _("No hints are left in this game."), theme.MUTED
        if game.played < 2:
            return words.rating_terms(flow), theme.INK
        text = _("Stuck? A hint says what is going on, then where to look, then the move.")
        return text, theme.MUTED

    def _hint_label(self) -> str:
        step, left = self._flow.hint_step, self._flow.game.hints_left
        if step:
            return _("Where should I look?") if step < STEPS - 1 else _("Show the move")
        if left is None:
            return _("Hint")
        return _("Hint ({count} left)").format(count=left)


@lru_cache(maxsize=1)
def _threats(position: Position) -> list[Overlay]:
    """Black's threats are solid lines and triangles. White's are broken lines and squares."""
    marks: list[Overlay] = []
    for shape in threat_marks(position):
        is_black = shape.color is Color.BLACK
        color = THREAT_COLORS[shape.color]
        marks.append(Arrow(shape.stones[0], shape.stones[-1], color, False, dashed=not is_black))
        marks += (
            SymbolOverlay(point, "triangle" if is_black else "square", color)
            for point in shape.gains
        )
    return marks


def _tip(flow: TurnController) -> GuidedTip | None:
    game = flow.game
    return (
        tip_for(game.position) if game.terms.guided and game.users_turn and not flow.held else None
    )


def _pointers(flow: TurnController) -> Iterator[Overlay]:
    if flow.held and flow.held.finding:
        yield from map(RingOverlay, flow.held.finding.stones)
        yield RingOverlay(flow.held.point, theme.DANGER)
    elif flow.hint:
        yield from map(RingOverlay, flow.hint.stones(flow.hint_step, flow.audience))
        for point in flow.hint.points(flow.hint_step):
            if flow.hint_step < STEPS:
                yield SymbolOverlay(point, "circle", theme.INFO)
            else:
                yield from (
                    GhostStone(point, flow.shown.to_move),
                    RingOverlay(point, theme.SUCCESS),
                )
    elif tip := _tip(flow):
        yield from map(RingOverlay, tip.points)
