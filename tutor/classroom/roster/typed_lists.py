"""Lists that were typed rather than saved from a spreadsheet, turned into tables."""

import re
from collections.abc import Sequence

from tutor.classroom.roster import column_detection
from tutor.classroom.roster.column_detection import GENDERS, HANZI, Row, cell

_BULLET = re.compile(r"\A(?:[-*•·]\s+|[(（]?\d{1,3}[.)）．]\s*(?=[^\W\d]))")
_NUMBER = re.compile(r"(?<![A-Za-z\d])[A-Z]{0,2}\d[\dA-Za-z_./-]*")
_EDGES = " ,;，；、()（）-"


def as_table(rows: Sequence[Row]) -> Sequence[Row]:
    """`007 Ann Lee` is two cells, and `张三、李四、王五` three rows."""
    filled = [row for row in rows if any(row)]
    has_one_heading = filled and len(filled[0]) == 1 and column_detection.is_heading(filled[0][0])
    if has_one_heading and all(_is_words(text) for row in filled[1:] for text in row):
        # Under a single heading, the comma of `Lee, Ann` divides no columns.
        rows = filled = [[", ".join(row)] for row in rows]
    if all(len(row) == 1 for row in filled):
        rows = _split_lines([cell(row, 0) for row in rows])
        filled = [row for row in rows if any(row)]
    texts = [text for row in filled for text in row if text]
    is_run_on = len(filled) == 1 or (len(texts) > 2 * len(filled) and _all_chinese_names(texts))
    if is_run_on and len(texts) > 1 and all(map(_is_words, texts)):
        return [[text] for text in texts]
    return rows


def above_typed_heading(rows: Sequence[Row]) -> Sequence[Row]:
    """What `as_table` leaves out for standing above a line of headings."""
    if any(len(row) > 1 for row in rows if any(row)):
        return ()
    return rows[: max(0, _heading_line([cell(row, 0) for row in rows]))]


def _heading_line(lines: list[str]) -> int:
    return next((at for at, line in enumerate(lines[:50]) if _is_heading_line(line)), -1)


def _is_words(text: str) -> bool:
    is_other = (
        column_detection.is_number(text)
        or column_detection.is_heading(text)
        or text.lower() in GENDERS
    )
    return bool(text) and not is_other


def _split_lines(lines: list[str]) -> list[Row]:
    lines = [_BULLET.sub("", line) for line in lines]
    # Words have no columns to head, so a line of several headings only ends the title.
    heading = _heading_line(lines)
    lines[: heading + 1] = [""] * (heading + 1)
    # Several Chinese words on most lines are columns or pupils; on a few, a spaced name.
    words = [line.split() for line in lines if line]
    spaced = sum(sum(map(_is_chinese_word, each)) > 1 for each in words)
    rows = [_cells(line, 2 * spaced > len(words)) for line in lines]
    numbered = [row[0] for row in rows if column_detection.is_number(cell(row, 1))]
    if len(numbered) > 1 and len(set(numbered)) == 1:  # Pupil 1, Pupil 2
        return [[line] for line in lines]
    return rows


def _is_heading_line(line: str) -> bool:
    words = line.split()
    if column_detection.is_heading(line):
        return column_detection.headed_layout([[line]]) is not None
    halves = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, min(len(words), 4)))
    has_no_digits = not re.search(r"\d", line)
    return has_no_digits and any(
        sum(map(column_detection.is_heading, row)) > 1 for row in (words, *halves)
    )


def _cells(line: str, split_words: bool) -> Row:
    """The name, then any numbers."""
    if "\n" in line or column_detection.is_caption(re.sub(r"\d{4}", "0", line)):
        return [line]
    numbers = _NUMBER.findall(line)
    rest = _NUMBER.sub(" ", line).strip(_EDGES) if numbers else line
    words = rest.split()
    if len(words) > 1 and words[-1] in GENDERS and len("".join(words[:-1])) > 1:
        words.pop()
    if split_words and words and all(map(_is_chinese_word, words)):
        return [*words, *numbers]
    return [" ".join(words), *numbers]


def _is_chinese_word(word: str) -> bool:
    return bool(re.fullmatch(f"{HANZI}{{2,}}", word))


def _all_chinese_names(texts: list[str]) -> bool:
    distinct = len(set(texts)) > 0.9 * len(texts)
    return distinct and all(re.fullmatch(f"{HANZI}{{2,4}}", text) for text in texts)
