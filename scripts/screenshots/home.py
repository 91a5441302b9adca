"""The pictures of docs/guide/home.md."""

import time
from dataclasses import replace

from scripts.screenshots.demo import GAMES_PLAYED, reviewed_game
from scripts.screenshots.demo_app import DemoApp
from tutor.course import puzzles
from tutor.course.attempts import SECONDS_A_DAY, AttemptLog
from tutor.course.exercises import Attempt
from tutor.course.lesson_store import course
from tutor.data.session import Session
from tutor.home.activity import record_finished_game
from tutor.play.game import GUIDED, Game, GameTerms
from tutor.play.guided_game import tip_for
from tutor.ui.shell.routes import HomeRoute, PlayRoute, ProgressRoute, WelcomeRoute


def take(app: DemoApp) -> None:
    pupil = app.demo.pupil
    app.enter(pupil, WelcomeRoute())
    app.shoot("welcome")
    screen = app.enter(pupil, PlayRoute(terms=GUIDED))
    for _move in range(3):
        app.window.play(tip_for(screen.flow.game.position).points[0])
        app.window.settle()
    app.shoot("guided")
    _practise(pupil)
    app.demo.play_games(pupil)
    app.enter(pupil, HomeRoute())
    app.shoot("home")
    app.enter(pupil, ProgressRoute())
    app.shoot("progress")


def _practise(pupil: Session) -> None:
    """Three lessons, some puzzles and a few games, on the last few days."""
    lessons = [exercise for lesson in course()[:3] for exercise in lesson.exercises]
    easy = [puzzle.exercise() for puzzle in puzzles.shipped() if puzzle.is_easy][:14]
    for index, each in enumerate([*lessons, *easy]):
        at = time.time() - (1, 2, 4)[index % 3] * SECONDS_A_DAY + index
        attempt = Attempt(each.id, each.concepts, True, at=at, rating=each.rating)
        AttemptLog(pupil).add(replace(attempt, hints=int(index % 9 == 8)))
    for seed in range(GAMES_PLAYED // 4):
        record_finished_game(pupil, Game(GameTerms(opponent="level3"), reviewed_game(seed).final))
