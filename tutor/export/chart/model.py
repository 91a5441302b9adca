"""What a chart shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

COLORS = ("#2569b5", "#a8238c", "#1f6f5c", "#d9820b")
SHARES = (0, 1)


@dataclass(frozen=True)
class ChartSeries:
    """`band` is an interval for each point. Without a `color`, it takes its turn in `COLORS`.

    By a point's index, `labels` gives it words, `dots` a colour, and `links` an address and a tip.
    """

    name: str
    points: Sequence[tuple[float, float]]
    band: Sequence[tuple[float, float]] = ()
    labels: Mapping[int, str] = field(default_factory=dict)
    dots: Mapping[int, str] = field(default_factory=dict)
    links: Mapping[int, tuple[str, str]] = field(default_factory=dict)
    color: str = ""
    filled: bool = False


@dataclass(frozen=True)
class Chart:
    """Heights lie in `y_range`, which None fits to them. With `log_y` they are logs of counts.

    With `categories`, x is an index into them.
    """

    title: str = ""
    x_title: str = ""
    y_title: str = ""
    curves: Sequence[ChartSeries] = ()
    log_x: bool = False
    log_y: bool = False
    categories: Sequence[str] = ()
    y_range: tuple[float, float] | None = SHARES

    def x_text(self, x: float) -> str:
        if self.categories:
            return self.categories[round(x)]
        return short_number(x) if self.log_x or x >= 10_000 else f"{x:g}"

    def y_text(self, y: float) -> str:
        if self.log_y:
            return short_number(10**y)
        return f"{y:.0%}" if self.y_range == SHARES else f"{y:g}"


def short_number(number: float) -> str:
    """Three figures at most, such as 0.25, 840, 12k or 3.1M."""
    for unit, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= 0.9995 * unit:
            return f"{number / unit:.{2 if number < 99.5 * unit else 3}g}{suffix}"
    return f"{number:.3g}"
