"""The pictures of docs/guide/coach.md."""

from gomoku import Color, parse_position
from scripts.screenshots.demo import instructive_loss
from scripts.screenshots.demo_app import DemoApp
from tutor.common.audience import Audience
from tutor.data.settings import CHOSEN_AUDIENCE
from tutor.play.game import GameTerms
from tutor.ui.shell.routes import PlayRoute, RetryMistakesRoute, ReviewRoute

FACING_A_THREE = "h8h9i9g7j8i8g10j7f9h7"
THREE_OVERLOOKED = "h8i9g9i7i8j8g8f8h10k9g10h6g7l10"


def take(app: DemoApp) -> None:
    pupil = app.demo.pupil
    app.enter(pupil, ReviewRoute(position=parse_position(THREE_OVERLOOKED), student=Color.BLACK))
    app.shoot("walk")
    pupil.settings.set(CHOSEN_AUDIENCE, Audience.IMPROVER.value)
    app.enter(pupil, ReviewRoute(game_id=app.demo.save(pupil, instructive_loss())))
    app.shoot("review")
    app.enter(pupil, RetryMistakesRoute())
    app.shoot("retry")
    position = parse_position(FACING_A_THREE)
    app.enter(pupil, PlayRoute(position=position, terms=GameTerms(opponent="level3")))
    app.click("Mark threats", "Hint", "Where should I look?")
    app.shoot("hint")
