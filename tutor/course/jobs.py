"""What exercises ask of the engine process."""

from gomoku import Point
from tutor.course import judge
from tutor.course.exercises import Exercise
from tutor.jobs.engine_worker import JobContext


def prepare_job(context: JobContext, exercise: Exercise) -> Exercise:
    return judge.prepare(exercise, stop=context.stop)


def ruling_job(context: JobContext, exercise: Exercise, move: Point) -> judge.Ruling:
    return judge.ruling(exercise, move, stop=context.stop)
