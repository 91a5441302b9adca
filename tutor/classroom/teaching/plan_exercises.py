"""The exercises and the homework of a plan's steps, drawn for one class."""

from collections.abc import Iterable
from datetime import date
from itertools import count

from accounts import name_key
from tutor.classroom.homework.model import Homework
from tutor.classroom.homework.task_sources import draw_puzzles, lesson_task
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.live.messages import Classwork
from tutor.classroom.plans.model import ExerciseStep, HomeworkStep, Plan, PuzzleCriteria
from tutor.classroom.roster.classroom import Classroom
from tutor.course import judge
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.lesson_file import under_rule
from tutor.course.lesson_store import LessonCatalogue, course
from tutor.course.lessons import Lesson
from tutor.course.puzzles import puzzle_named

PROJECTED_OF_EACH = 2  # from the lesson, the easier puzzles and the harder ones
TITLE_LENGTH = 40


def classwork_of(classroom: Classroom, plan: Plan, step: ExerciseStep) -> Classwork:
    easier, harder = (
        [each.id for each in _draw(classroom, plan, choice)]
        for choice in (step.easier, step.harder)
    )
    items = tuple(each.id for each in _lesson(plan, step.lesson).exercises) if step.lesson else ()
    return Classwork(step.lesson, items, (*easier,), tuple(p for p in harder if p not in easier))


def projected_exercises(plan: Plan, work: Classwork) -> list[Exercise]:
    """A few to solve together: those that stand by themselves, with an answer that is at hand."""
    own = _lesson(plan, work.lesson).exercises if work.lesson else []
    plain = [
        each for each in own if not each.goal.needs_engine and each.goal is not ExerciseGoal.FIND
    ]
    puzzles = (*work.easier[:PROJECTED_OF_EACH], *work.harder[:PROJECTED_OF_EACH])
    prepared = map(judge.prepare, plain[:PROJECTED_OF_EACH])
    return [*prepared, *(puzzle_named(each).exercise() for each in puzzles)]


def set_homework(
    classroom: Classroom, plan: Plan, step: HomeworkStep, due: date | None
) -> Homework:
    homework = TeacherHomeworkService(classroom)
    return homework.assign(
        unused_name(str(plan.title), (each.title for each in homework.all())),
        lessons=[lesson_task(_lesson(plan, step.lesson), plan.rule)] if step.lesson else [],
        puzzles=_draw(classroom, plan, step.puzzles),
        games=step.games,
        due=due,
        instructions=str(step.shown.text),
    )


def unused_name(title: str, others: Iterable[str]) -> str:
    name, taken = title[:TITLE_LENGTH].strip(), set(map(name_key, others))
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


def _lesson(plan: Plan, lesson_id: str) -> Lesson:
    return under_rule(LessonCatalogue(course()).get(lesson_id), plan.rule)


def _draw(classroom: Classroom, plan: Plan, choice: PuzzleCriteria | None) -> list[Exercise]:
    if choice is None:
        return []
    earlier = TeacherHomeworkService(classroom).all()
    return draw_puzzles(choice.count, plan.rule, choice.concept, choice.difficulty, earlier)
