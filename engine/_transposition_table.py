"""The transposition table. An entry is one integer, so threads can share it without locks."""

from engine._classic_state import DECIDED
from engine._jit import Words, i64, kernel

UPPER, LOWER, EXACT = 1, 2, 3
"""What a stored score is of the true one."""

# From the lowest bit: move 10, bound 2, depth 8 (in quarters), generation 4, score 16, key 24.
_KEY_SHIFT = 40


@kernel
def look_up(table: Words, key: int) -> int:
    """The entry of this position, or 0. It lies in one of two neighbouring slots."""
    slot = key & len(table) - 2
    for other in range(2):
        found = i64(table[slot + other])
        if found >> _KEY_SHIFT == key >> _KEY_SHIFT - 1:
            return found
    return 0


@kernel
def move_in(found: int) -> int:
    return found & 1023


@kernel
def bound_in(found: int) -> int:
    return found >> 10 & 3


@kernel
def depth_in(found: int) -> float:
    return (found >> 12 & 255) / 4


@kernel
def score_in(found: int, height: int) -> int:
    """Wins are stored by their distance from the node, and used by their distance from the root."""
    score = (found >> 24 & 0xFFFF) - 0x8000
    return score - height if score > DECIDED else score + height if score < -DECIDED else score


@kernel
def _worth(found: int, generation: int) -> float:
    return depth_in(found) - 8 * (generation - (found >> 20) & 15)


@kernel
def store(
    table: Words, key: int, move: int, bound: int, depth: float, score: int, height: int, age: int
) -> None:
    """Replace this position's entry, or else the shallower and older of the two."""
    slot, check = key & len(table) - 2, key >> _KEY_SHIFT - 1
    first, second = i64(table[slot]), i64(table[slot + 1])
    if first >> _KEY_SHIFT != check:
        slot += second >> _KEY_SHIFT == check or _worth(second, age) < _worth(first, age)
    old = i64(table[slot])
    if old >> _KEY_SHIFT == check:
        if bound != EXACT and _worth(old, age) > depth + 3:
            return
        move = move if move else move_in(old)
    score += height if score > DECIDED else -height if score < -DECIDED else 0
    quarters = min(255, int(4 * depth + 0.5))
    packed = score + 0x8000 << 24 | (age & 15) << 20 | quarters << 12 | bound << 10 | move
    table[slot] = check << _KEY_SHIFT | packed
