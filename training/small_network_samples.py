"""Turns self-play games into what the evaluation and the priors learn from."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from engine.kernels import (
    COUNTED,
    DECIDED,
    EMBEDDINGS,
    FEATURES,
    NEAR,
    STRIDE,
    THREATS,
    Array,
    Board,
    BoardHolder,
    cell_of,
    cells_in,
    point_kinds,
)
from training.self_play import SelfPlayGame, candidate_cells
from training.training_positions import quiet_positions


class Samples(NamedTuple):
    """A row a quiet position, then a row for each candidate move of some of them."""

    features: Array
    """How often the mover, then the waiter, has each feature."""
    counts: Array
    """Indices into `pressure` and then `race`."""
    targets: Array
    moves: Array
    """A move's kinds for both sides, then its indices into `both` and `near`."""
    move_counts: Array
    choices: Array


@cache
def features_of_kinds() -> Any:
    features = point_kinds()[1]
    rows = np.repeat(np.arange(len(features)), features.shape[1])
    ones = np.ones(features.size, np.float32)
    return sparse.csr_matrix((ones, (rows, features.ravel())), (EMBEDDINGS, FEATURES))


def samples_of(games: Iterable[SelfPlayGame]) -> Samples:
    collector = _Collector()
    for board, best, score, target in quiet_positions(BoardHolder("static"), games):
        collector.add(board, cell_of(best), target, score < -DECIDED)
    return collector.samples()


class _Collector:
    def __init__(self) -> None:
        self._kinds: list[Array] = []
        self._counts: list[list[int]] = []
        self._targets: list[float] = []
        self._moves: list[Array] = []
        self._choices: list[int] = []

    def add(self, board: Board, best: int, target: float, is_lost: bool) -> None:
        side, ply = int(board.to_move), int(board.ply)
        counts = [int(board.counts[ply, each]).to_bytes(8, "little") for each in (side, side ^ 1)]
        self._kinds.append(_kinds_at(board, np.array(cells_in(board.empty_rows, board))))
        own, theirs = (len(each.rstrip(b"\0")) for each in counts)
        pressures = [4 * at + min(each, 3) for at, each in enumerate(counts[0] + counts[1])]
        self._counts.append([*pressures, 8 * COUNTED + (COUNTED + 1) * own + theirs])
        self._targets.append(target)
        if not is_lost:
            self._add_choice(board, best)

    def _add_choice(self, board: Board, best: int) -> None:
        side, ply = int(board.to_move), int(board.ply)
        listed = candidate_cells(board)
        if best in listed:
            cells = np.array(listed)
            both = THREATS * board.threats[side, cells].astype(int) + board.threats[side ^ 1, cells]
            nears = [_near(cells, int(board.played[ply - 1 - ago]), ago) for ago in range(2)]
            self._moves.append(np.array([*_kinds_at(board, cells), both, *nears], np.int16).T)
            self._choices.append(listed.index(best))

    def samples(self) -> Samples:
        starts, kinds = (
            np.cumsum([0, *(each.shape[1] for each in self._kinds)]),
            np.hstack(self._kinds),
        )
        ones, shape = np.ones(kinds.shape[1], np.float32), (len(self._targets), EMBEDDINGS)
        sides = [
            sparse.csr_matrix((ones, each, starts), shape) @ features_of_kinds() for each in kinds
        ]
        return Samples(
            sparse.hstack(sides).toarray().astype(np.uint16),
            np.array(self._counts, np.uint8),
            np.array(self._targets, np.float32),
            np.vstack(self._moves),
            np.array([len(each) for each in self._moves]),
            np.array(self._choices),
        )


def _kinds_at(board: Board, cells: Array) -> Array:
    """The mover's kind of each point, then the waiter's."""
    codes, kinds = board.codes[cells], point_kinds()[0]
    sides = [kinds[(codes & 0xFFFF) + board.black_offset], kinds[codes >> 16]]
    return np.array(sides[::-1] if board.to_move else sides, np.int16)


def _near(cells: Array, other: int, ago: int) -> Array:
    rows = np.minimum(abs(cells // STRIDE - other // STRIDE), NEAR)
    columns = np.minimum(abs(cells % STRIDE - other % STRIDE), NEAR)
    low, high = np.minimum(rows, columns), np.maximum(rows, columns)
    return np.asarray(THREATS**2 + (ago * (NEAR + 1) + low) * (NEAR + 1) + high)
