"""Checks a proof against the rules alone. It shares no code with the compiled solver."""

from collections.abc import Iterator
from contextlib import contextmanager

from gomoku._errors import GomokuError
from gomoku._lines import completions, five_through
from gomoku._points_and_rules import DIRECTIONS, Color, Point
from gomoku._position import Position
from gomoku._proof import Proof
from gomoku._renju import foul_at
from gomoku._shapes import five_points


class ProofError(GomokuError):
    """A proof with a hole in it."""


def check_proof(position: Position, proof: Proof) -> None:
    """Raise `ProofError` unless the side to move wins against every defence and against a pass."""
    if position.outcome:
        raise ProofError("the game is already over")
    defender = position.to_move.opponent
    _Checker(position).attack(proof, set(five_points(position, defender)))


class _Checker:
    def __init__(self, position: Position) -> None:
        self.rules = position.rules
        self.attacker = position.to_move
        self.defender = self.attacker.opponent
        self.stones = dict(position.stones)
        self.standing_fives = set(five_points(position, self.attacker))
        self.checked: set[tuple[int, frozenset[tuple[Point, Color]]]] = set()

    def attack(self, proof: Proof, defender_fives: set[Point]) -> None:
        move = proof.move
        if not self.is_legal(move, self.attacker):
            raise ProofError("the proof plays {point}, which is not legal", point=str(move))
        if five_through(self.rules, self.stones, self.attacker, move):
            return
        if defender_fives - {move}:
            raise ProofError("after {point} the defender makes five", point=str(move))
        with self.stone(move, self.attacker) as fives:
            fives |= {point for point in self.standing_fives if self.makes_five(point)}
            if not fives:
                self.try_every_defence(proof)
            elif len(fives) == 1 and self.is_legal(block := fives.pop(), self.defender):
                self.defend(proof, block)

    def try_every_defence(self, proof: Proof) -> None:
        key = (id(proof), frozenset(self.stones.items()))
        if key in self.checked:
            return
        if proof.otherwise is None:
            raise ProofError("the proof stops at {point} with no five", point=str(proof.move))
        self.attack(proof.otherwise, set())
        for point in self.rules.points():
            if self.is_legal(point, self.defender):
                self.defend(proof, point)
        self.checked.add(key)

    def defend(self, proof: Proof, defence: Point) -> None:
        branch = proof.answer(defence)
        if branch is None:
            raise ProofError("the proof has no answer to {point}", point=str(defence))
        with self.stone(defence, self.defender) as fives:
            self.attack(branch, fives)

    def makes_five(self, point: Point) -> bool:
        return point not in self.stones and bool(
            five_through(self.rules, self.stones, self.attacker, point)
        )

    def is_legal(self, point: Point, color: Color) -> bool:
        if point in self.stones or not self.rules.contains(point):
            return False
        return color is Color.WHITE or foul_at(self.rules, self.stones, point) is None

    @contextmanager
    def stone(self, point: Point, color: Color) -> Iterator[set[Point]]:
        """Place a stone for a while, and give the five points that it makes."""
        self.stones[point] = color
        yield {
            end
            for line in DIRECTIONS
            for end in completions(self.rules, self.stones, color, point, line)
        }
        del self.stones[point]
