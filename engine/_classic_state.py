"""What classic search keeps while it runs, apart from the board and the table."""

from typing import Annotated, Protocol

from engine._board_memory import CELLS
from engine._jit import Array

WIN = 30_000
"""The score of a five. A win so many plies from the root scores that much less."""
DECIDED = WIN - 1000
INFINITE = WIN + 1

MAX_HEIGHT = 120
"""Plies from the root, extensions included."""
MAX_MOVES = 400
MAX_EVENTS = 1 << 16

# Why a node ended.
SEARCHED, CUT_OFF, LEAF, OUTCOME, FOURS, REMEMBERED, MARGIN_CUT, NULL_MOVE = range(8)
ENTERED = -1


class ClassicState(Protocol):
    pruning: bool
    ordering: bool
    table: bool
    null: bool
    extensions: bool
    reductions: bool
    solver: bool
    lines: int
    width: int
    """0 for every move."""

    root_ply: int
    generation: int
    noise: int

    root_count: int
    root_done: int
    """How many root moves the latest depth has searched to the end."""
    root_moves: Annotated[Array, "i8", (MAX_MOVES,)]
    """The best first."""
    root_scores: Annotated[Array, "i8", (MAX_MOVES,)]
    root_lines: Annotated[Array, "i2", (CELLS, MAX_HEIGHT + 2)]

    # One row for each ply from the root.
    line: Annotated[Array, "i2", (MAX_HEIGHT + 2, MAX_HEIGHT + 2)]
    """The best line from here. Its first element is its length."""
    evaluation: Annotated[Array, "i8", (MAX_HEIGHT + 2,)]
    killers: Annotated[Array, "i2", (MAX_HEIGHT + 4, 2)]
    moves: Annotated[Array, "i4", (MAX_HEIGHT + 2, MAX_MOVES)]
    """Each is a `ranked_move`."""

    history: Annotated[Array, "i4", (2, CELLS)]
    logarithm: Annotated[Array, "f8", (MAX_MOVES + 1,)]

    # For the lab. Nothing is written while `event_limit` is 0.
    reason: int
    event_count: int
    event_limit: int
    events: Annotated[Array, "i4", (MAX_EVENTS, 6)]
    """A reason or `ENTERED`, the height, the move, then the window or the value, then the nodes."""
