"""Where everything on a chart goes, in pixels at 100%. Colours are "#rrggbb" or "#rrggbbaa"."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Literal, NamedTuple

from tutor.export.chart.model import COLORS, Chart, ChartSeries

Xy = tuple[float, float]
TEXT_SIZE = 12
_ROW = 18
_INK, _MUTED, _GRID = "#2b2622", "#6f665d", "#ddd5c9"


class ChartLine(NamedTuple):
    path: Sequence[Xy]
    color: str
    width: float = 1
    filled: bool = False


class Dot(NamedTuple):
    at: Xy
    color: str
    radius: float
    link: tuple[str, str] | None = None


class ChartText(NamedTuple):
    at: Xy
    words: str
    color: str = _MUTED
    anchor: Literal["start", "middle", "end"] = "middle"
    size: int = TEXT_SIZE


Figure = ChartLine | Dot | ChartText


class ChartLayout:
    def __init__(self, chart: Chart, width: float, height: float) -> None:
        self._chart, self.width, self.height = chart, width, height
        self.curves = [
            replace(curve, color=curve.color or color)
            for curve, color in zip(chart.curves, cycle(COLORS))
            if curve.points
        ]
        last_name = chart.categories[-1] if chart.categories else ""
        self.left, self.right = 48, width - max(20, min(width / 4, _length(last_name) / 2 + 4))
        self._heading = list(self._headings())
        self.top = max((text.at[1] + 4 for text in self._heading), default=0) + 12
        self.bottom = height - 24 - _ROW * bool(chart.x_title)
        self._xs = sorted({x for curve in self.curves for x, _y in curve.points}) or [1]
        self._x_span = _span([self._scaled(x) for x in self._xs], margin=0.015)
        heights = [y for curve in self.curves for _x, y in curve.points] or [0]
        heights += [y for curve in self.curves for interval in curve.band for y in interval]
        self._y_span = chart.y_range or _span(heights, margin=0.08)
        if chart.log_y:
            self._y_span = 0, math.floor(max(heights)) + 1

    def place(self, x: float, y: float) -> Xy:
        across = _between(self._scaled(x), self._x_span, self.left, self.right)
        return across, _between(y, self._y_span, self.bottom, self.top)

    def figures(self) -> Iterator[Figure]:
        """From the back to the front."""
        yield from self._heading
        yield from self._axes()
        for curve in self.curves:
            yield from self._curve(curve)
        yield from _apart(self._labels(), gap=2)

    def _scaled(self, x: float) -> float:
        return math.log10(max(x, 1e-9)) if self._chart.log_x else x

    def _headings(self) -> Iterator[ChartText]:
        """The title, the heights' name and the legend, in as many rows as they need."""
        chart, x, y = self._chart, float(self.left), 13
        if chart.title:
            yield ChartText((self.width / 2, 20), chart.title, _INK, size=16)
            y += 34
        entries = [(f"↑ {chart.y_title}", _MUTED)] if chart.y_title else []
        entries += [(f"● {curve.name}", curve.color) for curve in self.curves if curve.name]
        for words, color in entries:
            if x > self.left and x + _length(words) > self.width:
                x, y = self.left, y + _ROW
            yield ChartText((x, y), words, color, "start")
            x += _length(words) + 14

    def _axes(self) -> Iterator[ChartLine | ChartText]:
        chart, room = self._chart, self.bottom - self.top
        count = 8 if chart.log_y and room > 160 else 4 if room > 80 else 2
        for value in _ticks(*self._y_span, count, whole=chart.log_y or chart.y_range is None):
            y = self.place(1, value)[1]
            yield ChartLine(((self.left, y), (self.right, y)), _GRID)
            yield ChartText((self.left - 6, y), chart.y_text(value), anchor="end")
        ticks = (
            ChartText((self.place(x, 0)[0], self.bottom + 12), chart.x_text(x))
            for x in self._x_ticks()
        )
        yield from _apart(ticks, gap=12)
        if chart.x_title:
            yield ChartText(((self.left + self.right) / 2, self.height - 12), f"{chart.x_title} →")

    def _x_ticks(self) -> Sequence[float]:
        low, high = self._xs[0], self._xs[-1]
        if self._chart.categories or low == high:
            return self._xs
        if self._chart.log_x:
            ticks = [digit * 10.0**power for power in range(-3, 10) for digit in (1, 3)]
        else:
            count = max(2, int(self.right - self.left) // 60)
            ticks = _ticks(low, high, count, whole=all(x == int(x) for x in self._xs))
        inside = [x for x in ticks if low <= x <= high]
        return inside if len(inside) > 1 else self._xs

    def _curve(self, curve: ChartSeries) -> Iterator[ChartLine | Dot]:
        path = [self.place(*point) for point in curve.points]
        if curve.filled:
            floor = (path[-1][0], self.bottom), (path[0][0], self.bottom)
            yield ChartLine([*path, *floor], curve.color + "30", filled=True)
        for (x, _y), interval in zip(curve.points, curve.band, strict=False):
            yield ChartLine([self.place(x, y) for y in interval], curve.color + "60", 5)
        yield ChartLine(path, curve.color, 2)
        for index, at in enumerate(path):
            if index in curve.dots:
                yield Dot(at, curve.dots[index], 4.5)
            elif index in curve.labels or len(path) <= 12:
                yield Dot(at, curve.color, 3)
            if index in curve.links:
                yield Dot(at, "#ffffff00", 6, curve.links[index])

    def _labels(self) -> Iterator[ChartText]:
        """Latest first, since those matter most where there is no room for all."""
        for curve in self.curves:
            for index in sorted(curve.labels, reverse=True):
                x, y = self.place(*curve.points[index])
                y += 12 if y < self.top + _ROW else -12
                yield ChartText((x, y), curve.labels[index], curve.color)


def _apart(texts: Iterator[ChartText], gap: float) -> list[ChartText]:
    """Leaves out each centred text that would touch an earlier one."""
    kept: list[ChartText] = []
    for text in texts:
        if not any(
            abs(text.at[1] - other.at[1]) < TEXT_SIZE
            and abs(text.at[0] - other.at[0]) < _length(text.words + other.words) / 2 + gap
            for other in kept
        ):
            kept.append(text)
    return kept


def ems(words: str) -> float:
    """A text's width at size 1. An estimate: an SVG file's font is not known until it is read."""
    return sum(0.6 if char.isascii() else 1 for char in words)


def _length(words: str) -> float:
    return TEXT_SIZE * ems(words)


def _ticks(low: float, high: float, count: int, whole: bool) -> list[float]:
    """At most `count` + 1 round numbers from `low` to `high`."""
    rough = max((high - low) / count, whole)
    power = 10 ** math.floor(math.log10(rough))
    factors = (1, 2, 5, 10) if whole else (1, 2, 2.5, 5, 10)
    step = next(power * factor for factor in factors if power * factor >= rough * 0.999)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]


def _span(values: Sequence[float], margin: float) -> Xy:
    low, high = min(values), max(values)
    pad = (high - low) * margin if high > low else 1.0
    return low - pad, high + pad


def _between(value: float, span: Xy, start: float, end: float) -> float:
    return round(start + (value - span[0]) / (span[1] - span[0]) * (end - start), 1)
