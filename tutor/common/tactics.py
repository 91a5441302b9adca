"""Names for the way a proof wins."""

from enum import StrEnum

from gomoku import Ending, Point, Position, Proof, ShapeKind, five_points
from tutor.common.concepts import Concept
from tutor.common.threats import stones_of, threats_made


class WinningTactic(StrEnum):
    FIVE = "five"
    OPEN_FOUR = "open-four"
    DOUBLE_FOUR = "double-four"
    FOUR_THREE = "four-three"
    DOUBLE_THREE = "double-three"
    VCF = "vcf"
    SET_UP = "set-up"
    VCT = "vct"
    TRAP = "trap"

    @property
    def concept(self) -> Concept:
        if self in (
            WinningTactic.DOUBLE_FOUR,
            WinningTactic.FOUR_THREE,
            WinningTactic.DOUBLE_THREE,
        ):
            return Concept.DOUBLE_THREAT
        return Concept.FOUR if self is WinningTactic.OPEN_FOUR else Concept(self.value)


def tactic_of(position: Position, proof: Proof) -> WinningTactic:
    """The simplest true name for the win of the side to move."""
    made = threats_made(position, proof.move)
    fours = [shape for shape in made if shape.kind >= ShapeKind.FOUR]
    threes = len(made) - len(fours)
    if fours and fours[0].kind is ShapeKind.FIVE:
        return WinningTactic.FIVE
    if fours and fours[0].kind is ShapeKind.OPEN_FOUR:
        # Two fours on one line have two five points too, but more than four stones.
        return WinningTactic.OPEN_FOUR if len(fours[0].stones) == 4 else WinningTactic.DOUBLE_FOUR
    if len({gain for shape in fours for gain in shape.gains}) > 1:
        return WinningTactic.DOUBLE_FOUR
    line = positions_along(position, proof)
    if line[-1].outcome and line[-1].outcome.ending is Ending.FORBIDDEN_MOVE:
        return WinningTactic.TRAP
    if fours and threes and proof.plies <= 5:
        return WinningTactic.FOUR_THREE
    if not fours and threes > 1:
        return WinningTactic.DOUBLE_THREE
    if all(after.outcome or five_points(after, position.to_move) for after in line[1::2]):
        return WinningTactic.VCF
    is_forced = bool(five_points(position, position.to_move.opponent))
    return WinningTactic.VCT if made or is_forced else WinningTactic.SET_UP


def positions_along(position: Position, proof: Proof) -> list[Position]:
    """The position, then the one after each move of the proof's main line."""
    line = [position]
    for move in proof.main_line(position):
        line.append(line[-1].play(move, allow_forbidden=True))
    return line


def stones_used(position: Position, proof: Proof) -> tuple[Point, ...]:
    """The attacker's stones, already on the board, that the main line's threats are made of."""
    line = positions_along(position, proof)
    shapes = [
        shape
        for before, after in zip(line[::2], line[1::2], strict=False)
        if (move := after.moves[-1])
        for shape in threats_made(before, move)
    ]
    return tuple(stone for stone in stones_of(shapes) if stone in position.stones)
