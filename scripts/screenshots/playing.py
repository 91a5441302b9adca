"""The pictures of docs/guide/playing.md."""

from scripts.screenshots.demo import instructive_loss
from scripts.screenshots.stage import Stage
from tutor.play.game import Terms


def take(stage: Stage) -> None:
    position = instructive_loss().final.rewind(12)
    stage.enter(stage.demo.pupil, "play", position=position, terms=Terms(opponent="level3"))
    stage.shoot("play")
