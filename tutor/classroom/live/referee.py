"""The games of a lesson. A move counts, and is told to anybody, only once it is on the disk."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from accounts import Account, NotAllowedError
from gomoku import Seat
from storage import StorageError, new_id, parser, plain
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.game import LiveGame, LiveTerms, Person
from tutor.common.game_state import GameEnding
from tutor.data.games import Games, now
from tutor.data.session import Session

LESSON_LENGTH = timedelta(hours=12)  # a restart within it carries on the same lesson

Listener = Callable[[LiveGame], object]


@dataclass
class _Game:
    """`since` is when the running clock was last charged."""

    table: LiveGame
    since: float | None = None
    has_begun: bool = False
    lock: threading.RLock = field(default_factory=threading.RLock)


def finished_table(session: Session, table_id: str) -> LiveGame | None:
    """A game that this teacher's host has ended. No host need be running."""
    return session.space("live").at("finished").read(table_id, parser(LiveGame))


class Referee:
    """Any thread may call it. Listeners run on the caller's thread, one change of a game at a time.

    `on_change` hears every change, `on_filed` a game that has gone into both pupils' records.
    """

    def __init__(
        self,
        session: Session,
        is_present: Callable[[str], bool],
        person_of: Callable[[Account], Person],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.on_change: list[Listener] = []
        self.on_filed: list[Listener] = []
        self._session, self._is_present, self._clock = session, is_present, clock
        self._person_of = person_of
        self._running = session.space("live").at("running")
        self._finished = session.space("live").at("finished")
        self._lock = threading.Lock()
        self._paused = False
        stored = sorted(self._running.read_all(parser(LiveGame)).values(), key=lambda t: t.date)
        self._games = {table.id: _Game(table) for table in stored}
        self._latest = {p.id: game for game in self._games.values() for p in game.table.players}
        self._unfiled = {table.id for table in stored if table.verdict}
        long_ago = (datetime.now() - LESSON_LENGTH).isoformat(" ")
        self.call_off_friendlies(before=long_ago)
        # Only an event needs its results later. The pupils' own records keep the games.
        for table in self._finished.read_all(parser(LiveGame)).values():
            if table.date < long_ago and not table.terms.event:
                self._finished.delete(table.id)

    # Looking

    def tables(self) -> list[LiveGame]:
        """The games of this lesson, finished ones too."""
        return [game.table for game in list(self._games.values())]

    def table(self, table_id: str) -> LiveGame | None:
        """A game of this lesson, or of an event in an earlier one."""
        game = self._games.get(table_id)
        return game.table if game else finished_table(self._session, table_id)

    def latest(self, pupil_id: str) -> LiveGame | None:
        game = self._latest.get(pupil_id)
        return game.table if game else None

    def is_playing(self, pupil_id: str) -> bool:
        table = self.latest(pupil_id)
        return table is not None and table.verdict is None

    def ticking(self, table_id: str) -> float | None:
        """How long the clock has run since it was last charged, or None if it stands still."""
        game = self._games.get(table_id)
        return None if game is None or (since := game.since) is None else self._clock() - since

    # The teacher's side

    def start(
        self, opener_id: str, chooser_id: str, terms: LiveTerms, table_id: str = ""
    ) -> LiveGame:
        """Seat two pupils, present or not. Starting the same `table_id` again gives that game."""
        classes, teacher = self._session.folder.classes, self._session.id
        first, second = (classes.own_pupil(teacher, each) for each in (opener_id, chooser_id))
        if first.id == second.id:
            raise LiveError("A game needs two different pupils.")
        players = self._person_of(first), self._person_of(second)
        game = _Game(LiveGame(table_id or new_id(), players, terms, now()))
        with game.lock:
            with self._lock:
                if table_id and (known := self.table(table_id)):
                    return known
                for player in players:
                    if self.is_playing(player.id):
                        raise LiveError("{name} is already playing a game.", name=player.name)
                self._running.write(game.table.id, plain(game.table))
                self._games[game.table.id] = game
                self._latest.update({player.id: game for player in players})
            self._announce(game)
        return game.table

    def decide(self, table_id: str, verdict: GameEnding) -> LiveGame:
        """End a game by the teacher's word."""
        return self._change(table_id, lambda table: table.ended(verdict))

    def call_off_friendlies(self, before: str = "9999") -> None:
        for table in self.tables():
            if not (table.verdict or table.terms.event) and table.date < before:
                with suppress(LiveError):  # it ended just now
                    self.decide(table.id, GameEnding(called_off=True))

    def pause(self, paused: bool) -> None:
        """Stop or restart every clock. No move is taken meanwhile."""
        self._paused = paused
        for table in self.tables():
            if not table.verdict:
                self.refresh(table.id)

    def refresh(self, table_id: str) -> None:
        """Tell the listeners how a game stands, as when a player has come or gone."""
        self._change(table_id, lambda table: table)

    def tick(self) -> None:
        """Call a few times a second: it notices fallen flags, and files what could not be filed."""
        for game in list(self._games.values()):
            table, since = game.table, game.since
            has_fallen = since is not None and table.spend(self._clock() - since).verdict
            if has_fallen or table.id in self._unfiled:
                self.refresh(table.id)

    # A pupil's side

    def act(
        self, pupil_id: str, table_id: str, action: Callable[[LiveGame, Seat], LiveGame]
    ) -> LiveGame:
        if self._paused:
            raise LiveError("The teacher has paused the lesson.")
        return self._change(table_id, lambda table: action(table, table.seat_of(pupil_id)))

    def call_off(self, table: LiveGame, seat: Seat) -> LiveGame:
        """An action for `act`: a friendly game need not wait for an opponent who has gone."""
        if table.terms.event or self._is_present(table.players[seat.other].id):
            raise LiveError("Only the teacher can call off this game.")
        return table.ended(GameEnding(called_off=True))

    def _change(self, table_id: str, change: Callable[[LiveGame], LiveGame]) -> LiveGame:
        if (game := self._games.get(table_id)) is None:
            raise LiveError("This is not your game.")
        with game.lock:
            moment = self._clock()
            charged = game.table if game.since is None else game.table.spend(moment - game.since)
            # A move that comes after the flag has fallen is too late.
            table = charged if charged.verdict != game.table.verdict else change(charged)
            if table != game.table:
                self._running.write(table.id, plain(table))
                game.table = table
                if table.verdict:
                    self._unfiled.add(table.id)
            self._announce(game)
            if table.id in self._unfiled:
                with suppress(StorageError):  # the result stands, and `tick` tries again
                    self._file(table)
            return table

    def _announce(self, game: _Game) -> None:
        table = game.table
        # Pulling one's own cable gains no time. If both are gone, it is the teacher's that is out.
        here = [self._is_present(player.id) for player in table.players]
        game.has_begun = any(here) if game.has_begun else all(here)
        runs = table.state.clock and game.has_begun and not (self._paused or table.verdict)
        game.since = self._clock() if runs else None
        for listener in self.on_change:
            listener(table)

    def _file(self, table: LiveGame) -> None:
        """Every step can be repeated, so a crash half-way is mended at the next start."""
        for seat in Seat if table.position.moves else ():
            with suppress(NotAllowedError):  # the pupil has left the class
                games = Games(self._session, table.players[seat].id)
                if table.id not in games:
                    games.save(table.record(seat), table.id)
        self._finished.write(table.id, plain(table))
        self._running.delete(table.id)
        self._unfiled.discard(table.id)
        for listener in self.on_filed:
            listener(table)
