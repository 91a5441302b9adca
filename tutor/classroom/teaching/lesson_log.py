"""What happened in each lesson of a class: how far its plan came, and what the pupils answered."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from gomoku import Point, parse_point
from storage import Store, parser, plain
from tutor.classroom.live.messages import (
    Classwork,
    ExerciseResults,
    QuestionScore,
    RightAnswer,
    ShownBoard,
)
from tutor.classroom.live.referee import LESSON_LENGTH
from tutor.classroom.plans.model import Plan
from tutor.classroom.roster.classroom import Classroom
from tutor.course.exercises import Time
from tutor.data.erasures import erasures

TITLE_STEP = -1


@dataclass(frozen=True)
class AskedQuestion:
    """`votes` are points, by pupil. With no right answer, they count for nobody's score."""

    shown: ShownBoard
    answer: RightAnswer
    votes: dict[str, str]

    @property
    def points(self) -> list[Point]:
        return [*map(parse_point, self.votes.values())]

    @property
    def marks(self) -> dict[str, bool]:
        right = [*map(str, self.answer.points)]
        return {pupil: vote in right for pupil, vote in self.votes.items() if right}


@dataclass(frozen=True)
class LessonLog:
    """It holds no names. `pupils` were in the class on the day, whether or not they came.

    A `stage` is one press of Next within the plan's `step`. `classwork` and the titles of the
    `homework` go by the id of their board. A plan `is_taught` once half of it is shown.
    """

    id: str
    began: Time
    plan: str = ""
    title: dict[str, str] = field(default_factory=dict)
    pupils: tuple[str, ...] = ()
    step: int = TITLE_STEP
    stage: int = 0
    is_taught: bool = False
    is_over: bool = False
    questions: tuple[AskedQuestion, ...] = ()
    classwork: dict[str, Classwork] = field(default_factory=dict)
    results: dict[str, ExerciseResults] = field(default_factory=dict)
    homework: dict[str, str] = field(default_factory=dict)

    @property
    def day(self) -> date:
        return date.fromtimestamp(self.began)

    @property
    def is_cut_short(self) -> bool:
        """Whether starting again carries it on."""
        return not self.is_over and abs(time.time() - self.began) < LESSON_LENGTH.total_seconds()

    def question(self, board_id: str) -> AskedQuestion | None:
        return next((each for each in self.questions if each.shown.id == board_id), None)

    def scores(self) -> dict[str, QuestionScore]:
        marks = [mark for each in self.questions for mark in each.marks.items()]
        right = Counter(pupil for pupil, is_right in marks if is_right)
        answered = Counter(pupil for pupil, _is_right in marks)
        return {pupil: QuestionScore(right[pupil], count) for pupil, count in answered.items()}

    def of_pupils(self, pupil_ids: Sequence[str]) -> "LessonLog":
        """With nothing of anybody else."""
        questions = tuple(
            replace(each, votes={p: v for p, v in each.votes.items() if p in pupil_ids})
            for each in self.questions
        )
        results = {pupil: each for pupil, each in self.results.items() if pupil in pupil_ids}
        return replace(self, pupils=tuple(pupil_ids), questions=questions, results=results)


class LessonLogStore:
    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom

    def all(self) -> list[LessonLog]:
        """The latest first. Whatever they still hold of an erased pupil is deleted."""
        erased, logs = set(erasures(self._store).names()), []
        for log in self._store.read_all(parser(LessonLog)).values():
            logs.append(kept := log.of_pupils([each for each in log.pupils if each not in erased]))
            if kept != log:
                self.keep(kept)
        return sorted(logs, key=lambda log: -log.began)

    def keep(self, log: LessonLog) -> None:
        self._store.write(log.id, plain(log))

    @property
    def _store(self) -> Store:
        return self._classroom.space.at("lessons-taught")


def next_plan(year: Sequence[Plan], logs: Sequence[LessonLog]) -> Plan | None:
    """The plan that was cut short, or else the one after the last that was taught."""
    ids = [plan.id for plan in year]
    for log in logs:
        if log.plan in ids and log is logs[0] and log.is_cut_short:
            return year[ids.index(log.plan)]
        if log.plan in ids and log.is_taught:
            return next(iter(year[ids.index(log.plan) + 1 :]), None)
    return year[0]
