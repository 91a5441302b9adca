"""One refereed game between two players. Scheduled and played games travel between processes."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace

from gomoku import (
    Analysis,
    Color,
    GomokuError,
    Limit,
    Move,
    OpeningRule,
    OpeningState,
    Player,
    Position,
    Seat,
    StopSignal,
)
from tutor.players import OutsideEngineError, PlayerSpec, open_player, prepare_kernels, warm_up
from tutor.players.game_loop import play_moves
from tutor.players.gomocup.outside_engine import OutsideEngine
from tutor.players.opening_player import OpeningRulePlayer, opening_limit


@dataclass(frozen=True)
class MatchPlayer:
    """A player with its budget a move. Names differ within a tournament."""

    name: str
    spec: PlayerSpec
    limit: Limit
    threads: int = 1


@dataclass(frozen=True)
class ScheduledGame:
    """Under an `opening_rule`, `black` opens. `PlayedGame.scheduled` has the final colours."""

    number: int
    black: MatchPlayer
    white: MatchPlayer
    opening: Position
    seed: int | None = None
    opening_rule: OpeningRule | None = None

    def player_of(self, color: Color) -> MatchPlayer:
        return self.black if color is Color.BLACK else self.white

    def color_of(self, player: MatchPlayer) -> Color | None:
        return {self.black.name: Color.BLACK, self.white.name: Color.WHITE}.get(player.name)


@dataclass(frozen=True)
class PlayedGame:
    """`forfeit` is the failure of the side to move in `final`, which loses the game for it."""

    scheduled: ScheduledGame
    final: Position
    move_seconds: tuple[float, ...] = ()
    forfeit: OutsideEngineError | None = None
    stderr: tuple[tuple[str, str], ...] = ()
    """The name of each bot that wrote to its standard error, and the end of what it wrote."""
    opened: OpeningState | None = None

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

    @property
    def forfeiter(self) -> MatchPlayer | None:
        return self.scheduled.player_of(self.final.to_move) if self.forfeit else None

    def seconds_of(self, color: Color) -> tuple[float, ...]:
        return self.move_seconds[color is not self.scheduled.opening.to_move :: 2]


class GameStoppedError(GomokuError):
    """The game was called off, so it has no result."""


def raise_if_stopped(stop: StopSignal | None) -> None:
    if stop and stop.is_set():
        raise GameStoppedError("the game was stopped")


def play_game(
    scheduled: ScheduledGame,
    stop: StopSignal | None = None,
    on_position: Callable[[Position], None] | None = None,
) -> PlayedGame:
    """Players are made afresh, so no game depends on which others a worker has played."""
    if not (scheduled.black.spec.is_outside and scheduled.white.spec.is_outside):
        prepare_kernels()
        warm_up(scheduled.opening.rules.rule)
    seconds: list[float] = []
    forfeit, opened = None, None

    def move(position: Position) -> Analysis:
        if on_position:
            on_position(position)
        player, started = scheduled.player_of(position.to_move), time.perf_counter()
        analysis = engines[player].analyse(position, player.limit, stop=stop)
        raise_if_stopped(stop)
        # An outside engine's own figure leaves out the time that it takes to start.
        seconds.append(analysis.seconds or time.perf_counter() - started)
        return analysis

    with ExitStack() as stack:
        engines = {
            player: stack.enter_context(
                open_player(player.spec, seed=scheduled.seed, threads=player.threads)
            )
            for player in (scheduled.black, scheduled.white)
        }
        if scheduled.opening_rule:
            scheduled, opened, forfeit = _play_opening(
                scheduled, scheduled.opening_rule, engines, stop
            )
        position = scheduled.opening
        try:
            for played in () if forfeit else play_moves(position, move, move):
                position = played.after
        except OutsideEngineError as error:
            raise_if_stopped(stop)
            forfeit = error
    stderr = tuple(
        (player.name, engine.stderr)
        for player, engine in engines.items()
        if isinstance(engine, OutsideEngine) and engine.stderr
    )
    return PlayedGame(scheduled, position, tuple(seconds), forfeit, stderr, opened)


def _play_opening(
    scheduled: ScheduledGame,
    rule: OpeningRule,
    engines: dict[MatchPlayer, Player],
    stop: StopSignal | None,
) -> tuple[ScheduledGame, OpeningState, OutsideEngineError | None]:
    """Play the opening. Gives the game that follows it."""
    play, seats = OpeningState(rule, scheduled.opening.rules), (scheduled.black, scheduled.white)
    move: Move = None
    while turn := play.turn:
        player = seats[turn.seat]
        if not isinstance(engine := engines[player], OutsideEngine):
            limit = opening_limit(player.spec.level, player.limit)
            play = OpeningRulePlayer(scheduled.seed, stop).take_turn(play, limit)
            continue
        try:
            play, move = engine.take_swap2_turn(play, player.limit, stop)
        except OutsideEngineError as error:
            # A forfeit belongs to the side to move.
            is_black = (play.position.to_move is Color.BLACK) == (turn.seat is Seat.OPENER)
            black, white = seats if is_black else seats[::-1]
            return replace(scheduled, black=black, white=white, opening=play.position), play, error
    start = play.position.play(move) if move else play.position
    black, white = seats[play.black], seats[play.black.other]
    return replace(scheduled, black=black, white=white, opening=start), play, None
