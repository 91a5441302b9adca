"""The shipped course, and the lessons that teachers keep in the data folder."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import count, pairwise
from pathlib import Path

from accounts import NotAllowedError
from gomoku import GomokuError, Rule
from storage import write_atomically
from tutor.common.errors import UnusableMaterialError
from tutor.course import judge
from tutor.course.lesson_file import at_step, read_lesson, under_rule
from tutor.course.lessons import COURSE_FOLDER, Lesson
from tutor.data.chosen_files import file_name
from tutor.data.folder import make_folder
from tutor.data.session import Session
from tutor.data.stores import FolderStores
from tutor.jobs.engine_worker import JobContext

OWN_PREFIX = "own-"
# Notepad adds ".txt" to whatever name is typed.
_FILE_NAME = re.compile(r"([^.~].*?)\.toml(?:\.txt)?", re.IGNORECASE)


@dataclass(frozen=True)
class LessonCatalogue:
    """`problems` holds one error for each teacher's file that could not be read."""

    lessons: tuple[Lesson, ...]
    problems: tuple[UnusableMaterialError, ...] = ()

    def get(self, lesson_id: str) -> Lesson:
        for lesson in self.lessons:
            if lesson.id == lesson_id:
                return lesson
        raise UnusableMaterialError("there is no lesson {name}", name=repr(lesson_id))

    @property
    def own(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.id.startswith(OWN_PREFIX)]

    def after(self, lesson_id: str) -> Lesson | None:
        return {one.id: other for one, other in pairwise(self.lessons)}.get(lesson_id)


@cache
def stage_lessons(number: int) -> tuple[Lesson, ...]:
    """A file's name starts with its stage and its place there, which the id leaves out."""
    paths = sorted(COURSE_FOLDER.glob(f"{number}*.toml"))
    return tuple(read_lesson(path, path.stem.partition("-")[2]) for path in paths)


def course() -> tuple[Lesson, ...]:
    """The shipped lessons and tests, in teaching order."""
    return tuple(lesson for number in range(1, 10) for lesson in stage_lessons(number))


def lesson_folder(folder: FolderStores) -> Path:
    return folder.path / "lessons"


class LessonStore:
    """The lessons of a data folder. Teachers' own are text files, which they may edit there."""

    def __init__(self, folder: FolderStores) -> None:
        self._folder = lesson_folder(folder)

    def catalogue(self) -> LessonCatalogue:
        """The course, then the teachers' lessons by file name. One bad file hides no other."""
        lessons: dict[str, Lesson] = {}
        problems = []
        for path in sorted(self._folder.glob("*")):
            if _FILE_NAME.fullmatch(path.name) and path.is_file():
                try:
                    lesson = read_own_lesson(path)
                    lessons.setdefault(lesson.id, lesson)
                except UnusableMaterialError as error:
                    problems.append(error)
        return LessonCatalogue((*course(), *lessons.values()), tuple(problems))

    def free_id(self, title: str) -> str:
        """For a new lesson. The prefix keeps it from being a name that Windows reserves."""
        stem = unicodedata.normalize("NFC", file_name("lesson", title))
        taken = {path.name.casefold().partition(".")[0] for path in self._folder.glob("*")}
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return OWN_PREFIX + next(name for name in names if name.casefold() not in taken)

    def would_replace(self, lesson: Lesson) -> bool:
        return self._path(lesson).exists()

    def install(self, session: Session, lesson: Lesson) -> None:
        """Add a lesson for everyone, in place of any of the same name."""
        _require_teacher(session)
        make_folder(self._folder)
        write_atomically(self._path(lesson), lesson.source.encode())

    def remove(self, session: Session, lesson: Lesson) -> None:
        _require_teacher(session)
        self._path(lesson).unlink()

    def _path(self, lesson: Lesson) -> Path:
        return self._folder / f"{Path(lesson.id.removeprefix(OWN_PREFIX)).name}.toml"


def _require_teacher(session: Session) -> None:
    if not session.refresh().is_teacher:
        raise NotAllowedError("Only a teacher can add or remove a lesson.")


def read_own_lesson(path: Path) -> Lesson:
    named = _FILE_NAME.fullmatch(path.name)
    name = unicodedata.normalize("NFC", named[1] if named else path.stem)
    try:
        return read_lesson(path, OWN_PREFIX + name)
    except (GomokuError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnusableMaterialError("{file}: {cause}", file=path.name, cause=cause) from error


def check_lesson(context: JobContext, lesson: Lesson) -> list[UnusableMaterialError]:
    """Solve every exercise, under every rule that the lesson allows. It needs the engine."""
    problems: dict[str, UnusableMaterialError] = {}
    for rule in Rule if lesson.suits_any_rule else [Rule.FREESTYLE]:
        for error in _problems_under(context, lesson, rule):
            named = UnusableMaterialError("{cause} (rule: {rule})", cause=error, rule=rule.value)
            problems.setdefault(str(error), error if rule is Rule.FREESTYLE else named)
    return list(problems.values())


def _problems_under(context: JobContext, lesson: Lesson, rule: Rule) -> list[UnusableMaterialError]:
    try:
        steps = under_rule(lesson, rule).steps
    except UnusableMaterialError as error:
        return [error]
    problems = []
    for number, step in enumerate(steps, 1):
        try:
            with at_step(number):
                if step.exercise:
                    judge.prepare(step.exercise, stop=context.stop)
        except UnusableMaterialError as error:
            problems.append(error)
    return problems


def save_example(path: Path) -> None:
    """A short lesson with every setting explained, for a teacher to start from."""
    write_atomically(path, COURSE_FOLDER.with_name("example-lesson.toml").read_bytes())
