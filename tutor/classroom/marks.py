"""A class's marks as CSV or xlsx."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from storage import write_atomically
from tutor.classroom.errors import ClassroomError
from tutor.classroom.material import task_name
from tutor.classroom.report import Report
from tutor.coach import concepts
from tutor.export.tables import Cell, Rows, csv_bytes, xlsx_bytes
from tutor.i18n import _


def export_marks(report: Report, path: Path) -> None:
    """The file's suffix chooses the format. A workbook also lists mistakes and every attempt."""
    suffix = path.suffix.lower()
    if suffix == ".csv":
        write_atomically(path, csv_bytes(_marks(report), quote_all_text=True))
    elif suffix == ".xlsx":
        sheets = {
            _("Marks"): _marks(report),
            _("Mistakes"): _mistakes(report),
            _("Attempts"): list(_attempts(report)),
        }
        write_atomically(path, xlsx_bytes(sheets))
    else:
        raise ClassroomError("The name of the file must end in .xlsx or .csv.")


def _marks(report: Report) -> Rows:
    headings: list[Cell] = [_("Student number"), _("Name"), _("Account name")]
    for homework in report.homework:
        headings += [homework.title, _("{title}: status").format(title=homework.title)]
    rows = [[*headings, _("Reviewed games"), _("Accuracy"), _("Trend")]]
    for row in report.rows:
        pupil = row.pupil
        marks = [cell for work in row.work for cell in (work.mark, work.status.label)]
        games = [len(row.games), row.accuracy, row.trend]
        rows.append([pupil.number, pupil.name, pupil.username, *marks, *games])
    return rows


def _mistakes(report: Report) -> Rows:
    titles = map(concepts.title, concepts.Concept)
    rows: Rows = [[_("Student number"), _("Name"), _("Reviewed games"), *titles]]
    for row in report.rows:
        counts = (row.mistakes[concept] for concept in concepts.Concept)
        rows.append([row.pupil.number, row.pupil.name, len(row.games), *counts])
    return rows


def _attempts(report: Report) -> Iterator[list[Cell]]:
    yield [
        *(_("Student number"), _("Name"), _("Homework"), _("Task"), _("When"), _("Result")),
        *(_("Wrong moves"), _("Hints"), _("Undos"), _("Seconds")),
    ]
    for row in report.rows:
        for work in row.work:
            for each in work.tries:
                yield [
                    *(row.pupil.number, row.pupil.name, work.homework.title),
                    *(task_name(work.homework, each), datetime.fromtimestamp(int(each.at))),
                    *(each.result.label, " ".join(each.wrong_moves)),
                    *(each.hints, each.undos, each.seconds),
                ]
