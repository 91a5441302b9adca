"""The pictures of docs/guide/getting-started.md."""

from scripts.screenshots.demo_app import DemoApp
from tutor.ui.shell.routes import AccountRoute, SignInRoute


def take(app: DemoApp) -> None:
    pupil = app.demo.pupil
    app.window.show(SignInRoute())
    app.shoot("sign-in")
    app.click("Pick your name")
    app.shoot("pick-your-name", height=300)
    app.enter(pupil, AccountRoute())
    app.shoot("account", height=468)
