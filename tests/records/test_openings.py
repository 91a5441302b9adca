"""Opening rules, swaps and offers through storage and files."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gomoku import SYMMETRIES, OpeningRule, OpeningState, Rule, Rules, Seat, parse_position
from records import GameRecord, Result, Termination, from_plain, parse_sgf, read_games, to_plain
from records import to_sgf as sgf
from records._stored_form import fingerprint


def first(text):
    return next(read_games(text))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from(OpeningRule), st.sampled_from(SYMMETRIES), st.randoms())
def test_any_opening_survives_storage_sgf_and_turning(rule, symmetry, chance):
    play = OpeningState(rule, Rules(Rule.RENJU))
    while play.turn:
        play = play.answer(chance.choice(play.answers()))
    record = GameRecord.from_position(play.position, opening_rule=rule, opening_log=play.log)
    assert from_plain(to_plain(record)) == parse_sgf(sgf(record)) == record
    assert (record.opening, record.opening_stones) == (play, play.settled_at)
    turned = record.transformed(symmetry).opening
    assert turned.offers == tuple(symmetry.point(offer, 15) for offer in play.offers)
    assert fingerprint(record) == fingerprint(GameRecord.from_position(play.position))


def test_a_log_that_the_main_line_has_left_is_not_offered():
    fields = {"opening_rule": "swap", "opening_log": ("a1", "black")}
    assert GameRecord.from_position(parse_position("h8h9"), **fields).opening is None


def test_a_draw_by_agreement_survives_sgf():
    record = GameRecord(result=Result.DRAW, termination=Termination.AGREEMENT)
    assert parse_sgf(sgf(record)) == record


@pytest.mark.parametrize(
    ("said", "rule", "opening", "stones"),
    [
        ("RU[Soosyrv-8]", "renju", "soosyrv8", 4),
        ("RU[Taraguchi-10]", "renju", "taraguchi10", 5),
        ("RU[塔拉山口-10]", "renju", "taraguchi10", 5),
        ("RU[五手两打]", "renju", "rif", 3),
        ("RU[Gomoku Swap2]", "standard", "swap2", 3),
        ("RU[Freestyle, swap]", "freestyle", "swap", 1),
        ("GN[Yamaguchi]", "renju", "yamaguchi", 3),
        ("RU[Soosyrv-5]", "renju", None, 0),
        ("RU[Renju]GN[Ek - Yamaguchi]", "renju", None, 0),
    ],
)
def test_the_name_alone_gives_the_rule_and_its_usual_stones(said, rule, opening, stones):
    record = first(f"(;{said};B[hh];W[hg];B[ig];W[gi];B[ii];W[aa])")
    assert (record.rules.rule, record.opening_rule) == (rule, opening)
    assert (record.opening_stones, record.opening) == (stones, None)
    assert parse_sgf(sgf(record)) == record


def test_a_servers_swap_and_offers():
    record = first("(;RU[RIF];B[hh];W[hg];B[ig]SW[];W[gi];B[ii]5A[ii][if];W[aa])")
    assert " ".join(record.opening_log) == "h8 h9 i9 black g7 i7 i10 i7"
    assert parse_sgf(sgf(record)) == record


@pytest.mark.parametrize(
    ("name", "swap", "alt", "log"),
    [
        ("RIF", "R", "i10", "h8 h9 i9 black g7 i7 i10 i7"),
        ("Yamaguchi", "-", "i10,j9", "h8 h9 i9 3 white g7 i7 i10 j9 i7"),
        ("Soosyrv-8", "RR", "i10", "h8 h9 i9 black g7 2 white i7 i10 i7"),
        ("Taraguchi-10", "R--R-", "51", "h8 black h9 black i9 white g7 white i7 white"),
        ("RIF", "R", "", "h8 h9 i9 black g7"),
        ("RIF", "", "", ""),
    ],
)
def test_rif_swaps_and_offers(name, swap, alt, log):
    record = first(
        f'<database><rules><rule id="2" name="{name}"/></rules><games><game rule="2" '
        f'swap="{swap}" alt="{alt}"><move>h8 h9 i9 g7 i7 a1</move></game></games></database>'
    )
    assert " ".join(record.opening_log) == log
    assert parse_sgf(sgf(record)) == record


@pytest.mark.parametrize(
    ("slots", "stones", "black", "seat"),
    [
        ("c3 d4 e3 black a1 a2", 3, "bo", Seat.CHOOSER),
        ("c3 d4 e3 white -- a1 a2", 3, "ann", Seat.OPENER),
        ("c3 d4 e3 a1 a2 -- black b9", 5, "ann", Seat.OPENER),
        ("c3 d4 e3 a1 a2 -- white -- b9", 5, "bo", Seat.CHOOSER),
    ],
)
def test_playok_choices(slots, stones, black, seat):
    record = first(f'[Black "ann"]\n[White "bo"]\n[GameType "61,15"]\n\n{slots} *')
    assert (record.rules.rule, record.opening_rule) == (Rule.STANDARD, OpeningRule.SWAP2)
    assert (record.opening_stones, record.black) == (stones, black)
    assert (record.opening.turn, record.opening.black) == (None, seat)


def test_six_in_a_row_does_not_win_on_playok():
    record = first(
        '[GameType "61,15"]\n\n1. b2 o1 2. b3 white 3. -- o2 4. b4 k9 5. b6 o3 6. b7 f12 '
        "7. b5 o4 8. h8 o5 0-1"
    )
    assert (len(record.played().moves), record.played().outcome.winner) == (14, "white")
