"""Match results as an Elo difference with a 95% interval."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tutor.i18n import N_, _

ELO_CAP = 1200.0
"""Stands for "no bound": a player who has lost nothing may be stronger by any amount."""
_Z_95 = 1.959964


def elo_of(score: float) -> float:
    """The rating difference at which the stronger side expects this share of the points."""
    if not 0 < score < 1:
        return math.copysign(ELO_CAP, score - 0.5)
    return max(-ELO_CAP, min(ELO_CAP, 400 * math.log10(score / (1 - score))))


@dataclass(frozen=True)
class Tally:
    """One player's results."""

    wins: int = 0
    losses: int = 0
    draws: int = 0

    @classmethod
    def of(cls, points: Iterable[float]) -> Tally:
        results = list(points)
        return cls(results.count(1), results.count(0), results.count(0.5))

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def elo(self) -> float:
        """A clean sweep counts as if one more game had been drawn, which keeps it finite."""
        margin = 0.5 / (self.games + 1)
        return elo_of(min(1 - margin, max(margin, self.score)))

    @property
    def score_interval(self) -> tuple[float, float]:
        """Wilson's interval, which stays honest for few games and lopsided scores."""
        if not self.games:
            return 0.0, 1.0
        # Draws vary less than wins and losses do, so they count as a larger sample. One
        # imagined win and one loss keep a run of draws from looking like certainty.
        padded = Tally(self.wins + 1, self.losses + 1, self.draws)
        decisive_variance = padded.score * (1 - padded.score)
        variance = decisive_variance - padded.draws / padded.games / 4
        weight = _Z_95**2 * variance / (self.games * decisive_variance)
        centre = self.score + weight / 2
        spread = math.sqrt(weight * self.score * (1 - self.score) + weight**2 / 4)
        return (centre - spread) / (1 + weight), (centre + spread) / (1 + weight)

    @property
    def elo_interval(self) -> tuple[float, float]:
        low, high = self.score_interval
        return elo_of(low), elo_of(high)

    @property
    def verdict(self) -> str:
        """A word that the whole interval supports. Translate it for display."""
        low, high = self.score_interval
        return N_("stronger") if low > 0.5 else N_("weaker") if high < 0.5 else N_("undecided")

    def record_text(self) -> str:
        return f"+{self.wins} -{self.losses} ={self.draws}"

    def summary(self) -> str:
        low, high = self.score_interval
        text = _(
            "{record}, a score of {score:.0%} (95% interval {low:.0%} to {high:.0%}): {verdict}"
        )
        figures = {"score": self.score, "low": low, "high": high}
        return text.format(record=self.record_text(), **figures, verdict=_(self.verdict))

    def elo_text(self) -> str:
        """Such as `+147 [+12, +282]`."""
        low, high = map(_signed, self.elo_interval)
        return f"{_signed(self.elo)} [{low}, {high}]"

    def to_data(self) -> dict[str, float]:
        low, high = self.elo_interval
        return {
            "games": self.games,
            "wins": self.wins,
            "losses": self.losses,
            "draws": self.draws,
            "score": self.score,
            "elo": round(self.elo, 1),
            "elo_low": round(low, 1),
            "elo_high": round(high, 1),
        }


def _signed(elo: float) -> str:
    if abs(elo) >= ELO_CAP:
        return "+∞" if elo > 0 else "-∞"
    return f"{round(elo):+d}"
