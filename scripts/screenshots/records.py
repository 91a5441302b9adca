"""The pictures of docs/guide/records.md."""

from gomoku import parse_position
from records import parse_sgf
from scripts.screenshots.demo import instructive_loss
from scripts.screenshots.demo_app import DemoApp
from tutor.data.games import SavedGameStore
from tutor.ui.shell.routes import RecordsRoute, StudyRoute

ANNOTATED = (
    "(;GN[{title}];B[hh];W[hg];B[ig](;W[gi];B[jh](;W[ih];B[if])(;W[ki];B[gh]))(;W[jf];B[gh];W[ih]))"
)
LIBRARY = "(;RU[Renju];B[hh](;W[hg](;B[hf])(;B[ig];W[gi])(;B[jf];W[if])(;B[ih])(;B[hj]))(;W[ig]))"
WON = "h8 g8 i8 h9 j8 g7 k9 f6 k10 j11"


def take(app: DemoApp) -> None:
    pupil = app.demo.pupil
    app.demo.play_games(pupil)
    app.enter(pupil, RecordsRoute())
    app.shoot("records")

    app.enter(pupil, StudyRoute(game_id=app.demo.save(pupil, instructive_loss())))
    app.window.screen.viewer.table.select(lambda _mark: True)
    app.shoot("viewer")

    record = parse_sgf(ANNOTATED.format(title=app.say("Opening study", "开局研究")))
    app.enter(pupil, StudyRoute(game_id=SavedGameStore(pupil).save(record)))
    app.window.press("<End>")
    app.shoot("study")
    app.enter(pupil, StudyRoute(record=parse_sgf(LIBRARY), node=2))
    app.shoot("study-library")
    app.enter(pupil, StudyRoute(position=parse_position(WON)))
    app.click("Advanced", "VCF")
    app.window.settle()
    app.shoot("study-analysis")
    app.enter(pupil, RecordsRoute())
    app.click("Import…")
    app.shoot("import")
