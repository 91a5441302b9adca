"""A search tree that fills its room. The wheel zooms, a drag pans and a click chooses."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from tutor.export.chart.layout import ChartLine, ChartText
from tutor.lab.steps.tree_picture import DrawnNode, MovePath, TreeLayout
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import button
from tutor.ui.widgets.scrolling import wheel
from tutor.ui.widgets.theme import px

ZOOM_STEP, MAX_ZOOM = 1.25, 4
_DRAG_PIXELS = 4


class SearchTreeView(tk.Canvas):
    def __init__(self, parent: tk.Misc, on_click: Callable[[MovePath], object]) -> None:
        super().__init__(parent, width=px(200), height=px(100), background=theme.PAPER)
        self.configure(highlightthickness=1, highlightbackground=theme.BORDER)
        self.zoom = 1.0
        self.layout: TreeLayout | None = None
        self._tree: DrawnNode | None = None
        self._on_click = on_click
        self._pressed_at = (0, 0)
        tools = ttk.Frame(self)
        tools.place(relx=1, x=-px(4), y=px(4), anchor="ne")
        for text, step in (("+", -1), ("−", 1)):
            button(tools, text, partial(self._zoom_by, step)).pack(side="left")
        wheel(self, self._zoom_by)
        self.bind("<Configure>", lambda _event: self.show(self._tree))
        self.bind("<Button-1>", self._press)
        self.bind("<B1-Motion>", lambda event: self.scan_dragto(event.x, event.y, gain=1))
        self.bind("<ButtonRelease-1>", self._release)

    @property
    def unit(self) -> float:
        """The pixels in one length of the layout."""
        return px(1000) / 1000 * self.zoom

    def show(self, tree: DrawnNode | None) -> None:
        self.delete("all")
        room, unit = (self.winfo_width() - 2, self.winfo_height() - 2), self.unit
        self._tree = tree
        sides = (side * self.zoom / unit for side in room)
        self.layout = TreeLayout(tree, *sides) if tree else None
        if not self.layout:
            return
        for figure in self.layout.figures():
            match figure:
                case ChartLine(path, color, width, filled):
                    points = [each * unit for point in path for each in point]
                    if filled:
                        self.create_polygon(points, fill=color)
                    else:
                        self.create_line(points, fill=color, width=int(width * unit))
                case ChartText((x, y), words, color, _, size):
                    font = theme.sized_font(size * unit)
                    self.create_text(x * unit, y * unit, text=words, fill=color, font=font)
        self._bring_focus_into_view(self.layout, *room)

    def _zoom_by(self, step: int) -> None:
        self.zoom = min(MAX_ZOOM, max(1, self.zoom * ZOOM_STEP**-step))
        self.show(self._tree)

    def _bring_focus_into_view(self, layout: TreeLayout, width: int, height: int) -> None:
        right, bottom = max(width, layout.width * self.unit), max(height, layout.height * self.unit)
        self.configure(scrollregion=(0, 0, right, bottom))
        focus = next((box for box in layout.boxes if box.drawn.is_focus), layout.boxes[0])
        self.xview_moveto((focus.x * self.unit - width / 2) / right)
        self.yview_moveto((focus.y * self.unit - height / 2) / bottom)

    def _press(self, event: tk.Event[tk.Canvas]) -> None:
        self._pressed_at = event.x, event.y
        self.scan_mark(event.x, event.y)

    def _release(self, event: tk.Event[tk.Canvas]) -> None:
        moved = abs(event.x - self._pressed_at[0]) + abs(event.y - self._pressed_at[1])
        at = self.canvasx(event.x) / self.unit, self.canvasy(event.y) / self.unit
        if moved <= _DRAG_PIXELS and self.layout and (drawn := self.layout.node_at(*at)):
            self._on_click(drawn.path)
