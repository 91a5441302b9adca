"""What is drawn on the board of a lesson's step, and of an exercise as it goes on."""

from collections.abc import Iterator

from gomoku import Point
from tutor.common.game_words import letters_of
from tutor.course.exercise_flow import ExerciseInProgress
from tutor.course.lessons import LessonStep
from tutor.ui.coach.drawing import move_numbers
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import (
    GhostStone,
    Overlay,
    RectangleOverlay,
    RingOverlay,
    SymbolOverlay,
    TextOverlay,
)


def step_overlays(step: LessonStep) -> list[Overlay]:
    # An exercise numbers the student's own moves from 1.
    played = () if step.exercise else step.position.moves
    letters = letters_of(step.lettered).items()
    return [
        *(RingOverlay(stone) for stone in step.lit),
        *move_numbers(played),
        *(TextOverlay(point, letter, theme.INFO) for point, letter in letters),
    ]


def pointers(practice: ExerciseInProgress, shown: int) -> Iterator[Overlay]:
    """What the feedback or a hint speaks of, once so many of the moves are `shown`."""
    position = practice.position(shown)
    if shown <= practice.moves_played + 1:
        yield from (RingOverlay(at) for at in practice.lit_stones() if at in position.stones)
    yield from (GhostStone(at, position.to_move.opponent) for at in practice.threats_told())
    if shown < len(practice.moves):
        return
    points = practice.hinted_points()
    if forbidden := practice.forbidden_point():
        yield SymbolOverlay(forbidden, "cross", theme.DANGER)
    elif len(points) == 1:
        yield RingOverlay(points[0], theme.SUCCESS)
    elif points:
        xs, ys = zip(*points, strict=True)
        yield RectangleOverlay(Point(min(xs), min(ys)), Point(max(xs), max(ys)))
