import pytest
from hypothesis import given
from hypothesis import strategies as st

from storage import decode_text
from tutor import i18n


@given(st.text("王伟é김ab1,\n", max_size=40), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_read_exactly_and_is_no_guess(text, encoding):
    decoded = decode_text(text.encode(encoding))
    assert (decoded.text, decoded.guessed) == (text, False)


@given(st.binary(max_size=60))
def test_any_bytes_give_the_text_of_the_encoding_named(data):
    decoded = decode_text(data)
    assert decoded.text == data.decode(decoded.encoding, "replace")


def test_a_few_words_far_into_a_long_file_decide():
    text = ";B[hh]" * 400_000 + "C[黑棋先手必胜]\x1a"
    assert decode_text(text.encode("gbk")) == (text, "gb18030", True)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", "(;GM[4]SZ[15]PB[侯昊]PW[戴萱];B[aa])"),
        ("gbk", "(;GM[4]SZ[15]PB[侯妍];B[aa])"),
        ("gbk", "(;GM[4]SZ[15]LB[hh:斜];B[hh]LB[ii:败];B[aa])"),
        ("gbk", "好棋\r\nh8 i9 j10"),
        ("gbk", "ｈ８　ｉ９　ｊ１０　ｇ７　ｆ６"),
        ("gbk", "孔华\r\n邓杰\r\n\x1a"),
        ("big5", "(;GM[4]SZ[15]PB[林冠宇]PW[蔡詠晴];B[hh])"),
        ("cp932", "(;GM[4]SZ[15]PB[山田太郎]PW[佐藤花子];B[hh])"),
        ("cp1251", "(;GM[4]SZ[15]PB[Анна Кузнецова]PW[Павел];B[hh])"),
        ("cp1252", "(;GM[4]SZ[15]PB[Björn Åberg]PW[Tõnu Mägi];B[hh])"),
        ("mac-roman", "Name\rRenée Côté\rFrançois Dupont\rZoë Brown"),
    ],
)
def test_a_few_words_read_the_same_in_any_language(encoding, text, language, monkeypatch):
    monkeypatch.setattr(i18n, "_language", language)
    monkeypatch.setenv("LANGUAGE", language)
    decoded = decode_text(text.encode(encoding))
    assert (decoded.text, decoded.guessed) == (text, True)
