"""`learn`: TD learning and genetic tuning, without the window."""

from pathlib import Path

import click

from gomoku import GomokuError
from tutor.cli.common import OUTPUT_FILE, emit, load_engine
from tutor.cli.lab.steps import report_option, seed_option
from tutor.i18n import N_
from tutor.lab.learning.rounds import METHODS, learning_report, learning_rounds
from tutor.lab.learning.weights import worths_of, write_weights


@click.command(
    help=N_("Learn an evaluation's weights from nothing, by TD learning or genetic tuning."),
    epilog=N_("Play with them as classic:evaluation=FILE. Each round's file is kept beside it."),
)
@click.argument("method", type=click.Choice(list(METHODS), case_sensitive=False))
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help=N_("The last weights."))
@seed_option
@report_option
def learn(method: str, output: Path, seed: int, report_file: Path | None) -> None:
    if not output.absolute().parent.is_dir():
        raise GomokuError("the folder {folder} does not exist", folder=str(output.parent))
    load_engine()
    rounds = []
    for done in learning_rounds(method, seed):
        rounds.append(done)
        path, data = output.with_stem(f"{output.stem}-round-{done.number}"), {}
        if done.against_static:
            path, data = output, {"against_static": done.against_static.to_data()}
        write_weights(path, worths_of(done.weights))
        emit(
            {"round": done.number, "weights": str(path), **done.tally.to_data(), **data},
            f"{path}  {done.summary()}",
        )
    if report_file:
        learning_report(method, seed, rounds).save(report_file)
