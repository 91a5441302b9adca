"""The pictures of docs/guide/getting-started.md."""

from scripts.screenshots.stage import DemoApp


def take(stage: DemoApp) -> None:
    pupil = stage.demo.pupil
    stage.window.show("sign-in")
    stage.shoot("sign-in")
    stage.click("Pick your name")
    stage.shoot("pick-your-name", height=300)
    stage.enter(pupil, "account")
    stage.shoot("account", height=468)
