"""`textbook`: step through the textbook's searches, replace one of their functions, and mark it."""

from collections.abc import Iterator
from pathlib import Path

import click

from gomoku import GomokuError, Rules
from storage import write_atomically
from tutor.cli.common import (
    OUTPUT_FILE,
    board_options,
    emit,
    printable,
    progress_bar,
    unfinished_position,
    warn,
)
from tutor.cli.lab.options import games_option, report_option, seed_option
from tutor.cli.lab.steps import emit_scene
from tutor.cli.path_checks import refuse_to_replace
from tutor.export.tables import csv_bytes
from tutor.i18n import N_, _, explain
from tutor.jobs.engine_worker import JobContext
from tutor.lab.page_reports import textbook_report
from tutor.lab.steps.textbook_run import TextbookRun, record_run, textbook_scene
from tutor.lab.steps.typed_tree import parse_tree
from tutor.lab.submissions import marking
from tutor.lab.submissions.submission import FUNCTIONS, SubmissionError, new_file
from tutor.lab.textbook.player import SEARCHES
from tutor.lab.xiangqi.fen import GAMES, parse_fen, start_of

_RESULTS = "games wins losses draws score elo elo_low elo_high verdict"
_COLUMNS = f"file functions search {_RESULTS} seconds original_seconds error".split()


@click.group(help=N_("Step through the textbook's searches, and replace one of their functions."))
def textbook() -> None:
    pass


@textbook.command(help=N_("Show the tree of a search at one of its steps."))
@click.argument("game", type=click.Choice(["tree", "gomoku", *GAMES]))
@click.argument("text", default="", metavar="[TREE|POSITION|FEN]")
@click.option("--search", type=click.Choice(SEARCHES), default="alphabeta", show_default=True)
@click.option("--depth", type=click.IntRange(1, 6), default=3, help=N_("How many moves ahead."))
@click.option(
    "--width",
    type=click.IntRange(0),
    default=3,
    help=N_("Search only so many moves of each node; 0 is all."),
)
@click.option("--step", type=click.IntRange(0), metavar="N", help=N_("The default is the end."))
@click.option(
    "--file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=N_("Use the functions of this file. It is a program, and runs with your rights."),
)
@seed_option
@board_options
@report_option
def steps(
    game: str,
    text: str,
    search: str,
    depth: int,
    width: int,
    step: int | None,
    file: Path | None,
    seed: int,
    rules: Rules,
    report_file: Path | None,
) -> None:
    start = (
        parse_tree(text)
        if game == "tree"
        else unfinished_position(text, rules)
        if game == "gomoku"
        else parse_fen(text, game)
        if text
        else start_of(game)
    )
    run = TextbookRun(start, search, depth, width or None, seed, file)
    trace = record_run(JobContext(), run)
    step = trace.last_step if step is None else min(step, trace.last_step)
    scene = textbook_scene(trace, step)
    emit_scene(scene, step, textbook_report(scene, run, step), report_file)


@textbook.command(help=N_("Write a small file with one function for a student to change."))
@click.argument("function", type=click.Choice(list(FUNCTIONS)))
@click.argument("file", type=OUTPUT_FILE)
def new(function: str, file: Path) -> None:
    if file.exists():
        raise GomokuError("{file} exists already. Choose another name.", file=str(file))
    write_atomically(file, new_file(function))
    emit({"file": str(file)}, _("Saved {path}").format(path=file))


@textbook.command(
    help=N_("Play each student's file against the original. A folder means all its .py files."),
    epilog=N_("Each file is a program, and runs with your rights. Read it before you run it."),
)
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    metavar="FILE...",
    type=click.Path(exists=True, path_type=Path),
)
@games_option
@click.option(
    "--nodes",
    type=click.IntRange(1, 20_000),
    metavar="N",
    help=N_("Nodes a move; simulations, for UCT."),
)
@seed_option
@click.option("--csv", "csv_file", type=OUTPUT_FILE, help=N_("Write a row for each file."))
def mark(
    paths: tuple[Path, ...], games: int, nodes: int | None, seed: int, csv_file: Path | None
) -> None:
    files = [file for path in paths for file in _python_files(path)]
    refuse_to_replace(filter(None, [csv_file]), files)
    warn(_("Each file is a program, and runs with your rights. Read it before you run it."))
    rows = []
    try:
        for file in files:
            for data, text in _marks(file, games, seed, nodes):
                emit(data, printable(f"{file}: {text}"))
                rows.append([data.get(column, "") for column in _COLUMNS])
    finally:
        if csv_file and rows:  # An interrupted run keeps its finished marks.
            write_atomically(csv_file, csv_bytes([_COLUMNS, *rows]))


def _python_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # A Mac adds a hidden twin of each file to an archive.
    found = (file for file in path.rglob("*.[pP][yY]") if file.is_file() and file.name[0] != ".")
    if files := sorted(found):
        return files
    raise GomokuError("{folder} holds no .py file", folder=str(path))


def _marks(
    file: Path, games: int, seed: int, nodes: int | None
) -> Iterator[tuple[dict[str, object], str]]:
    try:
        with progress_bar(printable(file.name)) as report:
            marks = marking.mark(
                JobContext(report=lambda done: report(*done)), file, games, seed, nodes
            )
    except SubmissionError as error:
        reason = explain(error)
        yield {"file": str(file), "error": reason}, reason.removeprefix(f"{file.name}, ")
        return
    for functions, search, spent, score in marks:
        names = " ".join(functions)
        data = {"file": str(file), "functions": names, "search": search, "nodes": spent}
        data |= {"seconds": score.seconds[0], "original_seconds": score.seconds[1]}
        yield {**data, **score.to_data()}, f"{names}: {score.summary()}"
