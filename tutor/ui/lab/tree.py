"""A search tree that grows to the right. The wheel zooms, a drag pans and a click chooses."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

import ttkbootstrap as ttk

from gomoku import Color
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import button, wheel
from tutor.ui.widgets.theme import px

K = TypeVar("K")

NODE_WIDTH, NODE_HEIGHT, COLUMN, ROW = 128, 22, 140, 27
ZOOM_STEP, MIN_ZOOM, MAX_ZOOM = 1.2, 0.3, 2.5
_DRAG_PIXELS = 4


@dataclass(frozen=True)
class Twig(Generic[K]):
    """A node as it is drawn. `is_lit` marks the path that the search is on."""

    key: K
    text: str
    stone: Color | None = None
    children: Sequence[Twig[K]] = ()
    is_lit: bool = False
    is_focus: bool = False
    ink: str = theme.INK


class TreeView(tk.Canvas, Generic[K]):
    def __init__(self, parent: tk.Misc, on_click: Callable[[K], object]) -> None:
        super().__init__(parent, width=px(200), height=px(100), background=theme.PAPER)
        self.configure(highlightthickness=1, highlightbackground=theme.BORDER, confine=False)
        self.zoom = 1.0
        self.boxes: list[tuple[Twig[K], float, float]] = []
        """Each node with the canvas point at the middle of its left edge."""
        self._tree: Twig[K] | None = None
        self._on_click = on_click
        self._pressed_at = (0, 0)
        tools = ttk.Frame(self)
        tools.place(x=px(4), rely=1, y=-px(4), anchor="sw")
        for text, step in (("+", -1), ("−", 1)):
            button(tools, text, partial(self._zoom_by, step)).pack(side="left")
        wheel(self, self._zoom_by)
        self.bind("<Configure>", lambda _event: self._draw())
        self.bind("<Button-1>", self._press)
        self.bind("<B1-Motion>", lambda event: self.scan_dragto(event.x, event.y, gain=1))
        self.bind("<ButtonRelease-1>", self._release)

    def show(self, tree: Twig[K] | None) -> None:
        self._tree = tree
        self._draw()

    def _length(self, length: float) -> float:
        return px(length) * self.zoom

    def _zoom_by(self, step: int) -> None:
        self.zoom = min(MAX_ZOOM, max(MIN_ZOOM, self.zoom * ZOOM_STEP**-step))
        self._draw()

    def _draw(self) -> None:
        self.delete("all")
        self.boxes = []
        if self._tree:
            _middle, rows = self._draw_branch(self._tree, 0, 0)
            self._bring_focus_into_view(rows * self._length(ROW))

    def _draw_branch(self, twig: Twig[K], depth: int, row: int) -> tuple[float, int]:
        """A leaf takes a row; a parent sits amid its children. Gives its y and the next row."""
        x, middles = self._length(depth * COLUMN), []
        for child in twig.children:
            middle, row = self._draw_branch(child, depth + 1, row)
            middles.append(middle)
        y = (middles[0] + middles[-1]) / 2 if middles else self._length((row + 0.5) * ROW)
        start, end = x + self._length(NODE_WIDTH), x + self._length(COLUMN)
        for child, middle in zip(twig.children, middles, strict=True):
            bend = (start + end) / 2
            edge = self.create_line(
                [start, y, bend, y, bend, middle, end, middle], fill=theme.MUTED
            )
            if child.is_lit:
                self.itemconfigure(edge, fill=theme.WARNING, width=px(3))
            else:
                self.tag_lower(edge)
        self._draw_node(twig, x, y)
        return y, row + (not middles)

    def _draw_node(self, twig: Twig[K], x: float, y: float) -> None:
        half, radius = self._length(NODE_HEIGHT) / 2, self._length(6)
        self.create_rectangle(
            (x, y - half, x + self._length(NODE_WIDTH), y + half),
            fill=theme.blend(theme.PAPER, theme.WARNING, 0.18) if twig.is_lit else theme.BACKGROUND,
            outline=theme.INFO if twig.is_focus else theme.BORDER,
            width=px(2) if twig.is_focus else 1,
        )
        if twig.stone:
            circle = x + half - radius, y - radius, x + half + radius, y + radius
            self.create_oval(circle, fill=twig.stone.value, outline=theme.INK)
        font = theme.sized_font(self._length(12))
        indent = 2 * half if twig.stone else radius
        self.create_text(x + indent, y, text=twig.text, anchor="w", font=font, fill=twig.ink)
        self.boxes.append((twig, x, y))

    def _bring_focus_into_view(self, tree_height: float) -> None:
        """Show as much from the root onwards as leaves the focus and its children visible."""
        width, height = self.winfo_width(), self.winfo_height()
        focus, x, y = next((box for box in self.boxes if box[0].is_focus), self.boxes[-1])
        right = x + self._length(COLUMN * (2 if focus.children else 1))
        left = min(x - px(8), max(-px(8), right - width))
        spare = tree_height - height
        top = spare / 2 if spare < 0 else min(max(0, y - height / 2), spare)
        self.scan_mark(0, 0)
        self.scan_dragto(round(self.canvasx(0) - left), round(self.canvasy(0) - top), gain=1)

    def _press(self, event: tk.Event[tk.Canvas]) -> None:
        self._pressed_at = event.x, event.y
        self.scan_mark(event.x, event.y)

    def _release(self, event: tk.Event[tk.Canvas]) -> None:
        if abs(event.x - self._pressed_at[0]) + abs(event.y - self._pressed_at[1]) > _DRAG_PIXELS:
            return
        across, down = self.canvasx(event.x), self.canvasy(event.y)
        for twig, x, y in self.boxes:
            if (
                0 <= across - x <= self._length(NODE_WIDTH)
                and abs(down - y) <= self._length(ROW) / 2
            ):
                self._on_click(twig.key)
                return
