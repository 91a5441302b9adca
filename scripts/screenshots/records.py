"""The pictures of docs/guide/records.md."""

from records import parse_sgf
from scripts.screenshots.stage import Stage
from tutor.data.games import Games

ANNOTATED = (
    "(;GN[{title}];B[hh];W[hg];B[ig](;W[gi];B[jh](;W[ih];B[if])(;W[ki];B[gh]))(;W[jf];B[gh];W[ih]))"
)


def take(stage: Stage) -> None:
    pupil = stage.demo.pupil
    stage.demo.play_games(pupil)
    stage.enter(pupil, "records")
    stage.shoot("records")

    record = parse_sgf(ANNOTATED.format(title=stage.say("Opening study", "开局研究")))
    stage.enter(pupil, "study", game_id=Games(pupil).save(record))
    stage.window.press("<End>")
    stage.shoot("study")
    stage.enter(pupil, "records")
    stage.click("Import…")
    stage.shoot("import")
