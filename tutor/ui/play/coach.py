"""The coach beside the board: hints, the guard's warning, and the way to the review."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Iterator
from functools import lru_cache, partial

import ttkbootstrap as ttk

from gomoku import Position, ShapeKind
from tutor.coach.guard import warning
from tutor.coach.hints import STEPS
from tutor.coach.threats import threat_marks
from tutor.i18n import _
from tutor.play.turns import GameFlow, Wait
from tutor.ui.play.menu import Act, Command
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Card, Paragraph, Switch, button, enable, pack_if
from tutor.ui.widgets.overlays import Arrow, Ghost, Highlight, Mark, Overlay
from tutor.ui.widgets.theme import px

THREE_COLOR = "#8e3fd1"  # orange would be lost on the wood


class CoachCard(Card):
    def __init__(
        self, parent: tk.Misc, app: App, flow: GameFlow, act: Act, hint: Command, review: Command
    ) -> None:
        super().__init__(parent, _("Coach"), padding=10)
        self._app, self._flow = app, flow
        self.retries_due = 0
        settings = app.session.settings
        room = ttk.Frame(self.body)  # tall enough that a hint does not move the button away
        room.pack(fill="x")
        room.columnconfigure(0, weight=1)
        room.rowconfigure(0, minsize=px(92))
        self._words = Paragraph(room)
        self._words.grid(sticky="new", pady=(0, px(4)))
        buttons = ttk.Frame(self.body)
        buttons.pack(fill="x", pady=(0, px(6)))
        self._hint = button(buttons, _("Hint"), act(hint), icon="lightbulb")
        self._withdraw = button(buttons, _("Try another move"), act(flow.withdraw), "primary")
        self._insist = button(buttons, _("Play it anyway"), act(flow.insist))
        self._review = button(buttons, _("Review this game"), review, "primary")
        self._retry = button(buttons, _("Retry my mistakes"), partial(self._app.show, "retry"))
        marks, guard = settings.get("threat-marks", False), settings.get("guard", False)
        self._marks = Switch(self.body, _("Mark threats"), marks, act(self._set_marks))
        self._guard = Switch(self.body, _("Stop my blunders"), guard, act(self._set_guard))
        for switch in (self._marks, self._guard):
            switch.pack(anchor="w", pady=px(2))
        flow.guarded = guard

    def refresh(self) -> None:
        flow, game = self._flow, self._flow.game
        stopped = bool(flow.held and flow.held.finding)
        self._words.set(*self._advice())
        self._hint.configure(text=self._hint_label())
        enable(self._hint, flow.can_hint)
        enable(self._marks, game.terms.allows_marks)
        enable(self._guard, game.terms.allows_guard)
        for control, wanted in (
            (self._hint, not game.over and not stopped),
            (self._withdraw, stopped),
            (self._insist, stopped),
            (self._review, game.over and game.position.moves),
            (self._retry, self.retries_due and not game.played and not game.terms.homework),
        ):
            pack_if(control, wanted, fill="x", pady=px(2))

    def overlays(self) -> list[Overlay]:
        flow = self._flow
        marked = self._marks.value and flow.game.terms.allows_marks
        return [*(_threats(flow.shown) if marked else ()), *_pointers(flow)]

    def _set_marks(self, wanted: bool) -> None:
        self._app.save_setting("threat-marks", wanted)

    def _set_guard(self, wanted: bool) -> None:
        self._flow.guarded = wanted
        self._app.save_setting("guard", wanted)

    def _advice(self) -> tuple[str, str]:
        flow, game = self._flow, self._flow.game
        if flow.held and flow.held.finding:
            return warning(flow.held.finding), theme.DANGER
        if flow.hint:
            return flow.hint.text(flow.hint_step), theme.INK
        if flow.waiting is Wait.HINT:
            return _("The coach is looking…"), theme.MUTED
        if game.over:
            return _("See where this game was won and lost."), theme.INK
        if game.hints_left == 0:
            return _("No hints are left in this game."), theme.MUTED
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
    marks: list[Overlay] = []
    for shape in threat_marks(position):
        color = theme.DANGER if shape.kind >= ShapeKind.FOUR else THREE_COLOR
        marks.append(Arrow(shape.stones[0], shape.stones[-1], color, head=False))
        marks += (Mark(point, "dot", color) for point in shape.gains)
    return marks


def _pointers(flow: GameFlow) -> Iterator[Overlay]:
    if flow.held and flow.held.finding:
        yield from map(Highlight, flow.held.finding.stones)
        yield Highlight(flow.held.point, theme.DANGER)
    elif flow.hint:
        yield from map(Highlight, flow.hint.stones(flow.hint_step))
        for point in flow.hint.points(flow.hint_step):
            if flow.hint_step < STEPS:
                yield Mark(point, "circle", theme.INFO)
            else:
                yield from (Ghost(point, flow.shown.to_move), Highlight(point, theme.SUCCESS))
