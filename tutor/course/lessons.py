"""Lessons: steps of text with a diagram or an exercise, and how far a pupil has come."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from gomoku import Point, Position
from tutor.common.concepts import Concept
from tutor.course.exercises import Attempt, Exercise
from tutor.i18n import language

COURSE_FOLDER = Path(__file__).with_name("syllabus")


@dataclass(frozen=True)
class MultilingualText:
    """An author's words, by language. One language stands in for any that is missing."""

    versions: Mapping[str, str]

    def __str__(self) -> str:
        return self.versions.get(language()) or next(iter(self.versions.values()), "")


# An author's answers to wrong first moves. That for None covers the rest.
WrongMoveReplies = Mapping[Point | None, MultilingualText]


@dataclass(frozen=True)
class LessonStep:
    """`lit` stones glow, `lettered` points are named A, B, C, and `after` follows a solution."""

    text: MultilingualText
    position: Position
    lit: tuple[Point, ...]
    lettered: tuple[Point, ...]
    exercise: Exercise | None
    after: MultilingualText
    replies: WrongMoveReplies


@dataclass(frozen=True)
class Lesson:
    """`source` is the file's text. With `suits_any_rule`, the pupil chooses the rule.

    A test has a `pass_mark`. The exercises of a drill come back on a schedule.
    """

    id: str
    title: MultilingualText
    summary: MultilingualText
    concept: Concept
    steps: tuple[LessonStep, ...]
    suits_any_rule: bool
    source: str
    pass_mark: int = 0
    is_drill: bool = False
    every_step: tuple[LessonStep, ...] = ()  # With those that were replaced, for older homework.

    @property
    def is_test(self) -> bool:
        return self.pass_mark > 0

    @property
    def exercises(self) -> list[Exercise]:
        return [step.exercise for step in self.steps if step.exercise]

    def only(self, items: Collection[str]) -> "Lesson":
        """The lesson as far as these exercises go, as homework that was set earlier knew it."""
        known = self.every_step or self.steps
        steps = [step for step in known if not step.exercise or step.exercise.id in items]
        if len(steps) < len(self.steps):
            while steps[1:] and not steps[-1].exercise:
                steps.pop()
        return replace(self, steps=tuple(steps)) if steps else self

    def solved_count(self, solved: set[str]) -> int:
        return sum(exercise.id in solved for exercise in self.exercises)

    def is_finished(self, solved: set[str]) -> bool:
        return self.solved_count(solved) == len(self.exercises)

    def resume_step(self, solved: set[str]) -> int:
        """The step after the last exercise of an unbroken solved run; 0 if all are solved."""
        start = 0
        for index, step in enumerate(self.steps):
            if step.exercise and step.exercise.id not in solved:
                return start
            start = index + 1 if step.exercise else start
        return 0


def solved_items(attempts: Iterable[Attempt]) -> set[str]:
    return {attempt.item for attempt in attempts if attempt.solved}
