"""Which columns of a roster hold the names and the student numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from accounts import name_key
from tutor.classroom.errors import ClassroomError

Row = Sequence[str]

# In order of preference, without case, spaces or punctuation.
_HEADINGS = {
    "name": "姓名 学生姓名 學生姓名 学员姓名 名字 中文名 中文姓名 考生姓名 name fullname "
    "studentname studentsname pupilname pupilsname names studentnames 学生 學生 学员 student "
    "nameofstudent nameofpupil childsname 学生名字 学员名称 pupil child learner students pupils",
    "given": "名 firstname givenname forename first",
    "family": "姓 姓氏 lastname familyname surname last",
    "number": "学号 學號 学生学号 学生编号 学员编号 studentnumber studentno studentid studentnum "
    "pupilnumber pupilno pupilid idnumber 学籍号 學籍號 学籍号码 考号 准考证号 座号 座號 "
    "rollnumber rollno admissionnumber admissionno 编号 編號 id number no",
    "class": "班级 班級 所在班级 行政班 原班级 班别 班 homeclass homeroom class classname form",
    "other": "序号 序號 性别 性別 备注 備註 年龄 电话 gender sex age email notes phone "
    "家长 家长姓名 监护人 班主任 年级 学校 地址 parent parentname parentsname guardian teacher "
    "grade school address 分数 成绩 score",
}
_MEANINGS = {
    word: (meaning, rank)
    for meaning, words in _HEADINGS.items()
    for rank, word in enumerate(words.split())
}
# Schools' systems keep rare characters in the private area, from E000.
HANZI = r"[\u3007\u3400-\u9fff\ue000-\ufaff\U00020000-\U0003134f]"
_CAPTION = re.compile(
    r"名单|名單|名册|名冊|年级|年級|学年|学期|\d\s*班|[一二三四五六七八九十)）]班|班主任|制表|[:：]|\A#"
    r"|\A(合计|总计|小计|共计|总人数|备注|共\s*\d)|\A[\W\d_]+\Z|\b(19|20)\d\d\b"
    r"|小学|中学|学校|社团|俱乐部|兴趣班|(信息|[报報]名|登[记記]|[签簽]到)表"
    r"|\b(roster|register|total|class|club|school|list of|(name|student|pupil) list)\b"
    r"|\b(class|grade|year|form|term|page)\s*\d",
    re.IGNORECASE,
)
_CLASS = re.compile(r".{0,8}[\d一二三四五六七八九十甲乙丙丁)）] ?班|(?i:class|grade|year) ?\d+\w?")
GENDERS = {"男", "女", "m", "f", "male", "female", "boy", "girl"}
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}( .*)?")
_NUMBER = re.compile(r"(?=.*\d)[A-Za-z\d][A-Za-z\d_./+-]*", re.ASCII)


class ColumnError(ClassroomError):
    """The teacher has to say which column is meant."""


@dataclass(frozen=True)
class ColumnBlock:
    """Columns, from 0, that describe one pupil. Two name columns are given and family name."""

    names: tuple[int, ...]
    number: int | None = None


@dataclass(frozen=True)
class ColumnLayout:
    """A printed list may set several blocks side by side. Pupils start at the row `first`."""

    blocks: tuple[ColumnBlock, ...]
    first: int = 0
    class_columns: tuple[int, ...] = ()

    def class_beside(self, block: ColumnBlock) -> int | None:
        """The column of a block's home classes. One column may serve every block."""
        at = self.blocks.index(block) if len(self.class_columns) == len(self.blocks) else 0
        return self.class_columns[at] if self.class_columns else None


def cell(row: Row, column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def is_number(text: str) -> bool:
    text = unicodedata.normalize("NFKC", text)
    return bool(_NUMBER.fullmatch(text)) and not re.fullmatch(r"[A-Z]?[a-z]{3,}\d", text)


def is_caption(text: str) -> bool:
    """Whether this reads as a title or a footer rather than as a name."""
    return bool(_CAPTION.search(text))


def is_heading(text: str) -> bool:
    return _meaning(text)[0] != ""


def _meaning(text: str) -> tuple[str, int]:
    """Of a heading such as `Student No.`, `姓　名`, `*姓名（必填）` or `学号 / ID`."""
    key = name_key(text[:80]).replace("#", "no")
    whole = "".join(filter(str.isalnum, key))
    parts = [whole, "".join(filter(str.isalnum, key.split("(")[0]))]
    halves = [re.sub("[^a-z]", "", whole), re.sub("[a-z]", "", whole)]
    if all(half in _MEANINGS for half in halves):
        parts.append(halves[1])
    return next((_MEANINGS[part] for part in parts if part in _MEANINGS), ("", 0))


def headed_layout(rows: Sequence[Row]) -> ColumnLayout | None:
    """The layout that a row of headings declares, wherever below a title it stands."""
    found = [(index, layout) for index, row in enumerate(rows[:50]) if (layout := _declared(row))]
    if not found:
        return None
    # A title such as "Students" reads as a heading too, but the true one explains more columns.
    index, layout = max(found[:3], key=lambda pair: sum(map(is_heading, rows[pair[0]])))
    return ColumnLayout(layout.blocks, index + 1, layout.class_columns)


def _declared(row: Row) -> ColumnLayout | None:
    meanings = [_meaning(text) for text in row]

    def best(meaning: str) -> list[int]:
        ranked = [pair for pair in meanings if pair[0] == meaning]
        return [column for column, pair in enumerate(meanings) if ranked and pair == min(ranked)]

    given, family = best("given"), best("family")
    names: list[tuple[int, ...]] = [(column,) for column in best("name")]
    if family and (given or names) and not (given and names):
        names = [((given or names[0])[0], family[0])]
    elif given and not names:
        names = [(given[0],)]
    if not names:
        return None
    numbers: Sequence[int | None] = best("number")
    if len(numbers) < len(names):
        numbers = [*numbers, *[None] * len(names)]
    blocks = tuple(map(ColumnBlock, names, numbers))
    return ColumnLayout(blocks, class_columns=tuple(best("class")))


def nameless_headings(rows: Sequence[Row]) -> Row:
    """For a list with no `headed_layout`: its row of headings for other things, if it has one."""
    top = _full_rows(rows)[0]
    return top if any(map(is_heading, top)) and not re.search(r"\d", "".join(top)) else ()


def _full_rows(rows: Sequence[Row]) -> list[Row]:
    """Titles and footers have fewer cells than most rows."""
    width = Counter(sum(map(bool, row)) for row in reversed(rows) if any(row)).most_common(1)[0][0]
    return [row for row in rows if sum(map(bool, row)) >= width]


def guessed_block(rows: Sequence[Row], names: tuple[int, ...] = ()) -> ColumnBlock:
    """Without headings, the content tells: names are words that differ, and numbers differ too."""
    body = _full_rows(rows)
    columns = [
        [text for row in body if (text := cell(row, column))]
        for column in range(max(map(len, body)))
    ]
    full = {at: texts for at, texts in enumerate(columns) if 2 * len(texts) > len(body)}
    if not names:
        headings = nameless_headings(rows)
        wordy = [at for at, texts in full.items() if _could_be_names(texts)]
        wordy = [at for at in wordy if not is_heading(cell(headings, at))]
        # Beside other columns, a few words that keep coming back are classes or groups.
        may_repeat = len(full) == 1 or len(body) < 4
        wordy = [at for at in wordy if _varied(full[at])] or (wordy if may_repeat else [])
        if not wordy:
            raise ColumnError("No column looks like names. Put the heading Name above them.")
        if len(wordy) > 1:
            raise ColumnError(
                "The names could be in column {first} or column {second}. "
                "Choose one, or put the heading Name above it.",
                **_samples(wordy, full),
            )
        names = (wordy[0],)
    numeric = [at for at, texts in full.items() if at not in names and _could_be_numbers(texts)]
    # Perhaps only a few pupils have a number.
    sparse = {
        at: [text for row in rows if (text := cell(row, at))] for at in range(max(map(len, rows)))
    }
    if not numeric:
        full = {at: texts for at, texts in sparse.items() if texts and all(map(str.isdigit, texts))}
        numeric = [at for at, texts in full.items() if at not in names and _could_be_numbers(texts)]
    numeric = [at for at in numeric if not _counts_rows(full[at])] or numeric
    if len(numeric) > 1:
        raise ColumnError(
            "The student numbers could be in column {first} or column {second}. "
            "Choose one, or put the heading Student number above it.",
            **_samples(numeric, full),
        )
    return ColumnBlock(names, next(iter(numeric), None))


def _samples(choices: list[int], columns: dict[int, list[str]]) -> dict[str, str]:
    first, second = (f"{at + 1} ({columns[at][-1][:30]})" for at in choices[:2])
    return {"first": first, "second": second}


def _could_be_names(texts: list[str]) -> bool:
    def is_name(text: str) -> bool:
        plain = not is_number(text) and "@" not in text and text.lower() not in GENDERS
        return plain and any(map(str.isalpha, text)) and not _CLASS.fullmatch(text)

    return 2 * sum(map(is_name, texts)) > len(texts)


def _could_be_numbers(texts: list[str]) -> bool:
    numbers = [text for text in texts if is_number(text) and not _DATE.fullmatch(text)]
    return 2 * len(numbers) > len(texts) and len(set(numbers)) > 0.8 * len(numbers)


def _varied(texts: list[str]) -> bool:
    return 2 * len(set(texts)) > len(texts)


def _counts_rows(texts: list[str]) -> bool:
    return texts == [str(number) for number in range(1, len(texts) + 1)]
