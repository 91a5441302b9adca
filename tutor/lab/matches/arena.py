"""A tournament that plays on in the background, whichever screen is open."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path

from gomoku import Limit, Position
from tutor.data.games import Games
from tutor.data.session import Session
from tutor.lab.matches.game import PlayedGame
from tutor.lab.matches.openings import match_openings
from tutor.lab.matches.results import game_record
from tutor.lab.matches.runner import play_games
from tutor.lab.matches.tournament import (
    Sweep,
    Tournament,
    match_players,
    round_robin,
    sweep_against,
)
from tutor.lab.matches.workers import PauseAndStop
from tutor.players import PlayerSpec

WATCHING_SECONDS = 0.4
"""A watched game rests this long before each move, however fast its players are."""


class ArenaFormat(StrEnum):
    WATCH = "watch"
    MATCH = "match"
    SWEEP = "sweep"


@dataclass
class ArenaSettings:
    """A match of more than two players is a round robin. The other formats use the first two."""

    format: ArenaFormat = ArenaFormat.WATCH
    players: list[PlayerSpec] = field(
        default_factory=lambda: [PlayerSpec("uct"), PlayerSpec("classic")]
    )
    limit: Limit = field(default_factory=lambda: Limit(0.2))
    games: int = 20
    sweep: Sweep = field(default_factory=lambda: Sweep("time", ("0.02", "0.05", "0.2")))
    openings_file: Path | None = None
    jobs: int = 1
    cluster: str = ""

    def tournament(self, position: Position, seed: int | None = None) -> Tournament:
        """A watched game starts from `position`. Other games take only its rules."""
        specs = self.players if self.format is ArenaFormat.MATCH else self.players[:2]
        if self.format is ArenaFormat.WATCH or not self.cluster:
            for spec in specs:
                spec.check_installed()
        players = match_players(specs, self.limit)
        if self.format is ArenaFormat.WATCH:
            return round_robin(players, 1, [position], seed)
        openings = match_openings(self.openings_file, position.rules, self.games, seed)
        if self.format is ArenaFormat.MATCH:
            return round_robin(players, self.games, openings, seed)
        return sweep_against(players[0], self.sweep, players[1], self.games, openings, seed)


class Arena:
    """Everything here changes only inside `poll`, on the caller's thread."""

    def __init__(self, tournament: Tournament, jobs: int = 1, cluster: str = "") -> None:
        self.tournament = tournament
        self.live: dict[int, Position] = {}
        """Unfinished games, by number."""
        self.is_running = self.lacks_workers = False
        self.error: Exception | None = None
        self._jobs, self._cluster = jobs, cluster
        self._controls = PauseAndStop()
        self._changes: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()

    @property
    def is_watched(self) -> bool:
        return len(self.tournament.schedule) == 1

    @property
    def is_paused(self) -> bool:
        return self.is_running and self._controls.paused.is_set()

    def resume(self) -> None:
        """Start, go on after a pause, or play the games that a stop or an error left."""
        self._controls.paused.set(False)
        if not self.is_running:
            self.is_running, self.error = True, None
            self._controls = PauseAndStop(WATCHING_SECONDS if self.is_watched else 0)
            threading.Thread(target=self._play, daemon=True).start()

    def pause(self) -> None:
        """Local games wait after the current move; a cluster finishes the games it has."""
        self._controls.paused.set()

    def close(self) -> None:
        """Stop playing. Finished games are kept."""
        self._controls.stopped.set()

    def poll(self) -> bool:
        """Take in what has happened, and say whether anything has."""
        count = self._changes.qsize()
        for _change in range(count):
            self._changes.get()()
        return count > 0

    def _play(self) -> None:
        post, error = self._changes.put, None
        try:
            for game in play_games(
                self.tournament.remaining,
                jobs=self._jobs,
                cluster=None if self.is_watched else self._cluster or None,
                controls=self._controls,
                on_position=lambda *news: post(partial(self._note_position, *news)),
                on_idle=lambda: post(self._note_idle),
            ):
                post(partial(self._note_game, game))
        except Exception as failure:
            error = failure
        post(partial(self._note_end, error))

    def _note_position(self, number: int, position: Position) -> None:
        if number not in self.tournament.played:
            self.live[number] = position

    def _note_idle(self) -> None:
        self.lacks_workers = True

    def _note_game(self, game: PlayedGame) -> None:
        self.tournament.add(game)
        self.live.pop(game.scheduled.number, None)
        self.lacks_workers = False

    def _note_end(self, error: Exception | None) -> None:
        self.is_running, self.lacks_workers, self.error = False, False, error
        self.live.clear()


def save_games(session: Session, games: Iterable[PlayedGame]) -> list[str]:
    """Keep games among the user's records, and give their ids. None is kept twice."""
    return [game_id for game_id, _is_new in Games(session).add_new(map(game_record, games))]
