"""A chart on the screen, which can be clicked."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from typing import Final

from PIL import Image, ImageDraw, ImageTk

from tutor.export.chart.layout import ChartLayout, ChartLine, ChartText, Dot, Xy
from tutor.export.chart.model import Chart
from tutor.ui.widgets import theme
from tutor.ui.widgets.theme import px

_SUPERSAMPLE = 2  # lines are drawn large and shrunk, since the canvas would leave them jagged
_ANCHORS: Final = {"start": tk.W, "middle": tk.CENTER, "end": tk.E}


class LineChart(tk.Canvas):
    """`on_click` gets the index of the first curve's point nearest to a click or drag."""

    def __init__(
        self,
        parent: tk.Misc,
        *,
        on_click: Callable[[int], object] | None = None,
        empty_text: str = "",
        height: int = 160,
    ) -> None:
        super().__init__(parent, width=px(200), height=px(height), background=theme.PAPER)
        self.configure(highlightthickness=1, highlightbackground=theme.BORDER)
        self.marker: int | None = None
        self._empty_text, self._on_click, self._zoom = empty_text, on_click, px(1000) / 1000
        self.show(Chart())
        self.bind("<Configure>", lambda _event: self.show(self.chart))
        if on_click:
            self.configure(cursor="hand2")
            self.bind("<Button-1>", self._click)
            self.bind("<B1-Motion>", self._click)

    def show(self, chart: Chart) -> None:
        self.delete("all")
        width, height = self.winfo_width(), self.winfo_height()
        self.chart, self._layout = (
            chart,
            ChartLayout(chart, width / self._zoom, height / self._zoom),
        )
        if self._layout.curves and width >= px(90) and self._layout.top < self._layout.bottom:
            self._paint(width, height)
            self.mark(self.marker)
        elif not self._layout.curves:
            middle = width // 2, height // 2
            self.create_text(middle, text=self._empty_text, fill=theme.MUTED, width=width * 0.9)

    def mark(self, index: int | None) -> None:
        """Draw a vertical line through one point of the first curve."""
        self.marker, layout = index, self._layout
        self.delete("marker")
        if index is not None and layout.curves and 0 <= index < len(layout.curves[0].points):
            x = self.pixel_of(*layout.curves[0].points[index])[0]
            top, bottom = px(layout.top), px(layout.bottom)
            self.create_line(x, top, x, bottom, fill=theme.INK, tags="marker")

    def pixel_of(self, x: float, y: float) -> Xy:
        across, down = self._layout.place(x, y)
        return across * self._zoom, down * self._zoom

    def _paint(self, width: int, height: int) -> None:
        image = Image.new("RGB", (width * _SUPERSAMPLE, height * _SUPERSAMPLE), theme.PAPER)
        draw, zoom = ImageDraw.Draw(image, "RGBA"), self._zoom * _SUPERSAMPLE
        for figure in self._layout.figures():
            match figure:
                case ChartLine(path, color, thickness, filled):
                    points = [(x * zoom, y * zoom) for x, y in path]
                    if filled:
                        draw.polygon(points, color)
                    else:
                        draw.line(points, color, round(thickness * zoom), "curve")
                case Dot((x, y), color, radius):
                    draw.circle((x * zoom, y * zoom), radius * zoom, color)
                case ChartText((x, y), words, color, anchor, size):
                    item = self.create_text(px(x), px(y), text=words, fill=color)
                    self.itemconfigure(
                        item, anchor=_ANCHORS[anchor], font=theme.sized_font(px(size))
                    )
        self._picture = ImageTk.PhotoImage(image.reduce(_SUPERSAMPLE), master=self)
        self.tag_lower(self.create_image(0, 0, image=self._picture, anchor="nw"))

    def _click(self, event: tk.Event[tk.Canvas]) -> None:
        if self._layout.curves and self._on_click:
            points = self._layout.curves[0].points
            gaps = [abs(self.pixel_of(*point)[0] - event.x) for point in points]
            self._on_click(gaps.index(min(gaps)))
