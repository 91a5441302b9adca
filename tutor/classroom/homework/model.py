"""Homework, a pupil's attempts at it, and how they are marked."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from enum import StrEnum
from math import inf
from typing import Annotated, TypeVar

from msgspec import Meta

from gomoku import Color, Rule, Rules
from storage import parser
from tutor.common.stored_forms import Data
from tutor.course.exercises import Count, Exercise, Time
from tutor.course.lessons import MultilingualText
from tutor.i18n import N_, _, ngettext
from tutor.players.levels import LEVELS

MAX_PUZZLES = 100
MAX_GAMES = 20
MAX_INSTRUCTIONS = 1000
MAX_REASON = 200

Id = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9_-]{0,99}\Z")]


@dataclass(frozen=True)
class GameTask:
    level: Annotated[int, Meta(ge=1, le=len(LEVELS))] = 1
    count: Annotated[int, Meta(ge=1, le=MAX_GAMES)] = 1
    rules: Rules = field(default_factory=Rules)
    side: Color = Color.BLACK

    @property
    def items(self) -> tuple[str, ...]:
        return ()

    def describe(self) -> str:
        text = ngettext(
            "{count} game against level {level}", "{count} games against level {level}", self.count
        )
        return text.format(count=self.count, level=self.level)


@dataclass(frozen=True)
class LessonTask:
    """`items` are the ids of the lesson's exercises. A teacher's own lesson brings its text."""

    lesson_id: str
    titles: tuple[tuple[str, str], ...]  # by language
    items: tuple[str, ...]
    rule: Rule = Rule.FREESTYLE
    source: str = ""

    @property
    def title(self) -> str:
        return str(MultilingualText(dict(self.titles)))


@dataclass(frozen=True)
class PuzzleTask:
    """`puzzles` are bare questions, in their stored form."""

    puzzles: tuple[Data, ...]

    @property
    def items(self) -> tuple[str, ...]:
        return tuple(puzzle["id"] for puzzle in self.puzzles)


HomeworkTask = LessonTask | PuzzleTask | GameTask
T = TypeVar("T", bound=HomeworkTask)


@dataclass(frozen=True)
class Homework:
    """Any mix of `tasks`, which are stored by kind. A limit of None is no limit.

    It is for the `pupils` named, who may be a `group`, or with none for the whole class. The first
    release kept no moves with an attempt, so `needs_moves` is off for the homework that it set.
    """

    id: Id
    title: str
    lessons: tuple[LessonTask, ...] = ()
    puzzles: tuple[Data, ...] = ()
    games: GameTask | None = None
    max_hints: Count | None = None
    max_undos: Count | None = None
    due: date | None = None
    created: Time = 0.0
    closed: bool = False
    instructions: Annotated[str, Meta(max_length=MAX_INSTRUCTIONS)] = ""
    pupils: tuple[Id, ...] = ()
    group: str = ""
    needs_moves: bool = False
    closed_at: Time = 0.0

    def is_for(self, pupil_id: str) -> bool:
        return not self.pupils or pupil_id in self.pupils

    @property
    def is_over(self) -> bool:
        return self.closed or (self.due is not None and self.due < date.today())

    @property
    def ends_at(self) -> float:
        """When it was closed or falls due, whichever is first. It may be infinite."""
        due = datetime.combine(self.due, time.max).timestamp() if self.due else inf
        return max(self.created, min(due, self.closed_at if self.closed else inf))

    def tasks_of(self, kind: type[T]) -> list[T]:
        return [task for task in self.tasks if isinstance(task, kind)]

    @property
    def tasks(self) -> tuple[HomeworkTask, ...]:
        """In the order in which a pupil sees them."""
        puzzles = PuzzleTask(self.puzzles) if self.puzzles else None
        return tuple(task for task in (*self.lessons, puzzles, self.games) if task)

    @property
    def items(self) -> list[str]:
        """The ids of its exercises."""
        return [item for task in self.tasks for item in task.items]

    @property
    def size(self) -> int:
        return len(self.items) + self.game_count

    @property
    def game_count(self) -> int:
        return sum(task.count for task in self.tasks_of(GameTask))

    def exercises(self) -> list[Exercise]:
        return parser(list[Exercise])(self.puzzles)

    def describe(self) -> str:
        parts = []
        if count := len(self.lessons):
            parts.append(ngettext("{count} lesson", "{count} lessons", count).format(count=count))
        if count := len(self.puzzles):
            parts.append(ngettext("{count} puzzle", "{count} puzzles", count).format(count=count))
        if self.games:
            parts.append(self.games.describe())
        return " + ".join(parts)


def without_key(exercise: Exercise) -> Exercise:
    return replace(exercise, answers=(), proof=None)


class AttemptResult(StrEnum):
    SOLVED = "solved"
    UNSOLVED = "unsolved"
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    ABANDONED = "abandoned"
    UNFINISHED = "unfinished"

    @property
    def label(self) -> str:
        return _(_RESULT_LABELS[self])


_RESULT_LABELS = {
    AttemptResult.SOLVED: N_("Solved"),
    AttemptResult.UNSOLVED: N_("Not solved"),
    AttemptResult.WON: N_("Won"),
    AttemptResult.DRAWN: N_("Drawn"),
    AttemptResult.LOST: N_("Lost"),
    AttemptResult.ABANDONED: N_("Abandoned"),
    AttemptResult.UNFINISHED: N_("Unfinished"),
}
GAME_POINTS = {AttemptResult.WON: 1.0, AttemptResult.DRAWN: 0.5, AttemptResult.LOST: 0.0}


@dataclass(frozen=True)
class HomeworkAttempt:
    """One attempt at the exercise `item`, or with no item the game whose id is `id`.

    `turn` is one more than that of the last attempt at the item that its computer knew of. `line`
    holds the moves, and a `doubtful` solution still waits for the teacher's engine.
    """

    at: Time
    id: Id
    result: AttemptResult
    item: str = ""
    wrong_moves: tuple[str, ...] = ()
    hints: Count = 0
    undos: Count = 0
    seconds: Time = 0.0
    turn: Count = 0
    line: Annotated[str, Meta(max_length=2000)] = ""
    doubtful: bool = False

    def is_newer_than(self, known: "HomeworkAttempt | None") -> bool:
        """Whether this is news beside an attempt of the same id. Only a running game can change."""
        if known is None or known.result is not AttemptResult.UNFINISHED or known.item or self.item:
            return known is None
        used, before = ((each.seconds, each.hints, each.undos) for each in (self, known))
        return self.result is not AttemptResult.UNFINISHED or used > before


@dataclass(frozen=True)
class MarkCorrection:
    """A teacher's word on one pupil's mark: another `mark`, or with None an excuse.

    One that `undoes` another, by its id, only takes that back. `turn` is one more than that of
    the last correction that its computer knew of, so no clock decides which stands.
    """

    id: Id
    homework_id: Id
    turn: Count
    at: Time
    teacher: str
    reason: Annotated[str, Meta(max_length=MAX_REASON)]
    mark: Annotated[int, Meta(ge=0, le=100)] | None = None
    undoes: str = ""


class HomeworkStatus(StrEnum):
    NOT_STARTED = "not-started"
    STARTED = "started"
    HANDED_IN = "handed-in"
    LATE = "late"
    DAMAGED = "damaged"
    NOT_SET = "not-set"
    CORRECTED = "corrected"
    EXCUSED = "excused"

    @property
    def is_done(self) -> bool:
        return self in (HomeworkStatus.HANDED_IN, HomeworkStatus.LATE, HomeworkStatus.CORRECTED)

    @property
    def label(self) -> str:
        return _(_STATUS_LABELS[self])


_STATUS_LABELS = {
    HomeworkStatus.NOT_STARTED: N_("Not started"),
    HomeworkStatus.STARTED: N_("Started"),
    HomeworkStatus.HANDED_IN: N_("Done"),
    HomeworkStatus.LATE: N_("Done late"),
    HomeworkStatus.DAMAGED: N_("Work damaged"),
    HomeworkStatus.NOT_SET: N_("Not set"),
    HomeworkStatus.CORRECTED: N_("Corrected"),
    HomeworkStatus.EXCUSED: N_("Excused"),
}


@dataclass(frozen=True)
class PupilHomeworkProgress:
    """One pupil's attempts at one homework and the teacher's corrections, oldest first."""

    homework: Homework
    attempts: tuple[HomeworkAttempt, ...] = ()
    is_set: bool = True
    is_damaged: bool = False
    corrections: tuple[MarkCorrection, ...] = ()

    @property
    def correction(self) -> MarkCorrection | None:
        """The one that stands."""
        undone = {each.undoes for each in self.corrections}
        standing = (e for e in reversed(self.corrections) if not e.undoes and e.id not in undone)
        return next(standing, None)

    def attempts_at(self, item: str) -> list[HomeworkAttempt]:
        return sorted((each for each in self.attempts if each.item == item), key=lambda e: e.turn)

    def points_for(self, item: str) -> float:
        """1 if solved at the first attempt with no hint or wrong move, a half if solved at all.

        Two computers that knew nothing of each other both hold a first attempt. Both must be clean.
        """
        attempts = self.attempts_at(item)
        if not any(each.result is AttemptResult.SOLVED for each in attempts):
            return 0.0
        firsts = [each for each in attempts if each.turn == attempts[0].turn]
        clean = all(
            e.result is AttemptResult.SOLVED and not e.hints and not e.wrong_moves for e in firsts
        )
        return 1.0 if clean else 0.5

    @property
    def done(self) -> int:
        """How many of the homework's `size` parts have been tried or played."""
        return len(self._times_done())

    @property
    def status(self) -> HomeworkStatus:
        times, due = self._times_done(), self.homework.due
        if not self.is_set:
            return HomeworkStatus.NOT_SET
        if correction := self.correction:
            return HomeworkStatus.EXCUSED if correction.mark is None else HomeworkStatus.CORRECTED
        if not times or len(times) < self.homework.size:
            if self.is_damaged:
                return HomeworkStatus.DAMAGED
            return HomeworkStatus.STARTED if self.attempts else HomeworkStatus.NOT_STARTED
        # A day that has not come yet is a wrong clock's, as a shared folder can hold.
        is_late = due and due < date.fromtimestamp(max(times)) <= date.today()
        return HomeworkStatus.LATE if is_late else HomeworkStatus.HANDED_IN

    @property
    def counted_games(self) -> list[HomeworkAttempt]:
        """The best ones."""
        games = sorted(self._games(), key=lambda game: -GAME_POINTS[game.result])
        return games[: self.homework.game_count]

    @property
    def points(self) -> float:
        games = (GAME_POINTS[game.result] for game in self.counted_games)
        return sum(map(self.points_for, self.homework.items)) + sum(games)

    @property
    def mark(self) -> int | None:
        """Out of 100. It is None before the first attempt, and for a pupil who is excused."""
        if correction := self.correction:
            return correction.mark
        if not self.attempts or self.status is HomeworkStatus.DAMAGED:
            return None
        return round(100 * self.points / max(1, self.homework.size))

    @property
    def counted_mark(self) -> int | None:
        """Homework that was never started counts as 0 once it is closed or overdue."""
        is_missed = self.status is HomeworkStatus.NOT_STARTED and self.homework.is_over
        return 0 if is_missed else self.mark

    @property
    def is_expected(self) -> bool:
        return self.status not in (HomeworkStatus.NOT_SET, HomeworkStatus.EXCUSED)

    @property
    def is_owed(self) -> bool:
        return self.is_expected and not self.status.is_done

    @property
    def is_doubtful(self) -> bool:
        return any(each.doubtful for each in self.attempts)

    @property
    def is_missing(self) -> bool:
        return self.status in (HomeworkStatus.NOT_STARTED, HomeworkStatus.STARTED)

    @property
    def is_overdue(self) -> bool:
        return self.is_missing and self.homework.is_over

    def _games(self) -> list[HomeworkAttempt]:
        return [each for each in self.attempts if not each.item and each.result in GAME_POINTS]

    def _times_done(self) -> list[float]:
        firsts = {each.item: each.at for each in reversed(self.attempts)}
        exercises = [firsts[item] for item in self.homework.items if item in firsts]
        return exercises + [game.at for game in self._games()[: self.homework.game_count]]


def counted_marks(works: Iterable[PupilHomeworkProgress]) -> list[int]:
    return [mark for work in works if (mark := work.counted_mark) is not None]
