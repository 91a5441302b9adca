"""What is said of a wrong move in an exercise, where the coach alone would say little."""

from gomoku import Point, ShapeKind, opening_of, shapes_at
from tutor.common.audience import Audience
from tutor.common.game_words import opening_name
from tutor.common.shape_words import shapes_phrase
from tutor.common.threats import ShapeName, longest_row
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.goals_without_search import board_refusal
from tutor.course.lessons import WrongMoveReplies
from tutor.i18n import _


def wrong_move_text(exercise: Exercise, move: Point, replies: WrongMoveReplies) -> str:
    """The author's words come first. Empty where the coach's own `refusal` will do."""
    if written := replies.get(move) or replies.get(None):
        return str(written)
    position, goal = exercise.position, exercise.goal
    if not position.is_legal(move):
        return ""
    if goal is ExerciseGoal.OPENING:
        if opening := opening_of(position.play(move)):
            return _("That is {opening}.").format(opening=opening_name(opening))
        return _("The third stone of an opening is at most two lines from the centre.")
    shapes = shapes_at(position, move, position.to_move)
    if goal is ExerciseGoal.FORBIDDEN:
        if shapes and shapes[0].kind is ShapeKind.FIVE:
            return _("That is exactly five, which is never forbidden.")
        if strong := [shape for shape in shapes if shape.kind >= ShapeKind.CLOSED_THREE]:
            text = _("{move} makes {shapes}. That is allowed.")
            return text.format(move=move, shapes=shapes_phrase(strong, Audience.IMPROVER))
        return _("{move} makes no three and no four, so it is allowed.").format(move=move)
    # Of a longer row, the coach says that it is too long.
    if goal is ExerciseGoal.MAKE and len(longest_row(position, move)) <= 5:
        if not shapes:
            return _("That stone joins no row of yours that can reach five.")
        if exercise.target == ShapeName.FIVE.value:  # Fours and threes have no names yet.
            return _("That is not five in a row. Five stones must stand together, with no gap.")
        _reply, finding = board_refusal(exercise, move)
        return "" if finding else _("That row would have only two of your stones.")
    return ""
