"""The opening drills that a pupil has, from the data folder and from homework, and what is due."""

from tutor.classroom.homework.model import LessonTask
from tutor.classroom.homework.pupil_side import my_homework
from tutor.classroom.homework.task_sources import lesson_of
from tutor.course.attempts import AttemptLog
from tutor.course.lesson_store import LessonStore
from tutor.course.lessons import Lesson
from tutor.course.opening_drills import DrillSchedule, cards_of, opening_cards
from tutor.data.session import Session


def drills_of(session: Session) -> list[Lesson]:
    """One that came with homework waits until that is done, since it would give it away."""
    done = (work.homework for work in my_homework(session) if work.status.is_done)
    brought = (lesson_of(task) for it in done for task in it.tasks_of(LessonTask) if task.source)
    listed = {each.id: each for each in (*brought, *LessonStore(session.folder).catalogue().own)}
    return [lesson for lesson in listed.values() if lesson.is_drill and lesson.exercises]


def due_count(session: Session) -> int:
    """How many cards have come back, of the openings and of the teachers' lines."""
    lines = (card for drill in drills_of(session) for card in cards_of(drill))
    return len(DrillSchedule(AttemptLog(session).all()).due([*opening_cards(), *lines]))
