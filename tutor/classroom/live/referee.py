"""The games of a lesson. A move counts, and is told to anybody, only once it is on the disk."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from accounts import Account, NotAllowedError
from gomoku import Seat
from storage import StorageError, new_id, parser, plain
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.game import LiveGame, LivePlayer, LiveTerms
from tutor.common.game_state import GameEnding
from tutor.data.erasures import erasures
from tutor.data.games import SavedGameStore, now
from tutor.data.session import Session
from tutor.play.finished_games import FinishedGameLog

LESSON_LENGTH = timedelta(hours=12)  # a restart within it carries on the same lesson

Listener = Callable[[LiveGame], object]


@dataclass
class _RefereedGame:
    """`since` is when the running clock was last charged."""

    game: LiveGame
    since: float | None = None
    has_begun: bool = False
    lock: threading.RLock = field(default_factory=threading.RLock)


def finished_game(session: Session, game_id: str) -> LiveGame | None:
    """A game that this teacher's host has ended. No host need be running."""
    return session.space("live").at("finished").read(game_id, parser(LiveGame))


def remove_erased_names(session: Session) -> None:
    """From the games that this teacher's host has kept."""
    live = session.space("live")
    erased = erasures(live).names()
    for store in live.at("running"), live.at("finished"):
        for game in store.read_all(parser(LiveGame)).values():
            if any(each.name and each.id in erased for each in game.players):
                one, other = (replace(p, name="") if p.id in erased else p for p in game.players)
                store.write(game.id, plain(replace(game, players=(one, other))))


class Referee:
    """Any thread may call it. Listeners run on the caller's thread, one change of a game at a time.

    `on_change` hears every change, `on_recorded` a game that has gone into both pupils' records.
    """

    def __init__(
        self,
        session: Session,
        is_present: Callable[[str], bool],
        person_of: Callable[[Account], LivePlayer],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.on_change: list[Listener] = []
        self.on_recorded: list[Listener] = []
        self._session, self._is_present, self._clock = session, is_present, clock
        self._person_of = person_of
        self._running = session.space("live").at("running")
        self._finished = session.space("live").at("finished")
        self._lock = threading.Lock()
        self._paused = False
        remove_erased_names(session)
        stored = sorted(self._running.read_all(parser(LiveGame)).values(), key=lambda t: t.date)
        self._games = {game.id: _RefereedGame(game) for game in stored}
        self._latest = {
            p.id: refereed for refereed in self._games.values() for p in refereed.game.players
        }
        self._unrecorded = {game.id for game in stored if game.verdict}
        long_ago = (datetime.now() - LESSON_LENGTH).isoformat(" ")
        self.call_off_friendlies(before=long_ago)
        # Only an event needs its results later. The pupils' own records keep the games.
        for game in self._finished.read_all(parser(LiveGame)).values():
            if game.date < long_ago and not game.terms.event:
                self._finished.delete(game.id)

    # Looking

    def games(self) -> list[LiveGame]:
        """The games of this lesson, finished ones too."""
        return [refereed.game for refereed in list(self._games.values())]

    def game(self, game_id: str) -> LiveGame | None:
        """A game of this lesson, or of an event in an earlier one."""
        refereed = self._games.get(game_id)
        return refereed.game if refereed else finished_game(self._session, game_id)

    def latest(self, pupil_id: str) -> LiveGame | None:
        refereed = self._latest.get(pupil_id)
        return refereed.game if refereed else None

    def is_playing(self, pupil_id: str) -> bool:
        game = self.latest(pupil_id)
        return game is not None and game.verdict is None

    def ticking(self, game_id: str) -> float | None:
        """How long the clock has run since it was last charged, or None if it stands still."""
        refereed = self._games.get(game_id)
        since = refereed.since if refereed else None
        return None if since is None else self._clock() - since

    # The teacher's side

    def start(
        self, opener_id: str, chooser_id: str, terms: LiveTerms, game_id: str = ""
    ) -> LiveGame:
        """Pair two pupils, present or not. The same `game_id` again gives that game."""
        classes, teacher = self._session.folder.classes, self._session.id
        first, second = (classes.own_pupil(teacher, each) for each in (opener_id, chooser_id))
        if first.id == second.id:
            raise LiveError("A game needs two different pupils.")
        players = self._person_of(first), self._person_of(second)
        refereed = _RefereedGame(LiveGame(game_id or new_id(), players, terms, now()))
        with refereed.lock:
            with self._lock:
                if game_id and (known := self.game(game_id)):
                    return known
                for player in players:
                    if self.is_playing(player.id):
                        raise LiveError("{name} is already playing a game.", name=player.name)
                self._running.write(refereed.game.id, plain(refereed.game))
                self._games[refereed.game.id] = refereed
                self._latest.update({player.id: refereed for player in players})
            self._announce(refereed)
        return refereed.game

    def decide(self, game_id: str, verdict: GameEnding) -> LiveGame:
        """End a game by the teacher's word."""
        return self._change(game_id, lambda game: game.ended(verdict))

    def call_off_friendlies(self, before: str = "9999") -> None:
        for game in self.games():
            if not (game.verdict or game.terms.event) and game.date < before:
                with suppress(LiveError):  # it ended just now
                    self.decide(game.id, GameEnding(called_off=True))

    def pause(self, paused: bool) -> None:
        """Stop or restart every clock. No move is taken meanwhile."""
        self._paused = paused
        for game in self.games():
            if not game.verdict:
                self.refresh(game.id)

    def refresh(self, game_id: str) -> None:
        """Tell the listeners how a game stands, as when a player has come or gone."""
        self._change(game_id, lambda game: game)

    def tick(self) -> None:
        """Call a few times a second: it notices fallen flags, and retries failed records."""
        for refereed in list(self._games.values()):
            game, since = refereed.game, refereed.since
            has_fallen = since is not None and game.spend(self._clock() - since).verdict
            if has_fallen or game.id in self._unrecorded:
                self.refresh(game.id)

    # A pupil's side

    def act(
        self, pupil_id: str, game_id: str, action: Callable[[LiveGame, Seat], LiveGame]
    ) -> LiveGame:
        if self._paused:
            raise LiveError("The teacher has paused the lesson.")
        return self._change(game_id, lambda game: action(game, game.seat_of(pupil_id)))

    def call_off(self, game: LiveGame, seat: Seat) -> LiveGame:
        """An action for `act`: a friendly game need not wait for an opponent who has gone."""
        if game.terms.event or self._is_present(game.players[seat.other].id):
            raise LiveError("Only the teacher can call off this game.")
        return game.ended(GameEnding(called_off=True))

    def _change(self, game_id: str, change: Callable[[LiveGame], LiveGame]) -> LiveGame:
        if (refereed := self._games.get(game_id)) is None:
            raise LiveError("This is not your game.")
        with refereed.lock:
            charged = refereed.game
            if refereed.since is not None:
                charged = charged.spend(self._clock() - refereed.since)
            # A move that comes after the flag has fallen is too late.
            game = charged if charged.verdict != refereed.game.verdict else change(charged)
            if game != refereed.game:
                self._running.write(game.id, plain(game))
                refereed.game = game
                if game.verdict:
                    self._unrecorded.add(game.id)
            self._announce(refereed)
            if game.id in self._unrecorded:
                with suppress(StorageError):  # the result stands, and `tick` tries again
                    self._record(game)
            return game

    def _announce(self, refereed: _RefereedGame) -> None:
        game = refereed.game
        # Pulling one's own cable gains no time. If both are gone, it is the teacher's that is out.
        here = [self._is_present(player.id) for player in game.players]
        refereed.has_begun = any(here) if refereed.has_begun else all(here)
        runs = game.state.clock and refereed.has_begun and not (self._paused or game.verdict)
        refereed.since = self._clock() if runs else None
        for listener in self.on_change:
            listener(game)

    def _record(self, game: LiveGame) -> None:
        """Every step can be repeated, so a crash half-way is mended at the next start."""
        for seat in Seat if game.position.moves else ():
            with suppress(NotAllowedError):  # the pupil has left the class
                games = SavedGameStore(self._session, game.players[seat].id)
                record = game.record(seat)
                if game.id not in games:
                    games.save(record, game.id)
                if record.human and record.result and not game.terms.start:  # It may be one-sided.
                    results = FinishedGameLog(self._session, games.owner_id)
                    results.add_refereed(game.id, time.time(), record.human, record.result)
        self._finished.write(game.id, plain(game))
        self._running.delete(game.id)
        self._unrecorded.discard(game.id)
        for listener in self.on_recorded:
            listener(game)
