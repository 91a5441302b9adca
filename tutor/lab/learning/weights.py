"""What is learned: the worth of an empty point, by the threat that a stone there would make.

The weights are two rows of numbers: for the side to move, and for the side that waits. A position
scores the first side's points minus the second's.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from storage import write_atomically

Numbers = np.typing.NDArray[np.float64]

THREATS = {
    "open-two": 1,
    "closed-three": 3,
    "double-two": 2,
    "closed-three-plus": 3,
    "open-three": 6,
    "open-three-plus": 10,
    "double-three": 20,
    "four": 15,
    "four-plus": 25,
    "four-three": 30,
    "open-four": 30,
}
"""How far each weight moves in one step. The more points a threat has on a board, the less."""
STEPS = np.array([list(THREATS.values())] * 2, float)
LEARNED = slice(2, 2 + len(THREATS))
"""Their place in the engine's list, between a forbidden point and a five."""
_ROLES = ("mover", "waiter")
_SHAPES, _LIMIT = 16, 1000


def untrained() -> Numbers:
    """To these, every unfinished game looks level."""
    return np.zeros_like(STEPS)


def worths_of(weights: Numbers) -> dict[str, list[int]]:
    """The weights as the engine and its files have them. Single shapes count for nothing."""
    worths = {}
    for role, row in zip(_ROLES, np.round(weights).clip(-_LIMIT, _LIMIT), strict=True):
        worths[f"{role}_shapes"] = [0] * _SHAPES
        worths[f"{role}_threats"] = [*[0] * LEARNED.start, *map(int, row), 0]
    return worths


def write_weights(path: Path, arrays: Mapping[str, Sequence[object]]) -> None:
    lines = (f' "{name}": {json.dumps(array)}' for name, array in arrays.items())
    write_atomically(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())
