"""The report of a step of the textbook's searches."""

from gomoku import Position
from tutor.i18n import _
from tutor.lab.report import LabReport, command, position_command
from tutor.lab.steps.scene import SearchStepDisplay
from tutor.lab.steps.textbook_run import SEARCH_TITLES, TextbookRun
from tutor.lab.steps.typed_tree import TypedTree
from tutor.lab.xiangqi.fen import format_fen, parse_fen


def textbook_report(scene: SearchStepDisplay, run: TextbookRun, step: int) -> LabReport:
    game = run.game
    words = ["--search", run.search, "--seed", run.seed, "--step", step]
    if run.search != "uct" and not isinstance(game, TypedTree):
        words += ["--depth", run.depth, "--width", run.width or 0]
    if run.file:
        words += ["--file", run.file]
    if isinstance(game, TypedTree):
        commands = [command("textbook", "steps", "tree", game.text, *words)]
    elif isinstance(game, Position):
        commands = position_command("NAME", game, *words)
        commands = [line.replace("NAME", "textbook steps gomoku", 1) for line in commands]
    else:
        name, fen = "co-up" if game.is_co_up else "xiangqi", format_fen(game)
        is_whole = parse_fen(fen, name).unseen == game.unseen  # A FEN omits captured pieces.
        commands = [command("textbook", "steps", name, fen, *words)] if is_whole else []
    return LabReport(
        _(SEARCH_TITLES[run.search]),
        [scene.heading, scene.explanation, *scene.sums],
        commands,
        run.seed,
        [[scene.columns, *scene.rows.values()]],
        scene.tree,
        game if isinstance(game, Position) else None,
        scene.code,
    )
