"""The pictures of the lab's guides. The Chinese guide borrows most of the English ones."""

import random

from scripts.screenshots.demo_app import DemoApp
from tutor.lab.xiangqi.board import PieceMove
from tutor.lab.xiangqi.fen import start_of
from tutor.lab.xiangqi.game import XiangqiGame
from tutor.ui.lab.page import lab_of
from tutor.ui.shell.routes import LabRoute


def _xiangqi(app: DemoApp) -> None:
    app.enter(app.window.app.folder.guest(), LabRoute(page="xiangqi"))
    start = start_of("xiangqi" if app.language == "en" else "co-up")
    game = lab_of(app.window.app).xiangqi = XiangqiGame(start, dice=random.Random(1))
    for move in (25, 22), (88, 69), (29, 38), (60, 51):
        game.play(PieceMove(*move))
    app.window.app.rebuild()
    app.shoot("lab-xiangqi")


def take(app: DemoApp) -> None:
    guest = app.window.app.folder.guest()
    app.enter(guest, LabRoute(page="compare"))
    app.window.choose(app.say("10,000 nodes", "10,000 个节点"))  # unlike seconds, repeatable
    app.click("Think")
    app.shoot("lab-compare")
    _xiangqi(app)
    if app.language != "en":
        return
    app.enter(guest, LabRoute(page="uct"))
    app.click("+10", "+10", "+10", "Next phase")
    app.shoot("lab-uct")
    app.enter(guest, LabRoute(page="alphabeta"))
    app.click("Next cut-off", "Next cut-off", "Next cut-off")
    app.shoot("lab-alphabeta")
    app.enter(guest, LabRoute(page="textbook"))
    app.click("Next cut-off")
    app.shoot("lab-textbook")
    for page in ("evaluation", "arena"):
        app.enter(guest, LabRoute(page=page))
        app.shoot(f"lab-{page}")
    app.enter(guest, LabRoute(page="learning"))
    app.click("Start learning")
    app.shoot("lab-learning")
    app.enter(guest, LabRoute(page="experiments"))
    app.click("Projector", "What does the exploration constant do?", "Run the experiment")
    app.shoot("lab-experiment")
