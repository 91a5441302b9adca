"""Hands games to workers and collects each result exactly once."""

import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing

from gomoku import Position, StopSignal
from tutor.lab.matches.game import (
    GameStoppedError,
    MatchPlayer,
    PlayedGame,
    ScheduledGame,
    play_game,
)
from tutor.lab.matches.tournament import PlayerStanding, TournamentError, round_robin
from tutor.lab.matches.workers import ClusterWorkers, LocalWorkers, PauseAndStopFlags

MAX_ATTEMPTS = 3
_POLL_SECONDS = 0.05
_IDLE_SECONDS = 0.3


def play_games(
    schedule: Iterable[ScheduledGame],
    *,
    jobs: int = 1,
    cluster: str | None = None,
    controls: PauseAndStopFlags | None = None,
    on_position: Callable[[int, Position], None] | None = None,
    on_idle: Callable[[], None] | None = None,
) -> Generator[PlayedGame, None, None]:
    """Games as they end. `on_idle` is called while a cluster has no workers."""
    controls = controls or PauseAndStopFlags()
    workers = (
        ClusterWorkers(cluster) if cluster else LocalWorkers(jobs, controls, live=bool(on_position))
    )
    with closing(workers):
        waiting = deque(schedule)
        running: dict[Future[PlayedGame], ScheduledGame] = {}
        losses: Counter[int] = Counter()
        while (waiting or running) and not controls.stopped.is_set():
            capacity = workers.capacity()
            if not capacity and on_idle:
                on_idle()
            while waiting and len(running) < capacity and not controls.paused.is_set():
                scheduled = waiting.popleft()
                running[workers.submit(scheduled)] = scheduled
            if not running:
                time.sleep(_IDLE_SECONDS)
            finished, _unfinished = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            for number, position in workers.positions():
                if on_position:
                    on_position(number, position)
            for future in finished:
                scheduled = running.pop(future)
                if future.cancelled() or isinstance(future.exception(), workers.lost):
                    _count_loss(losses, scheduled)
                    waiting.appendleft(scheduled)
                elif not isinstance(future.exception(), GameStoppedError):
                    yield future.result()


def play_here(
    players: Sequence[MatchPlayer], openings: Sequence[Position], seed: int, stop: StopSignal | None
) -> PlayerStanding:
    """The first player's result, from each opening with both colours, played in this process."""
    tournament = round_robin(players, 2 * len(openings), openings, seed)
    for scheduled in tournament.schedule:
        tournament.add(play_game(scheduled, stop))
    return tournament.result_of(tournament.players[0])


def _count_loss(losses: Counter[int], scheduled: ScheduledGame) -> None:
    losses[scheduled.number] += 1
    if losses[scheduled.number] >= MAX_ATTEMPTS:
        raise TournamentError("every worker that plays game {number} dies", number=scheduled.number)
