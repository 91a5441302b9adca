"""A student's rating in games against the levels, and the level to try next."""

import time
from dataclasses import dataclass

from storage import parser, plain
from tutor.data.session import Session
from tutor.players import ratings
from tutor.players.levels import level_numbered
from tutor.players.ratings import Rating


@dataclass(frozen=True)
class _Result:
    at: float
    opponent: int
    score: float

    def __post_init__(self) -> None:
        if not (0 <= self.score <= 1 and self.at >= 0 and 0 < self.opponent < 10_000):
            raise ValueError(self)


class GameRatings:
    """One stored result a game. The rating is always replayed from them."""

    def __init__(self, session: Session, owner_id: str | None = None) -> None:
        self._store = session.space_of(owner_id or session.id, "results")

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._store

    def record(
        self,
        game_id: str,
        level: int,
        score: float,
        hints: int = 0,
        undos: int = 0,
        at: float | None = None,
    ) -> None:
        """Count a game, scored 0 to 1, once. A win with hints or undos counts as a draw."""
        if game_id not in self:
            earned = min(score, 0.5) if hints or undos else score
            result = _Result(at or time.time(), level_numbered(level).rating, earned)
            self._store.write(game_id, plain(result))

    def history(self) -> list[tuple[float, Rating]]:
        """The time of each game, and the rating after it."""
        results = self._store.read_all(parser(_Result)).values()
        return ratings.history((result.at, result.opponent, result.score) for result in results)

    def rating(self) -> Rating:
        history = self.history()
        return history[-1][1] if history else Rating()

    def suggested_level(self) -> int:
        history = self.history()
        return ratings.suggested_level(history[-1][1].value) if history else 1
