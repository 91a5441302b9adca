"""What a searcher is asked, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from gomoku._errors import GomokuError
from gomoku._points_and_rules import Color, Move, Point
from gomoku._position import Position

MAX_SECONDS = 86_400
MAX_NODES = 10**12


@dataclass(frozen=True)
class Limit:
    """A budget. The search ends when either part runs out. UCT counts simulations as nodes."""

    seconds: float | None = None
    nodes: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is None and self.nodes is None:
            raise GomokuError("a search needs a limit of time or of nodes")
        if self.seconds is not None and not 0 <= self.seconds <= MAX_SECONDS:
            raise GomokuError("the time must be 0 to {limit} seconds", limit=MAX_SECONDS)
        if self.nodes is not None and not 1 <= self.nodes <= MAX_NODES:
            raise GomokuError("the node limit must be 1 to {limit}", limit=MAX_NODES)


@dataclass(frozen=True)
class Candidate:
    """A move at the root. `visits` comes from UCT and `score` from classic search."""

    move: Point
    win_rate: float
    visits: int | None = None
    score: int | None = None
    line: tuple[Move, ...] = ()

    @property
    def searched_rate(self) -> float | None:
        """The win rate to show. An untried move has none: its `win_rate` is only assumed."""
        return self.win_rate if self.visits or self.line or self.score is not None else None


@dataclass(frozen=True)
class Analysis:
    """A searcher's verdict. Every win rate and score in it belongs to `color`, the side to move.

    `move` is a pass only when no point is legal. `win_rate` is an estimate, however close to 0
    or 1, unless `plies_to_win` is set: then the threat solver has proved a win that long.
    """

    color: Color
    move: Move
    win_rate: float
    depth: int = 0
    nodes: int = 0
    seconds: float = 0.0
    line: tuple[Move, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    plies_to_win: int | None = None
    is_from_book: bool = False

    def win_rate_for(self, color: Color) -> float:
        return self.win_rate if color is self.color else 1 - self.win_rate


class StopSignal(Protocol):
    """Anything like `threading.Event`."""

    def is_set(self) -> bool: ...


class Player(Protocol):
    """A searcher, a level or an outside engine."""

    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        stop: StopSignal | None = None,
        on_progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        """Choose a move in an unfinished game. A stopped search still gives its best so far."""
        ...
