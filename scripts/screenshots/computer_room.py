"""The pictures of the guides to live lessons and plans. The pupils are connections on loopback."""

import importlib
import os
import random
from contextlib import ExitStack, closing
from typing import Any
from unittest.mock import patch

from accounts import Pupil, Role, SignInCard
from gomoku import Rule
from scripts.screenshots.demo_app import DemoApp
from tutor.classroom.live import address, joining
from tutor.classroom.live import messages as say
from tutor.classroom.live.game import LiveTerms
from tutor.classroom.live.host import Host
from tutor.classroom.plans.model import ExerciseStep
from tutor.classroom.plans.plan_file import shipped_plans
from tutor.classroom.roster.classroom import Classroom
from tutor.course import puzzles
from tutor.i18n import _
from tutor.ui.classroom.live.teacher_bar import running_host
from tutor.ui.classroom.live.words import plan_title
from tutor.ui.shell.routes import LiveGameRoute, LiveJoinRoute, TeachLessonRoute

PUPILS, PRESENT = 24, 22
GAME = ("h8", "i9", "i7", "g9", "h9", "h7", "j8", "g8", "g10", "f9", "i6")
# Loopback has no network to tell of, so the pictures show a code that a classroom could have.
CODE = address.LessonCode(261, "4809352")


def take(app: DemoApp) -> None:
    name = app.say("Teacher", "老师")
    teacher = app.window.app.folder.register(name, "demonstration", Role.TEACHER)[0]
    classroom = Classroom.create(teacher, app.say("Class 3A", "三年级一班"))
    names = (app.say(f"Pupil {n}", f"学生{n}") for n in range(1, PUPILS + 1))
    cards = classroom.enrol([Pupil(name, f"{n:03}") for n, name in enumerate(names, 1)])
    with patch.object(address, "PORTS", [0]), patch.object(address, "lesson_codes") as code:
        code.return_value = [CODE]
        app.enter(teacher, TeachLessonRoute())
        app.window.choose(plan_title(shipped_plans()[4]))
        app.shoot("plan-start")
        app.click("Start lesson")
        if (host := running_host(app.window.app)) is None:
            raise SystemExit("the lesson did not start")
        with ExitStack() as stack:
            clients = [_seat(stack, host, card) for card in cards[:PRESENT]]
            _wall(app, host, clients)
            _plans_screens(app, clients)
        os.environ["GOMOKU_TUTOR_HOME"] += "-pupil"
        app.window.restart()
        with closing(Host(teacher, classroom.id)) as host, ExitStack() as stack:
            _pupils_screens(app, host, cards[0], _seat(stack, host, cards[1]))


def _seat(stack: ExitStack, host: Host, card: SignInCard) -> Any:
    # Imported by name, because the tests have no type annotations.
    client = importlib.import_module("tests.classroom.live.hosted").Client(host.address)
    stack.callback(client.close)
    client.sign_in(card.account, card.code)
    client.tell(say.EnterRoom())
    return client


def _wall(app: DemoApp, host: Host, clients: list[Any]) -> None:
    chance = random.Random(3)
    for number, client in enumerate(clients):
        position = chance.choice(puzzles.matching(Rule.FREESTYLE, None)).exercise().position
        screen = chance.choice(("puzzles", "lesson", "homework-puzzles", "play"))
        client.tell(say.PupilActivity(screen, position, True, 3 if number in (4, 17) else 0))
    clients[9].tell(say.RaiseHand(is_up=True))
    for first, length in ((0, 11), (12, 6)):
        pair = clients[first : first + 2]
        game = host.room.pair(pair[0].id, pair[1].id, LiveTerms(seconds=600))
        for step, move in enumerate(GAME[:length]):
            pair[step % 2].tell(say.PlayMove(game.id, step, move))
    app.click("My notes")
    app.shoot("live-wall")
    app.click("My notes")

    host.room.referee.call_off_friendlies()


def _plans_screens(app: DemoApp, clients: list[Any]) -> None:
    run, chance = app.window.app.state.presenter.run, random.Random(5)
    app.click("Next")
    step = run.step
    answers = [*step.answers, *filter(None, step.shown.replies), *filter(None, step.shown.replies)]
    for client in clients:
        client.tell(say.Vote(run.room.controls.shown.id, chance.choice(answers)))
    app.click("Next: show the answer")
    app.shoot("plan-slide")
    app.click("Teacher's view (Esc)")
    app.click("My notes")
    app.shoot("live-answers")
    run.go_to(next(at for at, each in enumerate(run.steps) if isinstance(each, ExerciseStep)))
    items = run.room.controls.shown.classwork.items
    for number, client in enumerate(clients):
        tried, wrong_tries = items[: chance.randint(2, len(items) + 3)], 3 * (number in (4, 17))
        results = {item: chance.choices([*say.ExerciseResult], (18, 12, 1))[0] for item in tried}
        client.tell(say.PupilActivity("lesson", None, tried != items, wrong_tries, False, results))
    app.shoot("plan-exercises")
    for client in clients:
        client.tell(say.LeaveRoom())
        client.close()
    app.click("End lesson", "End lesson")
    app.shoot("plan-summary")


def _pupils_screens(app: DemoApp, host: Host, card: SignInCard, classmate: Any) -> None:
    window = app.window
    window.app.language_is_fixed = True
    host.room.show(None)
    host.room.referee.call_off_friendlies()
    found = joining.FoundLesson(host.address, host.sign_in.class_lists())
    window.show(LiveJoinRoute())
    window.fill(str(host.code))
    app.shoot("live-join")
    window.show(LiveJoinRoute(found=found))
    app.click(card.account.name)
    window.fill(card.code)
    app.click("Sign in")
    window.wait(lambda: window.sees(_("Raise my hand")))
    game = host.room.pair(classmate.id, card.account.id, LiveTerms(seconds=600, increment=10))
    window.wait(lambda: window.app.is_on(LiveGameRoute))
    for step, move in enumerate(GAME):
        if step % 2:
            window.wait(lambda: window.sees(_("Your move")))
            window.play(move)
            window.wait(lambda: not window.sees(_("Your move")))
        else:
            classmate.tell(say.PlayMove(game.id, step, move))
    window.wait(lambda: window.sees(_("Your move")))
    app.shoot("live-game")
    window.restart()
