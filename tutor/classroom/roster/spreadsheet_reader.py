"""Rows of text from a spreadsheet, a CSV file or the clipboard, however they were saved."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse

from storage import decode_text, likely_encodings
from tutor.classroom.errors import ClassroomError
from tutor.classroom.roster.column_detection import headed_layout
from tutor.data.chosen_files import read_limited
from tutor.i18n import _

MAX_MEGABYTES = 5
MAX_UNPACKED_MEGABYTES = 50
MAX_ROWS = 5000
MAX_COLUMNS = 60
MAX_SHEETS = 50
MAX_CELLS = 1_000_000

_SAMPLE_ROWS = 100
_DELIMITERS = "\t;,|；，、"
_CELL = re.compile(rb"<(?:\w{1,20}:)?c[\s/>]")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    """`rows[0]` is row 1, blank rows included. `guessed_encoding` is set unless it is certain.

    `notes` say what is in the file but not in `rows`, because the teacher does not see it.
    """

    rows: list[list[str]]
    title: str = ""
    guessed_encoding: str = ""
    notes: tuple[str, ...] = ()


def read_sheets(path: Path, encoding: str | None = None) -> list[Sheet]:
    """The sheets that hold anything. The content tells the format, whatever the file's name."""
    content = read_limited(path, MAX_MEGABYTES)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content) or [Sheet([])]
    if content.startswith(_OLD_OFFICE):
        raise ClassroomError(
            "This is an old or password-protected Office file. Save it as xlsx or CSV."
        )
    return [sheet_from_bytes(content, encoding)]


def sheet_from_bytes(content: bytes, encoding: str | None = None) -> Sheet:
    likely = likely_encodings("cp1252", "mac-roman", text_size=len(content))
    try:
        text, chosen, guessed = decode_text(content, likely, encoding)
    except (LookupError, ValueError):
        raise ClassroomError("{name} is not a text encoding", name=encoding) from None
    if re.search(r"[\x00-\x08\x0e-\x19]|\A\s*(<[!?a-zA-Z]|%PDF|\{\\rtf|[\[{]\s*[{\"])", text):
        raise _not_a_table()
    return Sheet(sheet_from_text(text).rows, guessed_encoding=chosen if guessed else "")


def sheet_from_text(text: str) -> Sheet:
    lines = text.replace("\ufeff", "").rstrip().rstrip("\x1a").splitlines()
    if len(lines) > MAX_ROWS:
        raise _too_long()
    if sum(map(text.count, _DELIMITERS)) > MAX_ROWS * MAX_COLUMNS:
        raise _not_a_table()
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?', lines[0], re.IGNORECASE)):
        return Sheet(_split(["", *lines[1:]], declared[1]))
    # The delimiter is the one that gives the most rows the same number of cells.
    sample = [line for line in lines if line.strip()][:_SAMPLE_ROWS]
    tables = {delimiter: _split(sample, delimiter) for delimiter in _DELIMITERS}
    delimiter, best = max(tables.items(), key=lambda item: _agreement(item[1]))
    is_padded = any(len(row) > 1 and not all(row) for row in best)
    is_table = is_padded or 2 * _agreement(best) >= sum(map(any, best))
    return Sheet(_split(lines, delimiter if is_table else "\x1f"))


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        return [[_tidy(cell) for cell in row] for row in reader]
    except csv.Error as error:
        raise _not_a_table() from error


def _agreement(rows: list[list[str]]) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _tidy(cell: str) -> str:
    # ="007" and '007 are how a spreadsheet is told to keep leading zeros.
    cell = "".join(char for char in cell if unicodedata.category(char) != "Cf").strip()
    return re.sub(r"""\A(?:="(.*)"|'([\d=+@-].*))\Z""", r"\1\2", cell)


def _workbook(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        _check_size(content)
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            visible = [page for page in book.worksheets if page.sheet_state == "visible"]
            sheets = [_as_seen(page) for page in visible[:MAX_SHEETS]]
            if unread := [
                page.title for page in book.worksheets if page not in visible[:MAX_SHEETS]
            ]:
                note = _("These sheets are hidden or come too late, and were not read: {names}")
                note = note.format(names=", ".join(unread[:5]))
                sheets = [replace(sheet, notes=(*sheet.notes, note)) for sheet in sheets]
    except ClassroomError:
        raise
    except Exception as error:  # a malformed workbook can raise nearly anything
        raise _not_a_table() from error
    return [sheet for sheet in sheets if any(map(any, sheet.rows))]


def _check_size(content: bytes) -> None:
    """openpyxl builds every cell of a row before it gives any, so cells are counted first."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise ClassroomError(
                "A workbook can unpack to at most {limit} MB. Copy the names into a new one.",
                limit=MAX_UNPACKED_MEGABYTES,
            )
        cells = (cell for part in parts for cell in _CELL.finditer(archive.read(part)))
        if any(islice(cells, MAX_CELLS, None)):
            raise ClassroomError(
                "A workbook can have at most {limit} cells. Copy the names into a new one.",
                limit=f"{MAX_CELLS:,}",
            )


def _as_seen(page: Any) -> Sheet:
    rows, notes = _rows(page), []
    hidden_rows, hidden_columns, merged = _appearance(page)
    layout = headed_layout(rows)
    # A merged name or title is still only one, so nothing but a home class is repeated.
    for column in layout.class_columns if layout else ():
        for left, top, right, bottom in merged:
            if layout and layout.first < top <= len(rows) and left <= column + 1 <= right:
                for row in filter(any, rows[top - 1 : bottom]):
                    row[column] = rows[top - 1][left - 1]
    for number, row in enumerate(rows, 1):
        if number in hidden_rows and any(row):
            note = _("Row {row} is hidden, and was left out: {text}")
            notes.append(note.format(row=number, text=" ".join(filter(None, row))[:60]))
            row[:] = [""] * len(row)
    for column in sorted(hidden_columns):
        if text := next((row[column] for row in rows if row[column]), ""):
            note = _("Column {column} is hidden, and was left out: {text}")
            notes.append(note.format(column=column + 1, text=text[:60]))
            for row in rows:
                row[column] = ""
    return Sheet(rows, page.title, notes=tuple(notes))


def _appearance(page: Any) -> tuple[set[int], set[int], list[Any]]:
    """Hidden rows from 1, hidden columns from 0, and the bounds of merged cells.

    openpyxl gives these only with the whole workbook in memory and an object for each merged cell.
    """
    from openpyxl.utils import range_boundaries

    rows: set[int] = set()
    columns: set[int] = set()
    merged, number = [], 0
    with page._get_source() as source:
        for _event, element in iterparse(source):
            tag, said = element.tag.rpartition("}")[2], element.attrib
            extent = float(said.get("ht") or said.get("width") or 1) if tag in ("row", "col") else 1
            is_hidden = said.get("hidden") in ("1", "true") or not extent
            if tag == "row":
                number = int(said.get("r", number + 1))
                rows.update([number] * is_hidden)
            elif tag == "col" and is_hidden:
                columns.update(range(int(said["min"]) - 1, min(int(said["max"]), MAX_COLUMNS)))
            elif tag == "mergeCell" and None not in (bounds := range_boundaries(said["ref"])):
                merged.append(bounds)
            element.clear()
    return rows, columns, merged[: 2 * MAX_ROWS]


def _rows(page: Any) -> list[list[str]]:
    page.reset_dimensions()  # some programs declare a wrong size
    cells = islice(page.iter_rows(max_col=MAX_COLUMNS), 2 * MAX_ROWS)
    rows = [[_shown(cell) for cell in row] for row in cells]
    if any(map(any, rows[MAX_ROWS:])):
        raise _too_long()
    return rows


def _shown(cell: Any) -> str:
    """A cell as the spreadsheet shows it: 7 in the format 000 is 007."""
    value = cell.value
    if isinstance(value, int | float) and value == int(value):
        if abs(value) >= 10**15:  # Excel has kept only the first fifteen digits
            return f"{value:E}"
        zeros = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(zeros[0]) if zeros else 1)
    return "" if value is None else _tidy(str(value))


def _not_a_table() -> ClassroomError:
    return ClassroomError("This is not a table that can be read. Save it as xlsx or CSV.")


def _too_long() -> ClassroomError:
    return ClassroomError("A roster can have at most {limit} rows.", limit=MAX_ROWS)
