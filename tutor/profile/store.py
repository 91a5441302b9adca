"""A pupil's profile from their stored games. It is only cached, so it needs no merging."""

from bisect import bisect
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from gomoku import Color, ExplainedError, Move, Position, StopSignal, parse_moves
from storage import StorageError, parser, plain
from tutor.coach.analysis.review import GameToReview
from tutor.common.stored_forms import StoredPosition, digest
from tutor.course.attempts import AttemptLog
from tutor.data.games import SavedGameStore
from tutor.data.merge_rules import REPORT_CACHE
from tutor.data.session import Session
from tutor.play.finished_games import FinishedGameLog
from tutor.players.game_ratings import RatedResultStore
from tutor.profile.quick_look import chances_at, is_look
from tutor.profile.seen_and_missed_chances import chances_in
from tutor.profile.weaknesses import ChanceWithGameId, ExaminedGame, WeaknessProfile, profile_from

VERSION = 2  # Raise it when chances or weaknesses are found in another way.
AT_ONCE = 10  # So many games are examined in about half a second.


class _OwnGame(NamedTuple):
    at: float
    final: Position
    side: Color
    unaided: tuple[Move, ...]
    fouls_hidden: bool = False


@dataclass(frozen=True)
class _Final:
    position: StoredPosition


class WeaknessProfileCache:
    """A teacher reaches a pupil's through `owner_id`. All of it is too slow for Tk's thread."""

    def __init__(self, session: Session, owner_id: str | None = None) -> None:
        self._session, self._owner_id = session, owner_id or session.id
        self._finished = FinishedGameLog(session, owner_id)
        self._games = SavedGameStore(session, owner_id)
        self._cache = session.space_of(self._owner_id, REPORT_CACHE)

    def profile(self, limit: int | None = None, stop: StopSignal | None = None) -> WeaknessProfile:
        """First it examines the new games, or the latest `limit` of them."""
        records = self._session.space_of(self._owner_id, "games").stamps()
        finished = self._finished.ids()
        # A game's result and its record may arrive apart, and the record may change.
        keys = {
            f"{VERSION} {name} {name in finished} {records.get(name)}": name
            for name in sorted(finished | records.keys(), key=lambda it: (records.get(it, ()), it))
        }
        if not keys:
            return WeaknessProfile()
        looks = [*filter(is_look, AttemptLog(self._session, self._owner_id).all())]
        state = digest([*keys, *(it.id for it in looks)])
        with suppress(StorageError):
            cached = self._cache.read(f"profile-{VERSION}", parser(tuple[str, WeaknessProfile]))
            if cached and cached[0] == state and (limit == 0 or not cached[1].waiting):
                return cached[1]
        known = self._examined()
        for key in [key for key in reversed(keys) if key not in known][:limit]:
            if not (stop and stop.is_set()):
                with suppress(StorageError):  # It goes on waiting, since the drive may come back.
                    known[key] = self._examine(keys[key])
        known = {key: known[key] for key in keys if key in known}
        games = sorted(filter(None, known.values()), key=lambda game: (game.at, game.id))
        for at, chance in chances_at(looks):
            if after := bisect(games, at, key=lambda game: game.at):
                game = games[after - 1]
                games[after - 1] = replace(game, chances=(*game.chances, chance))
        profile = replace(profile_from(games), waiting=len(keys) - len(known))
        with suppress(StorageError):
            self._cache.write("chances", plain(known), as_it_is=True)
            self._cache.write(f"profile-{VERSION}", plain((state, profile)), as_it_is=True)
        return profile

    def latest_chances(self) -> list[ChanceWithGameId]:
        """Of the games that have been examined, the latest first."""
        games = sorted(filter(None, self._examined().values()), key=lambda game: -game.at)
        return [ChanceWithGameId(game.id, chance) for game in games for chance in game.chances]

    def position_of(self, example: ChanceWithGameId) -> Position | None:
        """Nothing if its record has just been deleted."""
        with suppress(ExplainedError):
            if game := self._load(example.game_id):
                return game.final.rewind(example.chance.number - 1)
        return None

    def _examined(self) -> dict[str, ExaminedGame | None]:
        with suppress(StorageError):
            return self._cache.read("chances", parser(dict[str, ExaminedGame | None])) or {}
        return {}

    def _examine(self, game_id: str) -> ExaminedGame | None:
        try:
            if not (game := self._load(game_id)):
                return None
            found = chances_in(game.final, game.side, game.unaided, fouls_hidden=game.fouls_hidden)
        except StorageError:
            raise
        except (ExplainedError, ValueError):  # damaged, or no legal game
            return None
        return ExaminedGame(game_id, game.at, tuple(found))

    def _load(self, game_id: str) -> _OwnGame | None:
        """Nothing for a game in which the pupil's own moves are not known."""
        ended = self._finished.get(game_id)
        if ended and ended.score is None:  # At one board, the pupil may have had either colour.
            return None
        if ended and (moves := ended.moves):
            final = parser(_Final)({"position": moves.final}).position
            unaided = tuple(parse_moves(moves.unaided))
            game = _OwnGame(ended.at, final, ended.side, unaided, moves.fouls_hidden)
            return game if unaided else None
        # The referee and earlier releases keep the moves only in the record.
        record = self._games.load(game_id)
        if not (record.human and record.result) or record.hints or record.undos:
            return None
        if not (ended.alone if ended else self._is_own(game_id, getattr(record, record.human))):
            return None
        at, given = ended.at if ended else GameToReview.of(record).played_at, record.opening_stones
        unaided = (None,) * given + record.moves[given:]
        return _OwnGame(at or 0, record.played(), record.human, unaided)

    def _is_own(self, game_id: str, player: str) -> bool:
        """A record with no result beside it may be somebody else's that was imported."""
        session, owner_id = self._session, self._owner_id
        name = (
            session.name if owner_id == session.id else session.folder.directory.get(owner_id).name
        )
        return player in ("", name) or game_id in RatedResultStore(session, owner_id)
