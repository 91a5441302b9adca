"""What exercises ask of the engine process."""

from gomoku import Point
from tutor.services.engine_process import JobContext
from tutor.teaching import judge
from tutor.teaching.exercises import Exercise


def prepare_job(context: JobContext, exercise: Exercise) -> Exercise:
    return judge.prepare(exercise, stop=context.stop)


def ruling_job(context: JobContext, exercise: Exercise, move: Point) -> judge.Ruling:
    return judge.ruling(exercise, move, stop=context.stop)
