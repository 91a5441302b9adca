"""The pupil's side of homework: what is set, and keeping every attempt."""

import time
from datetime import date

from accounts import NotAllowedError
from tutor.classroom.homework.model import (
    AttemptResult,
    Homework,
    HomeworkAttempt,
    LessonTask,
    PupilHomeworkProgress,
)
from tutor.classroom.homework.pupil_marks import PupilMarks
from tutor.classroom.homework.store import HomeworkAttemptStore, homework_for
from tutor.classroom.homework.task_sources import lesson_of
from tutor.course.exercises import Attempt
from tutor.course.lesson_store import LessonStore
from tutor.data.session import Session
from tutor.play.game import Game
from tutor.play.store import UNFINISHED

_OPENED = "homework-opened"


def my_homework(session: Session) -> list[PupilHomeworkProgress]:
    """The open homework of the pupil's class: what is still to do first, the most urgent on top."""
    school_class = session.school_class()
    if school_class is None:
        return []
    posted = homework_for(session, school_class.id)
    marks = PupilMarks(session, session.refresh())
    works = [marks.work_on(each, school_class.id) for each in posted if not each.closed]
    works = [work for work in works if work.is_set]
    return sorted(works, key=lambda work: (not work.is_owed, work.homework.due or date.max))


def waiting_homework(session: Session) -> int:
    return sum(work.is_owed for work in my_homework(session))


def my_work_on(session: Session, homework_id: str) -> PupilHomeworkProgress:
    for work in my_homework(session):
        if work.homework.id == homework_id:
            return work
    raise NotAllowedError("This homework is no longer set.")


def record_attempt(session: Session, homework: Homework, attempt: Attempt) -> None:
    recorded = HomeworkAttempt(
        attempt.at,
        attempt.id,
        AttemptResult.SOLVED if attempt.solved else AttemptResult.UNSOLVED,
        attempt.item,
        tuple(map(str, attempt.wrong_moves)),
        attempt.hints,
        attempt.undos,
        attempt.seconds,
        line=attempt.line,
    )
    HomeworkAttemptStore(session).add(homework.id, recorded)


def credit(session: Session, attempt: Attempt) -> None:
    """An attempt at a lesson counts for the homework that sets it, wherever it was made.

    If the teacher has changed that exercise's answers or rule, it could have been made at either
    version. It then counts only for the homework that it was opened from, which records it itself.
    """
    tasks = [
        (work.homework, task)
        for work in my_homework(session)
        for task in work.homework.tasks_of(LessonTask)
        if attempt.item in task.items
    ]
    if own := [lesson_of(task) for _homework, task in tasks if task.source]:
        lessons = (*own, *LessonStore(session.folder).catalogue().own)
        versions = (each for lesson in lessons for each in lesson.exercises)
        if len({(each.position, each.answers) for each in versions if each.id == attempt.item}) > 1:
            return
    for homework, _task in tasks:
        record_attempt(session, homework, attempt)


def note_opened(session: Session, homework: Homework) -> None:
    session.space(_OPENED).write(homework.id, True)


def without_help(session: Session) -> Homework | None:
    """A homework with a limit on hints that the pupil is in the middle of.

    That is while one of its games is unfinished, and from the first sight of its exercises until
    each has been tried.
    """
    for work in my_homework(session):
        if (homework := work.homework).max_hints is not None and not work.correction:
            games = (
                each for each in work.attempts_at("") if each.result is AttemptResult.UNFINISHED
            )
            if any(game.id in session.space(UNFINISHED) for game in games):
                return homework
            if homework.id in session.space(_OPENED) and not all(
                map(work.attempts_at, homework.items)
            ):
                return homework
    return None


def hear_of_game(session: Session, game: Game) -> None:
    """Listens to play, and keeps the games that are homework."""
    if game.terms.homework:
        result = "abandoned" if game.abandoned else "unfinished"
        if game.over:
            result = {1.0: "won", 0.5: "drawn", 0.0: "lost"}[game.score]
        used = game.hints, game.undos, game.seconds
        record_game(session, game.terms.homework, game.id, result, *used)


def record_game(
    session: Session,
    homework_id: str,
    game_id: str,
    result: str,
    hints: int,
    undos: int,
    seconds: float,
) -> None:
    """Called whenever a homework game changes. Its entry follows it until it has ended."""
    used = hints, undos, round(max(0.0, seconds), 1)
    HomeworkAttemptStore(session).add(
        homework_id, HomeworkAttempt(time.time(), game_id, AttemptResult(result), "", (), *used)
    )
