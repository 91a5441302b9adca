"""The weights of the evaluations, and the lookup tables that kernels read them through."""

import json
import math
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from engine._board_memory import (
    CELLS,
    COUNTED,
    NO_NETWORK,
    SPATIAL_NETWORK,
    STRIDE,
    SUMMED_NETWORK,
    WeightTables,
)
from engine._evaluation import FINE
from engine._jit import new_record
from engine._shapes import OPEN_ONE, THREATS, looks_forbidden, shapes_of_codes, threat_table
from engine._small_network import UNIT
from engine._spatial_tables import spatial_tables
from gomoku import GomokuError

Evaluation = Literal["spatial", "learned", "tuned", "static"]
Array = np.typing.NDArray[np.int64]

FOLDER = Path(__file__).with_name("weights")
NEAR = 6
"""Moves this far apart, or further, count as unrelated."""
PAIRS = list(combinations_with_replacement(range(16), 2))
FEATURES = len(PAIRS) + THREATS
"""A point's features are the six pairs among its four shapes, and its threat."""
PRIOR_PARTS = ("attack", "defence", "both", "near")
STORED_UNIT = 16 * UNIT
"""The first layer is stored finer than it is used, since seven weights add up to an embedding."""


@cache
def point_kinds() -> tuple[Array, Array]:
    """The kind of every code, and the seven features of each kind. Forbidden points come last."""
    shapes = np.sort(shapes_of_codes(), axis=1).astype(np.int64)
    _, firsts, kinds = np.unique(
        shapes @ 16 ** np.arange(4), return_index=True, return_inverse=True
    )
    pair_of = np.zeros((16, 16), np.int64)
    pair_of[tuple(np.transpose(PAIRS))] = range(len(PAIRS))
    columns = [pair_of[shapes[firsts, a], shapes[firsts, b]] for a, b in combinations(range(4), 2)]
    features = np.stack([*columns, len(PAIRS) + threat_table(False)[firsts].astype(np.int64)], 1)
    return np.concatenate([kinds, np.where(looks_forbidden(), len(firsts), kinds)]), features


def blank_features() -> list[int]:
    """Those of a point far from every stone. They have no value, so board size does not matter."""
    return [at for at, pair in enumerate(PAIRS) if max(pair) <= OPEN_ONE] + [len(PAIRS)]


def _by_kind(weights: Array) -> Array:
    summed = weights[point_kinds()[1]].sum(axis=1)
    return np.concatenate([summed, np.zeros_like(summed[:1])])


class Weights:
    """Named integer arrays.

    `mover` and `waiter` give each feature's worth to the side to move and to the other.
    `pressure` and `race` weigh how many strong points each side has. `attack`, `defence`, `both`
    and `near` make a move's prior. The rest, if there, are a network.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = dict(arrays)
        is_summed = SUMMED_NETWORK if "first" in arrays else NO_NETWORK
        self.network = SPATIAL_NETWORK if "mapping" in arrays else is_summed

    @cached_property
    def tables(self) -> WeightTables:
        tables: WeightTables = new_record(WeightTables)
        for name, contents in self._contents().items():
            getattr(tables, name)[: len(contents)] = contents
        return tables

    def _contents(self) -> dict[str, Array]:
        arrays, kinds = self.arrays, point_kinds()[0]
        mover, waiter, attack, defence = (
            _by_kind(arrays[name])[kinds] for name in ("mover", "waiter", "attack", "defence")
        )
        rows, columns = np.divmod(np.arange(-CELLS, CELLS) + STRIDE // 2, STRIDE)
        apart = np.minimum(np.abs([rows, columns - STRIDE // 2]), NEAR)
        tables = {
            "value_of": mover + (waiter << 32),
            "pressure": arrays["pressure"],
            "race": arrays["race"],
            "attack_prior": attack.astype(np.int16),
            "defence_prior": defence.astype(np.int16),
            "both_prior": arrays["both"],
            "near_prior": arrays["near"][:, apart.min(axis=0), apart.max(axis=0)],
        }
        if self.network == SPATIAL_NETWORK:
            tables |= spatial_tables(arrays)
        elif self.network == SUMMED_NETWORK:
            embeddings = np.round(_by_kind(arrays["first"]) * UNIT / STORED_UNIT)
            is_blank = np.count_nonzero(embeddings, axis=1) == 0
            tables |= {
                # Blank points share one row, so that a change between them costs nothing.
                "embedding_of": np.where(is_blank[kinds], 0, kinds).astype(np.uint16),
                "embeddings": embeddings.astype(np.int16).ravel(),
                "second_weights": arrays["second"].ravel(),
                "second_biases": arrays["second_biases"],
                "output_weights": arrays["output"],
            }
        return tables


def read_arrays(path: Path) -> dict[str, Array]:
    return {name: np.array(rows) for name, rows in json.loads(path.read_text("utf-8")).items()}


def read_network(path: Path) -> dict[str, Array]:
    with np.load(path) as arrays:
        return dict(arrays)


def from_worths(worths: Mapping[str, Array], priors: Mapping[str, Array]) -> Weights:
    """An evaluation that only adds up: so much for each shape on a point, and for its threat."""
    arrays = {name: priors[name] for name in PRIOR_PARTS}
    for role in ("mover", "waiter"):
        # Each shape lies in three of a point's six pairs.
        pairs = np.round(worths[f"{role}_shapes"][PAIRS].sum(axis=1) * FINE / 3).astype(np.int64)
        arrays[role] = np.concatenate([pairs, worths[f"{role}_threats"] * FINE])
    arrays["pressure"] = np.zeros((2, COUNTED, 4), np.int64)
    arrays["race"] = np.zeros((COUNTED + 1, COUNTED + 1), np.int64)
    return Weights(arrays)


def with_network(network: Mapping[str, Array]) -> Weights:
    """The learned shapes and priors, corrected by this spatial network. It may be empty."""
    learned = weights_of("learned").arrays
    parts = ("mover", "waiter", "pressure", "race", *PRIOR_PARTS)
    return Weights({name: learned[name] for name in parts} | dict(network))


def weights_of(evaluation: Evaluation | Weights) -> Weights:
    return evaluation if isinstance(evaluation, Weights) else _shipped(evaluation)


@cache
def _shipped(evaluation: str) -> Weights:
    """All use the learned priors, so that a match between them compares evaluations alone."""
    if evaluation not in get_args(Evaluation):
        raise GomokuError("the evaluation must be spatial, learned, tuned or static")
    if evaluation == "spatial":
        return with_network(read_network(FOLDER / "spatial.npz"))
    arrays = read_arrays(FOLDER / f"{evaluation}.json")
    if evaluation == "learned":
        return Weights(arrays)
    return from_worths(arrays, _shipped("learned").arrays)


WinCurve = Literal["people", "self-play"]
"""Whose results a score is read by. The same lead is worth less between people."""


@cache
def curve_scale(curve: WinCurve) -> float:
    """Points of score for one unit of log-odds."""
    return float(read_arrays(FOLDER / "curve.json")[curve])


def win_rate(score: float, curve: WinCurve = "people") -> float:
    """The expected result of a classic score, a draw counting half. It never reaches 0 or 1."""
    return 1 / (1 + math.exp(-max(-7.0, min(7.0, score / curve_scale(curve)))))
