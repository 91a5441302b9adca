"""A puzzle's rating, estimated from what the pupil has to see. No pupil's results went in."""

from gomoku import Position, Proof, ShapeKind, shapes_at
from training.puzzles.themes import quiet_moves
from tutor.common.threats import is_diagonal, is_split, threats_made
from tutor.course.exercises import Exercise, ExerciseGoal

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


def pointing_rating(exercise: Exercise) -> int:
    """Each row through the point is one more to see, and a split or slanting one is harder."""
    position, side = exercise.position, exercise.position.to_move
    owner = side if exercise.goal is ExerciseGoal.FORBIDDEN else side.opponent
    made = shapes_at(position, exercise.answers[0], owner)
    rows = [row for row in made if row.kind >= ShapeKind.OPEN_THREE] or made[:1]
    hidden = sum(is_split(row) + is_diagonal(row) for row in rows)
    is_five = any(row.kind is ShapeKind.FIVE for row in rows)
    return _rounded(EASIEST + 150 * (len(rows) - is_five) + 40 * hidden + _clutter(position))


def _reading(position: Position, proof: Proof) -> float:
    """Long lines are hard, threes more so than fours, and a quiet first move most of all."""
    rating: float = EASIEST + 150 * (proof.plies // 2) ** 0.8 + 90 * quiet_moves(position, proof)
    return rating + (0 if threats_made(position, proof.move) else 150)


def _clutter(position: Position) -> float:
    return 4 * len(position.stones)


def _rounded(rating: float) -> int:
    return min(HARDEST, max(EASIEST, 10 * round(rating / 10)))
