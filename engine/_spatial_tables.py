"""The messages of the spatial network, and its tables as the kernels read them.

The codebook is not stored. A small network makes it from each message's features, so that rare
messages learn from common ones that resemble them.
"""

from collections.abc import Mapping
from functools import cache
from itertools import combinations

import numpy as np

from engine._board_memory import MESSAGE_REACH, MESSAGES
from engine._evaluation import PRIOR_UNIT, SCORE_UNIT
from engine._intrinsics import LANES
from engine._jit import Array
from engine._shapes import (
    CLOSED_ONE,
    CLOSED_THREE,
    CLOSED_TWO,
    OPEN_FOUR,
    OPEN_ONE,
    looks_forbidden,
    shapes_of_codes,
)
from engine._spatial_network import RECEIVED_UNIT

WEIGHT_UNIT = 1 << 14
"""Weights are stored as integers, in such parts of 1."""
_SHAPES = OPEN_FOUR + 1
MESSAGE_FEATURES = 2 * _SHAPES * (_SHAPES + 1)


@cache
def messages() -> tuple[Array, Array]:
    """The message of every code in each direction, 0 for none, and each message's eight features.

    A message names the shape on its own line, and the other three in any order. A point that looks
    forbidden, in the second half of the codes, names only the first.
    """
    shapes = np.clip(shapes_of_codes(), CLOSED_ONE, OPEN_FOUR).T.astype(np.uint16)
    others = shapes[[[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]]]
    low, high = others.min(axis=1), others.max(axis=1)
    middle = others.sum(axis=1, dtype=np.uint16) - low - high
    sends = (shapes >= CLOSED_TWO) | ((shapes == OPEN_ONE) & (high >= CLOSED_THREE))
    keys = (shapes << 12 | high << 8 | middle << 4 | low) * sends
    keys = np.hstack([keys, np.where(looks_forbidden(), keys & 0xF000, keys)]).T
    is_used = np.bincount(keys.ravel()) > 0
    own, *rest = np.flatnonzero(is_used) >> np.array([[12], [0], [4], [8]]) & 15
    features = [
        *(own * _SHAPES + other for other in rest),
        *((_SHAPES + weaker) * _SHAPES + stronger for weaker, stronger in combinations(rest, 2)),
        2 * _SHAPES**2 + own,
        2 * _SHAPES**2 + _SHAPES + rest[-1],
    ]
    numbers = (np.cumsum(is_used) - 1).astype(np.uint16)
    return np.ascontiguousarray(numbers[keys]), np.stack(features, axis=1)


def spatial_tables(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """The stored integers are small enough for doubles to multiply and add them exactly."""
    message_of, features = messages()
    real = {name: array / WEIGHT_UNIT for name, array in arrays.items()}
    codebook = np.zeros((2, 2, MESSAGES, (MESSAGE_REACH + 1) * LANES), np.int8)
    for role, embeddings in enumerate(real["features"]):
        hidden = np.maximum(sum(embeddings[column] for column in features[1:].T), 0)
        for slant in range(2):
            vectors = hidden @ real["mapping"][slant] + real["mapping_biases"][slant]
            codebook[role, slant, 1 : len(features)] = np.rint(vectors * RECEIVED_UNIT).clip(
                -127, 127
            )
    first, second, policy = real["layers"]
    to_prior = PRIOR_UNIT / RECEIVED_UNIT**2
    return {
        "message_of": message_of.view(np.int64).ravel(),
        "codebook": codebook.ravel(),
        "layers": np.vstack([first, second, policy * to_prior]),
        "layer_biases": real["layer_biases"] * np.array([[1, to_prior, 1, 1, 1, 1]]).T,
        "value": real["value"] * SCORE_UNIT,
    }
