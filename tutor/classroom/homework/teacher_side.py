"""The teacher's side of homework: setting it, its answer keys, and each pupil's work on it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from accounts import Account, clean_name, name_key
from gomoku import ExplainedError
from storage import Store, new_id, parser, plain
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.model import (
    MAX_INSTRUCTIONS,
    MAX_PUZZLES,
    GameTask,
    Homework,
    LessonTask,
    PupilHomeworkProgress,
    without_key,
)
from tutor.classroom.homework.pupil_marks import PupilMarks
from tutor.classroom.homework.store import ATTEMPTS, HomeworkStore
from tutor.classroom.homework.task_sources import lesson_of
from tutor.classroom.roster.classroom import Classroom
from tutor.course import judge
from tutor.course.exercises import Exercise
from tutor.course.lesson_file import under_rule
from tutor.data.class_memberships import ClassMembershipLog
from tutor.data.session import Session


class TeacherHomeworkService:
    """Every request checks, on disk, that the class is the teacher's."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom

    def all(self) -> list[Homework]:
        return self._store.all()

    def find(self, text: str) -> Homework:
        """By id or by title."""
        for homework in self.all():
            if homework.id == text or name_key(homework.title) == name_key(text):
                return homework
        raise ClassroomError(
            "{group} has no homework called {name}.", group=self._classroom.name, name=text
        )

    def assign(
        self,
        title: str,
        *,
        lessons: Sequence[LessonTask] = (),
        puzzles: Sequence[Exercise] = (),
        games: GameTask | None = None,
        max_hints: int | None = None,
        max_undos: int | None = None,
        due: date | None = None,
        instructions: str = "",
        pupils: Sequence[Account] | None = None,
        group: str = "",
    ) -> Homework:
        """The answers go into a key of their own, which no pupil's request reaches.

        It is for the whole class, or else for `pupils`, who may be shown as a `group`.
        """
        if pupils is not None and not pupils:
            raise ClassroomError("Choose at least one pupil.")
        puzzles = list({puzzle.id: puzzle for puzzle in puzzles}.values())
        if not (lessons or puzzles or games):
            raise ClassroomError("Choose at least one lesson, puzzle or game.")
        if len(puzzles) > MAX_PUZZLES:
            raise ClassroomError("Homework can have at most {limit} puzzles.", limit=MAX_PUZZLES)
        questions = tuple(plain(without_key(puzzle)) for puzzle in puzzles)
        homework = Homework(
            new_id(),
            self._free_title(title),
            tuple(dict.fromkeys(lessons)),
            questions,
            games,
            max_hints,
            max_undos,
            due,
            time.time(),
            instructions=_instructions(instructions),
            pupils=tuple(dict.fromkeys(pupil.id for pupil in pupils or ())),
            group=group,
            needs_moves=True,
        )
        try:
            parser(Homework)(plain(homework))
        except ValueError as error:
            raise ClassroomError("This homework cannot be set: {cause}", cause=error) from error
        self._keys.write(homework.id, plain(puzzles))
        return self._store.put(homework)

    def change(
        self, homework: Homework, title: str, due: date | None, instructions: str | None = None
    ) -> Homework:
        current = self.find(homework.id)
        if instructions is not None:
            current = replace(current, instructions=_instructions(instructions))
        return self._store.put(replace(current, title=self._free_title(title, current), due=due))

    def close(self, homework: Homework, *, closed: bool = True) -> Homework:
        """Closed homework leaves the pupils' lists, and keeps its marks."""
        current = self.find(homework.id)
        at = current.closed_at if current.closed else time.time()
        return self._store.put(replace(current, closed=closed, closed_at=at * closed))

    def delete(self, homework: Homework) -> None:
        self._store.remove(homework.id)
        self._keys.delete(homework.id)

    def answer_key(self, homework: Homework) -> list[Exercise]:
        key = self._keys.read(homework.id, parser(list[Exercise]))
        return key or homework.exercises()

    def questions(self, homework: Homework) -> dict[str, Exercise]:
        """Every exercise of a homework by its id, with such answers as need no search."""
        found = {}
        for task in homework.tasks_of(LessonTask):
            with suppress(ExplainedError):  # a lesson that the course no longer has
                for exercise in under_rule(lesson_of(task), task.rule).exercises:
                    is_plain = not exercise.goal.needs_engine
                    found[exercise.id] = judge.prepare(exercise) if is_plain else exercise
        return found | {exercise.id: exercise for exercise in self.answer_key(homework)}

    def stamps(self, pupils: Sequence[Account]) -> object:
        """Changes whenever the homework, or the work of one of these pupils, does."""
        directory = self._classroom.session.folder.directory
        logs = (directory.space(pupil.id).at(ATTEMPTS) for pupil in pupils)
        return [store.stamps() for store in (self._classroom.space.at("homework"), *logs)]

    def gradebook(self) -> list[tuple[Account, list[PupilHomeworkProgress]]]:
        """Each pupil, with their work on each homework in the order of `all`.

        After them come those who have moved to another class and have marks in this one.
        """
        return self._book(self.all())

    def work_on(self, homework: Homework) -> list[tuple[Account, PupilHomeworkProgress]]:
        """The pupils to whom it is set, with their work."""
        return [(pupil, work) for pupil, (work,) in self._book([homework]) if work.is_set]

    def work_of(self, pupil: Account, homework: Sequence[Homework]) -> list[PupilHomeworkProgress]:
        """The marks for a class's homework are its teachers', whoever teaches the pupil now."""
        class_id = self._classroom.school_class().id
        marks = PupilMarks(Session(self._classroom.session.folder, pupil), pupil)
        return [marks.work_on(each, class_id) for each in homework]

    def _book(
        self, homework: Sequence[Homework]
    ) -> list[tuple[Account, list[PupilHomeworkProgress]]]:
        classroom = self._classroom
        book = [(pupil, self.work_of(pupil, homework)) for pupil in classroom.pupils()]
        for pupil in classroom.session.folder.directory.accounts():
            is_elsewhere = pupil.class_id != classroom.id and not pupil.archived
            if is_elsewhere and self._may_have_been_here(pupil, homework):
                works = self.work_of(pupil, homework)
                book += [(pupil, works)] * any(work.is_set for work in works)
        return book

    def _may_have_been_here(self, pupil: Account, homework: Sequence[Homework]) -> bool:
        """Spares reading the work of all the school's other pupils."""
        home = self._classroom.session.folder.directory.space(pupil.id)
        memberships, tried = ClassMembershipLog(home), home.at(ATTEMPTS).stamps()
        return any(
            each.id in tried or memberships.class_at(each.ends_at, "") == self._classroom.id
            for each in homework
        )

    def _free_title(self, title: str, renamed: Homework | None = None) -> str:
        if not name_key(title):
            raise ClassroomError("Give the homework a title.")
        title = clean_name(title)
        others = (each for each in self.all() if not renamed or each.id != renamed.id)
        if any(name_key(h.title) == name_key(title) for h in others):
            raise ClassroomError("There is already homework called {name}.", name=title)
        return title

    @property
    def _store(self) -> HomeworkStore:
        return HomeworkStore(self._classroom.space)

    @property
    def _keys(self) -> Store:
        return self._classroom.space.at("answer-keys")


def _instructions(text: str) -> str:
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.splitlines())
    text = "\n".join(line.rstrip() for line in lines).strip()
    if len(text) > MAX_INSTRUCTIONS:
        raise ClassroomError(
            "Instructions can have at most {limit} characters.", limit=MAX_INSTRUCTIONS
        )
    return text
