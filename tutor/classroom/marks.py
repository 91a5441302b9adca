"""A class's marks as CSV or xlsx. Whatever users typed stays text: no cell is ever a formula."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from storage import write_atomically
from tutor.classroom.errors import ClassroomError
from tutor.classroom.material import task_name
from tutor.classroom.report import Report
from tutor.coach import concepts
from tutor.i18n import _

Cell = str | int | float | datetime | None
Rows = list[list[Cell]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_WIDEST_COLUMN = 40


def export_marks(report: Report, path: Path) -> None:
    """The file's suffix chooses the format. A workbook also lists mistakes and every attempt."""
    suffix = path.suffix.lower()
    if suffix == ".csv":
        write_atomically(path, _csv(_marks(report)))
    elif suffix == ".xlsx":
        sheets = {
            _("Marks"): _marks(report),
            _("Mistakes"): _mistakes(report),
            _("Attempts"): list(_attempts(report)),
        }
        write_atomically(path, _workbook(sheets))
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


def _csv(rows: Rows) -> bytes:
    text = io.StringIO()
    # Everything is quoted, since where the separator is a semicolon one could start a new cell.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_defused(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel takes the mark to mean UTF-8


def _defused(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    cell = re.sub(r";(?=\s*[=+\-@])", ";'", cell)
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _workbook(sheets: dict[str, Rows]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(write_only=True), Font(bold=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "C2"
        for number, column in enumerate(zip(*rows, strict=True), 1):
            width = max(len(str(cell or "").encode("gbk", "replace")) for cell in column)
            sheet.column_dimensions[get_column_letter(number)].width = min(
                width + 3, _WIDEST_COLUMN
            )
        for index, row in enumerate(rows):
            cells = [WriteOnlyCell(sheet, _storable(value)) for value in row]
            for cell in cells:
                if isinstance(cell.value, str):
                    cell.data_type, cell.number_format = "s", "@"
                if index == 0:
                    cell.font = bold
            sheet.append(cells)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _storable(cell: Cell) -> Cell:
    # XML has no way to write these.
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", cell) if isinstance(cell, str) else cell
