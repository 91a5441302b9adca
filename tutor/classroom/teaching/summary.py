"""The summary of a lesson. It judges nobody, and nothing, on fewer than three answers."""

from dataclasses import dataclass

from tutor.classroom.live.game import LivePlayer
from tutor.classroom.live.messages import Classwork, ExerciseResult, QuestionScore
from tutor.classroom.roster.attendance import Attendance
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.sign_in_names import name_labels
from tutor.classroom.teaching.lesson_log import AskedQuestion, LessonLog

ENOUGH_ANSWERS = 3


@dataclass(frozen=True)
class FirstTryScore:
    """How many answers were right at the first try, of how many."""

    right: int
    total: int

    @property
    def is_enough(self) -> bool:
        return self.total >= ENOUGH_ANSWERS

    @property
    def is_weak(self) -> bool:
        return self.is_enough and 2 * self.right < self.total


@dataclass(frozen=True)
class LessonSummary:
    """Each of the `exercises` is given by its set, and its number there."""

    log: LessonLog
    came: list[tuple[LivePlayer, FirstTryScore]]
    absent: list[LivePlayer]
    questions: list[tuple[AskedQuestion, FirstTryScore]]
    exercises: list[tuple[Classwork, int, FirstTryScore]]

    @property
    def need_help(self) -> list[tuple[LivePlayer, FirstTryScore]]:
        weak = [each for each in self.came if each[1].is_weak]
        return sorted(weak, key=lambda each: each[1].right / each[1].total)


def summary_of(classroom: Classroom, log: LessonLog) -> LessonSummary:
    """Who came is the day's attendance, so it follows the teacher's corrections."""
    accounts = [each for each in classroom.pupils(archived=True) if each.id in log.pupils]
    pupils = [*map(LivePlayer, (each.id for each in accounts), name_labels(accounts))]
    present, scores = Attendance(classroom).present(log.day), log.scores()
    # Harder puzzles are for those who finish early, so missing them is no sign of trouble.
    work = log.classwork.values()
    counted = {item for each in work for item in (*each.for_everyone, *each.easier)}

    def of_pupil(pupil_id: str) -> FirstTryScore:
        score, results = scores.get(pupil_id, QuestionScore()), log.results.get(pupil_id, {})
        own = _first_tries([result for item, result in results.items() if item in counted])
        return FirstTryScore(score.right + own.right, score.answered + own.total)

    questions = [
        (each, FirstTryScore(sum(each.marks.values()), len(each.marks))) for each in log.questions
    ]
    exercises = [
        (each, number, _first_tries([r[item] for r in log.results.values() if item in r]))
        for each in work
        for number, item in enumerate(each.for_everyone, 1)
    ]
    return LessonSummary(
        log,
        [(each, of_pupil(each.id)) for each in pupils if each.id in present],
        [each for each in pupils if each.id not in present],
        questions,
        exercises,
    )


def _first_tries(results: list[ExerciseResult]) -> FirstTryScore:
    return FirstTryScore(results.count(ExerciseResult.FIRST_TRY), len(results))
