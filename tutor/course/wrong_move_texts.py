"""What is said of each wrong move in an exercise, where the coach alone would say little."""

from collections.abc import Iterator, Mapping

from gomoku import Point, ShapeKind, opening_of, shapes_at
from tutor.common.audience import Audience
from tutor.common.game_words import opening_name
from tutor.common.shape_words import shapes_phrase
from tutor.common.threats import longest_row
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.goals_without_search import board_refusal
from tutor.course.lessons import MultilingualText
from tutor.i18n import _


class WrongMoveTexts(Mapping[Point, str]):
    """The author's words come first. Each answer is worked out when it is asked for."""

    def __init__(
        self, exercise: Exercise, written: Mapping[Point | None, MultilingualText]
    ) -> None:
        self._exercise, self._written = exercise, written

    def __getitem__(self, move: Point) -> str:
        written = self._written.get(move) or self._written.get(None)
        return str(written) if written else self._from_the_board(move)

    def __iter__(self) -> Iterator[Point]:
        position = self._exercise.position
        return (point for point in position.rules.points() if point not in position.stones)

    def __len__(self) -> int:
        return sum(1 for _point in self)

    def _from_the_board(self, move: Point) -> str:
        position, goal = self._exercise.position, self._exercise.goal
        if goal not in (
            ExerciseGoal.OPENING,
            ExerciseGoal.FORBIDDEN,
            ExerciseGoal.MAKE,
        ) or not position.is_legal(move):
            return ""
        if goal is ExerciseGoal.OPENING:
            if opening := opening_of(position.play(move)):
                return _("That is {opening}.").format(opening=opening_name(opening))
            return _("The third stone of an opening is at most two lines from the centre.")
        shapes = shapes_at(position, move, position.to_move)
        if goal is ExerciseGoal.MAKE:
            if len(longest_row(position, move)) > 5:
                return ""  # The coach says that it is too long.
            if not shapes:
                return _("That stone joins no row of yours that can reach five.")
            _reply, finding = board_refusal(self._exercise, move)
            return "" if finding else _("That row would have only two of your stones.")
        if shapes and shapes[0].kind is ShapeKind.FIVE:
            return _("That is exactly five, which is never forbidden.")
        if strong := [shape for shape in shapes if shape.kind >= ShapeKind.CLOSED_THREE]:
            text = _("{move} makes {shapes}. That is allowed.")
            return text.format(move=move, shapes=shapes_phrase(strong, Audience.IMPROVER))
        return _("{move} makes no three and no four, so it is allowed.").format(move=move)
