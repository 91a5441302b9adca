"""Files as clubs and their sites write them: rules, links, messages and names."""

import pytest

from gomoku import OpeningRule, Rule, Seat, format_moves
from records import (
    RecordError,
    Result,
    losses,
    parse_points,
    parse_sgf,
    swaps_in,
    to_sgf,
    to_text,
    with_opening,
)
from tests.records.test_doubts import played, read

STONES = ";B[hh];W[ig];B[if];W[gi];B[jh];W[kh]"  # h8 i9 i10 g7 j8 k8


@pytest.mark.parametrize(
    ("root", "offers", "black", "result"),
    [
        ("5A[G9，h10]SW[True]RE[黑胜]", "j8 g9 h10", Seat.CHOOSER, Result.BLACK),
        ("SW[False]5A[J8,G9]RE[双方和棋]", "j8 g9", Seat.OPENER, Result.DRAW),
        ("5A[Ｇ９、 Ｊ８]SW[ true ]RE[黑禁手负]", "g9 j8", Seat.CHOOSER, Result.WHITE),
    ],
)
def test_a_tournament_site_plays_renju(root, offers, black, result):
    (game,), said = read(f"(;CP[市赛第一轮]{root}SZ[15]{STONES};)")
    assert (game.rules.rule, game.event, game.result, said) == ("renju", "市赛第一轮", result, "")
    assert (format_moves(game.opening.offers, " "), game.opening.black) == (offers, black)
    assert parse_sgf(to_sgf(game)) == game


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (f"(;5A[]SW[False]{STONES})", Rule.RENJU),
        (f"(;5A[无]{STONES})", Rule.RENJU),
        ("(;GM[4];B[hh];W[ig];B[if]SW[];W[gi])", Rule.RENJU),
        (f"(;RU[Swap2]SW[True]{STONES})", Rule.STANDARD),
        ("{C5;B(H,8)}", Rule.RENJU),
        ("{[C5][a][b][平局];B(h,8);W(a,1)}", Rule.RENJU),
        ("｛【C5】【甲】【乙】；B（H，8）｝", Rule.RENJU),
    ],
)
def test_a_dialect_settles_the_rule(text, rule):
    (game,), said = read(text)
    assert (game.rules.rule, said) == (rule, "")


def test_a_copyright_stays_one_in_ordinary_sgf():
    assert parse_sgf("(;FF[4]CP[the club];B[hh])").event == ""


@pytest.mark.parametrize(
    ("name", "opening"),
    [("Classic", "rif"), (" classic ", "rif"), ("RIF", "rif"), ("Jonsson", None)],
)
def test_the_names_in_renjunets_table_of_rules(name, opening):
    (game,), said = read(
        f'<database><rules><rule id="4" name="{name}"/></rules>'
        '<game rule="4" swap="-" alt="g9"><move>h8 i9 i10 g7 j8</move></game></database>'
    )
    assert (game.rules.rule, game.opening_rule, said) == (Rule.RENJU, opening, "")
    assert not opening or (game.opening.rule, game.opening.turn) == (OpeningRule.RIF, None)


@pytest.mark.parametrize(
    "text",
    [
        "one\ntwo\n0,0,5\n19,1,70\n3,19,0",
        "one\r\ntwo\r\n0,0,5\r\n19,1,70\r\n3,19,0\r\n-1\r\n",
        "\none\n\ntwo\n0, 0, 5 \n19, 1, 70\n3,19\n15",
    ],
)
def test_rec_counts_from_nought_on_twenty_lines(text):
    (game,), _said = read(text.encode())
    assert (played([game]), game.rules.size, game.white) == (["a20 t19 d1"], 20, "two")
    assert game.times == (5, 70, 0)


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/board.html#88999ac3",
        "https://example.org/view/88999AC3?from=chat",
        "https://example.org/b?id=17&moves=88999ac3",
        "https://example.org/b?mv=778685bc",
        "http://example.org/p/?g=gm+h8i9i10l3#2",
        "https://example.org/v2/?q=h8%20i9%20i10%20l3&lang=zh",
        "example.org/#/h8-i9-i10-l3",
        "https://example.org/#hhigiflm",
        "https://example.org/?sgf=(%3BB%5Bhh%5D%3BW%5Big%5D%3BB%5Bif%5D%3BW%5Blm%5D)",
        "请看 https://example.org/#h8i9i10l3，谢谢",
        "老师，这是第2盘 h8 i9 i10 l3 我下得对吗？",
        'https://example.org/game?moves=["h8","i9","i10","l3"]',
        "h8 i9 i10 l3 https://example.org/club",
        "i9 还是 i8？https://example.org/#h8i9i10l3",
        "We played h8, i9, i10, l3 and then stopped.",
    ],
)
def test_any_link_or_message_with_moves_opens(text):
    assert played(read(text)[0]) == ["h8 i9 i10 l3"]


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/games/887766",
        "https://example.org/commit/3fa9c2d1e7b4",
        "https://example.org/file/a1b2c3def9",
        "https://example.org/news/a1b2c3d4.html",
        "https://example.org/view?id=e5f6a11b2",
        "https://example.org/h5/p1?from=chat",
        "h8 i9 i10 ll3 k7",
    ],
)
def test_a_pages_number_or_a_slip_is_no_game(text):
    assert read(text)[0] == []


@pytest.mark.parametrize("place", ["#/", "board?moves=", "b?mv="])
def test_a_game_in_the_corner_opens_from_where_links_keep_moves(place):
    assert played(read(f"https://example.org/{place}a1b2c3d4")[0]) == ["a1 b2 c3 d4"]


@pytest.mark.parametrize("names", [("侯昊", "戴萱"), ("鲍芙", "霍岚"), ("王䶮", "李喆")])
def test_two_names_in_gbk_are_enough(names):
    (game,), _said = read("(;PB[{}]PW[{}];B[hh])".format(*names).encode("gb18030"))
    assert (game.black, game.white) == names


@pytest.mark.parametrize("text", ["Ｈ８，ｊ１０", "１．ｈ８　２．ｊ１０", "Ｈ８Ｊ１０\r\n"])
def test_full_width_moves_in_gbk(text):
    assert played(read(text.encode("gbk"))[0]) == ["h8 j10"]


def test_a_text_with_no_game_shows_how_it_was_read():
    said = read("各位家长：周六上午比赛。".encode("gbk"))[1]
    assert "no game was found" in said and "gb18030 (各位家长" in said


@pytest.mark.parametrize("name", ["谢伟", "小谢", "毛毛"])
def test_gbk_that_passes_for_utf8_is_never_silent(name):
    assert "looks garbled" in read(f"(;PB[{name}];B[hh])".encode("gbk"))[1]


@pytest.mark.parametrize("name", ["Jääskeläinen", "Иван Саша", "Μαρία", "谢伟"])
def test_real_names_in_utf8_raise_no_doubt(name):
    assert "garbled" not in read(f"(;PB[{name}];B[hh])".encode())[1]


@pytest.mark.parametrize(
    ("rule", "swaps", "offers", "more", "log"),
    [
        ("rif", {3}, "G9", False, "h8 i9 i10 black g7 j8 g9 j8"),
        ("soosyrv8", {4}, "g9，j8、h10", False, "h8 i9 i10 white g7 3 white g9 j8 h10 j8"),
        ("taraguchi10", {1, 5}, "", False, "h8 black i9 black i10 white g7 black j8 black"),
        ("swap2", {5}, "", True, "h8 i9 i10 more g7 j8 white"),
    ],
)
def test_a_score_sheet_gives_the_opening(rule, swaps, offers, more, log):
    game = parse_sgf(f"(;RU[Renju]{STONES})")
    game = with_opening(game, OpeningRule(rule), swaps, parse_points(offers), more)
    assert (" ".join(game.opening_log), swaps_in(game.opening)) == (log, swaps)


@pytest.mark.parametrize(
    ("rule", "swaps", "offers", "cause"),
    [
        ("rif", set(), "g9 h10 a1", "not fit"),
        ("rif", set(), "j8", "number of fifth moves"),
        ("yamaguchi", {3}, "", "swap after move 3"),
        ("yamaguchi", set(), "h8", "already taken"),
    ],
)
def test_a_sheet_that_breaks_its_rule_is_refused(rule, swaps, offers, cause):
    game = parse_sgf(f"(;RU[Renju]{STONES})")
    with pytest.raises(RecordError, match=cause):
        with_opening(game, OpeningRule(rule), swaps, parse_points(offers))


@pytest.mark.parametrize("rule", Rule)
def test_writing_c5_says_when_the_rule_is_lost(rule):
    (game,), _said = read("h8 i9 j10", rule=rule)
    (again,), _said = read(to_text(game, "c5"))
    assert bool(losses(game, "c5")) == (again.rules != game.rules)
