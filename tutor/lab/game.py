"""One refereed game between two players. Tasks and results travel between processes."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from gomoku import Color, GomokuError, Limit, Position, StopSignal
from tutor.players import OutsideEngineError, PlayerSpec, open_player, prepare_kernels, warm_up
from tutor.players.outside import OutsideEngine


@dataclass(frozen=True)
class Entrant:
    """A player with its budget a move. Names differ within a tournament."""

    name: str
    spec: PlayerSpec
    limit: Limit
    threads: int = 1


@dataclass(frozen=True)
class GameTask:
    number: int
    black: Entrant
    white: Entrant
    opening: Position
    seed: int | None = None

    def entrant(self, color: Color) -> Entrant:
        return self.black if color is Color.BLACK else self.white

    def color_of(self, entrant: Entrant) -> Color | None:
        return {self.black.name: Color.BLACK, self.white.name: Color.WHITE}.get(entrant.name)


@dataclass(frozen=True)
class PlayedGame:
    """`forfeit` is the failure of the side to move in `final`, which loses the game for it."""

    task: GameTask
    final: Position
    move_seconds: tuple[float, ...] = ()
    forfeit: OutsideEngineError | None = None
    stderr: tuple[tuple[str, str], ...] = ()
    """The name of each bot that wrote to its standard error, and the end of what it wrote."""

    @property
    def winner(self) -> Color | None:
        return self.final.outcome.winner if self.final.outcome else self.final.to_move.opponent

    @property
    def ending(self) -> str:
        if self.final.outcome:
            return self.final.outcome.ending.value
        return self.forfeit.cause if self.forfeit else ""

    def points(self, color: Color) -> float:
        return 0.5 if self.winner is None else float(self.winner is color)

    def seconds_of(self, color: Color) -> tuple[float, ...]:
        return self.move_seconds[color is not self.task.opening.to_move :: 2]


class GameStoppedError(GomokuError):
    """The game was called off, so it has no result."""


def play_game(
    task: GameTask,
    stop: StopSignal | None = None,
    on_position: Callable[[Position], None] | None = None,
) -> PlayedGame:
    """Players are made afresh, so no game depends on which others a worker has played."""
    if not (task.black.spec.is_outside and task.white.spec.is_outside):
        prepare_kernels()
        warm_up(task.opening.rules.rule)
    position, seconds, forfeit = task.opening, [], None
    with ExitStack() as stack:
        players = {
            color: stack.enter_context(
                open_player(entrant.spec, seed=task.seed, threads=entrant.threads)
            )
            for color, entrant in zip(Color, (task.black, task.white), strict=True)
        }
        while not (position.outcome or forfeit):
            if on_position:
                on_position(position)
            color, started = position.to_move, time.perf_counter()
            try:
                analysis = players[color].analyse(position, task.entrant(color).limit, stop=stop)
            except OutsideEngineError as error:
                forfeit = error
            else:
                position = position.play(analysis.move)
                # An outside engine's own figure leaves out the time that it takes to start.
                seconds.append(analysis.seconds or time.perf_counter() - started)
            if stop and stop.is_set():
                raise GameStoppedError("the game was stopped")
    stderr = tuple(
        (task.entrant(color).name, player.stderr)
        for color, player in players.items()
        if isinstance(player, OutsideEngine) and player.stderr
    )
    return PlayedGame(task, position, tuple(seconds), forfeit, stderr)
