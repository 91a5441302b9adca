"""Marks from moves: what another computer says that a pupil did is played through again here.

The board and the answer key settle most attempts at once. A solution that leaves the key is
`doubtful`: it counts for now, until the engine has judged it as it judged it for the pupil.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gomoku import ExplainedError, GomokuError, Point, Position, five_points, parse_moves
from records import GameRecord, RecordError, from_plain
from tutor.classroom.homework.model import (
    AttemptResult,
    GameTask,
    Homework,
    HomeworkAttempt,
    without_key,
)
from tutor.classroom.homework.store import (
    HomeworkAttemptStore,
    HomeworkStore,
    PupilAttemptMergeRule,
)
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.classroom import Classroom
from tutor.course import judge
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.data.game_merge import SavedGameMergeRule
from tutor.data.games import SAVED_GAMES, SavedGameStore
from tutor.data.merge_rules import Bound
from tutor.data.session import Session
from tutor.jobs.engine_worker import JobContext
from tutor.play.finished_games import FinishedGameLog

_Judge = Callable[[Exercise, Point], judge.ExerciseMoveJudgement | None]


@dataclass
class MarkingCache:
    """Each homework with its questions, and each line's verdict. Classmates mostly share them."""

    homework: dict[str, tuple[Homework, dict[str, Exercise]] | None] = field(default_factory=dict)
    verdicts: dict[tuple[str, str, str], bool | None] = field(default_factory=dict)


class TeacherAttemptMergeRule(PupilAttemptMergeRule):
    """The teacher's merge rule: a recorded attempt never changes, and a new one is marked."""

    is_teachers = True

    def __init__(self, teacher: Session, pupil_id: str, cache: MarkingCache) -> None:
        super().__init__()
        self._teacher, self._pupil_id = teacher, pupil_id
        self.new_count = 0
        self.is_card_void = False  # Then what arrives can add to a mark, but is no first attempt.
        self._set, self._verdicts = cache.homework, cache.verdicts

    def redated(self, _name: str, value: Any, bound: Bound) -> Any:
        """Never later, or a file that is put back from a backup would make its work late."""
        return value | {"at": min(value["at"], bound(value["at"]))}

    def unite(
        self, homework_id: str, own: Sequence[HomeworkAttempt], other: Sequence[HomeworkAttempt]
    ) -> Iterable[HomeworkAttempt]:
        recorded = {each.id: each for each in own}
        for claim in other:
            known = recorded.get(claim.id)
            if self.is_card_void and claim.item:
                turns = (each.turn for each in own if each.item == claim.item)
                claim = replace(claim, turn=claim.turn + max(turns, default=0))
            if claim.is_newer_than(known) and (marked := self._mark(homework_id, claim)):
                recorded[claim.id] = replace(marked, hints=max(claim.hints, (known or claim).hints))
                self.new_count += 1
            elif known and not self.is_card_void and 0 < claim.turn < known.turn:
                # Another teacher's folder had it before the card was replaced. Both must agree.
                recorded[claim.id] = replace(known, turn=claim.turn)
        return recorded.values()

    def _mark(self, homework_id: str, claim: HomeworkAttempt) -> HomeworkAttempt | None:
        """The attempt as it is to be recorded, or None if its game has yet to arrive."""
        claim = replace(claim, doubtful=False)
        if claim.result not in (AttemptResult.SOLVED, AttemptResult.WON, AttemptResult.DRAWN):
            return claim
        if homework_id not in self._set:
            self._set[homework_id] = self._find(homework_id)
        if (found := self._set[homework_id]) is None:
            return claim  # The homework was deleted, so this is no mark.
        homework, exercises = found
        if not claim.item:
            return self._mark_game(homework, claim)
        if not claim.line and not homework.needs_moves:
            return claim
        if (exercise := exercises.get(claim.item)) is None:
            return claim  # It is no part of the homework, or of this version's course.
        if (asked := (homework_id, claim.item, claim.line)) not in self._verdicts:
            self._verdicts[asked] = _solves(exercise, claim.line, judge.judge_without_search)
        if (solves := self._verdicts[asked]) is False:
            return replace(claim, result=AttemptResult.UNSOLVED)
        return replace(claim, doubtful=solves is None)

    def _find(self, homework_id: str) -> tuple[Homework, dict[str, Exercise]] | None:
        for classroom in Classroom.all_in(self._teacher.folder):  # A pupil may have moved since.
            if homework := HomeworkStore(classroom.space).get(homework_id):
                return homework, TeacherHomeworkService(classroom).questions(homework)
        return None

    def _mark_game(self, homework: Homework, claim: HomeworkAttempt) -> HomeworkAttempt | None:
        try:
            record = SavedGameStore(self._teacher, self._pupil_id).load(claim.id)
        except RecordError:
            return None if homework.needs_moves else claim
        terms, final = (record.start, record.opponent, record.human), record.played()
        is_as_set = any(
            terms == (Position(task.rules), f"level{task.level}", task.side)
            for task in homework.tasks_of(GameTask)
        )
        if not is_as_set or final.outcome is None:
            return replace(claim, result=AttemptResult.ABANDONED)
        results = {None: AttemptResult.DRAWN, record.human: AttemptResult.WON}
        return replace(claim, result=results.get(final.outcome.winner, AttemptResult.LOST))


class TeacherGameMergeRule(SavedGameMergeRule):
    """The teacher's merge rule: a marked or refereed game cannot be deleted or replaced."""

    def __init__(self, teacher: Session, pupil_id: str) -> None:
        super().__init__(SAVED_GAMES)
        self._pupil = teacher, pupil_id
        self.new_count = 0

    def accept(self, game_id: str, own: Any, merged: Any) -> Any:
        if own is None:
            self.new_count += merged is not None
            return merged
        before, after = (each and from_plain(each) for each in (own, merged))
        if not self.may_replace(game_id, before, after):
            return own
        self.new_count += bool(after) and before.tree != after.tree
        return merged

    def may_replace(self, game_id: str, own: GameRecord, other: GameRecord | None) -> bool:
        result = self._results.get(game_id)
        if result is None and not FinishedGameLog(*self._pupil).was_refereed(game_id):
            return True
        if other is None:
            return False
        before, after = ((game.played(), game.result, game.human) for game in (own, other))
        return before == after or result is AttemptResult.UNFINISHED

    @cached_property
    def _results(self) -> dict[str, AttemptResult]:
        logs = HomeworkAttemptStore(*self._pupil).all().values()
        return {each.id: each.result for log in logs for each in log if not each.item}


@dataclass(frozen=True)
class AttemptAwaitingEngine:
    """A solution that left the answer key, and waits for the engine."""

    pupil_id: str
    homework_id: str
    attempt: HomeworkAttempt
    exercise: Exercise


def doubtful_attempts(classroom: Classroom) -> Iterator[AttemptAwaitingEngine]:
    known: dict[str, dict[str, Exercise]] = {}
    for pupil, works in TeacherHomeworkService(classroom).gradebook():
        for work in works:
            for attempt in (each for each in work.attempts if each.doubtful):
                homework = work.homework
                if homework.id not in known:
                    known[homework.id] = TeacherHomeworkService(classroom).questions(homework)
                if exercise := known[homework.id].get(attempt.item):
                    yield AttemptAwaitingEngine(pupil.id, homework.id, attempt, exercise)


def verdicts_job(context: JobContext, attempts: Sequence[AttemptAwaitingEngine]) -> list[bool]:
    """For the engine process."""
    return verdicts(attempts, lambda task, move: judge.judge_move(task, move, stop=context.stop))


def verdicts(
    attempts: Sequence[AttemptAwaitingEngine], rule: _Judge = judge.judge_move
) -> list[bool]:
    """Whether each attempt solves its exercise. Classmates mostly find the same line."""
    found: dict[tuple[str, str], bool] = {}
    for doubtful in attempts:
        exercise, line = doubtful.exercise, doubtful.attempt.line
        if (exercise.id, line) not in found:
            solves = _solves(exercise, line, rule)
            if not solves:  # The pupil's computer worked out a key of its own.
                with suppress(ExplainedError):
                    solves = _solves(judge.prepare(without_key(exercise)), line, rule)
            found[exercise.id, line] = bool(solves)
    return [found[doubtful.exercise.id, doubtful.attempt.line] for doubtful in attempts]


def record_verdicts(
    session: Session, attempts: Sequence[AttemptAwaitingEngine], verdicts: Sequence[bool]
) -> None:
    for doubtful, solves in zip(attempts, verdicts, strict=True):
        result = AttemptResult.SOLVED if solves else AttemptResult.UNSOLVED
        judged = replace(doubtful.attempt, result=result, doubtful=False)
        # The pupil may have another teacher by now.
        pupil = Session(session.folder, session.folder.directory.get(doubtful.pupil_id))
        HomeworkAttemptStore(pupil).correct(doubtful.homework_id, judged)


def _solves(exercise: Exercise, line: str, rule: _Judge) -> bool | None:
    """None if `rule` cannot tell, and nothing on the board speaks against the line."""
    try:
        moves, question = list(parse_moves(line)), exercise
        while moves:
            move, position = moves[0], question.position
            if move is None or not position.rules.contains(move) or move in position.stones:
                return False
            if (ruling := rule(question, move)) is None:
                return None if _could_solve(exercise, line) else False
            if not ruling.right or ruling.rest is None:
                return ruling.right
            if len(moves) == 1:
                break
            position = position.play(move).play(moves[1], allow_forbidden=True)
            if position.outcome:
                return position.outcome.winner is exercise.position.to_move
            question, moves = ruling.rest, moves[2:]
            if question.position != position:  # Another proof picks another defence.
                question = replace(without_key(question), position=position)
    except GomokuError:
        pass
    return False


def _could_solve(exercise: Exercise, line: str) -> bool:
    position, side = exercise.position, exercise.position.to_move
    for move in parse_moves(line):
        position = position.play(move, allow_forbidden=True)
    if position.outcome:
        return position.outcome.winner is side or exercise.goal is not ExerciseGoal.WIN
    # Under renju a win may end with a four that Black is forbidden to block.
    is_trap = not all(map(position.is_legal, five_points(position, side)))
    return exercise.goal is not ExerciseGoal.WIN or (is_trap and position.to_move is not side)
