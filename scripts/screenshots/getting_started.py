"""The pictures of docs/guide/getting-started.md."""

from scripts.screenshots.stage import DemoApp
from tutor.ui.shell.routes import AccountRoute, SignInRoute


def take(stage: DemoApp) -> None:
    pupil = stage.demo.pupil
    stage.window.show(SignInRoute())
    stage.shoot("sign-in")
    stage.click("Pick your name")
    stage.shoot("pick-your-name", height=300)
    stage.enter(pupil, AccountRoute())
    stage.shoot("account", height=468)
