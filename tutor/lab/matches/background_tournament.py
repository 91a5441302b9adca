"""A tournament that plays on in the background, whichever screen is open."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path

from gomoku import Limit, OpeningRule, Position, StopSignal
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.lab.matches.game import PlayedGame
from tutor.lab.matches.openings import match_openings
from tutor.lab.matches.results import game_record
from tutor.lab.matches.runner import play_games
from tutor.lab.matches.tournament import (
    Sweep,
    Tournament,
    TournamentError,
    match_players,
    round_robin,
    sweep_against,
)
from tutor.lab.matches.workers import PauseAndStopFlags
from tutor.players import PlayerSpec
from tutor.players.description import FAIR_PAIRS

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
    players: list[PlayerSpec] = field(default_factory=lambda: list(FAIR_PAIRS["full"].players))
    limit: Limit = field(default_factory=lambda: Limit(0.2))
    games: int = 20
    sweep: Sweep = field(default_factory=lambda: Sweep("time", ("0.02", "0.05", "0.2")))
    openings_file: Path | None = None
    watches_position: bool = False
    """Whether watched games start from the lab's position, which may favour one side."""
    jobs: int = 1
    cluster: str = ""
    threads: int = 1
    opening_rule: OpeningRule | None = None

    @property
    def entrants(self) -> list[PlayerSpec]:
        return self.players if self.format is ArenaFormat.MATCH else self.players[:2]

    @property
    def games_a_pair(self) -> int:
        return 2 if self.format is ArenaFormat.WATCH else self.games

    @property
    def starts_from_position(self) -> bool:
        return self.watches_position and self.format is ArenaFormat.WATCH

    def tournament(
        self, position: Position, seed: int | None = None, stop: StopSignal | None = None
    ) -> Tournament:
        """The games have the rules of `position`."""
        if self.format is ArenaFormat.WATCH or not self.cluster:
            for spec in self.entrants:
                spec.check_installed()
        if self.openings_file and self.opening_rule:
            raise TournamentError("choose either --openings or --opening-rule")
        players, games = match_players(self.entrants, self.limit, self.threads), self.games_a_pair
        if self.starts_from_position or self.opening_rule:
            openings = [position]
        else:
            openings = match_openings(self.openings_file, position.rules, games, seed, stop)
        if self.format is ArenaFormat.SWEEP:
            tournament = sweep_against(players[0], self.sweep, players[1], games, openings, seed)
        else:
            tournament = round_robin(players, games, openings, seed)
        if self.opening_rule:
            tournament.open_under(self.opening_rule)
        return tournament


class Arena:
    """Everything here changes only inside `poll`, on the caller's thread."""

    def __init__(
        self, tournament: Tournament, jobs: int = 1, cluster: str = "", *, is_watched: bool = False
    ) -> None:
        self.tournament, self.is_watched = tournament, is_watched
        self.live: dict[int, Position] = {}
        """Unfinished games, by number."""
        self.is_running = self.lacks_workers = False
        self.error: Exception | None = None
        self._jobs, self._cluster = jobs, cluster
        self._controls = PauseAndStopFlags()
        self._changes: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()

    @property
    def is_paused(self) -> bool:
        return self.is_running and self._controls.paused.is_set()

    def resume(self) -> None:
        """Start, go on after a pause, or play the games that a stop or an error left."""
        self._controls.paused.set(False)
        if not self.is_running:
            self.is_running, self.error = True, None
            self._controls = PauseAndStopFlags(WATCHING_SECONDS if self.is_watched else 0)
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
                jobs=1 if self.is_watched else self._jobs,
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
    return [
        game_id for game_id, _is_new in SavedGameStore(session).add_new(map(game_record, games))
    ]
