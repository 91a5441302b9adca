"""Charts: one model and one layout, which the screen and the SVG writer both draw."""

from tutor.export.chart.model import COLORS, Chart, Curve, short_number
from tutor.export.chart.svg import chart_svg

__all__ = ["COLORS", "Chart", "Curve", "chart_svg", "short_number"]
