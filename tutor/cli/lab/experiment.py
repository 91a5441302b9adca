"""`experiment`: the lab's guided experiments, without the window."""

from pathlib import Path

import click

from gomoku import GomokuError
from storage import write_atomically
from tutor.cli.common import OUTPUT_FILE, emit, load_engine, progress_bar, table, wants_json
from tutor.cli.lab.options import report_option, seed_option
from tutor.export.chart.model import Chart
from tutor.export.chart.svg import chart_svg
from tutor.i18n import N_, _
from tutor.lab.experiment_conclusions import Measurement
from tutor.lab.page_reports import WHOLE_COMPARISON, comparison_report, experiment_report
from tutor.lab.which_is_better import ALL_EXPERIMENTS, COMPARISON


@click.command(help=N_("Run one of the lab's guided experiments."))
@click.argument("name", type=click.Choice([*ALL_EXPERIMENTS, WHOLE_COMPARISON]))
@seed_option
@click.option("--chart", "chart_file", type=OUTPUT_FILE, help=N_("Draw the result as SVG."))
@report_option
def experiment(name: str, seed: int, chart_file: Path | None, report_file: Path | None) -> None:
    is_whole = name == WHOLE_COMPARISON
    if is_whole and (chart_file or (report_file and report_file.suffix.lower() == ".svg")):
        raise GomokuError("{name} has several charts: save a report as .html", name=name)
    load_engine()
    if is_whole:
        measured = {part: _run(part, seed) for part in COMPARISON}
        report = comparison_report(measured, seed)
        emit({"answer": report.notes}, "\n".join(report.notes))
    else:
        report = experiment_report(name, _run(name, seed), seed)
    if chart_file and isinstance(report.picture, Chart):
        write_atomically(chart_file, chart_svg(report.picture))
    if report_file:
        report.save(report_file)


def _run(name: str, seed: int) -> list[Measurement]:
    chosen, rows = ALL_EXPERIMENTS[name], []
    with progress_bar(_("Measuring…")) as report:
        for row in chosen.rows(seed):
            rows.append(row)
            emit({**row, "experiment": name}, "")
            report(len(rows), len(chosen.settings))
    if not wants_json():
        headings, *cells = chosen.table(rows)
        question = [
            _(chosen.question),
            _(chosen.method),
            chosen.sample.moves if chosen.sample else "",
        ]
        parts = "\n".join(question).strip(), table(headings, cells), chosen.conclusion(rows)
        click.echo("\n\n".join(parts) + "\n")
    return rows
