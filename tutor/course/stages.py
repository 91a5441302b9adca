"""The stages of the course, and where a pupil stands in it. All of it follows from attempts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tutor.course.attempts import AttemptLog
from tutor.course.earlier_lesson_editions import earlier_editions, edition_of
from tutor.course.exercises import Attempt
from tutor.course.lesson_store import stage_lessons
from tutor.course.lessons import Lesson, solved_items
from tutor.data.session import Session
from tutor.data.settings import COURSE_START
from tutor.i18n import N_, _

MOST_STARS = 3

# By id: the title, and what a pupil who passes can do.
_STAGES = {
    "first-steps": (
        N_("First steps"),
        N_("Makes five, and spots and blocks fours and open threes."),
    ),
    "two-threats": (
        N_("Two threats at once"),
        N_("Builds twos, blocks on the right side, and wins with double threats."),
    ),
    "chains": (
        N_("Chains of fours"),
        N_("Finds chains of fours, sets them up, and defends against them."),
    ),
    "attack-and-defence": (
        N_("Attack and defence"),
        N_("Joins threes and fours into a win, and hits back while defending."),
    ),
    "renju": (
        N_("The rules of Renju"),
        N_("Knows the forbidden moves, wins without them as Black, and sets traps as White."),
    ),
    "openings": (
        N_("Openings and tournaments"),
        N_("Knows the common openings, and the opening rules that tournaments use."),
    ),
}


@dataclass(frozen=True)
class Stage:
    id: str
    number: int

    @property
    def title(self) -> str:
        return _(_STAGES[self.id][0])

    @property
    def skills(self) -> str:
        return _(_STAGES[self.id][1])

    @property
    def parts(self) -> tuple[Lesson, ...]:
        """The lessons, then the test."""
        return stage_lessons(self.number)

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return self.parts[:-1]

    @property
    def test(self) -> Lesson:
        return self.parts[-1]


def stages() -> tuple[Stage, ...]:
    return tuple(Stage(name, number) for number, name in enumerate(_STAGES, 1))


def stage_of(lesson_id: str) -> Stage | None:
    return next((each for each in stages() if lesson_id in (p.id for p in each.parts)), None)


@dataclass(frozen=True)
class StageTestResult:
    """One go through a test: whether each question was right, by its id, and when it ended."""

    answers: dict[str, bool]
    at: float

    @property
    def mark(self) -> int:
        return sum(self.answers.values())


class CourseProgress:
    """`attempts` are oldest first. `start` is the id of the stage at which the pupil joined."""

    def __init__(self, attempts: Iterable[Attempt], start: str = "") -> None:
        self._start = list(_STAGES).index(start) if start in _STAGES else 0
        self._attempts: dict[str, list[Attempt]] = defaultdict(list)
        self.solved: set[str] = set()
        self.solved_alone: set[str] = set()
        for attempt in attempts:
            self.note(attempt)

    def note(self, attempt: Attempt) -> None:
        """Take one more attempt into account. Saving it is the caller's business."""
        # An exercise's id is its lesson's, then a digest of its stones.
        self._attempts[attempt.item.rpartition("-")[0]].append(attempt)
        if attempt.solved:
            self.solved.add(attempt.item)
        if attempt.score == 1:
            self.solved_alone.add(attempt.item)

    def stars(self, lesson: Lesson) -> int:
        """One for half the exercises, two for all, and three if at most one needed help."""
        if lesson.is_test or not lesson.exercises:
            return 0
        return max(_stars(items, attempts) for items, attempts in self._editions(lesson))

    def is_done(self, lesson: Lesson) -> bool:
        """What was finished or passed in an earlier release stays so."""
        if lesson.is_test:
            return bool(self.best_pass(lesson))
        return not lesson.exercises or self.stars(lesson) > 1

    def results(self, test: Lesson) -> list[StageTestResult]:
        """Of the test as it is today."""
        return _results(*next(self._editions(test)))

    def best_pass(self, test: Lesson) -> StageTestResult | None:
        return max(self._passes(test), key=lambda result: result.mark, default=None)

    def _passes(self, test: Lesson) -> Iterator[StageTestResult]:
        results = (each for edition in self._editions(test) for each in _results(*edition))
        return (each for each in results if each.mark >= test.pass_mark)

    def _editions(self, lesson: Lesson) -> Iterator[tuple[set[str], list[Attempt]]]:
        """Its exercises and the attempts that count for them, today's and then earlier ones."""
        attempts = self._attempts[f"lesson-{lesson.id}"]
        yield {exercise.id for exercise in lesson.exercises}, attempts
        for number, items in earlier_editions(lesson.id).items():
            yield items, [each for each in attempts if edition_of(each) <= number]

    def passed_at(self, stage: Stage) -> float | None:
        """The first time. A better mark later earns nothing anew."""
        return min((result.at for result in self._passes(stage.test)), default=None)

    @property
    def passed(self) -> list[Stage]:
        return [stage for stage in stages() if self.is_done(stage.test)]

    @property
    def next_lesson(self) -> Lesson | None:
        """Passing a stage's test is a way to skip its lessons."""
        open_stages = (each for each in stages()[self._start :] if not self.is_done(each.test))
        parts = (part for stage in open_stages for part in stage.parts)
        return next((part for part in parts if not self.is_done(part)), None)

    @property
    def total_stars(self) -> int:
        return sum(map(self.stars, _lessons()))

    @property
    def most_stars(self) -> int:
        return MOST_STARS * len(_lessons())


def course_progress_of(session: Session) -> CourseProgress:
    """It reads the disk, and the lessons too."""
    _lessons()
    return CourseProgress(AttemptLog(session).all(), session.settings.get(COURSE_START))


def _stars(items: set[str], attempts: list[Attempt]) -> int:
    solved = items & solved_items(attempts)
    if solved != items:
        return int(2 * len(solved) >= len(items))
    alone = items & {each.item for each in attempts if each.score == 1}
    return MOST_STARS if len(alone) >= max(1, len(items) - 1) else 2


def _results(items: set[str], attempts: list[Attempt]) -> list[StageTestResult]:
    """A test may be spread over days. A new result begins when a question comes up again."""
    results: list[StageTestResult] = []
    for attempt in attempts:
        if attempt.item in items:
            is_new = not results or attempt.item in results[-1].answers
            answers = ({} if is_new else results.pop().answers) | {attempt.item: attempt.score == 1}
            results.append(StageTestResult(answers, attempt.at))
    return results


def _lessons() -> list[Lesson]:
    return [lesson for stage in stages() for lesson in stage.lessons]
