"""The pictures of docs/guide/tournaments.md."""

from gomoku import OpeningRule, Rule, Rules
from scripts.screenshots.stage import Stage
from tutor.play.game import TWO_PEOPLE, Terms


def take(stage: Stage) -> None:
    terms = Terms(Rules(Rule.RENJU), TWO_PEOPLE, opening=OpeningRule.SOOSYRV8, clock=(600, 10))
    screen = stage.enter(stage.demo.pupil, "play", terms=terms)
    for answer in ("h8", "h9", "j10", "white", "g9", "4", "black", "i9", "g7"):
        screen.flow.answer(answer)
    stage.shoot("opening")
