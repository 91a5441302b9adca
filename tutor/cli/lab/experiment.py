"""`experiment`: the lab's guided experiments, without the window."""

from pathlib import Path

import click

from storage import write_atomically
from tutor.cli.common import OUTPUT_FILE, emit, load_engine, progress_bar, table, wants_json
from tutor.cli.lab.steps import report_option, seed_option
from tutor.export.chart.svg import chart_svg
from tutor.i18n import N_, _
from tutor.lab.experiments import EXPERIMENTS
from tutor.lab.page_reports import experiment_report


@click.command(help=N_("Run one of the lab's guided experiments."))
@click.argument("name", type=click.Choice(list(EXPERIMENTS)))
@seed_option
@click.option("--chart", "chart_file", type=OUTPUT_FILE, help=N_("Draw the result as SVG."))
@report_option
def experiment(name: str, seed: int, chart_file: Path | None, report_file: Path | None) -> None:
    chosen, rows = EXPERIMENTS[name], []
    load_engine()
    with progress_bar(_("Measuring…")) as report:
        for row in chosen.rows(seed):
            rows.append(row)
            emit(row, "")
            report(len(rows), len(chosen.settings))
    if not wants_json():
        headings, *cells = chosen.table(rows)
        question = f"{_(chosen.question)}\n{_(chosen.method)}\n{chosen.sample.moves}"
        click.echo("\n\n".join([question, table(headings, cells), chosen.conclusion(rows)]))
    if chart_file:
        write_atomically(chart_file, chart_svg(chosen.chart(rows)))
    if report_file:
        experiment_report(name, rows, seed).save(report_file)
