"""Rows of text from a spreadsheet, a CSV file or the clipboard, however they were saved."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from tutor.classroom.errors import ClassroomError
from tutor.data.files import read_limited

MAX_MEGABYTES = 5
MAX_UNPACKED_MEGABYTES = 50
MAX_ROWS = 5000
MAX_COLUMNS = 60
MAX_SHEETS = 50

_SAMPLE_ROWS = 100
_DELIMITERS = "\t;,|；，、"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    """`rows[0]` is row 1, blank rows included. `guessed_encoding` is set if it is in doubt."""

    rows: list[list[str]]
    title: str = ""
    guessed_encoding: str = ""


def read_sheets(path: Path) -> list[Sheet]:
    """The sheets that hold anything. The content tells the format, whatever the file's name."""
    content = read_limited(path, MAX_MEGABYTES)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content) or [Sheet([])]
    if content.startswith(_OLD_OFFICE):
        raise ClassroomError(
            "This is an old or password-protected Office file. Save it as xlsx or CSV."
        )
    return [sheet_from_bytes(content)]


def sheet_from_bytes(content: bytes) -> Sheet:
    text, guessed = _decode(content)
    if re.search(r"[\x00-\x08\x0e-\x19]|\A\s*(<[!?a-zA-Z]|%PDF|\{\\rtf|[\[{]\s*[{\"])", text):
        raise _not_a_table()
    return Sheet(sheet_from_text(text).rows, guessed_encoding=guessed)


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


def _decode(content: bytes) -> tuple[str, str]:
    marked = next((encoding for mark, encoding in _MARKS if content.startswith(mark)), None)
    if marked is None and b"\0" in content:
        candidates = ["utf-16-le", "utf-16-be"]
    else:
        with suppress(UnicodeDecodeError):
            text = content.decode(marked or "utf-8")
            return (text, "") if marked else _utf8_or_gbk(text, content)
        candidates = [] if marked else ["gb18030", "big5", "cp1252", "mac-roman"]
    readings = []
    for encoding in candidates:
        with suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            readings.append((_plausibility(text), text, encoding))
    share, text, encoding = max(readings, key=lambda reading: reading[0], default=(0.0, "", ""))
    if share < 0.5:
        raise ClassroomError(
            "The text of this file cannot be read. Save it as xlsx, or as CSV in UTF-8."
        )
    return text, encoding if share < 0.9 else ""


def _utf8_or_gbk(text: str, content: bytes) -> tuple[str, str]:
    """A few Chinese names in GBK can be valid UTF-8 by chance: 谢伟 reads as лΰ."""
    other = content.decode("gbk", "replace")
    if max(text, default="") < "\u0800" and _plausibility(text) < 0.5 and _plausibility(other) == 1:
        return other, "gbk"
    return text, ""


def _plausibility(text: str) -> float:
    """The share of the characters beyond ASCII that are at home in a list of names."""
    verdicts = []
    for match in islice(re.finditer(r"[^\t-~]", text), 2000):
        char, around = match[0], text[max(0, match.start() - 1) : match.end() + 1]
        among_letters = bool(re.search("[A-Za-z]", around))
        if char < "\u0250":
            misplaced_capital = char.isupper() and bool(re.match("[a-z]", around))
            letter = char.isalpha() and among_letters and not misplaced_capital
            verdicts.append(letter or char in "\xa0·")
        elif char.isalpha():
            verdicts.append(_is_common_hanzi(char) and not re.search("[a-z]", around))
        else:
            verdicts.append(char in "\u3000，、；：（）’–—")
    return sum(verdicts) / len(verdicts) if verdicts else 1.0


def _is_common_hanzi(char: str) -> bool:
    # Both standards put the characters of everyday use in one block.
    return (
        b"\xb0" <= char.encode("gb2312", "ignore") < b"\xd8"
        or b"\xa4" <= char.encode("big5", "ignore") < b"\xc7"
    )


def _workbook(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_UNPACKED_MEGABYTES * 2**20:
            raise _too_long()
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            visible = [page for page in book.worksheets if page.sheet_state == "visible"]
            sheets = [Sheet(_rows(page), page.title) for page in visible[:MAX_SHEETS]]
    except ClassroomError:
        raise
    except Exception as error:  # a malformed workbook can raise nearly anything
        raise _not_a_table() from error
    return [sheet for sheet in sheets if any(map(any, sheet.rows))]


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
