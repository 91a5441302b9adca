"""From a sheet to a list of pupils, with a note for everything that was left out or is in doubt."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from accounts import AccountError, Pupil, clean_name, name_key
from records import garbled_name
from tutor.classroom.errors import ClassroomError
from tutor.classroom.roster import column_detection
from tutor.classroom.roster.column_detection import (
    HANZI,
    ColumnBlock,
    ColumnError,
    ColumnLayout,
    Row,
    cell,
)
from tutor.classroom.roster.spreadsheet_reader import MAX_COLUMNS, Sheet
from tutor.classroom.roster.typed_lists import above_typed_heading, as_table
from tutor.i18n import _, explain

MAX_PUPILS = 500

_TOTAL = re.compile(r"(?i)((sub|grand )?total|sum|[合总總小共]\s*[计計]|[总總]?人[数數])\W*")
_COUNT = re.compile(r"(?i)\D{0,12}\d+\s*([人名位个個]|名?[学學]生|pupils|students|children)\W*")
# A student number that a spreadsheet has formatted as an amount. 20.301 may be meant as it stands.
_AMOUNT = re.compile(r"[1-9]\d{0,2}(,\d{3}|([,.\s])\d{3}(\2\d{3})+)")


class _NobodyError(ClassroomError):
    """A sheet with no pupil in it."""


@dataclass(frozen=True)
class Roster:
    pupils: tuple[Pupil, ...]
    notes: tuple[str, ...] = ()


def choose_sheet(sheets: Sequence[Sheet], title: str | None = None) -> Sheet:
    """The sheet with that title, or else the first with pupils. Those with headings go first."""
    if title is None:
        likely = [sheet for sheet in sheets if column_detection.headed_layout(sheet.rows)] or sheets
        return next(filter(_has_pupils, likely), likely[0])
    for sheet in sheets:
        if name_key(sheet.title) == name_key(title):
            return sheet
    raise ClassroomError("The file has no sheet called {name}.", name=title)


def _has_pupils(sheet: Sheet) -> bool:
    try:
        read_roster(sheet)
    except ClassroomError as error:  # Of any other fault, the teacher should hear.
        return not isinstance(error, _NobodyError)
    return True


def other_sheets(sheets: Sequence[Sheet], chosen: Sheet) -> list[str]:
    """A note, if sheets other than the one that was read seem to hold pupils."""
    names = [sheet.title for sheet in sheets if sheet is not chosen and _has_pupils(sheet)]
    note = _("Only the sheet {name} was read. These were left out: {names}")
    return [note.format(name=chosen.title, names=", ".join(names))] if names else []


def read_roster(
    sheet: Sheet, name_column: int | None = None, number_column: int | None = None
) -> Roster:
    """Columns count from 1, and are worked out unless given. Number column 0 means none."""
    rows: list[Row] = [row[:MAX_COLUMNS] for row in as_table(sheet.rows)]
    if not any(map(any, rows)):
        raise _nobody()
    layout = _layout(rows, name_column, number_column)
    above = rows[: layout.first - 1] if layout.first else above_typed_heading(sheet.rows)
    notes = [*sheet.notes, *_above_headings(above)]
    if not (name_column or layout.first) and column_detection.nameless_headings(rows):
        note = _("No heading says Name, so the names were taken from column {column}. Check them.")
        notes.append(note.format(column=layout.blocks[0].names[0] + 1))
    pupils: list[Pupil] = []
    for block in layout.blocks:
        for row_number, found in _lines(rows, layout, block):
            if isinstance(found, Pupil) and not (found.number and found in pupils):
                pupils.append(found)
            elif isinstance(found, Pupil):
                note = _("Row {row} repeats {name}, and was left out.")
                notes.append(note.format(row=row_number, name=found.name))
            else:
                note = _("Row {row} does not look like a pupil, and was left out: {text}")
                notes.append(note.format(row=row_number, text=found[:60]))
            if len(pupils) > MAX_PUPILS:
                raise ClassroomError("A roster can have at most {limit} pupils.", limit=MAX_PUPILS)
    if not pupils:
        raise _nobody()
    if sheet.guessed_encoding:
        note = _("The text was read as {name} ({preview}). If it looks wrong, choose its encoding.")
        shown = sorted((pupil.name for pupil in pupils), key=str.isascii)[:3]
        notes.insert(0, note.format(name=sheet.guessed_encoding, preview=", ".join(shown)))
    return Roster(tuple(pupils), (*notes, *_doubts(pupils)))


def _above_headings(rows: Sequence[Row]) -> Iterator[str]:
    """Any row that is not plainly a title may be a pupil who was added at the top."""
    note = _("Row {row} is above the headings, and was left out: {text}")
    for number, row in enumerate(rows, 1):
        words = [text for text in row if text and not column_detection.is_number(text)]
        if words and not column_detection.is_caption(re.sub(r"\d{4}", "0", words[0])):
            yield note.format(row=number, text=" ".join(filter(None, row))[:60])


def _layout(rows: list[Row], name_column: int | None, number_column: int | None) -> ColumnLayout:
    for column in (name_column, number_column):
        if column and not any(cell(row, column - 1) for row in rows):
            raise ColumnError("Column {column} is empty.", column=column)
    names: tuple[int, ...] = (name_column - 1,) if name_column else ()
    number = number_column - 1 if number_column else None
    layout = column_detection.headed_layout(rows)
    if layout is None and number_column is not None:
        # The numbers are settled, so no other column of digits may raise a doubt.
        wordy = [["" if column_detection.is_number(text) else text for text in row] for row in rows]
        names = (
            names or column_detection.guessed_block(wordy if any(map(any, wordy)) else rows).names
        )
        return ColumnLayout((ColumnBlock(names, number),))
    if layout is None:
        return ColumnLayout((column_detection.guessed_block(rows, names),))
    if name_column is None and number_column is None:
        return layout
    block = layout.blocks[0]
    block = ColumnBlock(names or block.names, block.number if number_column is None else number)
    return replace(layout, blocks=(block,))


def _lines(
    rows: list[Row], layout: ColumnLayout, block: ColumnBlock
) -> Iterator[tuple[int, Pupil | str]]:
    """Each row's pupil, or the text of a row that is not one."""
    first = layout.first
    body = [(index + 1, row) for index, row in enumerate(rows) if index >= first and any(row)]
    numbered = sum(column_detection.is_number(cell(row, block.number)) for _index, row in body)
    for row_number, row in body:
        parts = [cell(row, column) for column in block.names]
        number = unicodedata.normalize("NFKC", cell(row, block.number))
        if not any(parts) and not number and len(row) > 1 and sum(map(bool, row)) > 1:
            if len(layout.blocks) == 1:  # Otherwise this is only the end of a shorter block.
                yield row_number, " ".join(filter(None, row))
            continue
        if first and parts == [cell(rows[first - 1], column) for column in block.names]:
            continue  # the headings again, on a new page
        name, has_number = _joined(parts), column_detection.is_number(number)
        # Above a column of numbers, the first row without one is a title or an unknown heading.
        on_top = not first and row_number == body[0][0] and numbered >= max(2, len(body) - 2)
        caption = not has_number and (column_detection.is_caption(name) or (on_top and number))
        caption = caption or (not first and _stands_apart(body, row_number))
        total = _COUNT.fullmatch(name) or (
            any(map(_TOTAL.fullmatch, [name] if has_number else [name, *row]))
        )
        if re.search(r"\?\?|\A\?\Z|\ufffd", name):
            raise ClassroomError(
                "The name in row {row} has lost its characters: {text}. "
                "Save the original again as xlsx, or as CSV in UTF-8.",
                row=row_number,
                text=name[:60],
            )
        if caption or total or not (any(map(str.isalpha, name)) or re.search(HANZI, name)):
            yield row_number, " ".join(filter(None, row))
        else:
            yield (
                row_number,
                _pupil(row_number, name, number, cell(row, layout.class_beside(block))),
            )


def _stands_apart(body: list[tuple[int, Row]], row_number: int) -> bool:
    """A long first line, with a gap below it and none further down, is a title."""
    if row_number != body[0][0] or len(body) < 3 or sum(map(bool, body[0][1])) > 1:
        return False
    title, *others = (max(row, key=len) for _number, row in body)
    only_gap = body[1][0] > row_number + 1 and body[-1][0] - body[1][0] == len(body) - 2
    is_long = len(title.split()) > 2 or len(re.findall(HANZI, title)) > 4
    return only_gap and is_long and len(title) > max(map(len, others))


def _joined(parts: list[str]) -> str:
    if all(re.fullmatch(rf"(?:{HANZI}|\s)*", part) for part in parts):
        # The family name comes first, and a short name is often padded to line up: 王　伟.
        return "".join("".join(reversed(parts)).split())
    return " ".join(parts).strip()


def _pupil(row_number: int, name: str, number: str, home_class: str) -> Pupil:
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", number, re.IGNORECASE):
        raise ClassroomError(
            "The student number in row {row} has lost digits: {text}. "
            "Format that column as text and type the numbers again.",
            row=row_number,
            text=number,
        )
    if name.count("\n") > 1:
        raise ClassroomError("Row {row} has a quotation mark that is not closed.", row=row_number)
    try:
        if _AMOUNT.fullmatch(number):
            number = re.sub(r"\D", "", number)
        number = re.sub(r"\A(\d+)[.,]0+\Z", r"\1", number)
        return Pupil(clean_name(name), number and clean_name(number), _home_class(home_class))
    except AccountError as error:
        raise ClassroomError("Row {row}: {cause}", row=row_number, cause=error) from error


def _home_class(text: str) -> str:
    """It is only a label, so one that cannot be a name keeps no pupil out."""
    with suppress(AccountError):
        return clean_name(text)
    return ""


def _doubts(pupils: list[Pupil]) -> Iterator[str]:
    names = {name_key(pupil.name): pupil.name for pupil in pupils}
    for key, count in Counter(name_key(pupil.name) for pupil in pupils).items():
        if count > 1:
            note = _("{count} pupils are called {name}. Each gets an account of their own.")
            yield note.format(count=count, name=names[key])
    for number, count in Counter(pupil.number for pupil in pupils).items():
        if number and count > 1:
            note = _("{count} pupils have the student number {number}.")
            yield note.format(count=count, number=number)
    if garbled := garbled_name(names.values()):
        yield explain(garbled)
    if odd := [pupil.name for pupil in pupils if re.search(r"[\d;|]", pupil.name)]:
        yield _("Check these names: {names}").format(names=", ".join(odd[:5]))
    if rare := [name for name in names.values() if re.search("[\ue000-\uf8ff]", name)]:
        note = _("These names keep a rare character that this computer may show as blank: {names}")
        yield note.format(names=", ".join(rare[:5]))
    classes = {pupil.home_class for pupil in pupils if pupil.home_class}
    if classes and (unplaced := [pupil.name for pupil in pupils if not pupil.home_class]):
        yield _("These pupils have no home class: {names}").format(names=", ".join(unplaced[:5]))
    if len(classes) > 1:
        note = _(
            "The list names several classes ({names}). All of its pupils go into one, "
            "and each keeps their home class."
        )
        yield note.format(names=", ".join(sorted(classes)[:5]))


def _nobody() -> ClassroomError:
    return _NobodyError("No pupils were found. Give one name on each line.")
