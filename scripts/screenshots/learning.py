"""The pictures of docs/guide/learning.md."""

from gomoku import Rule
from scripts.screenshots.demo import FIRST_DAY
from scripts.screenshots.demo_app import DemoApp
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.course.puzzles import matching
from tutor.course.stages import stages
from tutor.ui.shell.routes import (
    CourseRoute,
    LessonRoute,
    OpeningListRoute,
    PuzzlesRoute,
    SolvePuzzlesRoute,
)


def take(app: DemoApp) -> None:
    pupil, at = app.demo.pupil, FIRST_DAY.timestamp()
    first, second = stages()[:2]
    for number, lesson in enumerate([*first.parts, *second.parts[:3]]):
        for each in lesson.exercises:
            AttemptLog(pupil).add(
                Attempt(each.id, each.concepts, True, hints=number % 4 // 3, at=at)
            )
    easy = [puzzle for puzzle in matching(Rule.FREESTYLE) if puzzle.is_easy]
    for number, puzzle in enumerate(easy[::12]):
        solved = number % 4 < 3
        AttemptLog(pupil).add(
            Attempt(puzzle.id, puzzle.themes, solved, at=at, rating=puzzle.rating)
        )

    app.enter(pupil, CourseRoute())
    app.shoot("lessons")
    app.enter(pupil, LessonRoute(lesson_id="four-three", step=2))
    app.window.play("g9")
    app.shoot("lesson")
    app.enter(pupil, PuzzlesRoute())
    app.shoot("puzzles")
    app.enter(pupil, SolvePuzzlesRoute(topic=Concept.DOUBLE_THREAT))
    app.click("Hint", "Hint")
    app.shoot("puzzle")
    app.enter(pupil, OpeningListRoute())
    app.shoot("openings")
