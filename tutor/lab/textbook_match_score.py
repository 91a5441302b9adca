"""The result of a match between two of the textbook's players."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from tutor.i18n import _
from tutor.lab.elo import Tally
from tutor.lab.textbook.player import MatchGame


class MatchScore(NamedTuple):
    """The first player's results, and each player's mean time a move."""

    tally: Tally
    seconds: tuple[float, ...]

    @classmethod
    def of(cls, games: Sequence[MatchGame]) -> MatchScore:
        seconds = (round(fmean(game.seconds[player] for game in games), 3) for player in (0, 1))
        return cls(Tally.of(game.points for game in games), tuple(seconds))

    def summary(self) -> str:
        text = _("{result}. A move took {own:.3f} s, against {other:.3f} s.")
        return text.format(result=self.tally.summary(), own=self.seconds[0], other=self.seconds[1])

    def to_data(self) -> dict[str, object]:
        return {
            **self.tally.to_data(),
            "seconds_a_move": self.seconds,
            "verdict": self.tally.verdict,
        }
