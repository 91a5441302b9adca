"""Charts as data, for the screen to draw, and as SVG, for a lab report."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from xml.etree.ElementTree import Element, SubElement, tostring

COLORS = ("#2569b5", "#a8238c", "#1f6f5c", "#d9820b")
_WIDTH, _HEIGHT = 720, 440
_LEFT, _TOP, _RIGHT, _BOTTOM = 84, 84, 690, 380


@dataclass(frozen=True)
class Curve:
    """`band` is an interval for each point. `labels` annotates points, by index."""

    name: str
    points: Sequence[tuple[float, float]]
    band: Sequence[tuple[float, float]] = ()
    labels: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Chart:
    """The heights are shares from 0 to 1, or with `log_y` the logarithms of counts.

    With `categories`, x is an index into them.
    """

    title: str
    x_title: str
    y_title: str
    curves: Sequence[Curve]
    log_x: bool = False
    log_y: bool = False
    categories: Sequence[str] = ()

    @property
    def y_range(self) -> tuple[float, float]:
        heights = [y for curve in self.curves for _x, y in curve.points]
        return 0, math.floor(max(heights, default=0)) + 1 if self.log_y else 1

    def x_text(self, x: float) -> str:
        return self.categories[round(x)] if self.categories else short_number(x)

    def y_text(self, y: float) -> str:
        return short_number(10**y) if self.log_y else f"{y:.0%}"


def short_number(number: float) -> str:
    """Three figures at most, such as 0.25, 840, 12k or 3.1M."""
    for unit, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= 0.9995 * unit:
            return f"{number / unit:.{2 if number < 99.5 * unit else 3}g}{suffix}"
    return f"{number:.3g}"


def chart_svg(chart: Chart) -> bytes:
    drawing = _Drawing(chart)
    drawing.axes()
    legend_x = _LEFT
    for curve, color in zip(chart.curves, cycle(COLORS)):
        drawing.curve(curve, color)
        if curve.name:
            drawing.text(f"● {curve.name}", legend_x, 54, "start", fill=color)
            legend_x += (_RIGHT - _LEFT) // len(chart.curves)
    svg: bytes = tostring(drawing.root, "utf-8", xml_declaration=True)
    return svg


class _Drawing:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._xs = sorted({x for curve in chart.curves for x, _y in curve.points}) or [1]
        self.root = Element(
            "svg", {"font-family": "sans-serif", "font-size": "13", "stroke": "none"}
        )
        self.root.attrib.update(
            xmlns="http://www.w3.org/2000/svg", width=str(_WIDTH), height=str(_HEIGHT)
        )
        self._add("rect", width=_WIDTH, height=_HEIGHT, fill="white")

    def axes(self) -> None:
        chart, top = self._chart, self._chart.y_range[1]
        self.text(chart.title, _WIDTH / 2, 26, font_size=16, font_weight="bold")
        self.text(chart.x_title, (_LEFT + _RIGHT) / 2, _HEIGHT - 14)
        self.text(chart.y_title, -(_TOP + _BOTTOM) / 2, 22, transform="rotate(-90)")
        for value in range(int(top) + 1) if chart.log_y else (0, 0.25, 0.5, 0.75, 1):
            y = self._down(value)
            self._add("line", x1=_LEFT, y1=y, x2=_RIGHT, y2=y, stroke="#dddddd")
            self.text(chart.y_text(value), _LEFT - 8, y + 4, "end")
        taken = -math.inf
        for value in self._x_ticks():
            if (x := self._across(value)) > taken + 56:
                self._add("line", x1=x, y1=_BOTTOM, x2=x, y2=_BOTTOM + 5, stroke="#888888")
                self.text(chart.x_text(value), x, _BOTTOM + 20)
                taken = x

    def curve(self, curve: Curve, color: str) -> None:
        path = [(self._across(x), self._down(y)) for x, y in curve.points]
        for (x, _y), interval in zip(path, curve.band, strict=False):
            low, high = map(self._down, interval)
            self._add(
                "line", x1=x, y1=low, x2=x, y2=high, stroke=color, opacity=0.35, stroke_width=6
            )
        points = " ".join(f"{x},{y}" for x, y in path)
        self._add("polyline", points=points, fill="none", stroke=color, stroke_width=2)
        for index, (x, y) in enumerate(path):
            if index in curve.labels:
                self.text(curve.labels[index], x, y - 8, fill=color)
            if index in curve.labels or len(path) <= 12:
                self._add("circle", cx=x, cy=y, r=3.5, fill=color)

    def text(self, words: str, x: float, y: float, anchor: str = "middle", **style: object) -> None:
        # XML cannot hold control characters, which a bot's file name might.
        label = self._add("text", x=x, y=y, text_anchor=anchor, **style)
        label.text = "".join(filter(str.isprintable, words))

    def _x_ticks(self) -> Sequence[float]:
        round_numbers = (digit * 10.0**power for power in range(-3, 10) for digit in (1, 3))
        inside = [x for x in round_numbers if self._xs[0] <= x <= self._xs[-1]]
        return inside if self._chart.log_x and len(inside) > 1 else self._xs

    def _across(self, x: float) -> float:
        values = self._xs[0], self._xs[-1], x
        low, high, x = (math.log(value) for value in values) if self._chart.log_x else values
        share = (x - low) / (high - low) if high > low else 0.5
        return round(_LEFT + 16 + share * (_RIGHT - _LEFT - 32), 1)

    def _down(self, y: float) -> float:
        return round(_BOTTOM - y / self._chart.y_range[1] * (_BOTTOM - _TOP), 1)

    def _add(self, tag: str, **attributes: object) -> Element:
        named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        return SubElement(self.root, tag, named)
