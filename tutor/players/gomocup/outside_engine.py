"""Any Gomocup engine as a `Player`: the manager's end of the protocol."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import zip_longest

from gomoku import (
    Analysis,
    Color,
    GomokuError,
    IllegalMoveError,
    Limit,
    Move,
    OpeningState,
    Point,
    Position,
    StopSignal,
)
from storage import decode_text
from tutor.players.gomocup import points_and_rules, swap2
from tutor.players.gomocup.pipe import MAX_STDERR_BYTES, ChildProcessPipe
from tutor.players.spec import PlayerSpec

START_SECONDS = 15.0
RESTART_SECONDS = 2.0
GRACE_SECONDS = 3.0
"""How long past its time an engine may stay silent before it is asked once more."""
SETTLE_SECONDS = 0.02
"""Rapfi drops a command that arrives the instant after its move."""
NODE_LIMIT_SECONDS = 5.0
"""The time that goes with a limit of nodes alone, which most engines ignore."""
MEMORY_BYTES = 350 * 2**20
STDERR_LINES = 40
_LAST_WORDS_SECONDS = 1.0
"""A program may close its output before it prints its traceback."""
_POLL_SECONDS = 0.05


class OutsideEngineError(GomokuError):
    """An outside engine failed. The next request starts it afresh."""

    cause = "crash"
    stderr = ""


class HungEngineError(OutsideEngineError):
    cause = "hang"


class IllegalReplyError(OutsideEngineError):
    cause = "illegal-move"


class EngineRefusalError(OutsideEngineError):
    cause = "refusal"


class OutsideEngine:
    """The protocol carries no evaluation, so the win rate is always one half."""

    def __init__(self, spec: PlayerSpec, *, threads: int = 1) -> None:
        self._name, self._arguments, self._threads = spec.label, spec.arguments(), threads
        self._pipe: ChildProcessPipe | None = None
        self._known: Position | None = None  # What the engine has on its board.
        self._answered_at = 0.0
        self._stderr = b""

    @property
    def stderr(self) -> str:
        """The last lines that the engine wrote to its standard error before it was closed."""
        data = self._stderr
        if len(data) == MAX_STDERR_BYTES:  # It starts in mid-line, perhaps in mid-character.
            data = data.partition(b"\n")[2] or data
        lines = decode_text(data, ["gb18030"]).text.splitlines() if data else []
        shown = ("".join(filter(str.isprintable, line.expandtabs())) for line in lines)
        return "\n".join(list(shown)[-STDERR_LINES:]).strip("\n")

    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        stop: StopSignal | None = None,
        on_progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        if position.outcome:
            raise GomokuError("the game is already over")
        if not any(map(position.is_legal, position.rules.points())):
            return Analysis(position.to_move, None, 0.5)
        with self._closing_on_failure():
            return self._think(position, limit, stop)

    def take_swap2_turn(
        self, play: OpeningState, limit: Limit, stop: StopSignal | None = None
    ) -> tuple[OpeningState, Move]:
        """The opening after the engine's turn, and White's move if it chose White."""
        with self._closing_on_failure():
            time.sleep(max(0, self._answered_at + SETTLE_SECONDS - time.monotonic()))
            pipe = self._new_game(play.position, stop)
            seconds = NODE_LIMIT_SECONDS if limit.seconds is None else limit.seconds
            pipe.send(*_limits(seconds, limit.nodes), *swap2.request(play))
            for line in _lines(pipe, seconds + GRACE_SECONDS, stop):
                if line.upper().startswith(("ERROR", "UNKNOWN COMMAND")):
                    raise self._refusal(line)
                try:
                    reply = swap2.replied(play, line)
                except GomokuError as error:
                    raise self._illegal(error) from None
                if reply:
                    # A board that no TURN can follow, so that the next request sends it whole.
                    self._known, self._answered_at = Position(play.rules), time.monotonic()
                    return reply
            raise HungEngineError("{engine} does not answer", engine=self._name)

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
            return
        except EOFError:
            self.close(_LAST_WORDS_SECONDS)
            failure = OutsideEngineError("{engine} has crashed", engine=self._name)
        except OutsideEngineError as error:
            failure = error
        except BaseException:
            self.close(patience=0)
            raise
        self.close(patience=0)
        failure.stderr = self.stderr
        raise failure

    def close(self, patience: float = 0.7) -> None:
        pipe, self._pipe, self._known = self._pipe, None, None
        if pipe:
            pipe.send("END")
            pipe.close(patience)
            self._stderr = (self._stderr + pipe.stderr)[-MAX_STDERR_BYTES:]

    def _think(self, position: Position, limit: Limit, stop: StopSignal | None) -> Analysis:
        time.sleep(max(0, self._answered_at + SETTLE_SECONDS - time.monotonic()))
        last = position.moves[-1] if position.moves else None
        if self._pipe and last and self._known == position.rewind(-1):
            pipe, request = self._pipe, [f"TURN {points_and_rules.to_wire(last, position.rules)}"]
        else:
            pipe, request = self._new_game(position, stop), _board_request(position)
        seconds = NODE_LIMIT_SECONDS if limit.seconds is None else limit.seconds
        started = time.monotonic()
        pipe.send(*_limits(seconds, limit.nodes), *request)
        point = self._await_move(pipe, position, seconds + GRACE_SECONDS, stop)
        if point is None and not (stop and stop.is_set()):
            pipe.send(*request)
            point = self._await_move(pipe, position, seconds + GRACE_SECONDS, stop)
            self.close(patience=0)  # It may yet answer both requests.
        if point is None:
            raise HungEngineError("{engine} does not answer", engine=self._name)
        self._answered_at = time.monotonic()
        try:
            self._known = position.play(point)
        except IllegalMoveError as error:
            raise self._illegal(error) from None
        elapsed = self._answered_at - started
        return Analysis(position.to_move, point, 0.5, seconds=elapsed, line=(point,))

    def _new_game(self, position: Position, stop: StopSignal | None) -> ChildProcessPipe:
        """An engine with an empty board. PentaZen needs RESTART before a second BOARD."""
        if self._pipe and self._known and self._known.rules == position.rules:
            self._pipe.send("RESTART")
            try:
                if self._await_ok(self._pipe, RESTART_SECONDS, stop):
                    return self._pipe
            except (EngineRefusalError, EOFError):
                pass  # RESTART is optional, and a new process does as well.
        self.close()
        try:
            pipe = self._pipe = ChildProcessPipe(self._arguments)
        except OSError as error:
            raise OutsideEngineError(
                "cannot start {engine}: {reason}", engine=self._name, reason=error.strerror
            ) from None
        pipe.send(f"START {position.rules.size}")
        if not self._await_ok(pipe, START_SECONDS, stop):
            raise HungEngineError("{engine} does not answer", engine=self._name)
        pipe.send(
            f"INFO rule {points_and_rules.RULE_CODES[position.rules.rule]}",
            f"INFO max_memory {MEMORY_BYTES}",
            f"INFO thread_num {self._threads}",
            "INFO game_type 1",
        )
        return pipe

    def _await_ok(self, pipe: ChildProcessPipe, seconds: float, stop: StopSignal | None) -> bool:
        for line in _lines(pipe, seconds, stop):
            if line.upper() == "OK":
                return True
            if line.upper().startswith(("ERROR", "UNKNOWN")):
                raise self._refusal(line)
        return False

    def _await_move(
        self, pipe: ChildProcessPipe, position: Position, seconds: float, stop: StopSignal | None
    ) -> Point | None:
        """Banners, messages and complaints about INFO keys are skipped."""
        complaint = ""
        for line in _lines(pipe, seconds, stop):
            word, _space, rest = line.upper().partition(" ")
            numbers = points_and_rules.read_numbers(rest if word == "SUGGEST" else line)
            if word == "SUGGEST" and len(numbers) == 2:
                pipe.send(f"PLAY {numbers[0]},{numbers[1]}")
            elif len(numbers) == 2:
                return points_and_rules.from_wire(numbers[0], numbers[1], position.rules)
            elif word == "ERROR":
                complaint = line
        if complaint:
            raise self._refusal(complaint)
        return None

    def _illegal(self, reason: GomokuError) -> IllegalReplyError:
        return IllegalReplyError(
            "{engine} played an illegal move: {reason}", engine=self._name, reason=reason
        )

    def _refusal(self, line: str) -> EngineRefusalError:
        return EngineRefusalError(
            "{engine} refused: {text}", engine=self._name, text=repr(line[:100])
        )


def _lines(pipe: ChildProcessPipe, seconds: float, stop: StopSignal | None) -> Iterator[str]:
    """What the engine says within a time. A stop is passed on, and leaves it one more second."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if stop and stop.is_set():
            pipe.send("YXSTOP")
            stop, deadline = None, time.monotonic() + 1
        yield pipe.receive(_POLL_SECONDS)


def _limits(seconds: float, nodes: int | None) -> list[str]:
    # Some engines read a match time of 0 as no time at all, so they get a very long one.
    return [
        f"INFO timeout_turn {round(seconds * 1000)}",
        "INFO timeout_match 100000000",
        "INFO time_left 100000000",
        *([f"INFO max_node {nodes}"] if nodes else []),
    ]


def _board_request(position: Position) -> list[str]:
    if not position.stones:
        return ["BEGIN"]
    # Engines replay the stones as moves, so the colours alternate and Black comes first.
    black, white = (
        [point for point, owner in position.stones.items() if owner is color] for color in Color
    )
    lines = []
    for point in (point for pair in zip_longest(black, white) for point in pair if point):
        field = (
            points_and_rules.OWN
            if position.stones[point] is position.to_move
            else points_and_rules.OPPONENT
        )
        lines.append(f"{points_and_rules.to_wire(point, position.rules)},{field}")
    return ["BOARD", *lines, "DONE"]
