"""The pictures of docs/guide/lab.md, which is in English only, and the READMEs' one."""

from scripts.screenshots.stage import DemoApp
from tutor.ui.shell.routes import LabRoute


def take(stage: DemoApp) -> None:
    guest = stage.window.app.folder.guest()
    stage.enter(guest, LabRoute(page="compare"))
    stage.window.choose(stage.say("10,000 nodes", "10,000 个节点"))  # unlike seconds, repeatable
    stage.click("Think")
    stage.shoot("lab-compare")
    if stage.language != "en":
        return
    stage.enter(guest, LabRoute(page="uct"))
    stage.click("+10", "+10", "+10", "Next phase")
    stage.shoot("lab-uct")
    stage.enter(guest, LabRoute(page="alphabeta"))
    stage.click("Next cut-off", "Next cut-off", "Next cut-off")
    stage.shoot("lab-alphabeta")
    for page in ("evaluation", "arena"):
        stage.enter(guest, LabRoute(page=page))
        stage.shoot(f"lab-{page}")
    stage.enter(guest, LabRoute(page="experiments"))
    stage.click("Projector", "What does the exploration constant do?", "Run the experiment")
    stage.shoot("lab-experiment")
