"""`learn`: TD learning and genetic tuning, without the window."""

from pathlib import Path

import click

from tutor.cli.common import OUTPUT_FILE, emit, load_engine
from tutor.cli.lab.options import report_option, seed_option
from tutor.i18n import N_
from tutor.lab.learning import rounds
from tutor.lab.learning.weights import worths_of, write_weights


@click.command(
    help=N_("Learn an evaluation's weights from nothing, by TD learning or genetic tuning."),
    epilog=N_("Play with them as classic:evaluation=FILE. Each round's file is kept beside it."),
)
@click.argument("method", type=click.Choice(list(rounds.METHODS), case_sensitive=False))
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help=N_("The last weights."))
@seed_option
@report_option
def learn(method: str, output: Path, seed: int, report_file: Path | None) -> None:
    load_engine()
    finished = []
    for done in rounds.learning_rounds(method, seed):
        finished.append(done)
        is_last = done.number == rounds.ROUNDS
        path = output if is_last else output.with_stem(f"{output.stem}-round-{done.number}")
        write_weights(path, worths_of(done.weights))
        data = {"round": done.number, "weights": str(path), **done.tally.to_data()}
        emit(data | {"against_static": done.against_static.to_data()}, f"{path}  {done.summary()}")
    if report_file:
        rounds.learning_report(method, seed, finished).save(report_file)
