"""A puzzle's rating, estimated from what the student has to see. No student's results went in."""

from gomoku import Position, Proof
from training.puzzles.themes import quiet_moves
from tutor.common.threats import threats_made

EASIEST, HARDEST = 200, 2400


def attack_rating(position: Position, proof: Proof, winners: int, decoys: int) -> int:
    """`winners` first moves win. `decoys` are threats that do not."""
    choice = 15 * min(decoys, 10) - 30 * min(winners - 1, 5) if proof.plies > 3 else 0
    return _rounded(_reading(position, proof) + _clutter(position) + choice)


def defence_rating(position: Position, threat: Proof, answers: int, trap: int) -> int:
    """`trap` is the length in plies of the longest win after a wrong move."""
    seeing = _reading(position.as_setup(position.to_move.opponent), threat)
    choosing = 45 * min(trap - threat.plies, 16) / answers**0.5 if trap > threat.plies else 0
    return _rounded(seeing + _clutter(position) + choosing)


def _reading(position: Position, proof: Proof) -> float:
    """Long lines are hard, threes more so than fours, and a quiet first move most of all."""
    rating: float = EASIEST + 150 * (proof.plies // 2) ** 0.8 + 90 * quiet_moves(position, proof)
    return rating + (0 if threats_made(position, proof.move) else 150)


def _clutter(position: Position) -> float:
    return 4 * len(position.stones)


def _rounded(rating: float) -> int:
    return min(HARDEST, max(EASIEST, 10 * round(rating / 10)))
