"""The pictures of docs/guide/coach.md."""

from gomoku import parse_position
from scripts.screenshots.demo import instructive_loss
from scripts.screenshots.stage import Stage
from tutor.play.game import Terms

FACING_A_THREE = "h8h9i9g7j8i8g10j7f9h7"


def take(stage: Stage) -> None:
    pupil = stage.demo.pupil
    stage.enter(pupil, "review", game_id=stage.demo.save(pupil, instructive_loss()))
    stage.window.wait(lambda: stage.window.screen.report)
    stage.shoot("review")
    stage.enter(pupil, "retry")
    stage.shoot("retry")
    position = parse_position(FACING_A_THREE)
    stage.enter(pupil, "play", position=position, terms=Terms(opponent="level3"))
    stage.click("Mark threats", "Hint", "Where should I look?")
    stage.shoot("hint")
