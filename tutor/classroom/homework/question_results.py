"""How a class did at each question of a homework, and the wrong moves that it liked best."""

from collections import Counter
from dataclasses import dataclass, field

from gomoku import Point
from tutor.classroom.homework.model import Homework, PupilHomeworkProgress
from tutor.classroom.homework.task_sources import task_name
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.classroom import Classroom
from tutor.course.exercises import Exercise

COMMONEST = 3


@dataclass
class ClassQuestionResult:
    """The lists hold account names, and `wrong_moves` counts each pupil once for a move."""

    name: str
    exercise: Exercise
    tried: list[str] = field(default_factory=list)
    solved: list[str] = field(default_factory=list)
    at_once: list[str] = field(default_factory=list)
    wrong_moves: Counter[Point] = field(default_factory=Counter)

    @property
    def commonest(self) -> list[tuple[Point, int]]:
        return sorted(self.wrong_moves.items(), key=lambda pair: (-pair[1], pair[0]))[:COMMONEST]

    @property
    def commonest_text(self) -> str:
        return ", ".join(f"{move} ×{count}" for move, count in self.commonest)


def wrong_moves(work: PupilHomeworkProgress, exercise: Exercise) -> tuple[Point, ...]:
    """One pupil's, each once. The text came from their computer, so not all need be points."""
    texts = dict.fromkeys(
        text for each in work.attempts_at(exercise.id) for text in each.wrong_moves
    )
    points = {str(point): point for point in exercise.position.rules.points()} if texts else {}
    return tuple(points[text] for text in texts if text in points)


def results_of(classroom: Classroom, homework: Homework) -> list[ClassQuestionResult]:
    service = TeacherHomeworkService(classroom)
    exercises, lines = service.questions(homework), service.work_on(homework)
    questions = [
        ClassQuestionResult(task_name(homework, item), exercises[item])
        for item in homework.items
        if item in exercises
    ]
    for question in questions:
        item = question.exercise.id
        for pupil, work in lines:
            points = work.points_for(item)
            question.tried += [pupil.username] * bool(work.attempts_at(item))
            question.solved += [pupil.username] * (points > 0)
            question.at_once += [pupil.username] * (points == 1)
            question.wrong_moves.update(wrong_moves(work, question.exercise))
    return questions
