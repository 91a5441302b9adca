"""Our players as a Gomocup engine: the engine's end of the protocol.

One thread reads commands, so that YXSTOP and END arrive during a search. Another loads the
searchers, so that START is answered at once. Managers read English, so nothing is translated.
"""

from __future__ import annotations

import gc
import queue
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TextIO

from gomoku import (
    Analysis,
    Color,
    IllegalMoveError,
    Player,
    Point,
    Position,
    Rule,
    Rules,
    format_moves,
)
from tutor import __version__
from tutor.players.factory import close_player, create_player, prepare_kernels, warm_up
from tutor.players.gomocup import points_and_rules, swap2
from tutor.players.gomocup.blocked_points import analyse_without
from tutor.players.gomocup.move_limits import MoveBudget
from tutor.players.gomocup.move_without_search import unsearched_move
from tutor.players.gomocup.points_and_rules import OPPONENT, OWN
from tutor.players.opening_player import OpeningRulePlayer, opening_limit, split_limit
from tutor.players.options import OPTIONS
from tutor.players.spec import PlayerSpec

START_WAIT_SECONDS = 2.0
"""Managers allow 3 s for START and do not charge it to a move, so loading goes there."""
UNTIMED_WAIT_SECONDS = 600.0
SCRIPT_SECONDS = 0.05
"""An END this soon after a request is the next line of a script, not an interruption."""

_MOVE_REQUESTS = ("BEGIN", "TURN", "BOARD", "YXNBEST", "SWAP2BOARD")
_BLOCKS = ("BOARD", "YXBOARD", "SWAP2BOARD", "YXBLOCK", "YXBLOCKUNDO")  # Each ends with DONE.
_NOT_SEARCHED = "MESSAGE the searchers are still loading, so this move is not searched"
_MAX_BOARD_LINES = 1000
# Yixin-Board sends 2 for Renju, where Piskvork means the continuous game, which we lack.
_RULES = {0: Rule.FREESTYLE, 1: Rule.STANDARD, **dict.fromkeys((2, 4, 5, 6), Rule.RENJU)}


@dataclass
class _Command:
    word: str
    argument: str = ""
    stone_lines: list[str] = field(default_factory=list)
    stop: threading.Event = field(default_factory=threading.Event)
    received: float = field(default_factory=time.monotonic)


class EngineServer:
    def __init__(
        self, spec: PlayerSpec, budget: MoveBudget, seed: int | None, output: TextIO
    ) -> None:
        self._spec, self._budget, self._seed, self._output = spec, budget, seed, output
        self._commands: queue.SimpleQueue[_Command] = queue.SimpleQueue()
        self._ended = threading.Event()
        self._loaded = threading.Event()
        self._load_error: Exception | None = None
        self._player: Player | None = None
        self._player_settings: tuple[PlayerSpec, int, int] | None = None
        self._size: int | None = None
        self._stones: dict[Point, int] = {}  # OWN or OPPONENT, in the order given.
        self._blocked: set[Point] = set()
        self._handlers: dict[str, Callable[[_Command], str | None]] = {
            "ABOUT": lambda _command: f'name="Gomoku Tutor", version="{__version__}"',
            "START": self._start,
            "RECTSTART": self._start,
            "RESTART": self._restart,
            "INFO": self._info,
            "BEGIN": self._think,
            "TURN": self._turn,
            "BOARD": self._board,
            "SWAP2BOARD": self._swap2,
            "PLAY": self._play,
            "TAKEBACK": self._take_back,
            "YXBOARD": self._set_board,
            "YXNBEST": self._think,
            "YXBLOCK": lambda command: self._blocked.update(self._points(command)),
            "YXBLOCKUNDO": lambda command: self._blocked.difference_update(self._points(command)),
            "YXBLOCKRESET": lambda _command: self._blocked.clear(),
            "YXSHOWFORBID": self._show_forbidden,
            "YXHASHCLEAR": lambda _command: self._drop_player(),
            "YXSHOWINFO": lambda _command: None,
        }

    @property
    def is_loading(self) -> bool:
        return not self._loaded.is_set()

    def serve(self, lines: Iterable[str]) -> None:
        """Answer commands until END or the end of the input."""
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()
        threading.Thread(target=self._load, daemon=True).start()
        try:
            while (command := self._commands.get()).word != "END" and not self._ended.is_set():
                self._say(self._answer(command))
        finally:
            self._drop_player()

    def _load(self) -> None:
        try:
            if not self._spec.is_outside:
                _load_searchers()
        except Exception as error:
            self._load_error = error
        self._loaded.set()

    def _read(self, lines: Iterable[str]) -> None:
        request = _Command("")
        board: _Command | None = None
        try:
            for words in filter(None, (line.lstrip("\ufeff").split() for line in lines)):
                command = _Command(words[0].upper(), " ".join(words[1:]))
                if command.word == "END":
                    if command.received - request.received > SCRIPT_SECONDS and request.word:
                        self._interrupt(request)
                    break
                if board and command.word != "DONE":
                    if len(board.stone_lines) < _MAX_BOARD_LINES:
                        board.stone_lines.append(" ".join(words))
                elif command.word in _BLOCKS:
                    board = command
                elif command.word in ("YXSTOP", "STOP"):
                    request.stop.set()
                else:
                    command, board = board or command, None
                    request = command if command.word in _MOVE_REQUESTS else request
                    self._commands.put(command)
        finally:
            self._commands.put(_Command("END"))

    def _interrupt(self, request: _Command) -> None:
        """Abandon a search without a word. One that has ended has set its own `stop`."""
        if not request.stop.is_set():
            self._ended.set()
            request.stop.set()

    def _answer(self, command: _Command) -> str | None:
        handler = self._handlers.get(command.word)
        if handler is None:
            return f"UNKNOWN command {command.word[:40]!a}"
        try:
            return handler(command)
        except ValueError as error:
            return f"ERROR {error}"
        finally:
            command.stop.set()

    def _say(self, line: str | None) -> None:
        if line and not self._ended.is_set():
            print(line, file=self._output, flush=True)

    def _start(self, command: _Command) -> str:
        sizes = set(
            points_and_rules.read_numbers(",".join(command.argument.replace(",", " ").split()))
        )
        if len(sizes) != 1:
            raise ValueError("the board must be square, such as START 15")
        self._size = Rules(size=sizes.pop()).size
        self._loaded.wait(command.received + START_WAIT_SECONDS - time.monotonic())
        return self._restart(command)

    def _restart(self, _command: _Command) -> str:
        self._geometry()
        self._stones = {}
        self._budget.start_game()
        return "OK"

    def _info(self, command: _Command) -> None:
        key, _space, text = command.argument.lower().partition(" ")
        if text.removeprefix("-").isdecimal() and len(text) <= 20:
            self._budget.learn(key, int(text))

    def _turn(self, command: _Command) -> str:
        self._place(self._stones, self._point(command.argument), OPPONENT)
        return self._think(command)

    def _play(self, command: _Command) -> str:
        point = self._point(command.argument)
        self._place(self._stones, point, OWN)
        return points_and_rules.to_wire(point, self._geometry())

    def _take_back(self, command: _Command) -> str:
        if self._stones.pop(self._point(command.argument), None) is None:
            raise ValueError("there is no stone on that point")
        return "OK"

    def _board(self, command: _Command) -> str:
        self._set_board(command)
        return self._think(command)

    def _set_board(self, command: _Command) -> None:
        stones: dict[Point, int] = {}
        for line in command.stone_lines:
            point, _comma, owner = line.rpartition(",")
            if owner.strip() not in (str(OWN), str(OPPONENT)):
                raise ValueError(f"expected x,y,1 or x,y,2, not {line[:20]!a}")
            self._place(stones, self._point(point), int(owner))
        self._stones = stones

    def _swap2(self, command: _Command) -> str:
        started, rules = time.monotonic(), self._rules()
        play = swap2.requested(self._points(command), rules)
        if not self._wait_for_kernels(command.stop):
            self._say(_NOT_SEARCHED)
            after = swap2.unsearched(play)
        else:
            # A choice of White comes with a move, which needs its part of the time.
            limit = split_limit(self._budget.limit(time.monotonic() - started), 2)
            player = OpeningRulePlayer(self._seed, command.stop)
            after = player.take_turn(play, opening_limit(self._spec.level, limit))
        is_black = after.color_of(play.turn.seat if play.turn else after.black) is Color.BLACK
        self._stones = {
            point: OWN if (color is Color.BLACK) == is_black else OPPONENT
            for point, color in after.position.stones.items()
        }
        if not is_black:
            return self._think(command, started)
        self._budget.spent_seconds += time.monotonic() - started
        stones = " ".join(points_and_rules.to_wire(point, rules) for point in self._stones)
        return swap2.SWAP if play.log else stones

    def _show_forbidden(self, _command: _Command) -> str:
        # Yixin-Board lists a game in order, whichever side it calls its own.
        owners = list(self._stones.values())
        in_turn = owners[1:] == [OWN + OPPONENT - owner for owner in owners[:-1]]
        position = self._position(owners[0] if owners and in_turn else self._black_side())
        size = position.rules.size
        points = sorted((at.x, size - 1 - at.y) for at in position.forbidden_points())
        return f"FORBID {''.join(f'{x:02}{y:02}' for x, y in points)}."

    def _think(self, command: _Command, started: float | None = None) -> str:
        started = started or time.monotonic()
        position = self._position(self._black_side())
        if position.outcome:
            raise ValueError("the game is already over")
        if self._wait_for_kernels(command.stop):
            player = self._current_player()
            # Gomocup's judge asks for a move without waiting for the answer to START.
            queued = min(started - command.received, (self._budget.allowed_seconds() or 0) / 2)
            limit = self._budget.limit(queued + time.monotonic() - started)
            analysis = analyse_without(self._blocked, player, position, limit, command.stop)
            self._say(_message(analysis))
            move = analysis.move
        else:
            self._say(_NOT_SEARCHED)
            move = unsearched_move(position)
            if move in self._blocked:
                move = next(iter(set(position.legal_points()) - self._blocked), None)
        self._budget.spent_seconds += time.monotonic() - started
        if move is None and not position.legal_points():
            # The protocol has no pass, so Black must take a forbidden point.
            move = next(at for at in position.rules.points() if at not in position.stones)
        if move is None:
            raise ValueError("there is no legal move")
        self._stones[move] = OWN
        return points_and_rules.to_wire(move, position.rules)

    def _wait_for_kernels(self, stop: threading.Event) -> bool:
        allowed = self._budget.allowed_seconds()
        deadline = time.monotonic() + (UNTIMED_WAIT_SECONDS if allowed is None else 0.7 * allowed)
        while self.is_loading and time.monotonic() < deadline and not stop.is_set():
            self._loaded.wait(0.005)
        if self._load_error:
            raise ValueError(f"the searchers cannot be loaded: {self._load_error!r}")
        return not self.is_loading

    def _current_player(self) -> Player:
        spec, depth = self._spec, self._budget.info.get("max_depth", 0)
        if spec.name == "classic" and 0 < depth <= OPTIONS["classic"]["depth"].high:
            spec = spec.with_option("depth", str(depth))
        threads, table_mb = self._budget.threads(), self._budget.table_mb()
        if self._player is None or self._player_settings != (spec, threads, table_mb):
            self._drop_player()
            self._player = create_player(
                spec.for_games(), seed=self._seed, threads=threads, memory_mb=table_mb
            )
            self._player_settings = (spec, threads, table_mb)
        return self._player

    def _drop_player(self) -> None:
        if self._player:
            close_player(self._player)
        self._player = None

    def _geometry(self) -> Rules:
        if self._size is None:
            raise ValueError("send START first")
        return Rules(size=self._size)

    def _point(self, text: str) -> Point:
        rules, numbers = self._geometry(), points_and_rules.read_numbers(text)
        if len(numbers) != 2 or not all(0 <= number < rules.size for number in numbers):
            raise ValueError(f"{text[:20]!a} is not a point of the board")
        return points_and_rules.from_wire(numbers[0], numbers[1], rules)

    def _points(self, command: _Command) -> list[Point]:
        return [self._point(line) for line in command.stone_lines]

    def _place(self, stones: dict[Point, int], point: Point, owner: int) -> None:
        if point in stones:
            raise ValueError(
                f"{points_and_rules.to_wire(point, self._geometry())} is already taken"
            )
        stones[point] = owner

    def _black_side(self) -> int:
        """The protocol names no colours. Black has more stones, or as many and the move."""
        owners = list(self._stones.values())
        return OWN if owners.count(OWN) >= owners.count(OPPONENT) else OPPONENT

    def _rules(self) -> Rules:
        code = self._budget.info.get("rule", 0)
        if code not in _RULES:
            raise ValueError(f"rule {code} is not supported: choose 0, 1 or 4")
        return Rules(_RULES[code], self._geometry().size)

    def _position(self, black_side: int) -> Position:
        colors = {black_side: Color.BLACK, OWN + OPPONENT - black_side: Color.WHITE}
        stones = [(point, colors[owner]) for point, owner in self._stones.items()]
        return _replay(self._rules(), stones, colors[OWN])


def _load_searchers() -> None:
    prepare_kernels()
    for rule in Rule:  # The manager names the rule only when the clock is about to start.
        warm_up(rule)
    gc.freeze()  # A full collection of the compiler's objects would cost a short move its time.


def _replay(rules: Rules, stones: list[tuple[Point, Color]], to_move: Color) -> Position:
    """The latest stones are kept as moves while they alternate, because searchers use history."""

    def from_stone(start: int) -> Position:
        black, white = (
            frozenset(point for point, owner in stones[:start] if owner is color) for color in Color
        )
        moves = tuple(point for point, _owner in stones[start:])
        return Position(rules, moves, black, white, stones[start][1] if moves else to_move)

    start, color = len(stones), to_move
    while start > 0 and stones[start - 1][1] is color.opponent:
        start, color = start - 1, color.opponent
    # BOARD need not list stones in playing order, so one may look like a forbidden move.
    with suppress(IllegalMoveError):
        if not (position := from_stone(start)).outcome:
            return position
    return from_stone(len(stones))


def _message(analysis: Analysis) -> str:
    return (
        f"MESSAGE depth {analysis.depth} nodes {analysis.nodes} time {analysis.seconds:.2f}"
        f" win rate {analysis.win_rate:.2f} line {format_moves(analysis.line[:10], ' ')}"
    )
