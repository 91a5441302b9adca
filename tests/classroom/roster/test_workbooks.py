"""A workbook is read as the teacher sees it, and next year's list finds this year's pupils."""

import openpyxl
import pytest

from accounts import Pupil
from tutor.classroom.roster.class_list_reader import choose_sheet, other_sheets, read_roster
from tutor.classroom.roster.spreadsheet_reader import read_sheets, sheet_from_bytes, sheet_from_text

HEADINGS = ["姓名", "班级"]


def workbook(*pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in pages:
        page = book.create_sheet(f"表{len(book.worksheets) + 1}")
        for row in rows:
            page.append(row)
    return book


def read(book, tmp_path):
    book.save(tmp_path / "list.xlsx")
    sheets = read_sheets(tmp_path / "list.xlsx")
    roster = read_roster(chosen := choose_sheet(sheets))
    notes = " ".join([*other_sheets(sheets, chosen), *roster.notes])
    return [f"{pupil.name} {pupil.home_class}".strip() for pupil in roster.pupils], notes


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        ([HEADINGS, ["子一", "四1"], ["丑二"], ["寅三"]], ["B2:B9"]),
        ([["报名表"], HEADINGS, ["子一", "四1"], ["丑二"], ["寅三"]], ["A1:B1", "B3:C5"]),
        ([HEADINGS, ["子一", "四1"], [], ["丑二"], ["寅三", "四1"]], ["A2:A3", "B2:B4"]),
    ],
)
def test_a_merged_class_belongs_to_all_its_rows(tmp_path, rows, merged):
    book = workbook(rows)
    for cells in merged:
        book.active.merge_cells(cells)
    assert read(book, tmp_path) == (["子一 四1", "丑二 四1", "寅三 四1"], "")


@pytest.mark.parametrize(
    ("hide", "pupils", "note"),
    [
        (lambda page: page.row_dimensions.group(2, hidden=True), ["丑二 四1"], "Row 2 is hidden"),
        (lambda page: setattr(page.row_dimensions[3], "hidden", True), ["子一 四1"], "out: 丑二"),
        (lambda page: page.column_dimensions.group("B", "D", hidden=True), ["子一", "丑二"], "n 2"),
    ],
)
def test_what_is_hidden_is_left_out_and_named(tmp_path, hide, pupils, note):
    book = workbook([HEADINGS, ["子一", "四1"], ["丑二"]])
    book.active.merge_cells("B2:B3")
    hide(book.active)
    found, notes = read(book, tmp_path)
    assert found == pupils and note in notes


@pytest.mark.parametrize(
    "before", [[[HEADINGS]], [[["学号", "姓名"], [1], [2]], [HEADINGS]], [[HEADINGS, ["合计", 0]]]]
)
def test_empty_forms_are_passed_over(tmp_path, before):
    book = workbook(*before, [HEADINGS, ["子一"]], [HEADINGS, ["丑二"]], [HEADINGS, ["寅三"]])
    book.worksheets[-1].sheet_state = "hidden"
    pupils, notes = read(book, tmp_path)
    assert pupils == ["子一"] and all(title in notes for title in book.sheetnames[-3:])


@pytest.mark.parametrize("text", ["子\ue81a\n丑二", "子　\ue81a\n丑　二", "1 子\ue81a\n2 丑二"])
def test_a_character_of_the_private_area_stays(text):
    roster = read_roster(sheet_from_text(text))
    assert [pupil.name for pupil in roster.pupils] == ["子\ue81a", "丑二"]
    assert "may show as blank: 子\ue81a" in roster.notes[0]


@pytest.mark.parametrize(
    ("lines", "numbers"),
    [
        ("王伟:001 王伟:52 annlee:53 李新:54", ["001", "52", "53", "54"]),
        ("王伟:51 王伟:52 AnnLee:53", ["001", "002", "53"]),  # Nothing tells which 王伟 is which.
        ("王伟:51", ["001", "002", "003", "51"]),  # a namesake who joins
    ],
)
def test_next_years_numbers(school, lines, numbers):
    classroom = school.classroom
    classroom.edit(school.cards[2].account, Pupil("Ann Lee", "003"))
    roster = [Pupil(*line.split(":")) for line in lines.split()]
    classroom.enrol(classroom.renumber(roster))
    assert sorted(pupil.number for pupil in classroom.pupils()) == numbers


def test_a_class_left_blank_as_csv_leaves_a_merged_cell_is_pointed_out():
    roster = read_roster(sheet_from_text("姓名,班级\n子一,四1\n丑二,"))
    assert roster.notes == ("These pupils have no home class: 丑二",)


@pytest.mark.parametrize("number", ["20,290,301", "20.290.301", "20\xa0290\xa0301"])
def test_a_student_number_formatted_as_an_amount(number):
    (pupil,) = read_roster(sheet_from_text(f"姓名\t学号\n子一\t{number}")).pupils
    assert pupil.number == "20290301"


@pytest.mark.parametrize("names", ["侯昊\n戴萱", "鲍芙\n霍岚", "邱婷\n闫喆"])
def test_two_names_in_gbk_are_enough(names):
    roster = read_roster(sheet_from_bytes(names.encode("gbk")))
    assert [pupil.name for pupil in roster.pupils] == names.split()


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("四年级名单,\n寅三,203\n姓名,学号\n子一,201\n丑二,202", "寅三 203"),
        ("四年级名单\n寅三\n姓名\n子一\n丑二", "寅三"),
        ("四年级名单\n2030 寅三\n学号 姓名\n2031 子一\n2032 丑二", "2030 寅三"),
    ],
)
def test_a_pupil_above_the_headings_is_not_lost_in_silence(text, left_out):
    roster = read_roster(sheet_from_text(text))
    assert [pupil.name for pupil in roster.pupils] == ["子一", "丑二"]
    assert roster.notes == (f"Row 2 is above the headings, and was left out: {left_out}",)


def test_a_short_student_number_loses_only_a_comma():
    pupils = read_roster(sheet_from_text("姓名\t学号\n子一\t20,301\n丑二\t20.302")).pupils
    assert [pupil.number for pupil in pupils] == ["20301", "20.302"]
