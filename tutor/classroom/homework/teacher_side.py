"""The teacher's side of one class. Every request checks, on disk, that the class is theirs."""

import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from accounts import Account, AccountError, Pupil, SchoolClass, SignInCard, clean_name, name_key
from gomoku import ExplainedError
from storage import Store, new_id, parser, plain
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.material import lesson_of
from tutor.classroom.homework.model import (
    MAX_INSTRUCTIONS,
    MAX_PUZZLES,
    GameTask,
    Homework,
    LessonTask,
    PupilWork,
    without_key,
)
from tutor.classroom.homework.store import HomeworkStore, TryStore
from tutor.course import judge
from tutor.course.exercises import Exercise
from tutor.course.lesson_file import under_rule
from tutor.data.keys import teacher_key
from tutor.data.session import Session

Progress = Callable[[int, int], None]


class Classroom:
    def __init__(self, session: Session, class_id: str) -> None:
        self.session = session
        self.id = class_id
        self._classes = session.folder.classes
        self.name = self.school_class().name

    @classmethod
    def create(cls, session: Session, name: str) -> "Classroom":
        made = session.folder.classes.create(session.id, name)
        teacher_key(session)  # From now on every copy of the folder has it.
        return cls(session, made.id)

    @classmethod
    def named_or_new(cls, session: Session, name: str) -> "Classroom":
        try:
            return cls.create(session, name)
        except AccountError:
            if existing := cls.named(session, name):
                return existing
            raise

    @classmethod
    def all(cls, session: Session) -> list["Classroom"]:
        return [cls(session, each.id) for each in session.folder.classes.taught_by(session.id)]

    @classmethod
    def named(cls, session: Session, name: str) -> "Classroom | None":
        return next((c for c in cls.all(session) if name_key(c.name) == name_key(name)), None)

    def school_class(self) -> SchoolClass:
        return self._classes.own_class(self.session.id, self.id)

    def rename(self, name: str) -> None:
        self.name = self._classes.rename(self.session.id, self.id, name).name

    def change_code(self) -> None:
        self._classes.change_code(self.session.id, self.id)

    def delete(self) -> None:
        self._classes.delete(self.session.id, self.id)

    # Pupils

    def pupils(self, *, archived: bool = False) -> list[Account]:
        return self._classes.members(self.school_class().id, archived=archived)

    def find_pupil(self, text: str) -> Account:
        """By account name, or else by a student number or a name that only one pupil has."""
        pupils, key = self.pupils(archived=True), name_key(text)
        found = [pupil for pupil in pupils if name_key(pupil.username) == key] or [
            pupil for pupil in pupils if key and key in map(name_key, (pupil.number, pupil.name))
        ]
        if len(found) > 1:
            names = ", ".join(pupil.username for pupil in found)
            raise ClassroomError("Say which pupil you mean: {names}", names=names)
        if not found:
            raise ClassroomError("{group} has no pupil called {name}.", group=self.name, name=text)
        return found[0]

    def newcomers(self, roster: Sequence[Pupil]) -> list[Pupil]:
        return self._classes.newcomers(self.school_class().id, roster)

    def enrol(
        self, roster: Sequence[Pupil], on_progress: Progress | None = None
    ) -> list[SignInCard]:
        """Add the pupils who are not here yet, so that importing a list twice doubles nobody."""
        classes, teacher_id = self._classes, self.session.id
        return classes.enrol(teacher_id, self.id, roster, on_progress, only_newcomers=True)

    def new_cards(
        self, pupils: Sequence[Account], on_progress: Progress | None = None
    ) -> list[SignInCard]:
        return self._classes.reset_codes(self.session.id, [p.id for p in pupils], on_progress)

    def edit(self, pupil: Account, line: Pupil) -> None:
        self._classes.edit_pupil(self.session.id, pupil.id, line)

    def move(self, pupil: Account, target: "Classroom | None") -> None:
        self._classes.move_pupil(self.session.id, pupil.id, target.id if target else None)

    def archive(self, pupil: Account, *, archived: bool = True) -> None:
        self._classes.archive_pupil(self.session.id, pupil.id, archived=archived)

    def erase(self, pupil: Account) -> None:
        self._classes.erase_pupil(self.session.id, pupil.id)

    # Homework

    def homework(self) -> list[Homework]:
        return self._board.all()

    def find_homework(self, text: str) -> Homework:
        """By id or by title."""
        for homework in self.homework():
            if homework.id == text or name_key(homework.title) == name_key(text):
                return homework
        raise ClassroomError("{group} has no homework called {name}.", group=self.name, name=text)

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
        return self._board.put(homework)

    def change_homework(
        self, homework: Homework, title: str, due: date | None, instructions: str | None = None
    ) -> Homework:
        current = self.find_homework(homework.id)
        if instructions is not None:
            current = replace(current, instructions=_instructions(instructions))
        return self._board.put(replace(current, title=self._free_title(title, current), due=due))

    def close_homework(self, homework: Homework, *, closed: bool = True) -> Homework:
        """Closed homework leaves the pupils' lists, and keeps its marks."""
        return self._board.put(replace(self.find_homework(homework.id), closed=closed))

    def delete_homework(self, homework: Homework) -> None:
        self._board.remove(homework.id)
        self._keys.delete(homework.id)

    def answer_key(self, homework: Homework) -> list[Exercise]:
        key = self._keys.read(homework.id, parser(list[Exercise]))
        return key or homework.exercises()

    def questions(self, homework: Homework) -> dict[str, Exercise]:
        """Every exercise of a homework by its id, with such answers as need no search."""
        found = {}
        for task in homework.lessons:
            with suppress(ExplainedError):  # a lesson that the course no longer has
                for exercise in under_rule(lesson_of(task), task.rule).exercises:
                    is_plain = not exercise.goal.needs_engine
                    found[exercise.id] = judge.prepare(exercise) if is_plain else exercise
        return found | {exercise.id: exercise for exercise in self.answer_key(homework)}

    def stamps(self, pupils: Sequence[Account]) -> object:
        """Changes whenever the homework, or the work of one of these pupils, does."""
        directory = self.session.folder.directory
        logs = (directory.space(pupil.id).at(TryStore.FEATURE) for pupil in pupils)
        return [store.stamps() for store in (self.space.at("homework"), *logs)]

    def gradebook(self) -> list[tuple[Account, list[PupilWork]]]:
        """Each pupil, with their work on each homework in the order of `homework`."""
        homework = self.homework()
        book = []
        for pupil in self.pupils():
            logbook = self._logbook(pupil)
            works = [
                logbook.work_on(each) if each.is_for(pupil.id) else PupilWork(each, is_set=False)
                for each in homework
            ]
            book.append((pupil, works))
        return book

    def work_on(self, homework: Homework) -> list[tuple[Account, PupilWork]]:
        """The pupils to whom it is set, with their work."""
        pupils = (pupil for pupil in self.pupils() if homework.is_for(pupil.id))
        return [(pupil, self._logbook(pupil).work_on(homework)) for pupil in pupils]

    def _logbook(self, pupil: Account) -> TryStore:
        return TryStore(self.session.space_of(pupil.id, TryStore.FEATURE))

    def _free_title(self, title: str, renamed: Homework | None = None) -> str:
        if not name_key(title):
            raise ClassroomError("Give the homework a title.")
        title = clean_name(title)
        others = (each for each in self.homework() if not renamed or each.id != renamed.id)
        if any(name_key(h.title) == name_key(title) for h in others):
            raise ClassroomError("There is already homework called {name}.", name=title)
        return title

    @property
    def space(self) -> Store:
        return self._classes.space(self.school_class().id)

    @property
    def _board(self) -> HomeworkStore:
        return HomeworkStore(self.space)

    @property
    def _keys(self) -> Store:
        return self.space.at("answer-keys")


def _instructions(text: str) -> str:
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.splitlines())
    text = "\n".join(line.rstrip() for line in lines).strip()
    if len(text) > MAX_INSTRUCTIONS:
        raise ClassroomError(
            "Instructions can have at most {limit} characters.", limit=MAX_INSTRUCTIONS
        )
    return text


def parse_due(text: str) -> date | None:
    """A date with the year first, the one order that every country reads alike. Blank is None."""
    if not (key := name_key(text)):
        return None
    if match := re.fullmatch(r"(2\d{3})[-/.年](\d{1,2})[-/.月](\d{1,2})日?", key, re.ASCII):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise ClassroomError("{text} is not a date. Write it as 2027-03-15.", text=text[:30])
