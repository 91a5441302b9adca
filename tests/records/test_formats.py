import gzip
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gomoku import Color, Rule, format_moves, parse_point
from records import (
    GameRecord,
    MarkShape,
    ReadOptions,
    ReadProblem,
    RecordError,
    Result,
    Termination,
    parse_sgf,
    read_games,
    read_paths,
    to_sgf,
    to_text,
)
from tests.trees import BLACK_WINS, LOPSIDED, game, records

RENLIB = b"\xffRenLib\xff\x03\x00" + b"\xff" * 10
RIF = """<?xml version="1.0" encoding="UTF-8"?>
<database><rules><rule id="4" name="Soosyrv-8"/></rules>
<players><player id="7" name="{black}"/><player id="8" name="Bo" surname="Ek"/></players>
<tournaments><tournament id="3" name="Cup" start="2030-07-01" rule="4"/></tournaments>
<games>
<game tournament="3" black="7" white="8" bresult="0" swap="R"><move>{moves}</move></game>
</games></database>"""
PLAYOK = '[Site "PlayOK"]\n[Black "{black}"]\n[White "bo"]\n[Result "1-0"]\n[GameType "61,15"]\n\n'
TEXTS = {
    "sgf": "(;GM[1]CA[UTF-8]\nPB[{black}];B[hh];W[ig];B[bm]\n;W[nb];B[aa];W[on])",
    "psq": "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,5\n2,13\n14,2,0\n1,1\n15,14,0\n{black}\nb\n-1\n",
    "c5": "{{[C5][{black}][b][后手胜][][];B(H,8);W(I,9);\nB(B,3);W(N,14);B(A,15);W(O,2)}}",
    "rif": RIF.replace("{moves}", LOPSIDED),
    "playok": PLAYOK + "1. h8 i9 2. b3 white 3.\n-- n14 4. a15 o2 1-0\n",
    "list": "Black: {black}\n1. h8 i9\n2. b3 n14\n3. a15 o2\n",
}
SAMPLES = {name: text.format(black="Ann").encode() for name, text in TEXTS.items()} | {
    "sav": b"15\n15\n6\n7 7\n6 8\n12 1\n1 13\n0 0\n13 14\n",
    "pos": bytes([6, 0x70, 0x62, 181, 28, 0, 209]),
    "renlib": RENLIB + bytes.fromhex("7800 6900 c200 1e00 0100 df40"),
    "old renlib": bytes.fromhex("7800 6900 c200 1e00 0100 df40"),
    "gzip": gzip.compress(RIF.format(black="Ann", moves=LOPSIDED).encode(), mtime=0),
}


def read(content, source="", **options):
    found = list(read_games(content, ReadOptions(**options), source))
    games = [each for each in found if isinstance(each, GameRecord)]
    return games, [each for each in found if isinstance(each, ReadProblem)]


def only(content, **options):
    (record,), problems = read(content, **options)
    assert [each for each in problems if not each.encoding] == []
    return record


def played(record):
    return format_moves(record.moves, " ")


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_reads_a_lopsided_game_the_right_way_up(name):
    assert played(only(SAMPLES[name])) == LOPSIDED


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk", "big5"]
)
def test_encodings_and_line_endings(name, encoding, monkeypatch):
    # In Big5 the second byte of 功 and 許 is a backslash, and that of 也 a closing bracket.
    black = "张小明的棋" if encoding == "gbk" else "也許成功"
    text = TEXTS[name].format(black=black).replace("后手胜", "後手勝")
    monkeypatch.setattr("locale.getencoding", lambda: "cp950" if encoding == "big5" else "cp936")
    for ending in ("\n", "\r\n", "\r"):
        record = only(text.replace("\n", ending).encode(encoding))
        assert (played(record), record.black) == (LOPSIDED, black)


def test_a_lone_gbk_label_that_is_also_utf8_is_read_once_gbk_is_chosen():
    record = only("(;LB[hh:直];B[hh])".encode("gbk"), encoding="gbk")
    assert record.tree.note(0).labels[0][1] == "直"


def test_a_doubtful_encoding_is_reported_and_can_be_overridden():
    content = "(;PB[陳];B[hh])".encode("big5")
    assert "choose its encoding" in str(read(content)[1][0].error)
    assert only(content, encoding="big5").black == "陳"
    assert only("(;CA[windows-1251]PB[Иван];B[hh])".encode("cp1251")).black == "Иван"
    assert read("(;CA[ISO-8859-1]PB[Müller];B[hh])".encode("cp1252"))[0][0].black == "Müller"
    for name in ("nonsense", "hex", "a\0"):
        with pytest.raises(RecordError, match="not a text encoding"):
            ReadOptions(encoding=name)


def test_the_users_rule_applies_only_where_the_file_gives_none():
    assert only("h8 i9", rule=Rule.RENJU).rules.rule is Rule.RENJU
    assert only("(;RU[1];B[hh])", rule=Rule.RENJU).rules.rule is Rule.STANDARD


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("(;GM[5]B[hh]W[ig]B[gj]PB[x])", "h8 i9 g6"),
        ("text ( \n;SZ[15];;B[hh];;W[tt];B[]) more text", "h8 pass pass"),
        ("(;SZ[20];B[tt])", "t1"),
        ("(;SZ[15]SW[x];B[hh]5A[aa][bb](;W[ig])(;W[ih]))", "h8 i9"),
        ("(;Size[15];Black[hh])", "h8"),
    ],
)
def test_sgf_dialects(text, moves):
    record = only(text)
    assert played(record) == moves
    assert parse_sgf(to_sgf(record)) == record


def test_sgf_details():
    record = only(
        "(;SZ[15]RE[W+Resign]RU[Soosyrv-8]DT[2030年7月1日]AB[aa:bb]AE[bb]AW[cc]PL[W]"
        ";C[a\\]b\\\\]LB[dd:x:y]LB[ee:z]TR[aa];W[hh]BM[2])"
    )
    assert (record.result, record.termination) == (Result.WHITE, Termination.RESIGNATION)
    assert (record.rules.rule, record.date, record.first) == (Rule.RENJU, "2030-07-01", Color.WHITE)
    assert set(map(str, record.setup_black)) == {"a15", "a14", "b15"}
    note = record.tree.note(0)
    assert (note.comment, [text for _, text in note.labels]) == ("a]b\\", ["x:y", "z"])
    assert record.tree.note(1).grade == -2
    assert "RU[Soosyrv-8]" in to_sgf(record)


def test_sgf_faults_off_the_main_line_cost_only_their_branch():
    (record,), problems = read("(;B[hh];B[ii](;W[aa])(;W[bb];B[hh];W[cc](;B[dd]))(;W[ee]))")
    assert (played(record), len(record.tree) - 1) == ("h8 pass i7 a15", 6)
    assert [problem.lost for problem in problems] == [False, False]


def test_a_tree_of_separate_problems_gives_a_game_each():
    games, _ = read("(;SZ[9](;AB[aa];W[bb])(;AB[cc];W[dd]))")
    assert [(len(each.setup_black), played(each)) for each in games] == [(1, "b8"), (1, "d6")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;B[hh])\n(;B[hh];W[hh])\n(;B[aa])", "already taken"),
        ("(;B[hh])\n(;SZ[25];B[hh])\n(;B[aa])", "board size"),
        ("(;B[hh])\n(;SZ[15];B[hh]\n(;SZ[15];B[aa])", "closing bracket"),
        ("(;B[hh])\n(;B[hh];AW[aa])\n(;B[aa])", "added or removed"),
        ("{C5;B(H,8)}\n{C5;B(H,8);W(Z,8)}\n{C5;B(A,1)}", "off the"),
        ("{C5;B(H,8)}\n{C5;B(H,8);W(I 9;B(A,1)}\n{C5;B(A,1)}", "cannot read"),
        ("{C5;B(H,8)}\n{[C6][a][b];B(H,8)}\n{C5;B(A,1)}", "Connect6"),
        ("h8 i9 j9\nh8 i9 jj9 k9\nh8 a1 a2", "cannot read"),
    ],
)
def test_a_bad_game_is_reported_in_its_place_and_the_rest_are_read(text, cause):
    games, (problem,) = read(text)
    assert (len(games), problem.lost, problem.game, problem.line) == (2, True, 2, 2)
    assert cause in str(problem.error)


def test_psq_trailers():
    moves = "Piskvorky 15x15, 11:11, {}\n8,8,0\n9,7,0\n"
    swapped = only(moves.format(1) + "a\nb\n15\n")
    assert (swapped.black, swapped.white, swapped.result) == ("b", "a", None)
    judged = moves.format(0) + "a\nb\n-1\n1,Renju\n"
    named = only(judged, source="3_0_5_2.psq")
    assert (named.rules.rule, named.result) == (Rule.RENJU, Result.WHITE)
    (unnamed,), (doubt,) = read(judged.replace("8,8,0", "8,8,0\n1,1,9"))
    assert (unnamed.result, doubt.lost) == (None, False)
    assert read(moves.format(0) + "1;x\n2,2,0\n-1\n")[0] == []


@pytest.mark.parametrize(
    ("header", "details"),
    [
        (
            "[C5][甲 B][乙 W][先手胜][2030.07.01 09:00 北京][CCGC]",
            ("甲 B", "乙 W", Result.BLACK, "2030-07-01 09:00", "北京", "CCGC"),
        ),
        ("[C5][甲][乙]平局[2030/7/1]", ("甲", "乙", Result.DRAW, "2030-07-01", "", "")),
        ("[C5][后手胜]", ("", "", Result.WHITE, "", "", "")),
        ("C5", ("", "", None, "", "", "")),
    ],
)
def test_c5_headers(header, details):
    each = only("{" + header + ";B(h,8);W(I,9)MARK[-1]}")
    assert (each.black, each.white, each.result, each.date, each.place, each.event) == details
    assert (played(each), each.tree.note(2).grade) == ("h8 i9", -1)


@pytest.mark.parametrize(
    ("slots", "black", "moves"),
    [
        ("a1 a2 a3 black b1 b2", "bo", "a1 a2 a3 b1 b2"),
        ("a1 a2 a3 white -- b1", "ann", "a1 a2 a3 b1"),
        ("a1 a2 a3 a4 a5 -- black b1", "ann", "a1 a2 a3 a4 a5 b1"),
        ("a1 a2 a3 a4 a5 -- white -- b1", "bo", "a1 a2 a3 a4 a5 b1"),
        ("a1 a2 a3 black b1 -- b2", "bo", "a1 a2 a3 b1 pass b2"),
        ("a1 a2 a3", "ann", "a1 a2 a3"),
        ("a1 a2 a3 a4 b1 b2 b1 c1", "ann", "a1 a2 a3 a4 b1 c1"),
    ],
)
def test_playok_tags_name_seats(slots, black, moves):
    record = only(PLAYOK.format(black="ann") + slots + " 1-0")
    assert (record.black, played(record)) == (black, moves)
    assert getattr(record, record.result) == "ann"


def test_rif_tables_and_result():
    record = only(SAMPLES["rif"])
    assert (record.white, record.result, record.event) == ("Bo Ek", Result.WHITE, "Cup")
    assert (record.rules.rule, record.date) == (Rule.RENJU, "2030-07-01")
    games, (problem,) = read(SAMPLES["rif"][:-12])
    assert (games, problem.line) == ([record], 7)


def test_one_western_comment_does_not_garble_a_chinese_library():
    comments = [f"黑棋第{n}手必胜".encode("gbk") for n in range(25)] + ["å ".encode("cp1252")]
    points = [16 * row + column for row in (0, 5) for column in range(1, 14)]
    nodes = (
        bytes([point, 0xC8]) + text + b"\0" for point, text in zip(points, comments, strict=True)
    )
    (record,), _ = read(RENLIB + b"".join(node + bytes(len(node) % 2) for node in nodes))
    assert record.tree.note(1).comment == "黑棋第0手必胜"


def test_renlib_branches_comments_and_labels():
    nodes = b"\0\0\x78\x08" + "题目\b内容\r\n很好".encode("gbk") + b"\0"
    nodes += b"\x69\x91\x00\x01A\0\x77\x40\x68\xc0\x78\xc0\x01\x43\x00\x01BC\0\0"
    (record,), (guess, cut) = read(RENLIB + nodes)
    assert guess.encoding == "gb18030"
    tree = record.tree
    assert [format_moves(tree.line(node)) for node in range(1, len(tree))] == [
        *("h8", "h8i9", "h8i9g8", "h8h9")
    ]
    assert tree.note(1).comment == "题目\n内容\n很好"
    assert dict(tree.note(1).labels) == {parse_point("i9"): "A", parse_point("a15"): "BC"}
    assert tree.note(2).marks == ((parse_point("i9"), MarkShape.TRIANGLE),)
    assert "already taken" in str(cut.error)
    assert "ends early" in str(read(SAMPLES["renlib"][:-3])[1][0].error)


@pytest.mark.parametrize(
    "text",
    [
        "h8i9b3n14a15o2",
        "H8, I9, B3, N14, A15, O2.",
        "１．Ｈ８　Ｉ９　２．Ｂ３　Ｎ１４　３．Ａ１５　Ｏ２",
        "Club final, round 2\n\n1. h8 2. i9 3. b3!\n4. n14 5. a15 6. o2",
        "D4 花月 练习\n=======\nh8\ni9\nb3\nn14\na15\no2",
        "2030 club cup\n1) h8 i9\n\n2) b3 n14\nA sharp move follows\n3) a15 o2",
        "Game 1: h8 i9 b3 n14 a15 o2",
        "黑1 H8、白2 I9、黑3 B3、白4 N14、黑5 A15、白6 O2",
        "No.,Black,White\n1,h8,i9\n2,b3,n14\n3,a15,o2",
        "1.h8 2.i9 3.b3 4.n14 5.a15 6.o2",
        '["h8-i9-b3-n14-a15-o2"]',
        "hhigbmnbaaon",
        "15x15\n①h8②i9③b3④n14⑤a15⑥o2",
        "B(H,8);W(I,9);B(B,3);W(N,14);B(A,15);W(O,2)",
        "h8 i9 (or j9 k9) b3 {good} n14 a15 o2 resigns // short",
        "Black: h8 b3 a15\nWhite: i9 n14 o2",
    ],
)
def test_move_lists_as_people_type_them(text):
    assert played(only(text)) == LOPSIDED


def test_where_one_listed_game_ends():
    assert len(read("h8 i9 j9\nh8 h9 a1\n\nh8 a1 a2")[0]) == 3
    assert len(read("1. h8 i9 j9\n2. h8 h9 a1")[0]) == 2
    assert len(read("1. h8\n2. i9\n1. h8\n2. h9")[0]) == 2
    assert len(read("h8 i9\nh8 h9")[0]) == 2
    assert len(read("h8 i9 j9\n" * 2_500)[0]) == 2_500
    assert "moves twice" in str(read("黑h8 白i9 白j9")[1][0].error)
    (wrapped,), (doubt,) = read("h8 i9 b3 n14\na15 o2")
    assert (played(wrapped), doubt.lost) == (LOPSIDED, False)
    assert "numbers" in str(read("1. h8 i9\n2. b3\n3. a15 o2")[1][0].error)
    assert read("1. h8\n2. i9\n3. bb\n4. a1")[0] == []


def test_what_a_move_list_says_of_itself():
    record = only("Final\n黑方：甲  白方：乙\nRule: Renju\nSize: 19x19\nh8 i9 s19\n0-1")
    assert (record.title, record.black, record.white) == ("Final", "甲", "乙")
    assert (record.rules.rule, record.rules.size, record.result) == (Rule.RENJU, 19, Result.WHITE)
    assert only("h8 i9 (Better: J9) j10").tree.note(2).comment == "Better: J9"
    assert only("Club 19x19\nh8").rules.size == 19
    assert only(BLACK_WINS).result is Result.BLACK
    assert read("h8 i9 q3")[0][0].rules.size == 20
    assert played(read("h8 j9 p3")[0][0]) == "h8 i9 o3"


@given(
    records(plain=True),
    st.sampled_from(["psq", "c5", "moves"]),
    st.none() | st.sampled_from(Result),
    st.sampled_from(["", "甲 B", "12", "先手胜", "a;b"]),
)
def test_round_trips(record, kind, result, name):
    record = replace(record, result=result, black=name, white="x").with_result_from_board()
    first, second = read(to_text(record, kind) * 2)[0]
    assert first.moves == second.moves == record.moves
    if kind != "moves":
        assert (first.black, first.white, first.result) == (name, "x", record.result)


def test_a_format_refuses_what_it_cannot_hold():
    for record in (game("h8 pass"), game(first=Color.WHITE)):
        for kind in ("psq", "c5"):
            with pytest.raises(RecordError, match="use SGF"):
                to_text(record, kind)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("(;" * 20_000, "nested"),
        ("(;" + ";B[];W[]" * 1_001 + ")", "2000 moves"),
        (RENLIB + b"\0\0" * 2_100, "2000 moves"),
        ("<database>" + "<a>" * 20_000, "nested"),
        ('<!DOCTYPE database [<!ENTITY a "b">]><database/>', "entities"),
        ("h8" * 200_000, "characters"),
        ("(;B[zz])" * 2_000, "too many"),
        ("15\n15\n3\n7 7\n", "announces 3"),
        ('[Event "x"]\n\n1. e4 e5', "chess"),
        (b"\x1f\x8b\x08 broken", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\n\nh8 i9", "a picture"),
        (b"PK\x03\x04\x14\0", "unpack it"),
        ("Dear all,\nsee you on Monday.", "no game"),
        (b"", "empty"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_refusals_name_their_cause(content, cause):
    games, problems = read(content)
    assert games == []
    assert cause in str(problems[-1].error)


def test_a_file_past_the_size_limit_is_refused_even_when_compressed(tmp_path, monkeypatch):
    monkeypatch.setattr("records._reading_any_format.MAX_FILE_BYTES", 1000)
    (tmp_path / "a.sgf").write_bytes(b" " * 1001)
    (tmp_path / "b.gz").write_bytes(gzip.compress(b" " * 1001))
    assert ["larger than" in str(each.error) for each in read_paths([tmp_path])] == [True, True]


def test_a_full_board_with_a_variation_at_every_move():
    letters = "abcdefghijklmnopqrst"
    points = [x + y for x in letters for y in letters]
    text = "".join(f"(;{'BW'[n % 2]}[])(;{'BW'[n % 2]}[{xy}]" for n, xy in enumerate(points))
    record = only(f"(;SZ[20]{text}{')' * 401}")
    assert record.tree.depth(800) == 400
    assert parse_sgf(to_sgf(record)) == record


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=100)
@given(data=st.data())
def test_damaged_input_gives_sound_games_or_problems(name, data):
    content = bytearray(SAMPLES[name])
    pieces = st.binary(max_size=3) | st.sampled_from([bytes([byte]) for byte in b"()[];,\n0\\ "])
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(content)))
        content[at : at + data.draw(st.integers(0, 4))] = data.draw(pieces)
    games, problems = read(bytes(content))
    assert games or problems
    assert all(str(problem.error) for problem in problems)
    for record in games:
        assert record.position(len(record.tree) - 1).rules == record.rules
        assert parse_sgf(to_sgf(record)).tree.main_length == record.tree.main_length


def test_real_files(shared):
    found = list(read_paths([shared / "records"]))
    assert [each for each in found if isinstance(each, ReadProblem) and each.lost] == []
    games = [each for each in found if isinstance(each, GameRecord)]
    assert max(len(each.tree) for each in games) > 146_000
    for record in games:
        if (outcome := record.played().outcome) and record.result and record.black:
            assert outcome.winner is record.result.winner
        if len(record.tree) < 50_000:
            assert parse_sgf(to_sgf(record)) == record
