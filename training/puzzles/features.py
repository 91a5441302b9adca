"""What there is to see in a puzzle, so that practice can follow a pupil's weakness."""

from gomoku import ShapeKind
from tutor.common.concepts import PositionTrait
from tutor.common.threats import is_diagonal, is_split, shapes_on_board, urgent_threats
from tutor.course.exercises import Exercise, ExerciseGoal


def features_of(exercise: Exercise) -> tuple[PositionTrait, ...]:
    """None, unless a single four or open three decides the puzzle."""
    position, proof = exercise.position, exercise.proof
    if exercise.goal is ExerciseGoal.FORBIDDEN:
        return (PositionTrait.FORBIDDEN,)
    if exercise.goal is ExerciseGoal.WIN:
        own = shapes_on_board(position, position.to_move, ShapeKind.OPEN_THREE)
        rows = [row for row in own if proof and proof.plies <= 3 and proof.move in row.gains]
    else:
        rows = urgent_threats(position)
    if len(rows) != 1:
        return ()
    return (
        PositionTrait.OWN if exercise.goal is ExerciseGoal.WIN else PositionTrait.THREAT,
        PositionTrait.THREE if rows[0].kind is ShapeKind.OPEN_THREE else PositionTrait.FOUR,
        PositionTrait.SPLIT if is_split(rows[0]) else PositionTrait.SOLID,
        PositionTrait.DIAGONAL if is_diagonal(rows[0]) else PositionTrait.STRAIGHT,
    )
