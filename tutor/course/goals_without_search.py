"""The goals that need no search: shapes to make or block, threats, forbidden points, openings."""

from gomoku import Color, Move, Point, Position, Shape, ShapeKind, opening_of, shapes_at
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.reasons import about
from tutor.common.threats import ShapeName, blocking_points, distance, name_of, shapes_on_board
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.threat_points import threat_question

# Whoever is asked for the first has also done well to find the second.
_ALSO_RIGHT = {ShapeName.OPEN_THREE: ShapeName.SPLIT_THREE, ShapeName.FOUR: ShapeName.OPEN_FOUR}


def board_answers(exercise: Exercise) -> tuple[Point, ...]:
    """Every point that does what the exercise asks."""
    position, color = exercise.position, exercise.position.to_move
    if exercise.goal is ExerciseGoal.FIND:
        return tuple(filter(position.is_legal, exercise.answers))
    if exercise.goal is ExerciseGoal.FORBIDDEN:
        return tuple(position.forbidden_points()) if color is Color.BLACK else ()
    if exercise.goal is ExerciseGoal.THREAT:
        return threat_question(position)[1]
    if exercise.goal is ExerciseGoal.OPENING:
        points = position.legal_points() if len(position.moves) == 2 else []
        openings = ((point, opening_of(position.play(point))) for point in points)
        return tuple(point for point, named in openings if named and named.code == exercise.target)
    if exercise.goal is ExerciseGoal.BLOCK:
        targets = _to_block(exercise)
        return tuple(point for shape in targets for point in blocking_points(position, shape))
    return tuple(
        point
        for point in position.legal_points()
        if _is_in_line(position, point)
        and any(_is_wanted(exercise, shape) for shape in shapes_at(position, point, color))
    )


def board_refusal(exercise: Exercise, move: Point) -> tuple[tuple[Move, ...], Finding | None]:
    """For a wrong move: the reply that shows it up, and what it did instead."""
    position = exercise.position
    if exercise.goal is ExerciseGoal.BLOCK:
        after, shape = position.play(move), _to_block(exercise)[0]
        left = shapes_at(after, shape.stones[0], shape.color)
        gains = [gain for each in left if each.stones == shape.stones for gain in each.gains]
        reply = tuple(filter(after.is_legal, gains))[:1]
        return reply, about(FindingKind.UNBLOCKED, position, move, shape)
    made = shapes_at(position, move, position.to_move) if exercise.goal is ExerciseGoal.MAKE else []
    # A closed two is worth a word only in a lesson on twos.
    made = [
        shape for shape in made if shape.kind > ShapeKind.CLOSED_TWO or "two" in exercise.target
    ]
    return (), about(FindingKind.BUILDS, position, move, made[0]) if made else None


def _is_wanted(exercise: Exercise, shape: Shape) -> bool:
    target = ShapeName(exercise.target)
    return name_of(shape) in (target, _ALSO_RIGHT.get(target))


def _to_block(exercise: Exercise) -> list[Shape]:
    position = exercise.position
    shapes = shapes_on_board(position, position.to_move.opponent, ShapeKind.CLOSED_TWO)
    return [shape for shape in shapes if _is_wanted(exercise, shape)]


def _is_in_line(position: Position, point: Point) -> bool:
    """Whether the point could share a shape with a stone of the side to move."""
    own = (stone for stone, owner in position.stones.items() if owner is position.to_move)
    return any(
        (gap := distance(point, stone)) <= 4
        and {abs(point.x - stone.x), abs(point.y - stone.y)} <= {0, gap}
        for stone in own
    )
