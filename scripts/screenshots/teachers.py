"""The pictures of docs/guide/teachers.md."""

import random
import time
from datetime import date, timedelta
from functools import partial

from gomoku import Rule
from scripts.screenshots.demo import NUMERALS, OPPONENT
from scripts.screenshots.demo_app import DemoApp
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.model import GameTask, Homework
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.attendance import Attendance
from tutor.common.concepts import Concept
from tutor.common.threats import distance
from tutor.course.exercises import Attempt
from tutor.course.lesson_store import LessonCatalogue, course
from tutor.course.puzzles import matching
from tutor.i18n import _
from tutor.ui.shell.routes import (
    AddPupilsRoute,
    AssignHomeworkRoute,
    ClassesRoute,
    ClassQuestionsRoute,
    LessonEditorRoute,
    PupilHomeworkRoute,
    RecordsRoute,
)


def _work_on_puzzles(app: DemoApp, chance: random.Random) -> Homework:
    """Some pupils first try a point near the answer."""
    classroom = app.demo.classroom
    found = (each.exercise() for each in matching(Rule.FREESTYLE, Concept.DOUBLE_THREAT))
    exercises = [each for each in found if len(each.answers) < 20][:5]
    homework = TeacherHomeworkService(classroom).assign(
        app.say("Double threats", "双重威胁"),
        puzzles=exercises,
        instructions=app.say(
            "Look for two threats with one stone.", "想一想：哪一手能同时做出两个威胁？"
        ),
    )
    for exercise in exercises:
        free = (
            point for point in exercise.position.legal_points() if point not in exercise.answers
        )
        near = sorted(free, key=partial(distance, exercise.answers[0]))[:3]
        for pupil in app.demo.pupils[1:]:
            wrong = tuple(chance.sample(near, chance.choice((0, 0, 1))))
            solved = not wrong or chance.random() < 0.7
            pupil_side.record_attempt(
                pupil, homework, Attempt(exercise.id, (), solved, wrong, at=time.time())
            )
    return homework


def take(app: DemoApp) -> None:
    demo, chance = app.demo, random.Random(1)
    homework = TeacherHomeworkService(demo.classroom).assign(
        app.say("Week 1", "第一周作业"), games=GameTask(OPPONENT, 3), max_hints=2
    )
    for pupil in demo.pupils:
        demo.play_games(pupil)
        for game in range(chance.choice((1, 3, 3, 3))):
            result = chance.choice(("won", "won", "lost"))
            pupil_side.record_game(pupil, homework.id, f"game{game}", result, 0, 0, 300)

    puzzles = _work_on_puzzles(app, chance)
    for week in range(6):
        present = {pupil.id for pupil in demo.pupils if chance.random() < 0.88}
        Attendance(demo.classroom).mark(date.today() - timedelta(weeks=week), present)

    app.enter(demo.teacher, ClassQuestionsRoute(class_id=demo.classroom.id, homework=puzzles))
    app.shoot("class-questions")
    app.enter(demo.teacher, ClassesRoute(page="attendance"))
    app.shoot("class-attendance", height=420)
    for page in ("pupils", "homework", "dashboard"):
        app.enter(demo.teacher, ClassesRoute(page=page))
        app.shoot(f"class-{page}")

    app.enter(demo.teacher, RecordsRoute())
    app.shoot("class-games")
    app.click("Go through the games")
    app.shoot("class-game-review")
    app.enter(demo.teacher, LessonEditorRoute(lesson=LessonCatalogue(course()).get("three")))
    app.window.choose(
        _("Step {number} of {total}").format(number=2, total=len(app.window.screen.draft.steps))
    )
    app.shoot("lesson-editor")

    screen = app.enter(demo.teacher, AddPupilsRoute(class_id=demo.classroom.id))
    lines = (
        f"{number:03} " + app.say(f"Pupil {number}", f"学生{numeral}")
        for number, numeral in enumerate([*NUMERALS, "九", "十"], 1)
    )
    screen.text.insert("1.0", "\n".join(lines))
    app.window.wait(lambda: screen.table.rows, 20)
    app.shoot("class-roster")

    app.enter(demo.teacher, AssignHomeworkRoute(class_id=demo.classroom.id))
    app.window.fill(app.say("Week 2", "第二周作业"))
    app.click("Add")
    app.shoot("class-assign")
    TeacherHomeworkService(demo.classroom).assign(
        app.say("Week 2", "第二周作业"), games=GameTask(OPPONENT, 2)
    )
    app.enter(demo.pupil, PupilHomeworkRoute())
    app.shoot("homework", height=420)
