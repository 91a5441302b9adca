"""The pictures of docs/guide/lab.md, which is in English only, and the READMEs' one."""

from scripts.screenshots.demo_app import DemoApp
from tutor.ui.shell.routes import LabRoute


def take(app: DemoApp) -> None:
    guest = app.window.app.folder.guest()
    app.enter(guest, LabRoute(page="compare"))
    app.window.choose(app.say("10,000 nodes", "10,000 个节点"))  # unlike seconds, repeatable
    app.click("Think")
    app.shoot("lab-compare")
    if app.language != "en":
        return
    app.enter(guest, LabRoute(page="uct"))
    app.click("+10", "+10", "+10", "Next phase")
    app.shoot("lab-uct")
    app.enter(guest, LabRoute(page="alphabeta"))
    app.click("Next cut-off", "Next cut-off", "Next cut-off")
    app.shoot("lab-alphabeta")
    for page in ("evaluation", "arena"):
        app.enter(guest, LabRoute(page=page))
        app.shoot(f"lab-{page}")
    app.enter(guest, LabRoute(page="experiments"))
    app.click("Projector", "What does the exploration constant do?", "Run the experiment")
    app.shoot("lab-experiment")
