import csv
import io
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import Pupil
from storage import StorageError
from tutor.classroom.errors import ClassroomError
from tutor.classroom.roster.class_list_reader import choose_sheet, read_roster
from tutor.classroom.roster.column_detection import ColumnError
from tutor.classroom.roster.spreadsheet_reader import read_sheets, sheet_from_bytes, sheet_from_text

CLASS = (
    Pupil("王伟", "007"),
    Pupil("李婷婷", "012"),
    Pupil("王伟", "013"),
    Pupil("Ann Lee", "020"),
)


def pasted(text, **columns):
    return read_roster(sheet_from_text(text), **columns)


def names(text):
    return [pupil.name for pupil in pasted(text).pupils]


@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le", "utf-16-be"]),
    delimiter=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from([[], [["三年级2班名单"]], [["Class 3B, spring 2026", "", ""], []]]),
    headings=st.sampled_from(
        [None, ("姓名", "学号", "性别"), ("Name", "Student No.", "Sex"), ("姓　名", "学号/ID", "")]
    ),
    order=st.permutations(range(3)),
    gaps=st.booleans(),
)
def test_every_way_of_saving_gives_the_same_class(
    encoding, delimiter, ending, title, headings, order, gaps
):
    rows = [*filter(None, [headings]), *((pupil.name, pupil.number, "男") for pupil in CLASS)]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=ending)
    writer.writerows(title)
    for row in rows:
        writer.writerows([[row[column] for column in order], *[["", "", ""]] * gaps])
    assert read_roster(sheet_from_bytes(text.getvalue().encode(encoding))).pupils == CLASS


@pytest.mark.parametrize(
    "text",
    [
        "007 王伟\n012 李婷婷\n013 王　伟\n020 Ann Lee",
        "姓名 学号\n王伟 007\n李婷婷 012\n王伟 013\nAnn  Lee 020",
        "三年级二班\n学号 姓名 性别\n007 王伟 男\n012 李婷婷 女\n013 王 伟 男\n020 Ann Lee",
        "Student number  Name\n007王伟\n李婷婷012\n王伟（013）\nAnn Lee (020)",
        "1,007,王伟\n2,012,李婷婷\n3,013,王伟\n4,020,Ann Lee",
        'sep=;\nName;ID\n王伟;="007"\n李婷婷;\'012\n王伟;０１３\nAnn Lee;020',
        "序号,学号,姓名,序号,学号,姓名\n1,007,王伟,3,013,王伟\n2,012,李婷婷,4,020,Ann Lee",
        "Surname,First name,ID\n王,伟,007\n李,婷婷,012\n王,伟,013\nLee,Ann,020",
        "学号,姓名,家长姓名\n007,王伟,甲\n012,李婷婷,乙\n"
        "学号,姓名,家长姓名\n013,王伟,丙\n020,Ann Lee,丁",
        "Students\nName,ID\n王伟,007\n李婷婷,012\n王伟,013\nAnn Lee,020\nTotal,4\n班主任：赵老师",
        "Nombre,Clave\n王伟,007\n李婷婷,012\n王伟,013\nAnn Lee,020",
    ],
)
def test_layouts(text):
    assert pasted(text).pupils == CLASS


@pytest.mark.parametrize(
    "text",
    [
        "张三\n\n李四\n班超\n",
        "张三、李四、班超",
        "快乐五子棋一组\n\n张三\n李四\n班超",
        "张三 李四 班超",
        "1. 张三\n2. 李四\n3. 班超",
        "1、张三\n2、李四\n3、班超",
        "三（2）班名单\n张 三\n李四\n班超\n共3人",
    ],
)
def test_typed_lists(text):
    assert names(text) == ["张三", "李四", "班超"]


def test_a_few_odd_lines_lose_nothing():
    pupils = pasted("张三\n欧阳 娜娜\n李四 02\n王五").pupils
    assert pupils == (Pupil("张三"), Pupil("欧阳娜娜"), Pupil("李四", "02"), Pupil("王五"))
    assert names("Pupil 1\nPupil 2") == ["Pupil 1", "Pupil 2"]


def test_a_comma_inside_a_name_is_kept():
    assert names('Name\n"Lee, Ann"\n"Ray, Bo"') == ["Lee, Ann", "Ray, Bo"]
    assert names("Name\nLee, Ann\nRay, Bo") == ["Lee, Ann", "Ray, Bo"]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("big5", "陳大文\n林志玲\n黃小明"),
        ("cp1252", "Jörg Müller\nZoë Brontë"),
        ("gbk", "刘鑫\n陈昊"),
        ("utf-8", "Иван\nΜαρία"),
    ],
)
def test_older_encodings(encoding, text, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp950" if encoding == "big5" else "cp936")
    roster = read_roster(sheet_from_bytes(text.encode(encoding)))
    assert [pupil.name for pupil in roster.pupils] == text.split("\n")


def test_whatever_is_left_out_or_odd_is_noted():
    roster = pasted("姓名,学号,班级\n王伟,1,甲\n王伟,1,甲\n,2,甲\n王伟,3,乙\n李娜,3,乙")
    assert len(roster.pupils) == 3
    expected = ("Row 3 repeats", "Row 4 does not", "called 王伟", "number 3", "several classes")
    assert all(part in note for part, note in zip(expected, roster.notes, strict=True))


def test_a_doubtful_column_is_named_and_can_be_chosen():
    text = "Ann,Mrs Lee,11,501\nBo,Mr Ray,12,502"
    with pytest.raises(ColumnError, match=r"column 1 \(Bo\) or column 2 \(Mr Ray\)"):
        pasted(text)
    with pytest.raises(ColumnError, match="student numbers could be"):
        pasted(text, name_column=1)
    assert pasted(text, name_column=1, number_column=4).pupils[1] == Pupil("Bo", "502")
    assert pasted(text, name_column=2, number_column=0).pupils[1] == Pupil("Mr Ray")


@pytest.mark.parametrize(
    "text",
    [
        "学号,性别,班级\n001,男,红队\n002,女,蓝队\n003,男,黄队",
        "社团名单\n学号,家长姓名\n1,王大\n2,李二",
        "Student No.,Gender,Notes\n1,M,likes chess\n2,F,new",
        "Parent name,Phone\nAnn,1380000\nBo,1390000",
        "班级\n红队\n蓝队",
        "001,三年级一班\n002,三（2）班\n003,四1班",
        "001,Oak\n002,Oak\n003,Oak\n004,Elm",
    ],
)
def test_a_list_with_no_names_is_refused(text):
    with pytest.raises(ColumnError, match="No column looks like names"):
        pasted(text)


def test_names_under_an_unknown_heading_are_taken_with_a_note():
    text = "学号,小朋友,班级\n1,王伟,红队\n2,李娜,蓝队"
    assert names(text) == ["王伟", "李娜"]
    assert "taken from column 2" in pasted(text).notes[0]
    chosen = pasted(text, name_column=3)
    assert chosen.pupils[0].name == "红队"
    assert "taken from" not in chosen.notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "No pupils"),
        (b"Name,ID\n", "No pupils"),
        (b"1\n2\n3", "No column"),
        (b"Name,ID\nAnn,2.02401E+11", "row 2 has lost digits"),
        (b"??,1\n???,2\nAnn,3\nBo,4\nCy,5", "row 1 has lost its characters"),
        (b'Name\n"Ann\nBo\nCy\nDi', "quotation mark"),
        (b"Name\n" + b"x" * 65, "Row 2: A name can have at most"),
        (b"Ann\n" * 501, "at most 500 pupils"),
        (b"Ann\n" * 5001, "at most 5000 rows"),
        (b"x" * (5 * 2**20 + 1), "larger than 5 MB"),
        (b"\xd0\xcf\x11\xe0old", "Save it as xlsx"),
        (b"<html><table>", "Save it as xlsx"),
        (b"PK\x03\x04cut short", "Save it as xlsx"),
        (bytes(range(256)), "Save it as xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    (tmp_path / "roster").write_bytes(content)
    with pytest.raises((ClassroomError, StorageError), match=cause):
        read_roster(read_sheets(tmp_path / "roster")[0])


@given(st.binary(max_size=60) | st.text('王伟A n1,;\t"\n.姓名', max_size=40).map(str.encode))
def test_any_input_gives_named_pupils_or_a_message(content):
    with suppress(ClassroomError):
        assert all(pupil.name for pupil in read_roster(sheet_from_bytes(content)).pupils)


def test_a_workbook_is_read_as_excel_shows_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Fill in the next sheet"])
    page = book.create_sheet("3班")
    page["B1"] = "花名册"
    page.merge_cells("B1:C1")
    page.append([None, "学号", "姓名"])
    for pupil in CLASS:
        page.append([None, int(pupil.number), pupil.name])
        page.cell(page.max_row, 2).number_format = "000"
    book.save(tmp_path / "named.csv")
    sheets = read_sheets(tmp_path / "named.csv")
    assert read_roster(choose_sheet(sheets)).pupils == CLASS
    assert choose_sheet(sheets, "sheet") is sheets[0]


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    with pytest.raises(ClassroomError, match="unpack to at most 50 MB"):
        read_sheets(tmp_path / "big.xlsx")
