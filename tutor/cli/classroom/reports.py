"""The commands that review a class's games and report on them."""

from pathlib import Path

import click

from tutor.classroom.batch import review_class
from tutor.classroom.homework import MAX_PUZZLES
from tutor.classroom.marks import export_marks
from tutor.classroom.printing import WORKSHEET_POSITIONS, save_worksheet
from tutor.classroom.report import Report
from tutor.classroom.teacher import Classroom
from tutor.cli.classroom.group import FILE, classes, emit_rows, emit_saved, in_class
from tutor.cli.common import emit, progress_bar
from tutor.coach import concepts
from tutor.i18n import N_, _

_days_option = click.option(
    "--days", type=click.IntRange(1, 36_500), metavar="N", help=N_("Only the last N days' games.")
)


@classes.command(help=N_("Review every unreviewed game. After Ctrl-C, run it again to resume."))
@in_class
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help=N_("Processes to use; by default all cores."),
)
def review(classroom: Classroom, jobs: int | None) -> None:
    with progress_bar(_("Reviewing games")) as report:
        done, _total = review_class(classroom, jobs=jobs, on_progress=report)
    emit({"reviewed": done}, _("Games reviewed: {count}").format(count=done))


@classes.command("report", help=N_("Each pupil's accuracy, trend, mistakes and missing homework."))
@in_class
@_days_option
def show_report(classroom: Classroom, days: int | None) -> None:
    rows = [
        {
            "name": row.pupil.name,
            "username": row.pupil.username,
            "games": len(row.games),
            "unreviewed": row.waiting,
            "accuracy": row.accuracy,
            "trend": row.trend,
            "mistakes": {concept.value: count for concept, count in row.mistakes.most_common()},
            "weakest": [concepts.title(concept) for concept, _n in row.mistakes.most_common(2)],
            "missing": [homework.title for homework in row.missing],
        }
        for row in Report(classroom, days).rows
    ]
    headings = {"username": _("Pupil"), "games": _("Reviewed games"), "accuracy": _("Accuracy")}
    more = {"trend": _("Trend"), "weakest": _("Commonest errors"), "missing": _("Not handed in")}
    emit_rows(rows, headings | more)


@classes.command(help=N_("Save the marks as OUT, which ends in .xlsx or .csv."))
@in_class
@click.argument("out", type=FILE)
@_days_option
def export(classroom: Classroom, out: Path, days: int | None) -> None:
    export_marks(Report(classroom, days), out)
    emit_saved(out)


@classes.command(help=N_("Save a worksheet of the class's errors, and its answer key."))
@in_class
@click.argument("out", type=FILE)
@click.option(
    "--count",
    type=click.IntRange(1, MAX_PUZZLES),
    default=WORKSHEET_POSITIONS,
    metavar="N",
    help=N_("The number of positions."),
)
@click.option(
    "--theme",
    type=click.Choice([concept.value for concept in concepts.Concept]),
    help=N_("Of the puzzles or mistakes."),
)
@_days_option
def worksheet(
    classroom: Classroom, out: Path, count: int, theme: str | None, days: int | None
) -> None:
    examples = Report(classroom, days).examples(count, concepts.Concept(theme) if theme else None)
    key = save_worksheet(classroom.name, examples, out)
    emit_saved(out)
    emit_saved(key)
