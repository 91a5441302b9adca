"""Evaluations that a user has made: their files, and the counts that their weights multiply."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from engine._board_loading import BoardHolder, cells_in
from engine._shapes import THREATS
from engine._weights import FOLDER, Array, Weights, from_worths, read_arrays, weights_of
from gomoku import Color, GomokuError, Position

MAX_BYTES = 1_000_000
MAX_WORTH = 1000
"""A side's worths are summed over the board in 32 bits."""
MAX_NETWORK_WEIGHT = 1 << 20

Worths = Mapping[str, Sequence[int]]
"""`mover_shapes`, `mover_threats`, `waiter_shapes` and `waiter_threats`, as in `static.json`."""


def sum_of_worths(worths: Worths) -> Weights:
    """It has the learned move priors, as the shipped `static` and `tuned` evaluations do."""
    arrays = {name: np.array(row) for name, row in worths.items()}
    return from_worths(arrays, weights_of("learned").arrays)


def read_weights(path: Path) -> Weights:
    """A file like `static.json`, or a small network like `learned.json`."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise GomokuError("{file} is too large for weights: the limit is 1 MB", file=path.name)
    try:
        arrays = {name: np.array(rows) for name, rows in json.loads(data).items()}
    except (ValueError, AttributeError, RecursionError):
        arrays = {}
    if _is_like(arrays, "learned", MAX_NETWORK_WEIGHT):
        return Weights(arrays)
    if _is_like(arrays, "static", MAX_WORTH):
        return from_worths(arrays, weights_of("learned").arrays)
    raise GomokuError(
        "{file} holds no weights: it needs the four lists that the learn command writes,"
        " of whole numbers from -{limit} to {limit}",
        file=path.name,
        limit=MAX_WORTH,
    )


def _is_like(arrays: Mapping[str, Array], shipped: str, limit: int) -> bool:
    model = read_arrays(FOLDER / f"{shipped}.json")
    return arrays.keys() == model.keys() and all(
        array.shape == model[name].shape
        and array.dtype.kind == "i"
        and -limit <= array.min() <= array.max() <= limit
        for name, array in arrays.items()
    )


def count_threats(positions: Iterable[Position]) -> Array:
    """For each position, the empty points on which each threat can be made: by the side to move,
    and then by the other."""
    holder, rows = BoardHolder("static"), []
    for position in positions:
        board, mover = holder.load(position), int(position.to_move is Color.WHITE)
        threats = board.threats[:, cells_in(board.empty_rows, board)]
        rows.append([np.bincount(threats[side], minlength=THREATS) for side in (mover, 1 - mover)])
    return np.array(rows, np.int64).reshape(-1, 2, THREATS)
