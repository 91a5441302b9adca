"""A lesson plan: timed parts, made of steps that are run one after another."""

from dataclasses import dataclass

from gomoku import OpeningRule, Point, Rule
from tutor.classroom.homework.model import GameTask
from tutor.classroom.homework.task_sources import Difficulty
from tutor.common.concepts import Concept
from tutor.course.lessons import LessonStep, MultilingualText
from tutor.i18n import _


@dataclass(frozen=True)
class PuzzleCriteria:
    """What to ask `draw_puzzles` for, under the plan's rule."""

    concept: Concept
    difficulty: Difficulty
    count: int


@dataclass(frozen=True)
class PlanStep:
    """A slide. `shown` has the board and the projector's line. `say` is for the teacher alone.

    `facts` are what the words claim about the board, written so that the engine can check them.
    """

    shown: LessonStep
    say: MultilingualText
    facts: tuple[str, ...]


@dataclass(frozen=True)
class QuestionStep(PlanStep):
    """One point is the answer: a lettered one, if there are letters.

    `asks` is the test that the right answers pass and no other does, or "" if the author is the
    only judge. `shown.after` explains the answer, and `shown.replies` meet the likely wrong ones.
    """

    asks: str

    @property
    def answers(self) -> tuple[Point, ...]:
        return self.shown.exercise.answers if self.shown.exercise else ()


@dataclass(frozen=True)
class ExerciseStep(PlanStep):
    """`lesson` is the id of a course lesson, or "". The puzzles are for those who need others."""

    lesson: str
    easier: PuzzleCriteria | None
    harder: PuzzleCriteria | None


@dataclass(frozen=True)
class GameStep(PlanStep):
    """Pupils play each other from `shown.position`. `clock` is each side's minutes, or 0.

    Games that are a round are paired and scored by a Swiss event.
    """

    clock: int
    opening_rule: OpeningRule | None
    is_round: bool


@dataclass(frozen=True)
class HomeworkStep(PlanStep):
    lesson: str
    puzzles: PuzzleCriteria | None
    games: GameTask | None


@dataclass(frozen=True)
class PlanPart:
    title: MultilingualText
    minutes: int
    steps: tuple[PlanStep, ...]


@dataclass(frozen=True)
class Plan:
    """`prepare` is read before class, and may be empty."""

    id: str
    title: MultilingualText
    aim: MultilingualText
    prepare: MultilingualText
    concept: Concept
    rule: Rule
    parts: tuple[PlanPart, ...]

    @property
    def steps(self) -> list[PlanStep]:
        return [step for part in self.parts for step in part.steps]

    def time_of(self, part: PlanPart) -> str:
        start = sum(each.minutes for each in self.parts[: self.parts.index(part)])
        return _("Minutes {start}–{end}").format(start=start, end=start + part.minutes)
