"""A chart as one `<svg>` element, fit for a file or a web page."""

from collections.abc import Iterable
from html import escape

from tutor.export.chart.layout import ChartLayout, ChartLine, ChartText, Dot, Figure
from tutor.export.chart.model import Chart


def chart_svg(chart: Chart, width: int = 720, height: int = 440) -> bytes:
    return figures_svg(ChartLayout(chart, width, height).figures(), width, height)


def figures_svg(figures: Iterable[Figure], width: float, height: float, about: str = "") -> bytes:
    """`about` is not drawn, but can be read and copied from the file."""
    size = f'width="{width:g}" height="{height:g}"'
    description = "".join(f"<desc>{_text(line)}</desc>" for line in about.splitlines())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width:g} {height:g}" '
        f'font-family="sans-serif" stroke-linejoin="round" role="img">{description}'
        f'<rect {size} fill="white"/>{"".join(map(_element, figures))}</svg>\n'
    ).encode()


def _element(figure: Figure) -> str:
    # Office programs do not read a colour's fourth byte.
    color, alpha = figure.color[:7], int(figure.color[7:] or "ff", 16)
    paint = f'"{color}" opacity="{alpha / 255:.2g}"'
    match figure:
        case ChartLine(path, _, width, filled):
            points = " ".join(f"{x:g},{y:g}" for x, y in path)
            if filled:
                return f'<polygon points="{points}" fill={paint}/>'
            return (
                f'<polyline points="{points}" fill="none" stroke-width="{width}" stroke={paint}/>'
            )
        case Dot((x, y), _, radius, link):
            dot = f'<circle cx="{x:g}" cy="{y:g}" r="{radius}" fill={paint}/>'
            if link:
                return f'<a href="{_text(link[0])}"><title>{_text(link[1])}</title>{dot}</a>'
            return dot
        case ChartText((x, y), words, _, anchor, size):
            place = f'x="{x:g}" y="{y + size * 0.35:g}" text-anchor="{anchor}"'
            return f'<text {place} font-size="{size}" fill="{color}">{_text(words)}</text>'


def _text(words: str) -> str:
    # XML cannot hold control characters, which a bot's file name might. Rare ones stay.
    return escape("".join(c for c in words if c.isprintable() or "\ue000" <= c <= "\uf8ff"))
