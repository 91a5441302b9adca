"""A class's marks as CSV, as xlsx, or as a page to print."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from pathlib import Path
from statistics import fmean

from storage import write_atomically
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.mark_explanation import working_of
from tutor.classroom.homework.model import HomeworkStatus, PupilHomeworkProgress, counted_marks
from tutor.classroom.homework.question_results import results_of
from tutor.classroom.homework.task_sources import task_name
from tutor.classroom.reports.class_report import ClassReport
from tutor.classroom.roster.attendance import Attendance
from tutor.common import concept_words
from tutor.common.concepts import Concept, PositionTrait
from tutor.common.game_words import legible
from tutor.common.shape_words import paragraph
from tutor.export.pages import write_page
from tutor.export.tables import Cell, Rows, csv_bytes, xlsx_bytes
from tutor.i18n import _
from tutor.profile import words
from tutor.profile.store import WeaknessProfileCache
from tutor.profile.weaknesses import ChanceCount

_PAGE = Path(__file__).with_name("marks.html")
_COLUMNS_A_PAGE = 16


def export_marks(report: ClassReport, path: Path) -> None:
    """The file's suffix chooses the format. A workbook has further sheets, with the details."""
    suffix = path.suffix.lower()
    if suffix == ".csv":
        write_atomically(path, csv_bytes(_marks(report), quote_all_text=True))
    elif suffix == ".xlsx":
        sheets = {
            _("Marks"): _marks(report),
            _("Mistakes"): _mistakes(report),
            _("Attempts"): list(_attempts(report)),
            _("Totals"): _totals(report),
            _("Questions"): list(_questions(report)),
            _("Attendance"): _attendance(report),
            _("Seen and missed"): _chances(report),
        }
        if (corrections := list(_corrections(report)))[1:]:
            sheets[_("Corrections")] = corrections
        write_atomically(path, xlsx_bytes(sheets))
    elif suffix == ".html":
        _write_page(report, path)
    else:
        raise ClassroomError("The name of the file must end in .xlsx, .csv or .html.")


def _sums(works: Iterable[PupilHomeworkProgress]) -> list[Cell]:
    marks = counted_marks(works)
    return [sum(marks), round(fmean(marks), 1)] if marks else [None, None]


def _marks(report: ClassReport) -> Rows:
    headings: list[Cell] = [_("Student number"), _("Name"), _("Account name")]
    for homework in report.homework:
        headings += [homework.title, _("{title}: status").format(title=homework.title)]
    headings += [_("Reviewed games"), _("Accuracy"), _("Trend")]
    rows = [[*headings, _("Total"), _("Average"), _("Home class")]]
    for row in report.mark_rows:
        pupil = row.pupil
        marks = [cell for work in row.work for cell in (work.counted_mark, work.status.label)]
        more = [len(row.games), row.accuracy, row.trend, *_sums(row.work), pupil.home_class]
        rows.append([pupil.number, pupil.name, pupil.username, *marks, *more])
    return rows


def _totals(report: ClassReport) -> Rows:
    """One column a homework, which is narrow enough to print, and the class's averages below."""
    titles = [homework.title for homework in report.homework]
    rows: Rows = [[_("Student number"), _("Name"), _("Home class"), *titles]]
    rows[0] += [_("Total"), _("Average")]
    for row in report.mark_rows:
        pupil, marks = row.pupil, map(_short_mark, row.work)
        rows.append([pupil.number, pupil.name, pupil.home_class, *marks, *_sums(row.work)])
    columns = zip(*(row.work for row in report.mark_rows), strict=True)
    overall = _sums(work for row in report.mark_rows for work in row.work)[1]
    return [*rows, [None, _("Class average"), None, *(_sums(c)[1] for c in columns), None, overall]]


def _short_mark(work: PupilHomeworkProgress) -> Cell:
    if work.status in (HomeworkStatus.DAMAGED, HomeworkStatus.EXCUSED):
        return work.status.label
    return "–" if not work.is_set else work.counted_mark


def _write_page(report: ClassReport, path: Path) -> None:
    """A long term goes on in further tables, each with the names and the totals."""
    rows, count = _totals(report), len(report.homework)
    names = [at for at in range(3) if any(row[at] for row in rows[1:])]
    tables = [
        [
            [*(row[at] for at in names), *row[3:-2][first:][:_COLUMNS_A_PAGE], *row[-2:]]
            for row in rows
        ]
        for first in range(0, max(count, 1), _COLUMNS_A_PAGE)
    ]
    note = _("A dash is homework that was not set to that pupil. Missed homework counts as 0.")
    title = f"{report.classroom.name} · {_('Marks')} · {date.today()}"
    write_page(path, _PAGE, title=title, tables=tables, names=len(names), note=note)


def _mistakes(report: ClassReport) -> Rows:
    titles = map(concept_words.title, Concept)
    rows: Rows = [[_("Student number"), _("Name"), _("Reviewed games"), *titles]]
    for row in report.rows:
        counts = (row.errors[concept] for concept in Concept)
        rows.append([row.pupil.number, row.pupil.name, len(row.games), *counts])
    return rows


def _chances(report: ClassReport) -> Rows:
    rows: Rows = [
        [_("Student number"), _("Name"), *map(words.name, PositionTrait), _("How it is going")]
    ]
    for pupil in (row.pupil for row in report.rows):
        profile = WeaknessProfileCache(report.classroom.session, pupil.id).profile()
        counts = (
            words.seen_of(profile.tallies.get(trait, ChanceCount())) for trait in PositionTrait
        )
        rows.append([pupil.number, pupil.name, *counts, paragraph(words.remarks(profile))])
    return rows


def _attempts(report: ClassReport) -> Iterator[list[Cell]]:
    yield [
        *(_("Student number"), _("Name"), _("Homework"), _("Task"), _("When"), _("Result")),
        *(_("Wrong moves"), _("Hints"), _("Undos"), _("Seconds")),
    ]
    for row in report.mark_rows:
        for work in row.work:
            for each in work.attempts:
                yield [
                    *(row.pupil.number, row.pupil.name, work.homework.title),
                    *(task_name(work.homework, each.item), datetime.fromtimestamp(int(each.at))),
                    *(each.result.label, legible(" ".join(each.wrong_moves))),
                    *(each.hints, each.undos, each.seconds),
                ]


def _corrections(report: ClassReport) -> Iterator[list[Cell]]:
    yield [_("Student number"), _("Name"), _("Homework"), _("Mark"), _("How it was reached")]
    for row in report.mark_rows:
        for work in (each for each in row.work if each.corrections):
            working = paragraph(working_of(work))
            yield [row.pupil.number, row.pupil.name, work.homework.title, work.mark, working]


def _questions(report: ClassReport) -> Iterator[list[Cell]]:
    yield [_("Homework"), _("Question"), _("Tried"), _("Solved"), _("First try"), _("Wrong moves")]
    for homework in report.homework:
        for each in results_of(report.classroom, homework):
            counts = map(len, (each.tried, each.solved, each.at_once))
            yield [homework.title, each.name, *counts, legible(each.commonest_text)]


def _attendance(report: ClassReport) -> Rows:
    """A cell is empty where the pupil was not in the class."""
    attendance = Attendance(report.classroom)
    days, by_pupil = attendance.days(), attendance.by_pupil()
    rows: Rows = [[_("Student number"), _("Name"), *map(str, days), _("Total")]]
    for row in report.rows:
        came = by_pupil.get(row.pupil.id, {})
        cells = (int(came[day]) if day in came else None for day in days)
        rows.append([row.pupil.number, row.pupil.name, *cells, sum(came.values())])
    return rows
