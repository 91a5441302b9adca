"""Looks inside classic search for the lab: its nodes one by one, and its evaluation by parts."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from engine._board import make, mark_neighbourhood, unmake
from engine._board_loading import (
    BoardHolder,
    cell_of,
    cells_in,
    legal_cells,
    move_of,
    point_of,
    priors_of,
)
from engine._board_memory import CELLS, NO_CELL
from engine._classic import ClassicOptions, ClassicSearch, new_search
from engine._classic_state import ENTERED, MAX_EVENTS
from engine._evaluation import FINE, PRIOR_UNIT, evaluate
from engine._move_ordering import list_moves
from engine._weights import Evaluation, weights_of
from gomoku import Analysis, Color, Limit, Move, Point, Position, StopSignal

Reason = Literal["searched", "cut-off", "leaf", "outcome", "fours", "table", "margin", "null"]
_REASONS: tuple[Reason, ...] = get_args(Reason)
THREAT_NAMES = (
    "none",
    "forbidden",
    "open-two",
    "closed-three",
    "double-two",
    "closed-three-plus",
    "open-three",
    "open-three-plus",
    "double-three",
    "four",
    "four-plus",
    "four-three",
    "open-four",
    "five",
)


@dataclass(frozen=True)
class SearchEvent:
    """A node is entered, or left with a `score` and a `reason`.

    The window and the score belong to the side to move there. `depth` is the iteration's, and
    `nodes` counts its nodes so far. At a cut-off, `moves` are all that the node had to try.
    """

    depth: int
    path: tuple[Move, ...]
    alpha: int
    beta: int
    nodes: int
    score: int | None = None
    reason: Reason | None = None
    moves: tuple[Point, ...] = ()


@dataclass(frozen=True)
class SearchTrace:
    """`events` are the first of the last iteration; `nodes_by_depth` covers every iteration."""

    analysis: Analysis
    events: tuple[SearchEvent, ...]
    nodes_by_depth: tuple[int, ...]


def trace_search(
    position: Position,
    options: ClassicOptions,
    limit: Limit,
    *,
    seed: int | None = None,
    max_events: int = MAX_EVENTS,
    stop: StopSignal | None = None,
) -> SearchTrace:
    """Run classic search as usual, and keep the nodes of the deepest iteration that finished."""
    searcher = ClassicSearch(options, seed=seed)
    search = searcher._searches[0]
    search.event_limit = min(max_events, MAX_EVENTS)
    rows: list[list[int]] = []
    totals = [0]

    def keep(analysis: Analysis) -> None:
        rows[:] = search.events[: search.event_count].tolist()
        totals.append(analysis.nodes)

    analysis = searcher.analyse(position, limit, stop=stop, on_progress=keep)
    counts = tuple(np.diff(totals).tolist())
    board, lister = BoardHolder(options.evaluation).load(position), new_search(options)

    def with_moves(event: SearchEvent) -> SearchEvent:
        for move in event.path:
            make(board, cell_of(move) if move else NO_CELL)
        total = list_moves(board, lister, 0, float(event.depth - len(event.path)), NO_CELL)
        for _move in event.path:
            unmake(board)
        cells = (np.sort(lister.moves[0, :total])[::-1] % CELLS).tolist()  # the best first
        return replace(event, moves=tuple(map(point_of, cells)))

    events = _events(rows, len(counts))
    events = tuple(with_moves(each) if each.reason == "cut-off" else each for each in events)
    return SearchTrace(analysis, events, counts)


def _events(rows: list[list[int]], depth: int) -> tuple[SearchEvent, ...]:
    events: list[SearchEvent] = []
    open_nodes: list[SearchEvent] = []
    for kind, height, cell, first, second, total in rows:
        nodes = total - rows[0][-1]
        if kind == ENTERED:
            path = (*open_nodes[-1].path, move_of(cell)) if height else ()
            open_nodes.append(SearchEvent(depth, path, first, second, nodes))
            events.append(open_nodes[-1])
        else:
            events.append(
                replace(open_nodes.pop(), nodes=nodes, score=first, reason=_REASONS[kind])
            )
    return tuple(events)


@dataclass(frozen=True)
class ScorePart:
    """What the empty points where `color` could make one kind of threat add to its score.

    The term named `initiative` has no points. It is all that the learned evaluation makes of the
    shapes together, such as who gets to use them first.
    """

    color: Color
    name: str
    points: tuple[Point, ...]
    value: int


def evaluation_terms(position: Position, evaluation: Evaluation) -> tuple[ScorePart, ...]:
    """The mover's terms minus the opponent's make the static score."""
    board, mover, terms = BoardHolder(evaluation).load(position), position.to_move, []
    cells = np.array(cells_in(board.empty_rows, board), np.intp)
    for side, color in enumerate(Color):
        codes = (board.codes[cells].astype(np.int64) >> 16 * side) & 0xFFFF
        packed = weights_of(evaluation).tables.value_of[codes + (0 if side else board.black_offset)]
        values = packed.astype(np.int32) if color is mover else (packed + (1 << 31)) >> 32
        threats = board.threats[side, cells]
        for threat in np.unique(threats)[::-1]:
            points = tuple(map(point_of, cells[threats == threat])) if threat else ()
            value = round(values[threats == threat].sum() / FINE)
            terms.append(ScorePart(color, THREAT_NAMES[threat], points, value))
    shapes = sum(term.value if term.color is mover else -term.value for term in terms)
    return (*terms, ScorePart(mover, "initiative", (), evaluate(board) - shapes))


def move_priors(position: Position) -> dict[Point, float]:
    """How likely each legal move near the stones looks before any search. They sum to 1."""
    board = BoardHolder("learned").load(position)
    mark_neighbourhood(board, 3)
    cells = legal_cells(board.moves, board)
    odds = np.exp(priors_of(board, cells) / PRIOR_UNIT)
    return dict(zip(map(point_of, cells), (odds / odds.sum()).tolist(), strict=True))
