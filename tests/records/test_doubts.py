"""Files that hold another game, no game or no rule, and files that bend their format."""

import pytest

from gomoku import Rule, format_moves
from records import GameRecord, ReadOptions, Result, Termination, parse_sgf, read_games, to_sgf
from tests.commands import run_cli

RENLIB = b"\xffRenLib\xff\x03\x00" + b"\xff" * 10
CAPTURE = ";B[jj];W[jk];B[ik];W[ii];B[kk];W[ih];B[jl]"


def read(content, **options):
    found = list(read_games(content, ReadOptions(**options, doubts=True)))
    games = [each for each in found if isinstance(each, GameRecord)]
    return games, " | ".join(str(each.error) for each in found if each not in games)


def played(games):
    return [format_moves(game.moves, " ") for game in games]


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        ("h8 i9\n\nh8 a1 a2", "freestyle"),
        ("(;RU[House];B[hh])", "freestyle"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n-1", "freestyle"),
        (bytes([1, 0x70]), "freestyle"),
        ('[GameType "60,15"]\n1. h8 i9', "standard"),
        ("<database><game><move>h8</move></game></database>", "renju"),
        (RENLIB + b"\x78\x40", "renju"),
    ],
)
def test_an_assumed_rule_is_named_once_a_file(content, rule):
    games, said = read(content)
    assert (games[0].rules.rule, said.count(f"{rule} was assumed")) == (rule, 1)
    games, said = read(content, rule=Rule.STANDARD)
    assert (games[0].rules.rule, said) == (Rule.STANDARD, "")


def test_a_stated_rule_earns_no_remark():
    assert read("(;RU[Renju];B[hh])")[1] == read("Rule: standard\nh8")[1] == ""


def test_playok_swap2_is_exactly_five():
    slots = "b2 a9 c2 white -- b9 d2 o1 f2 c9 g2 o3 e2 d9 o15 e9"
    (game,), said = read(f'[GameType "61,15"]\n{slots}')
    assert (game.rules.rule, game.result, said) == (Rule.STANDARD, Result.WHITE, "")


@pytest.mark.parametrize(
    "content",
    [
        "Piskvorky 15x15, 11:11, 0\n8,8,0\na\nb\n-1\n1,Caro",
        "(;RU[Standard Caro];B[hh])",
        "(;RU[8];B[hh])",
        "Rule: caro\nh8",
        "<games><game><rule>caro</rule><moves>h8</moves></game></games>",
    ],
)
def test_caro_is_refused_unless_a_rule_is_chosen(content):
    games, said = read(content)
    assert (games, said[:21]) == ([], "Caro is not supported")
    assert played(read(content, rule=Rule.FREESTYLE)[0]) == ["h8"]


@pytest.mark.parametrize("content", ["(;GM[4])", RENLIB, "Piskvorky 15x15, 11:11, 0\n-1", b"\0"])
def test_an_empty_game_is_pointed_out(content):
    assert "games that have no moves: 1" in read(content)[1]


def test_xml_with_facts_as_elements():
    (game,), _said = read(
        "<games><game><creation_time>1900000000</creation_time><black>甲</black><white>Bo</white>"
        "<board>h8 i9 b3</board><rule>yamaguchi</rule><winner>white</winner><winby>time</winby>"
        "</game></games>"
    )
    assert (played([game]), game.black, game.date) == (["h8 i9 b3"], "甲", "2030-03-17")
    assert (game.result, game.termination) == (Result.WHITE, Termination.TIME)
    assert (game.rules.rule, game.opening_rule) == (Rule.RENJU, "yamaguchi")


def test_other_xml_holds_no_game():
    games, said = read('<?xml version="1.0"?><toys><game id="1"><name>Ludo</name></game></toys>')
    assert (games, said[:17]) == ([], "no game was found")


def test_c5_with_its_code_in_braces():
    assert played(read("{{C5}[a][b][先手胜];\nB(H,8);W(B,3)}")[0]) == ["h8 b3"]
    assert "after the game's closing" in read("{[C5][a][b]};B(H,8);W(B,3)")[1]


@pytest.mark.parametrize(
    ("text", "is_go", "is_read"),
    [
        (f"(;GM[1]SZ[19]{CAPTURE})", True, True),
        (f"(;GM[1]SZ[19]{CAPTURE};W[aa];B[jk])", True, False),
        ("(;GM[1];B[pd];W[dp];B[pp];W[dd])", True, False),
        ("(;SZ[9]RE[W+2.5];B[ee])", True, True),
        (f"(;GM[1]SZ[15]{CAPTURE})", False, True),
        (f"(;GM[4]SZ[19]{CAPTURE})", False, True),
        ("(;GM[1]SZ[19]KM[6.5]RU[Japanese];B[jj];W[jk];B[kk])", False, True),
    ],
)
def test_go_is_told_by_its_play(text, is_go, is_read):
    games, said = read(text)
    assert ("game of Go" in said, bool(games)) == (is_go, is_read)


def test_sgf_details_in_any_node():
    game = parse_sgf("(;SZ[15];PW[Bo]B[hh];W[ii]PB[Cy]RE[W+T];B[aa]RU[Renju])")
    assert (game.black, game.white, game.result, game.rules.rule) == ("Cy", "Bo", "white", "renju")
    assert to_sgf(game).count("PB[") == 1


@pytest.mark.parametrize(
    "comment",
    ["try [3] first", "a [1] and [2] too", "see [4]", "good (see [4])", "a] b", "[1]; so"],
)
@pytest.mark.parametrize("rest", [";W[ig])", "\n;W[ig]C[x])\n"])
def test_a_bracket_that_was_not_escaped(comment, rest):
    (game,), said = read(f"(;RU[0];B[hh]C[{comment}]{rest}")
    assert (played([game]), game.tree.note(1).comment) == (["h8 i9"], comment)
    assert "was read as part of the text" in said


def test_mending_a_text_never_swallows_a_move():
    games, said = read("(;B[hh]C[x] stray ;W[ig];B[aa])")
    assert (games, said[:11]) == ([], "cannot read")


def test_links_that_hold_the_moves():
    games, _said = read(
        "https://www.gomocalc.com/#/h8i9b3\n"
        "Final: https://renjuportal.com/board?mvs=77861c&x=1\n"
        "http://example.org/board?moves=H8%2CI9%2CB3"
    )
    assert played(games) == ["h8 i9 b3"] * 3
    assert read("https://example.org/games/12345")[0] == []
    assert played(read("From https://example.org/a\nh8 i9")[0]) == ["h8 i9"]


def test_convert_warns_of_an_assumed_rule():
    result = run_cli("convert", "-", "--to", "moves", stdin="h8")
    assert (result.status, result.out, "freestyle was assumed" in result.err) == (0, "h8\n", True)
