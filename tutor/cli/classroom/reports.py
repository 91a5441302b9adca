"""The commands that review a class's games and report on them."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.model import MAX_PUZZLES
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.pupil_export import export_pupil
from tutor.classroom.reports.class_report import ClassReport, MistakeExample, answers_job
from tutor.classroom.reports.class_review import review_class
from tutor.classroom.reports.mark_book import export_marks
from tutor.classroom.reports.term_report import save_term_reports
from tutor.classroom.reports.worksheet import WORKSHEET_POSITIONS, save_worksheet
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.date_parsing import parse_date
from tutor.cli.classroom.class_commands import (
    FILE,
    classes,
    emit_rows,
    emit_saved,
    in_class,
    settle_marks,
)
from tutor.cli.common import emit, load_engine, progress_bar
from tutor.common import concept_words
from tutor.common.concepts import Concept
from tutor.course.puzzles import puzzle_named
from tutor.i18n import N_, _
from tutor.jobs.engine_worker import JobContext
from tutor.profile import words
from tutor.profile.store import WeaknessProfileCache
from tutor.profile.weaknesses import WeaknessProfile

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
            "unreviewed": len(row.waiting),
            "accuracy": row.accuracy,
            "trend": row.trend,
            "mistakes": {concept.value: count for concept, count in row.mistakes.most_common()},
            "homework_mistakes": Counter(miss.concept.value for miss in row.homework_mistakes),
            "weakest": [
                concept_words.title(concept) for concept, _n in row.mistakes.most_common(2)
            ],
            "missing": [homework.title for homework in row.missing],
            **_profile_keys(WeaknessProfileCache(classroom.session, row.pupil.id).profile()),
        }
        for row in ClassReport(classroom, days).rows
    ]
    headings = {"username": _("Pupil"), "games": _("Reviewed games"), "accuracy": _("Accuracy")}
    more = {"trend": _("Trend"), "weakest": _("Commonest errors"), "missing": _("Not finished")}
    emit_rows(rows, headings | more | {"overlooks": _("Overlooked in games")})


def _profile_keys(profile: WeaknessProfile) -> dict[str, object]:
    return {
        "chances": {trait.value: tally._asdict() for trait, tally in profile.tallies.items()},
        "overlooks": [words.name(weakness.trait) for weakness in profile.weaknesses],
        "cured": [words.name(weakness.trait) for weakness in profile.cured],
    }


@classes.command(help=N_("Save the marks as OUT, which ends in .xlsx, .csv or .html."))
@in_class
@click.argument("out", type=FILE)
@_days_option
def export(classroom: Classroom, out: Path, days: int | None) -> None:
    settle_marks(classroom)
    export_marks(ClassReport(classroom, days), out)
    emit_saved(out)


@classes.command(
    help=N_("Save a worksheet of the class's errors or of chosen puzzles, and its key.")
)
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
    type=click.Choice([concept.value for concept in Concept]),
    help=N_("Of the puzzles or mistakes."),
)
@_days_option
@click.option(
    "--puzzle", "named", multiple=True, metavar="ID", help=N_("A shipped puzzle, by its id.")
)
@click.option("--homework", "title", metavar="TITLE", help=N_("The puzzles of this homework."))
def worksheet(
    classroom: Classroom,
    out: Path,
    count: int,
    theme: str | None,
    days: int | None,
    named: Sequence[str],
    title: str | None,
) -> None:
    puzzles = [puzzle_named(name).exercise() for name in named]
    if title is not None:
        assigned = TeacherHomeworkService(classroom)
        if not (key := assigned.answer_key(assigned.find(title))):
            raise ClassroomError("{name} has no puzzles to print.", name=title)
        puzzles += key
    if not (chosen := [*map(MistakeExample, puzzles)]):
        slides = ClassReport(classroom, days).slides(count, Concept(theme) if theme else None)
        if not all(each.exercise.line() for each in slides):
            load_engine()
        chosen += answers_job(JobContext(), slides)
    answers = save_worksheet(classroom.name, chosen, out)
    emit_saved(out)
    emit_saved(answers)


@classes.command("term-report", help=N_("Save a one-page report for each pupil's parents."))
@in_class
@click.argument("out", type=FILE)
@click.option("--since", default="", metavar="YYYY-MM-DD", help=N_("The first day of the term."))
@click.option("--pupil", "names", multiple=True, metavar="NAME", help=N_("Only for this pupil."))
def term_report(classroom: Classroom, out: Path, since: str, names: Sequence[str]) -> None:
    first_day, pupils = parse_date(since), list(map(classroom.find_pupil, names))
    settle_marks(classroom)
    save_term_reports(classroom, out, first_day, pupils)
    emit_saved(out)


@classes.command("export-pupil", help=N_("Save all that is stored about one pupil, as a zip file."))
@in_class
@click.argument("pupil")
@click.argument("out", type=FILE)
def export_one_pupil(classroom: Classroom, pupil: str, out: Path) -> None:
    found = classroom.find_pupil(pupil)
    settle_marks(classroom)
    export_pupil(classroom, found, out)
    emit_saved(out)
