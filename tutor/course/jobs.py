"""What exercises ask of the engine process."""

from gomoku import Point
from tutor.course import judge
from tutor.course.exercises import Exercise
from tutor.jobs.engine_worker import JobContext


def prepare_job(context: JobContext, exercise: Exercise) -> Exercise:
    return judge.prepare(exercise, stop=context.stop)


def judge_job(context: JobContext, exercise: Exercise, move: Point) -> judge.Judgement:
    return judge.judge_move(exercise, move, stop=context.stop)
