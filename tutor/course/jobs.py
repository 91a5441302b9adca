"""What exercises ask of the engine process."""

from collections.abc import Sequence
from dataclasses import replace

from gomoku import Point, Position
from tutor.coach.analysis.board_facts import fact_at
from tutor.common.errors import UnusableMaterialError
from tutor.course import judge
from tutor.course.exercises import Exercise
from tutor.jobs.engine_worker import JobContext


def prepare_job(context: JobContext, exercise: Exercise) -> Exercise:
    return judge.prepare(exercise, stop=context.stop)


def judge_job(context: JobContext, exercise: Exercise, move: Point) -> judge.ExerciseMoveJudgement:
    return judge.judge_move(exercise, move, stop=context.stop)


def mark_moves_job(
    context: JobContext, question: Exercise | Position, moves: Sequence[Point]
) -> Exercise | None:
    """The exercise, with each right one of `moves` among its answers. None if it has no answer."""
    try:
        if isinstance(question, Position):
            exercise = judge.custom_exercise("question", question, stop=context.stop)
        else:
            exercise = judge.prepare(question, stop=context.stop)
    except UnusableMaterialError:
        return None
    fact = fact_at(exercise.position)  # Both ends of a three are judged, even if nobody chose one.
    candidates = dict.fromkeys([*moves, *(fact.answers if fact else ())])
    others = (move for move in candidates if move not in exercise.answers)
    right = [move for move in others if judge.judge_move(exercise, move, stop=context.stop).right]
    return replace(exercise, answers=(*exercise.answers, *right))
