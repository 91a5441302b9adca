"""The pictures of docs/guide/records.md."""

from gomoku import parse_position
from records import parse_sgf
from scripts.screenshots.stage import DemoApp
from tutor.data.games import Games
from tutor.ui.shell.routes import RecordsRoute, StudyRoute

ANNOTATED = (
    "(;GN[{title}];B[hh];W[hg];B[ig](;W[gi];B[jh](;W[ih];B[if])(;W[ki];B[gh]))(;W[jf];B[gh];W[ih]))"
)
LIBRARY = "(;RU[Renju];B[hh](;W[hg](;B[hf])(;B[ig];W[gi])(;B[jf];W[if])(;B[ih])(;B[hj]))(;W[ig]))"
WON = "h8 g8 i8 h9 j8 g7 k9 f6 k10 j11"


def take(stage: DemoApp) -> None:
    pupil = stage.demo.pupil
    stage.demo.play_games(pupil)
    stage.enter(pupil, RecordsRoute())
    stage.shoot("records")

    record = parse_sgf(ANNOTATED.format(title=stage.say("Opening study", "开局研究")))
    stage.enter(pupil, StudyRoute(game_id=Games(pupil).save(record)))
    stage.window.press("<End>")
    stage.shoot("study")
    stage.enter(pupil, StudyRoute(record=parse_sgf(LIBRARY), node=2))
    stage.shoot("study-library")
    stage.enter(pupil, StudyRoute(position=parse_position(WON)))
    stage.click("VCF")
    stage.window.settle()
    stage.shoot("study-analysis")
    stage.enter(pupil, RecordsRoute())
    stage.click("Import…")
    stage.shoot("import")
