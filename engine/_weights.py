"""The fitted weights, and the lookup tables that the kernels read them through."""

import json
import math
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np

from engine._evaluation import SCORE_UNIT
from engine._layout import CELLS, STRIDE
from engine._shapes import looks_forbidden, shapes_of_codes, threat_table

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
NEAR = 6
"""Moves this far apart, or further, count as unrelated."""

Array = np.typing.NDArray[np.int64]


class Weights:
    """Named integer arrays.

    `mover` and `waiter` give a point's worth to the side to move and to the other; `attack` and
    `defence` give a move's prior. Each has a weight for every pair of shapes on the point, and one
    for its threat. `pressure` and `race` weigh how many strong points each side has.
    """

    def __init__(self, path: Path) -> None:
        stored = json.loads(path.read_text(encoding="utf-8"))
        self.curve = float(stored.pop("win_rate_scale"))
        self.arrays: dict[str, Array] = {name: np.array(rows) for name, rows in stored.items()}
        self.by_code = {
            name: self._expand(name) for name in ("mover", "waiter", "attack", "defence")
        }
        rows, columns = np.divmod(np.arange(-CELLS, CELLS) + STRIDE // 2, STRIDE)
        apart = np.minimum(np.abs([rows, columns - STRIDE // 2]), NEAR)
        self.near_by_offset = self.arrays["near"][:, apart.min(axis=0), apart.max(axis=0)]

    def _expand(self, name: str) -> Array:
        shapes, pairs = shapes_of_codes(), self.arrays[f"{name}_pairs"]
        worth = sum(pairs[shapes[:, a], shapes[:, b]] for a, b in combinations(range(4), 2))
        free = worth + self.arrays[f"{name}_threats"][threat_table(False)]
        return np.concatenate([free, np.where(looks_forbidden(), 0, free)])


@cache
def shipped_weights() -> Weights:
    return Weights(WEIGHTS_FILE)


def win_rate(score: float) -> float:
    """The expected result of a classic score, a draw counting half. It never reaches 0 or 1."""
    odds = max(-7.0, min(7.0, score / (SCORE_UNIT * shipped_weights().curve)))
    return 1 / (1 + math.exp(-odds))
