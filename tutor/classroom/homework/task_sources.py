"""What homework is made of: lessons, shipped puzzles, and the puzzles that a teacher made."""

import random
from collections.abc import Iterable
from enum import StrEnum

import tomli_w

from accounts import NotAllowedError
from gomoku import Position, Rule
from storage import Store, new_id, parser, plain
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.model import Homework, LessonTask
from tutor.common.concepts import Concept
from tutor.course import judge, puzzles
from tutor.course.exercises import Exercise
from tutor.course.lesson_file import load_toml, parse_lesson
from tutor.course.lesson_store import OWN_PREFIX, LessonCatalogue, course
from tutor.course.lessons import Lesson
from tutor.data.session import Session
from tutor.i18n import _
from tutor.jobs.engine_worker import JobContext


class Difficulty(StrEnum):
    """The thirds, by rating, of the puzzles on a theme."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def lesson_task(lesson: Lesson, rule: Rule = Rule.FREESTYLE) -> LessonTask:
    items = tuple(exercise.id for exercise in lesson.exercises)
    if not items:
        raise ClassroomError("{name} has no exercises to hand in.", name=str(lesson.title))
    source = _pupils_copy(lesson.source) if lesson.id.startswith(OWN_PREFIX) else ""
    return LessonTask(lesson.id, tuple(lesson.title.versions.items()), items, rule, source)


def _pupils_copy(source: str) -> str:
    """Without the comments and hidden steps, which are the teacher's own."""
    data = load_toml(source)
    data["step"] = [step for step in data["step"] if not step.get("replaced")]
    return tomli_w.dumps(data)


def caution_for(task: LessonTask) -> str:
    """With no connection, only the lesson's own file can tell a pupil whether a move is right."""
    text = _("Pupils' computers get {name} with any answers that you wrote.")
    return text.format(name=task.title) if task.source else ""


def lesson_of(task: LessonTask) -> Lesson:
    if task.source:
        return parse_lesson(task.source, task.lesson_id)
    return LessonCatalogue(course()).get(task.lesson_id).only(task.items)


def task_name(homework: Homework, item: str) -> str:
    """What an attempt at this item was an attempt at."""
    if not item:
        return _("Game")
    for task in homework.tasks:
        if item in task.items:
            number = task.items.index(item) + 1
            if isinstance(task, LessonTask):
                return _("{lesson}, exercise {number}").format(lesson=task.title, number=number)
            return _("Puzzle {number}").format(number=number)
    return item


def draw_puzzles(
    count: int,
    rule: Rule,
    theme: Concept | None,
    difficulty: Difficulty,
    earlier: Iterable[Homework],
) -> list[Exercise]:
    """Shipped puzzles, the easiest first. Those set `earlier` come up only when others run out."""
    ranked = sorted(puzzles.matching(rule, theme), key=lambda puzzle: puzzle.rating)
    if not ranked:
        raise ClassroomError("No shipped puzzle has this theme under this rule.")
    used = {item for homework in earlier for item in homework.items}
    wanted = list(Difficulty).index(difficulty)
    order = sorted(
        range(len(ranked)),
        key=lambda at: (
            ranked[at].id in used,
            abs(3 * at // len(ranked) - wanted),
            random.random(),
        ),
    )
    return [ranked[at].exercise() for at in sorted(order[:count])]


def solve_own_puzzle(context: JobContext, position: Position) -> Exercise:
    """For the engine process. It refuses a position in which it can prove nothing."""
    return judge.custom_exercise(f"own-{new_id()}", position, stop=context.stop)


class TeacherPuzzleStore:
    """The puzzles that a teacher made, with their answers, for any of their classes."""

    def __init__(self, session: Session) -> None:
        if not session.refresh().is_teacher:
            raise NotAllowedError("Only a teacher can do this.")
        self._store: Store = session.space("own-puzzles")

    def all(self) -> list[Exercise]:
        """Oldest first."""
        stamps, found = self._store.stamps(), self._store.read_all(parser(Exercise))
        return [found[name] for name in sorted(found, key=lambda name: stamps.get(name, (0, 0)))]

    def add(self, exercise: Exercise) -> None:
        self._store.write(exercise.id, plain(exercise))

    def remove(self, exercise: Exercise) -> None:
        self._store.delete(exercise.id)
