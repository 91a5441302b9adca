"""How each of a user's games ended. Reports and rewards count these, and never the records,
which can be edited, copied, imported and deleted.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from msgspec import Meta

from gomoku import Color
from records import GameEntry, Result
from storage import parser, plain
from tutor.common.stored_forms import Data
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.players import LEVEL_NAMES
from tutor.players.game_ratings import RatedResultStore

PLAYED = "played"
_REFEREED = "from-teacher"


@dataclass(frozen=True)
class FinishedGameMoves:
    """`final` is a stored position, parsed only when needed. See `Game.unaided_moves`."""

    final: Data
    unaided: str
    fouls_hidden: bool


@dataclass(frozen=True)
class FinishedGame:
    """Two people at one board have no `score`. Earlier releases left `real` unsaid."""

    game_id: str
    at: Annotated[float, Meta(ge=0, le=32e9)]  # Every system can turn this into a date.
    score: float | None
    side: Color = Color.BLACK
    level: int | None = None
    alone: bool = True  # real, and with no hint, undo or guidance
    skills: Annotated[tuple[str, ...], Meta(extra={"key": "feats"})] = ()
    real: bool | None = None  # as `Game.is_real` says
    moves: FinishedGameMoves | None = None


class FinishedGameLog:
    """A teacher reaches a pupil's through `owner_id`."""

    def __init__(self, session: Session, owner_id: str | None = None) -> None:
        self._session, self._owner_id = session, owner_id or session.id
        self._played = session.space_of(self._owner_id, PLAYED)
        self._refereed = session.space_of(self._owner_id, _REFEREED).at("refereed")

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._played

    def add(self, game: FinishedGame) -> None:
        self._played.write(game.game_id, plain(game))

    def add_refereed(self, game_id: str, at: float, side: Color, result: Result) -> None:
        """On the teacher's computer. No pupil's copy can change it."""
        if not self.was_refereed(game_id):
            game = FinishedGame(game_id, at, _score(result, side), side, real=True)
            self._refereed.write(game_id, plain(game))

    def was_refereed(self, game_id: str) -> bool:
        return game_id in self._refereed

    def ids(self) -> set[str]:
        return {*self._played.names(), *self._refereed.names()}

    def get(self, game_id: str) -> FinishedGame | None:
        """The referee's word comes first."""
        parse = parser(FinishedGame)
        return self._refereed.read(game_id, parse) or self._played.read(game_id, parse)

    def is_unreal(self, game_id: str) -> bool:
        game = self._played.read(game_id, parser(FinishedGame))
        return game is not None and game.real is False

    def played(self) -> list[FinishedGame]:
        """All that ended in the user's own window, oldest first."""
        return sorted(self._played.read_all(parser(FinishedGame)).values(), key=lambda it: it.at)

    def real(self) -> list[FinishedGame]:
        """The real games against the computer or under a referee, oldest first."""
        played = {game.game_id: game for game in self.played()}
        rated = RatedResultStore(self._session, self._owner_id)
        games = {
            key: game
            for key, game in played.items()
            if game.score is not None and (game.real or game.alone or key in rated)
        }
        # Earlier releases kept a rated or a refereed game's result only in its record.
        for entry in SavedGameStore(self._session, self._owner_id).entries():
            is_known = entry.id in rated if entry.opponent else entry.id in played
            if is_known and entry.id not in games and (game := _from_record(entry)):
                games[entry.id] = game
        games |= self._refereed.read_all(parser(FinishedGame))
        return sorted(games.values(), key=lambda game: game.at)


def _from_record(entry: GameEntry) -> FinishedGame | None:
    if entry.human and entry.result:
        with suppress(ValueError, OSError):  # It has no date.
            at, score = datetime.fromisoformat(entry.date), _score(entry.result, entry.human)
            level = LEVEL_NAMES.index(entry.opponent) + 1 if entry.opponent in LEVEL_NAMES else None
            alone = not (entry.hints or entry.undos)
            return FinishedGame(entry.id, at.timestamp(), score, entry.human, level, alone)
    return None


def _score(result: Result, side: Color) -> float:
    return 0.5 if result.winner is None else float(result.winner is side)
