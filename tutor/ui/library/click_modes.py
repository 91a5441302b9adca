"""What a click on the study board does: play a move, or add a mark, a label or an arrow."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point
from records import MarkShape
from tutor.i18n import N_, _
from tutor.library.study import Study
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.board_overlays import Overlay, RingOverlay
from tutor.ui.widgets.controls import iconify, tool_button
from tutor.ui.widgets.theme import px

TOOLS = (
    ("move", "circle-fill", N_("Play moves")),
    (MarkShape.CIRCLE.value, "record-circle", N_("Circle")),
    (MarkShape.SQUARE.value, "square", N_("Square")),
    (MarkShape.TRIANGLE.value, "triangle", N_("Triangle")),
    (MarkShape.CROSS.value, "x-lg", N_("Cross")),
    ("label", "fonts", N_("Label: click it again to change its text")),
    ("arrow", "arrow-up-right", N_("Arrow: click its start, then its end")),
    ("erase", "eraser", N_("Erase marks")),
)


class ClickModeToolbar(ttk.Frame):
    def __init__(self, parent: tk.Misc, study: Study, on_change: Callable[[], object]) -> None:
        super().__init__(parent)
        self._study, self._on_change = study, on_change
        self._tool = tk.StringVar(self, "move")
        self._arrow_start: Point | None = None
        for tool, icon, tip in TOOLS:
            choice = iconify(tool_button(self, _(tip), tool, self._tool, self._chosen), icon)
            choice.pack(side="left", padx=(0, px(2)), fill="y")
            ttk.ToolTip(choice, text=_(tip))

    @property
    def plays_moves(self) -> bool:
        return self._tool.get() == "move"

    def overlays(self) -> list[Overlay]:
        return [RingOverlay(self._arrow_start)] if self._arrow_start else []

    def use(self, point: Point) -> None:
        study, tool = self._study, self._tool.get()
        if tool == "move":
            self._play(point)
        elif tool == "label":
            self._label(point)
        elif tool == "erase":
            study.erase(point)
        elif tool == "arrow":
            start, self._arrow_start = self._arrow_start, None if self._arrow_start else point
            if start and start != point:
                study.toggle_arrow(start, point)
        else:
            study.toggle_mark(point, MarkShape(tool))

    def _chosen(self) -> None:
        self._arrow_start = None
        self._on_change()

    def _play(self, point: Point) -> None:
        position = self._study.position
        known = self._study.record.tree.child(self._study.node, point)
        if point not in position.stones and (known or not position.outcome):
            self._study.play(point)

    def _label(self, point: Point) -> None:
        text = dict(self._study.note.labels).get(point)
        if text is None:
            self._study.set_label(point, self._study.next_letter())
        else:
            prompt = _("Up to four characters are shown. Leave it empty to remove the label.")
            dialogs.ask_text(self, _("Label"), prompt, partial(self._relabel, point), initial=text)

    def _relabel(self, point: Point, text: str) -> None:
        self._study.set_label(point, text)
        self._on_change()
