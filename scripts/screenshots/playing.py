"""The pictures of docs/guide/playing.md."""

from gomoku import parse_position
from scripts.screenshots.demo import instructive_loss
from scripts.screenshots.demo_app import DemoApp
from tutor.play.game import Game, GameTerms
from tutor.ui.shell.routes import PlayRoute

# Black's four-three at h8 has become an open four, and h12 makes five.
NEARLY_WON = "e8d8f8g9g8g7h9i9h10f7h8i8h11j9"


def take(app: DemoApp) -> None:
    position, terms = instructive_loss().final.rewind(12), GameTerms(opponent="level3")
    screen = app.enter(app.demo.pupil, PlayRoute(position=position, terms=terms))
    app.shoot("play")
    screen.flow.begin(Game(terms, parse_position(NEARLY_WON)))
    app.window.play("h12")
    app.window.elapse(2000)
    app.shoot("result")
    app.click("Ladder")
    app.shoot("ladder")
