"""Marks from moves: what another computer says that a pupil did is played through again here.

The board and the answer key settle most tries at once. A solution that leaves the key is
`doubtful`: it counts for now, until the engine has judged it as it judged it for the pupil.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gomoku import ExplainedError, GomokuError, Point, Position, five_points, parse_moves
from records import RecordError
from tutor.classroom.homework.model import Homework, Try, TryResult, without_key
from tutor.classroom.homework.store import HomeworkStore, TryStore
from tutor.classroom.homework.teacher_side import Classroom
from tutor.course import judge
from tutor.course.exercises import Exercise, Goal
from tutor.data.games import Games
from tutor.data.session import Session
from tutor.jobs.engine_process import JobContext

_Judge = Callable[[Exercise, Point], judge.Ruling | None]


class Marker:
    """For one pupil's tries, as they reach the teacher's folder."""

    def __init__(self, teacher: Session, pupil_id: str) -> None:
        self._teacher, self._pupil_id = teacher, pupil_id
        self._set: dict[str, tuple[Homework, dict[str, Exercise]] | None] = {}

    def mark(self, homework_id: str, claim: Try) -> Try | None:
        """The try as it is to be recorded, or None if its game has yet to arrive."""
        claim = replace(claim, doubtful=False)
        if claim.result not in (TryResult.SOLVED, TryResult.WON, TryResult.DRAWN):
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
        solves = _solves(exercise, claim.line, judge.quick_ruling)
        if solves is False:
            return replace(claim, result=TryResult.UNSOLVED)
        return replace(claim, doubtful=solves is None)

    def _find(self, homework_id: str) -> tuple[Homework, dict[str, Exercise]] | None:
        for classroom in Classroom.all(self._teacher):  # A pupil may have moved since.
            board = HomeworkStore(self._teacher.folder.classes.space(classroom.id))
            if homework := board.get(homework_id):
                return homework, classroom.questions(homework)
        return None

    def _mark_game(self, homework: Homework, claim: Try) -> Try | None:
        try:
            record = Games(self._teacher, self._pupil_id).load(claim.id)
        except RecordError:
            return None if homework.needs_moves else claim
        task, final = homework.games, record.played()
        is_as_set = task and (record.start, record.opponent, record.human) == (
            *(Position(task.rules), f"level{task.level}", task.side),
        )
        if not is_as_set or final.outcome is None:
            return replace(claim, result=TryResult.ABANDONED)
        results = {None: TryResult.DRAWN, record.human: TryResult.WON}
        return replace(claim, result=results.get(final.outcome.winner, TryResult.LOST))


@dataclass(frozen=True)
class Doubt:
    pupil_id: str
    homework_id: str
    entry: Try
    exercise: Exercise


def doubts(classroom: Classroom) -> Iterator[Doubt]:
    known: dict[str, dict[str, Exercise]] = {}
    for pupil, works in classroom.gradebook():
        for work in works:
            for entry in (each for each in work.tries if each.doubtful):
                homework = work.homework
                if homework.id not in known:
                    known[homework.id] = classroom.questions(homework)
                if exercise := known[homework.id].get(entry.item):
                    yield Doubt(pupil.id, homework.id, entry, exercise)


def verdicts_job(context: JobContext, doubts: Sequence[Doubt]) -> list[bool]:
    """For the engine process."""
    return verdicts(doubts, lambda task, move: judge.ruling(task, move, stop=context.stop))


def verdicts(doubts: Sequence[Doubt], rule: _Judge = judge.ruling) -> list[bool]:
    """Whether each try solves its exercise. Classmates mostly find the same line."""
    found: dict[tuple[str, str], bool] = {}
    for doubt in doubts:
        exercise, line = doubt.exercise, doubt.entry.line
        if (exercise.id, line) not in found:
            solves = _solves(exercise, line, rule)
            if not solves:  # The pupil's computer worked out a key of its own.
                with suppress(ExplainedError):
                    solves = _solves(judge.prepare(without_key(exercise)), line, rule)
            found[exercise.id, line] = bool(solves)
    return [found[doubt.exercise.id, doubt.entry.line] for doubt in doubts]


def record_verdicts(session: Session, doubts: Sequence[Doubt], verdicts: Sequence[bool]) -> None:
    for doubt, solves in zip(doubts, verdicts, strict=True):
        result = TryResult.SOLVED if solves else TryResult.UNSOLVED
        logbook = TryStore(session.space_of(doubt.pupil_id, TryStore.FEATURE))
        logbook.correct(doubt.homework_id, replace(doubt.entry, result=result, doubtful=False))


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
        return position.outcome.winner is side or exercise.goal is not Goal.WIN
    # Under renju a win may end with a four that Black is forbidden to block.
    is_trap = not all(map(position.is_legal, five_points(position, side)))
    return exercise.goal is not Goal.WIN or (is_trap and position.to_move is not side)
