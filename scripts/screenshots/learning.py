"""The pictures of docs/guide/learning.md."""

from gomoku import Rule
from scripts.screenshots.demo import FIRST_DAY
from scripts.screenshots.stage import DemoApp
from tutor.common.concepts import Concept
from tutor.course.attempts import Attempts
from tutor.course.exercises import Attempt
from tutor.course.puzzles import matching
from tutor.course.stages import stages
from tutor.ui.shell.routes import (
    LessonRoute,
    LessonsRoute,
    OpeningsRoute,
    PuzzleSetRoute,
    PuzzlesRoute,
)


def take(stage: DemoApp) -> None:
    pupil, at = stage.demo.pupil, FIRST_DAY.timestamp()
    first, second = stages()[:2]
    for number, lesson in enumerate([*first.parts, *second.parts[:3]]):
        for each in lesson.exercises:
            Attempts(pupil).add(Attempt(each.id, each.concepts, True, hints=number % 4 // 3, at=at))
    easy = [puzzle for puzzle in matching(Rule.FREESTYLE) if puzzle.is_easy]
    for number, puzzle in enumerate(easy[::12]):
        solved = number % 4 < 3
        Attempts(pupil).add(Attempt(puzzle.id, puzzle.themes, solved, at=at, rating=puzzle.rating))

    stage.enter(pupil, LessonsRoute())
    stage.shoot("lessons")
    stage.enter(pupil, LessonRoute(lesson_id="four-three", step=2))
    stage.window.play("g9")
    stage.shoot("lesson")
    stage.enter(pupil, PuzzlesRoute())
    stage.shoot("puzzles")
    stage.enter(pupil, PuzzleSetRoute(topic=Concept.DOUBLE_THREAT))
    stage.click("Hint", "Hint")
    stage.shoot("puzzle")
    stage.enter(pupil, OpeningsRoute())
    stage.shoot("openings")
