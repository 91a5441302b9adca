"""The pictures of docs/guide/lab.md, which is in English only, and the READMEs' one."""

from scripts.screenshots.stage import DemoApp


def take(stage: DemoApp) -> None:
    guest = stage.window.app.folder.guest()
    stage.enter(guest, "lab", page="compare")
    stage.window.choose(stage.say("10,000 nodes", "10,000 个节点"))  # unlike seconds, repeatable
    stage.click("Think")
    stage.shoot("lab-compare")
    if stage.language != "en":
        return
    stage.enter(guest, "lab", page="uct")
    stage.click("+10", "+10", "+10", "Next phase")
    stage.shoot("lab-uct")
    stage.enter(guest, "lab", page="alphabeta")
    stage.click("Next cut-off", "Next cut-off", "Next cut-off")
    stage.shoot("lab-alphabeta")
    for page in ("evaluation", "arena"):
        stage.enter(guest, "lab", page=page)
        stage.shoot(f"lab-{page}")
    stage.enter(guest, "lab", page="experiments")
    stage.click("Projector", "What does the exploration constant do?", "Run the experiment")
    stage.shoot("lab-experiment")
