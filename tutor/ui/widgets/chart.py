"""A line chart that can be clicked."""

from __future__ import annotations

import math
import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from PIL import Image, ImageDraw, ImageTk

from tutor.ui.widgets import theme
from tutor.ui.widgets.theme import px

Formatter = Callable[[float], str]
_SUPERSAMPLE = 2


@dataclass(frozen=True)
class Series:
    """`dots` colours single points, by index. `band` is a (low, high) interval for each point."""

    points: Sequence[tuple[float, float]]
    color: str = theme.PRIMARY
    name: str = ""
    dots: Mapping[int, str] = field(default_factory=dict)
    filled: bool = False
    band: Sequence[tuple[float, float]] = ()


def ticks(low: float, high: float, count: int) -> list[float]:
    """At most `count` + 1 round numbers from `low` to `high`."""
    rough = (high - low) / count
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough * 0.999)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]


def _span(values: Sequence[float], margin: float = 0.0) -> tuple[float, float]:
    low, high = min(values), max(values)
    pad = (high - low) * margin if high > low else 1.0
    return low - pad, high + pad


class LineChart(tk.Canvas):
    """`on_click` gets the index of the first series' point nearest to a click or drag."""

    def __init__(
        self,
        parent: tk.Misc,
        *,
        on_click: Callable[[int], object] | None = None,
        y_range: tuple[float, float] | None = None,
        x_format: Formatter = "{:g}".format,
        y_format: Formatter = "{:g}".format,
        log_x: bool = False,
        empty_text: str = "",
        height: int = 160,
    ) -> None:
        super().__init__(parent, width=px(200), height=px(height), background=theme.PAPER)
        self.configure(highlightthickness=1, highlightbackground=theme.BORDER)
        self.series: Sequence[Series] = ()
        self.marker: int | None = None
        self.y_range, self.x_format, self.y_format = y_range, x_format, y_format
        self.log_x, self._empty_text, self._on_click = log_x, empty_text, on_click
        self._box = (0, 0, 1, 1)
        self._xs = self._ys = (0.0, 1.0)
        self._picture: ImageTk.PhotoImage | None = None
        self.bind("<Configure>", lambda _event: self._redraw())
        if on_click:
            self.configure(cursor="hand2")
            self.bind("<Button-1>", self._click)
            self.bind("<B1-Motion>", self._click)

    def show(self, *series: Series) -> None:
        self.series = [line for line in series if line.points]
        self._redraw()

    def mark(self, index: int | None) -> None:
        """Draw a vertical line through one point of the first series."""
        self.marker = index
        self.delete("marker")
        if index is not None and self.series and 0 <= index < len(self.series[0].points):
            x = self.pixel_of(*self.series[0].points[index])[0]
            self.create_line(x, self._box[1], x, self._box[3], fill=theme.INK, tags="marker")

    def pixel_of(self, x: float, y: float) -> tuple[float, float]:
        left, top, right, bottom = self._box
        across = (self._scaled(x) - self._xs[0]) / (self._xs[1] - self._xs[0])
        up = (y - self._ys[0]) / (self._ys[1] - self._ys[0])
        return left + across * (right - left), bottom - up * (bottom - top)

    def _scaled(self, x: float) -> float:
        return math.log10(max(x, 1e-9)) if self.log_x else x

    def _redraw(self) -> None:
        self.delete("all")
        width, height = self.winfo_width(), self.winfo_height()
        if not self.series or width < px(90) or height < px(60):
            middle = width // 2, height // 2
            self.create_text(middle, text=self._empty_text, fill=theme.MUTED, width=width * 0.9)
            return
        named = [line for line in self.series if line.name]
        self._box = (px(48), px(28 if named else 12), width - px(16), height - px(24))
        self._xs = _span([self._scaled(x) for line in self.series for x, _y in line.points])
        heights = [y for line in self.series for _x, y in line.points]
        heights += [y for line in self.series for interval in line.band for y in interval]
        self._ys = self.y_range or _span(heights, margin=0.08)
        self._draw_axes()
        self._picture = ImageTk.PhotoImage(self._plot(width, height), master=self)
        self.tag_lower(self.create_image(0, 0, image=self._picture, anchor="nw"))
        x = self._box[0]
        for line in named:
            text = f"● {line.name}"
            item = self.create_text(x, px(13), text=text, fill=line.color, anchor="w")
            self.itemconfigure(item, font=theme.SMALL)
            x = self.bbox(item)[2] + px(14)
        self.mark(self.marker)

    def _y_ticks(self) -> list[float]:
        return ticks(*self._ys, 4 if self._box[3] - self._box[1] > px(80) else 2)

    def _draw_axes(self) -> None:
        left, _top, right, bottom = self._box
        for value in self._y_ticks():
            at = left - px(6), self.pixel_of(1, value)[1]
            self.create_text(at, text=self.y_format(value), anchor="e", tags="tick")
        values = ticks(*self._xs, max(2, (right - left) // px(70)))
        if self.log_x:
            values = [10.0**value for value in values if value == int(value)]
            values = values or [round(10.0**value, 3) for value in self._xs]
        elif all(x == int(x) for line in self.series for x, _y in line.points):
            values = [value for value in values if value == int(value)]
        for value in values:
            spot = self.pixel_of(value, 0)[0], bottom + px(3)
            self.create_text(spot, text=self.x_format(value), anchor="n", tags="tick")
        self.itemconfigure("tick", font=theme.SMALL, fill=theme.MUTED)

    def _plot(self, width: int, height: int) -> Image.Image:
        """The lines, drawn large and shrunk, since the canvas would leave them jagged."""
        image = Image.new("RGB", (width * _SUPERSAMPLE, height * _SUPERSAMPLE), theme.PAPER)
        draw = ImageDraw.Draw(image, "RGBA")
        left, _top, right, bottom = (edge * _SUPERSAMPLE for edge in self._box)

        def place(x: float, y: float) -> tuple[float, float]:
            across, down = self.pixel_of(x, y)
            return across * _SUPERSAMPLE, down * _SUPERSAMPLE

        for value in self._y_ticks():
            y = place(1, value)[1]
            draw.line((left, y, right, y), fill=theme.BORDER, width=_SUPERSAMPLE)
        for line in self.series:
            path = [place(*point) for point in line.points]
            if line.filled:
                floor = [(path[-1][0], bottom), (path[0][0], bottom)]
                draw.polygon(path + floor, fill=line.color + "30")
            for (x, _y), (low, high) in zip(line.points, line.band, strict=False):
                draw.line((place(x, low), place(x, high)), fill=line.color + "70", width=px(5))
            draw.line(path, fill=line.color, width=px(2 * _SUPERSAMPLE), joint="curve")
            every = dict.fromkeys(range(len(path)), line.color) if len(path) <= 12 else {}
            for index, color in (every | dict(line.dots)).items():
                radius = px(4.5 if index in line.dots else 3) * _SUPERSAMPLE
                draw.circle(path[index], radius, fill=color)
        return image.reduce(_SUPERSAMPLE)

    def _click(self, event: tk.Event[tk.Canvas]) -> None:
        if self.series and self._on_click:
            gaps = [abs(self.pixel_of(*point)[0] - event.x) for point in self.series[0].points]
            self._on_click(gaps.index(min(gaps)))
