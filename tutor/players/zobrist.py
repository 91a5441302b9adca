"""One Zobrist key for a position and its seven images. Keys are stored, so they never change."""

import hashlib
from dataclasses import dataclass
from functools import cache, reduce
from operator import xor

from gomoku import SYMMETRIES, Color, Point, Position, Rules, Symmetry


def board_name(rules: Rules) -> str:
    return f"{rules.rule}-{rules.size}"


@dataclass(frozen=True)
class CanonicalPosition:
    """`key` is that of the image with the least key. Each of `symmetries` leads to that image."""

    key: int
    symmetries: tuple[Symmetry, ...]
    size: int

    @classmethod
    def of(cls, position: Position) -> "CanonicalPosition":
        size, stones = position.rules.size, position.stones.items()
        start = _number(f"{board_name(position.rules)} {position.to_move}")

        def key_under(symmetry: Symmetry) -> int:
            numbers = (_stone(color, symmetry.point(point, size)) for point, color in stones)
            return reduce(xor, numbers, start)

        keys = {symmetry: key_under(symmetry) for symmetry in SYMMETRIES}
        least = min(keys.values())
        return cls(least, tuple(each for each in keys if keys[each] == least), size)

    def stored(self, move: Point) -> Point:
        """One name for all the moves that a symmetric position makes alike."""
        return min(symmetry.point(move, self.size) for symmetry in self.symmetries)

    def played(self, stored: Point) -> list[Point]:
        """The moves on the real board that a stored one stands for."""
        return sorted({symmetry.inverse.point(stored, self.size) for symmetry in self.symmetries})


@cache
def _stone(color: Color, point: Point) -> int:
    return _number(f"{color} {point}")


def _number(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest()) >> 1
