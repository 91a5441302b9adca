"""Proofs of forced wins, and the answers of a threat solver."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from gomoku._points_and_rules import Move, Point
from gomoku._position import Position
from gomoku._shapes import five_points


@dataclass(frozen=True, eq=False)
class Proof:
    """The attacker plays `move` and wins whatever follows.

    A defence in `replies` is met by its own proof. Any other move, or a pass, is met by
    `otherwise`, a win by fours alone. The five itself has neither. Branches that transpose
    share one object.
    """

    move: Point
    replies: Mapping[Point, Proof] = field(default_factory=dict, repr=False)
    otherwise: Proof | None = field(default=None, repr=False)

    @cached_property
    def plies(self) -> int:
        """Moves by both sides up to the five, against the longest defence."""
        branches = [*self.replies.values(), *filter(None, [self.otherwise])]
        return 2 + max(branch.plies for branch in branches) if branches else 1

    def answer(self, defence: Move) -> Proof | None:
        """How the attack goes on after any defence; nothing once the five is made."""
        return self.replies.get(defence, self.otherwise) if defence else self.otherwise

    def longest_defence(self, position: Position) -> Move:
        """The defence that resists longest, in the position just after `move`.

        It is a forbidden point when that is the only block of a four.
        """
        if blocks := five_points(position, position.to_move.opponent):
            return max(blocks, key=lambda point: (position.is_legal(point), point in self.replies))
        hopeful = [*([self.otherwise.move] if self.otherwise else []), *self.replies]
        lengths = {
            point: branch.plies
            for point in hopeful
            if position.is_legal(point) and (branch := self.answer(point))
        }
        return max(lengths, key=lengths.__getitem__, default=None)

    def main_line(self, position: Position) -> tuple[Move, ...]:
        """The longest defence played out, to the five or to Black's forced forbidden move."""
        start, proof = len(position.moves), self
        while not (position := position.play(proof.move)).outcome:
            defence = proof.longest_defence(position)
            position = position.play(defence, allow_forbidden=True)
            if position.outcome or (branch := proof.answer(defence)) is None:
                break
            # A second five point may be the one that is left.
            fives = five_points(position, position.to_move)
            proof = Proof(fives[0]) if fives else branch
        return position.moves[start:]


class Verdict(StrEnum):
    """`NO_THREAT_WIN` rules out only the kind of win that was asked for. It is not "safe"."""

    WIN = "win"
    NO_THREAT_WIN = "no-threat-win"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    """A solver's answer. A win, and only a win, has a proof."""

    verdict: Verdict
    proof: Proof | None = None
    nodes: int = 0
    seconds: float = 0.0
