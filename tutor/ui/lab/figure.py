"""A lab chart on the screen."""

import tkinter as tk
from itertools import cycle

import ttkbootstrap as ttk

from tutor.export.chart import COLORS, Chart, chart_svg
from tutor.ui.widgets import theme
from tutor.ui.widgets.chart import LineChart, Series
from tutor.ui.widgets.controls import Paragraph
from tutor.ui.widgets.theme import px


class Figure(ttk.Frame):
    def __init__(self, parent: tk.Misc, empty_text: str = "", height: int = 120) -> None:
        super().__init__(parent)
        self._chart = Chart("", "", "", ())
        self._caption = Paragraph(self, font=theme.BOLD)
        self._caption.pack(fill="x")
        self._axes = Paragraph(self, muted=True, font=theme.SMALL)
        self._axes.pack(side="bottom", fill="x")
        self._plot = LineChart(self, empty_text=empty_text, height=height)
        self._plot.pack(fill="both", expand=True)
        self._plot.bind("<Configure>", lambda _event: self._annotate(), add=True)

    def show(self, chart: Chart) -> None:
        self._chart, plot = chart, self._plot
        self._caption.set(chart.title)
        self._axes.set(f"↑ {chart.y_title}    → {chart.x_title}")
        plot.log_x, plot.y_range = chart.log_x, chart.y_range
        plot.x_format, plot.y_format = chart.x_text, chart.y_text
        plot.show(
            *(
                Series(
                    curve.points,
                    color,
                    curve.name,
                    dict.fromkeys(curve.labels, color),
                    band=curve.band,
                )
                for curve, color in zip(chart.curves, cycle(COLORS))
            )
        )
        self._annotate()

    def svg(self) -> bytes:
        return chart_svg(self._chart)

    def _annotate(self) -> None:
        """Latest first, leaving out any label that would cover another."""
        plot = self._plot
        if not plot.find_withtag("tick"):
            return
        for curve, color in zip(self._chart.curves, cycle(COLORS)):
            for index in sorted(curve.labels, reverse=True):
                x, y = plot.pixel_of(*curve.points[index])
                y += px(12 if curve.points[index][1] > 0.85 else -12)
                near = plot.find_overlapping(x - px(12), y - px(5), x + px(12), y + px(5))
                if not set(near) & set(plot.find_withtag("label")):
                    text = curve.labels[index]
                    plot.create_text(x, y, text=text, fill=color, font=theme.SMALL, tags="label")
