"""A student's rating in games against the levels, and the level to try next."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from storage import parser, plain
from tutor.data.session import Session
from tutor.data.settings import FIRST_LEVEL
from tutor.players import ratings
from tutor.players.levels import LEVELS, level_numbered
from tutor.players.ratings import FIRST_RATING, Rating


@dataclass(frozen=True)
class _Result:
    """`opponent` is the level's rating at the time. Older results do not have its `level`.

    `first` is the rating that the student said they start from. The earliest result's counts.
    """

    at: float
    opponent: int
    score: float
    level: int | None = None
    first: float = FIRST_RATING

    def __post_init__(self) -> None:
        are_ratings = all(0 < rating < 10_000 for rating in (self.opponent, self.first))
        if not (0 <= self.score <= 1 and self.at >= 0 and are_ratings):
            raise ValueError(self)


@dataclass(frozen=True)
class LevelProgress:
    """A student's place on the ladder. `beaten` holds the levels that they beat with no help."""

    suggested_level: int = 1
    beaten: frozenset[int] = frozenset()

    @property
    def rank(self) -> int:
        """The highest level beaten, whose name is the rank's; 0 before any. It is never lost."""
        return max(self.beaten, default=0)

    @property
    def next_rank(self) -> int | None:
        """The level to aim at. One who starts high on the ladder skips those below."""
        return max(self.rank + 1, self.suggested_level) if self.rank < len(LEVELS) else None


class RatedResultStore:
    """One stored result a game. The rating is always replayed from them."""

    def __init__(self, session: Session, owner_id: str | None = None) -> None:
        self._store = session.space_of(owner_id or session.id, "results")
        is_own = owner_id in (None, session.id)
        chosen = session.settings.get(FIRST_LEVEL) if is_own else 1
        self._first_level = min(max(1, chosen), len(LEVELS))

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._store

    def record(self, game_id: str, level: int, score: float, at: float | None = None) -> None:
        """Count a real game that was played with no help, scored 0 to 1, once."""
        if game_id not in self:
            first = max(FIRST_RATING, level_numbered(self._first_level).rating)
            result = _Result(at or time.time(), level_numbered(level).rating, score, level, first)
            self._store.write(game_id, plain(result))

    def history(self) -> list[tuple[float, Rating]]:
        """The time of each game, and the rating after it."""
        results = self._results().values()
        scores = ((result.at, result.opponent, result.score) for result in results)
        return ratings.history(scores, _first_of(results).value)

    def rating(self) -> Rating:
        history = self.history()
        return history[-1][1] if history else Rating()

    def change_by(self, game_id: str) -> tuple[Rating, Rating] | None:
        """The rating before and after a game, or nothing if the game did not count."""
        result = self._store.read(game_id, parser(_Result))
        if result is None:
            return None
        earlier = (rating for at, rating in reversed(self.history()) if at < result.at)
        before = next(earlier, None) or _first_of(self._results().values())
        return before, before.after(result.opponent, result.score)

    def suggested_level(self) -> int:
        if history := self.history():
            return ratings.suggested_level(history[-1][1].value)
        return self._first_level

    def standing(self, without: str = "") -> LevelProgress:
        """`without` names a game whose win is left out."""
        wins = (it for key, it in self._results().items() if it.score == 1 and key != without)
        beaten = (win.level or ratings.suggested_level(win.opponent) for win in wins)
        return LevelProgress(self.suggested_level(), frozenset(beaten))

    def _results(self) -> dict[str, _Result]:
        return self._store.read_all(parser(_Result))


def _first_of(results: Iterable[_Result]) -> Rating:
    earliest = min(results, key=lambda result: result.at, default=None)
    return Rating(earliest.first) if earliest else Rating()
