"""Which encoding each kind of file is read in, and that a wrong guess is never silent."""

import pytest

from records import ReadProblem, read_games
from tests.records.test_formats import RENLIB, only, read
from tutor import i18n
from tutor.classroom.roster.spreadsheet_reader import sheet_from_bytes

SGF = "(;GM[4]SZ[15]PB[{}]PW[{}];B[hh];W[ii])"
NAMES = {
    "gbk": ["侯晨", "戴妍"],
    "big5": ["林冠宇", "蔡詠晴"],
    "cp932": ["山田太郎", "佐藤花子"],
    "cp1251": ["Анна Кузнецова", "Павел"],
    "cp1252": ["Björn Åberg", "Tõnu Mägi"],
    "mac-roman": ["Renée Côté", "François Dupont"],
}


@pytest.fixture(autouse=True, params=[("en", "cp1252"), ("zh", "cp936")], ids=["en", "zh"])
def computer(request, monkeypatch):
    language, code_page = request.param
    monkeypatch.setattr(i18n, "_language", language)
    monkeypatch.setattr("locale.getencoding", lambda: code_page)


def players(text, encoding, **options):
    record = only(text.format(*NAMES[encoding]).encode(encoding), **options)
    return [record.black, record.white]


@pytest.mark.parametrize("encoding", ["gbk", "cp932"])
def test_two_names_are_enough_for_a_record(encoding):
    assert players(SGF, encoding) == NAMES[encoding]


def test_a_lone_name_or_label_in_gbk():
    assert only(SGF.format("侯妍", "").encode("gbk")).black == "侯妍"
    record = only("(;GM[4]SZ[15]LB[hh:斜];B[hh]LB[ii:败];W[aa])".encode("gbk"))
    assert record.tree.note(0).labels[0][1] == "斜"


@pytest.mark.parametrize("text", ["好棋\r\nh8 i9 j10", "ｈ８　ｉ９　ｊ１０　ｇ７　ｆ６"])
def test_a_move_list_in_gbk(text):
    assert only(text.encode("gbk")).moves == only(text).moves


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [("big5", "Big5"), ("cp1251", "windows-1251"), ("cp1252", "ISO-8859-1"), ("cp1252", "latin1")],
)
def test_other_records_read_as_they_declare(encoding, declared):
    assert players(SGF.replace("SZ", f"CA[{declared}]SZ"), encoding) == NAMES[encoding]


@pytest.mark.parametrize("encoding", ["big5", "cp1251", "cp1252"])
def test_a_wrong_guess_is_announced_and_can_be_overridden(encoding):
    content = SGF.format(*NAMES[encoding]).encode(encoding)
    assert any(isinstance(each, ReadProblem) and each.encoding for each in read_games(content))
    assert only(content, encoding=encoding).black == NAMES[encoding][0]


def test_a_guess_that_swallows_a_bracket_is_named():
    found = read_games("(;B[hh]C[Bien joué])".encode("cp1252"))
    assert any("choose its encoding" in str(getattr(each, "error", "")) for each in found)


def test_a_long_gbk_comment_that_is_cut_in_a_character_spoils_nothing_else():
    start = ("(;PB[侯晨]PW[戴妍];B[hh]C[" + "这里应该先冲四，再做活三。" * 40).encode("gbk")
    (record,), problems = read(start + b"\xcf ];W[ii])")
    assert record.black == "侯晨"
    assert any("not valid" in str(each.error) for each in problems)


def test_a_big5_computer_reads_big5_records(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp950")
    assert players(SGF, "big5") == NAMES["big5"]


@pytest.mark.parametrize("encoding", ["gbk", "cp932", "cp1252"])
def test_names_in_a_psq_file(encoding):
    text = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,5\n{}\n{}\n-1\n"
    assert players(text, encoding, source="a.psq") == NAMES[encoding]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", "这里应该先冲四，再做活三。"),
        ("big5", "這裡應該先衝四，再做活三。"),
        ("cp932", "ここは四を先に打つべきです。"),
        ("cp1251", "Здесь нужно ставить четвёрку."),
        ("cp1252", "Schwarz gewinnt, Weiß verliert."),
    ],
)
def test_a_library_with_a_paragraph_of_comments(encoding, words):
    node = b"\x78\x48" + (words * 6).encode(encoding) + b"\0"
    assert only(RENLIB + node + bytes(len(node) % 2)).tree.note(1).comment == words * 6


@pytest.mark.parametrize(
    ("encoding", "pupils"),
    [(each, 30) for each in NAMES]
    + [(each, 2) for each in NAMES if each not in ("big5", "cp1251")],
)
def test_a_class_list(encoding, pupils):
    names = NAMES[encoding] * (pupils // 2)
    if encoding == "gbk":
        names[2:] = [family + given for family in "王李张刘陈杨黄" for given in "喆玥昊萱"][
            : pupils - 2
        ]
    sheet = sheet_from_bytes("".join(f"{name}\r\n" for name in names).encode(encoding))
    assert sheet.rows == [[name] for name in names] and sheet.guessed_encoding


def test_a_short_gbk_list_with_a_dos_end_mark():
    assert sheet_from_bytes("孔华\r\n邓杰\r\n\x1a".encode("gbk")).rows == [["孔华"], ["邓杰"]]
