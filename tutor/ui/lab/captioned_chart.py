"""A lab chart on the screen, with its titles in labels that wrap."""

import tkinter as tk
from dataclasses import replace

import ttkbootstrap as ttk

from tutor.export.chart.model import Chart
from tutor.ui.widgets import theme
from tutor.ui.widgets.chart import LineChart
from tutor.ui.widgets.controls import Paragraph


class CaptionedChart(ttk.Frame):
    def __init__(self, parent: tk.Misc, empty_text: str = "", height: int = 120) -> None:
        super().__init__(parent)
        self._caption = Paragraph(self, font=theme.BOLD)
        self._caption.pack(fill="x")
        self._axes = Paragraph(self, muted=True, font=theme.SMALL)
        self._axes.pack(side="bottom", fill="x")
        self._plot = LineChart(self, empty_text=empty_text, height=height)
        self._plot.pack(fill="both", expand=True)

    def show(self, chart: Chart) -> None:
        self._caption.set(chart.title)
        self._axes.set(f"↑ {chart.y_title}    → {chart.x_title}")
        self._plot.show(replace(chart, title="", x_title="", y_title=""))
