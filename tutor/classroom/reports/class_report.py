"""What the dashboard shows: each pupil's mistakes and trend, and the class's commonest errors."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from itertools import islice, zip_longest
from statistics import fmean

from accounts import Account
from gomoku import ExplainedError, Point
from tutor.classroom.homework.model import Homework, PupilHomeworkProgress
from tutor.classroom.homework.question_results import wrong_moves
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.reports.review_cache import Mistake, ReviewedGame, cached_reviews
from tutor.classroom.roster.classroom import Classroom
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.review_store import ReviewStore
from tutor.coach.text.explanation import MoveExplanation
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.course import judge
from tutor.course.attempts import SECONDS_A_DAY
from tutor.course.exercises import Exercise, from_mistake
from tutor.jobs.engine_worker import JobContext

TREND_GAMES = 10
_FEWEST_FOR_A_TREND = 4


@dataclass(frozen=True)
class HomeworkMistake:
    """A question of a homework in which a pupil played a wrong move. It counts once."""

    pupil: Account
    homework: Homework
    exercise: Exercise
    moves: tuple[Point, ...]
    at: float

    @property
    def concept(self) -> Concept:
        return self.exercise.concepts[0]


@dataclass(frozen=True)
class PupilReport:
    """`games` are the reviewed ones, oldest first. `waiting` are the ids of the others.

    `mistakes` were made in games. `errors` counts those in homework too.
    """

    pupil: Account
    games: list[ReviewedGame]
    mistakes: Counter[Concept]
    waiting: list[str]
    work: list[PupilHomeworkProgress]
    homework_mistakes: list[HomeworkMistake]
    homework_tried: int
    outdated: Sequence[str] = ()  # Reviewed, but by an older coach.

    @cached_property
    def errors(self) -> Counter[Concept]:
        return self.mistakes + Counter(miss.concept for miss in self.homework_mistakes)

    @property
    def accuracies(self) -> list[float]:
        return [game.accuracy for game in self.games if game.accuracy is not None]

    @property
    def accuracy(self) -> float | None:
        return round(fmean(values), 1) if (values := self.accuracies) else None

    @property
    def trend(self) -> float | None:
        """The accuracy of the latest games, less that of as many games before them."""
        values = self.accuracies
        if len(values) < _FEWEST_FOR_A_TREND:
            return None
        count = min(TREND_GAMES, len(values) // 2)
        return round(fmean(values[-count:]) - fmean(values[-2 * count : -count]), 1)

    @property
    def missing(self) -> list[Homework]:
        """The open homework that is not finished."""
        return [w.homework for w in self.work if w.is_missing and not w.homework.closed]

    @property
    def is_overdue(self) -> bool:
        return any(homework.is_over for homework in self.missing)

    def rate(self, concept: Concept) -> float:
        """Errors for each game or homework, so that the keenest pupil does not look the weakest."""
        return self.errors[concept] / max(1, len(self.games) + self.homework_tried)


@dataclass(frozen=True)
class CommonMistake:
    concept: Concept
    mistakes: int
    pupils: int


@dataclass(frozen=True)
class GameWithMistakes:
    """A reviewed game behind a cell, with the numbers of the moves that count in it."""

    pupil: Account
    game: ReviewedGame
    moves: tuple[int, ...]

    @property
    def at(self) -> float:
        return self.game.at


@dataclass(frozen=True)
class MistakeExample:
    """A position to project or print. `pupils` went wrong in it: at a game's `move`, if any."""

    exercise: Exercise
    move: MoveReview | None = None
    pupils: int = 0

    @property
    def explanation(self) -> str:
        position = self.exercise.position
        return MoveExplanation(position, self.move, Audience.IMPROVER).text if self.move else ""


_GameMistake = tuple[Account, ReviewedGame, Mistake]


class ClassReport:
    """Only games and wrong moves of the last `days`, or `since` a day, count. Marks always do."""

    def __init__(
        self, classroom: Classroom, days: int | None = None, since: date | None = None
    ) -> None:
        self.classroom = classroom
        self._start = time.time() - days * SECONDS_A_DAY if days else float("-inf")
        if since:
            self._start = datetime(since.year, since.month, since.day).timestamp()
        self._assigned = TeacherHomeworkService(classroom)
        self._questions: dict[str, dict[str, Exercise]] = {}
        book = self._assigned.gradebook()
        self.rows = [self._row(*line) for line in book if line[0].class_id == classroom.id]
        # Of those who have moved to another class, only the marks stay here.
        self.mark_rows = self.rows + [
            PupilReport(pupil, [], Counter(), [], works, [], 0)
            for pupil, works in book[len(self.rows) :]
        ]
        self.homework = [work.homework for work in book[0][1]] if book else []
        # A game between classmates is in the records of both, under one id.
        self.reviewed = len({game.id for row in self.rows for game in row.games})
        self.waiting = len({name for row in self.rows for name in (*row.waiting, *row.outdated)})

    def _row(self, pupil: Account, works: list[PupilHomeworkProgress]) -> PupilReport:
        cached = cached_reviews(self.classroom.session, pupil.id)
        games = [game for game in cached.games if game.at >= self._start]
        mistakes = Counter(mistake.concept for game in games for mistake in game.mistakes)
        tried = [w for w in works if any(e.item and e.at >= self._start for e in w.attempts)]
        misses = [miss for work in tried for miss in self._mistakes_in(pupil, work)]
        waiting, outdated = cached.waiting, cached.outdated
        return PupilReport(pupil, games, mistakes, waiting, works, misses, len(tried), outdated)

    def _mistakes_in(
        self, pupil: Account, work: PupilHomeworkProgress
    ) -> Iterator[HomeworkMistake]:
        homework = work.homework
        times = {e.item: e.at for e in work.attempts if e.wrong_moves and e.at >= self._start}
        if times and homework.id not in self._questions:
            self._questions[homework.id] = self._assigned.questions(homework)
        for item, at in times.items():
            if (exercise := self._questions[homework.id].get(item)) and exercise.concepts:
                yield HomeworkMistake(pupil, homework, exercise, wrong_moves(work, exercise), at)

    def common_errors(self) -> list[CommonMistake]:
        """The commonest first."""
        totals = sum((row.errors for row in self.rows), Counter[Concept]())
        return [
            CommonMistake(concept, count, sum(concept in row.errors for row in self.rows))
            for concept, count in totals.most_common()
        ]

    def cases(
        self, pupil_id: str | None = None, concept: Concept | None = None
    ) -> list[GameWithMistakes]:
        """The games behind a cell, a row or a column, the latest first."""

        def numbers(game: ReviewedGame) -> tuple[int, ...]:
            return tuple(each.number for each in game.mistakes if concept in (None, each.concept))

        cases = (
            GameWithMistakes(row.pupil, game, numbers(game))
            for row in self._rows_of(pupil_id)
            for game in row.games
        )
        wanted = (case for case in cases if case.moves or concept is None)
        return sorted(wanted, key=lambda case: case.game.at, reverse=True)

    def homework_mistakes(
        self, pupil_id: str | None = None, concept: Concept | None = None
    ) -> list[HomeworkMistake]:
        """The same for homework."""
        misses = (miss for row in self._rows_of(pupil_id) for miss in row.homework_mistakes)
        return [miss for miss in misses if concept in (None, miss.concept)]

    def _rows_of(self, pupil_id: str | None) -> list[PupilReport]:
        return [row for row in self.rows if pupil_id in (None, row.pupil.id)]

    def slides(self, count: int, concept: Concept | None = None) -> list[MistakeExample]:
        """`examples`, in turn with the homework questions that caught most pupils.

        A lesson's exercise may still lack its answer, which `answers_job` finds.
        """
        by_item = defaultdict(list)
        for miss in self.homework_mistakes(concept=concept):
            by_item[miss.exercise.id].append(miss)
        missed = [
            MistakeExample(group[0].exercise, None, len({miss.pupil.id for miss in group}))
            for group in sorted(by_item.values(), key=len, reverse=True)
        ]
        pairs = zip_longest(self.examples(count, concept), missed)
        distinct = {each.exercise.id: each for pair in pairs for each in pair if each}
        return list(distinct.values())[:count]

    def examples(self, count: int, concept: Concept | None = None) -> list[MistakeExample]:
        """Taken in turn from the commonest concepts; in each, what caught most pupils first."""
        by_concept: dict[Concept, dict[str, list[_GameMistake]]]
        by_concept = defaultdict(lambda: defaultdict(list))
        for row in self.rows:
            for game in row.games:
                for mistake in game.mistakes:
                    by_concept[mistake.concept][mistake.item].append((row.pupil, game, mistake))
        concepts = [concept] if concept else [error.concept for error in self.common_errors()]
        ranked = [sorted(by_concept[each].values(), key=_weight, reverse=True) for each in concepts]
        in_turn = (group for groups in zip_longest(*ranked) for group in groups if group)
        return list(islice(self._distinct_examples(in_turn), count))

    def _distinct_examples(self, groups: Iterator[list[_GameMistake]]) -> Iterator[MistakeExample]:
        session, seen = self.classroom.session, set()
        for group in groups:
            pupil, game, mistake = group[-1]
            if mistake.item in seen:
                continue
            reviews = ReviewStore(session, pupil.id)
            summary = reviews.summary(game.id)
            if summary is None or (review := reviews.behind(summary)) is None:
                continue
            for move in review.mistakes():
                if move.number == mistake.number and move.best and move.is_question:
                    seen.add(mistake.item)
                    exercise = replace(from_mistake(review, move), concepts=(mistake.concept,))
                    yield MistakeExample(exercise, move, _weight(group)[0])


def _weight(group: list[_GameMistake]) -> tuple[int, float]:
    return len({pupil.id for pupil, _game, _mistake in group}), max(s[1].at for s in group)


def answers_job(context: JobContext, examples: list[MistakeExample]) -> list[MistakeExample]:
    """For the engine process: the same, with an answer wherever one can be found."""

    def answered(example: MistakeExample) -> MistakeExample:
        if not example.exercise.line():
            with suppress(ExplainedError):
                return replace(example, exercise=judge.prepare(example.exercise, stop=context.stop))
        return example

    return list(map(answered, examples))
