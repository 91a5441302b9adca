"""Tables as CSV or xlsx. Whatever users typed stays text: no cell is ever a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Cell = str | int | float | datetime | None
Rows = list[list[Cell]]

# Where the separator is a semicolon or a tab, a cell can also start in the middle of our text.
_FORMULA_START = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@＝＋－＠])|^(?=[\t\r\n])')
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 40
_WIDEST_HEADING = 10  # A longer one wraps.


def csv_bytes(rows: Iterable[Iterable[object]], *, quote_all_text: bool = False) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC if quote_all_text else csv.QUOTE_MINIMAL)
    writer.writerows(map(_never_a_formula, row) for row in rows)
    # Excel reads a file as UTF-8 only after a byte order mark, which plain ASCII does not need.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _never_a_formula(cell: object) -> object:
    return _FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """Each sheet's first row and first two columns stay in view, and it prints one page wide."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    book, bold = Workbook(write_only=True), Font(bold=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes, sheet.print_title_rows = "C2", "1:1"
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        for number, column in enumerate(zip(*rows, strict=True), 1):
            heading, *widths = (len(str(cell or "").encode("gbk", "replace")) for cell in column)
            width = max([min(heading, _WIDEST_HEADING), *widths])
            sheet.column_dimensions[get_column_letter(number)].width = min(
                width + 3, _WIDEST_COLUMN
            )
        for index, row in enumerate(rows):
            cells = [WriteOnlyCell(sheet, _storable(value)) for value in row]
            for cell in cells:
                if isinstance(cell.value, str):
                    cell.data_type, cell.number_format = "s", "@"
                if index == 0:
                    cell.font, cell.alignment = bold, Alignment(wrap_text=True)
            sheet.append(cells)
    content = io.BytesIO()
    ExcelWriter(book, _UndatedZip(content, "w", ZIP_DEFLATED, strict_timestamps=False)).save()
    return content.getvalue()


def _storable(cell: Cell) -> Cell:
    return _NOT_IN_XML.sub(" ", cell) if isinstance(cell, str) else cell


class _UndatedZip(ZipFile):
    """A zip file holds only the years 1980 to 2107, and a school computer's clock may not."""

    def writestr(self, zinfo_or_arcname: str | ZipInfo, data: Any, *_: Any, **_named: Any) -> None:
        entry = zinfo_or_arcname
        super().writestr(ZipInfo(entry) if isinstance(entry, str) else entry, data, ZIP_DEFLATED)
