"""The weights that self-play starts from: a rough worth for each shape, and nothing else."""

import numpy as np

from engine._evaluation import FINE
from engine._layout import COUNTED
from engine._shapes import THREATS
from engine._weights import NEAR

_SHAPE_WORTH = np.array([0, 0, 0, 1, 2, 3, 3, 3, 4, 6, 7, 6, 12, 12, 0, 20])
_THREAT_WORTH = np.array([0, 0, 0, 0, 6, 8, 4, 14, 50, 0, 16, 60, 80, 100])


def first_guess() -> dict[str, np.typing.NDArray[np.int64]]:
    pairs = _SHAPE_WORTH[:, None] + _SHAPE_WORTH
    apart = np.maximum.outer(np.arange(NEAR + 1), np.arange(NEAR + 1))
    return {
        "mover_pairs": pairs * FINE * 3 // 4,
        "mover_threats": _THREAT_WORTH * FINE * 2,
        "waiter_pairs": pairs * FINE // 2,
        "waiter_threats": _THREAT_WORTH * FINE // 2,
        "pressure": np.zeros((2, COUNTED, 4), np.int64),
        "race": np.zeros((COUNTED + 1, COUNTED + 1), np.int64),
        "attack_pairs": pairs * 6,
        "attack_threats": _THREAT_WORTH * 2,
        "defence_pairs": pairs * 5,
        "defence_threats": _THREAT_WORTH,
        "both": np.zeros((THREATS, THREATS), np.int64),
        "near": np.array([-8 * apart, -4 * apart]),
    }
