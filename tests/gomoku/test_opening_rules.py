import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import (
    OPENINGS,
    Color,
    GomokuError,
    OpeningRule,
    OpeningState,
    OpeningStep,
    Rule,
    Rules,
    Seat,
    format_moves,
    opening_of,
)

A, B = Seat.OPENER, Seat.CHOOSER


def played(rule, answers):
    return OpeningState(rule, Rules(Rule.RENJU), tuple(answers.split()))


@pytest.mark.parametrize(
    ("rule", "answers", "seats", "moves", "black", "settled_at"),
    [
        ("swap", "c3 black", "AB", "c3", B, 1),
        ("swap", "c3 white", "AB", "c3", A, 1),
        ("swap2", "h8 a1 o2 white", "AAAB", "h8a1o2", A, 3),
        ("swap2", "h8 a1 o2 more b2 c9 white", "AAABBBA", "h8a1o2b2c9", B, 5),
        ("rif", "h8 h9 j10 black i9 g9 i8 i8", "AAABABBA", "h8h9j10i9i8", B, 3),
        ("yamaguchi", "h8 h9 j10 3 white i9 g9 i8 g7 g9", "AAAABBAAAB", "h8h9j10i9g9", A, 3),
        ("soosyrv8", "h8 h9 j10 black i9 1 white g9 g9", "AAABAABAB", "h8h9j10i9g9", A, 4),
        (
            "taraguchi10",
            "h8 black h9 black j10 white k11 black l12 black",
            "ABABBAABBA",
            "h8h9j10k11l12",
            A,
            5,
        ),
        (
            "taraguchi10",
            "h8 white h9 black j10 white i9 offer a1 a2 a3 a4 a5 a6 a7 a8 a9 g9 g9",
            "ABBAABBA" + "A" * 10 + "B",
            "h8h9j10i9g9",
            A,
            4,
        ),
    ],
)
def test_each_rule_asks_the_right_seat(rule, answers, seats, moves, black, settled_at):
    play, asked = played(rule, ""), ""
    for answer in answers.split():
        asked += "AB"[play.turn.seat]
        play = play.answer(answer)
    assert (asked, play.turn) == (seats, None)
    assert format_moves(play.position.moves) == moves
    assert (play.black, play.settled_at) == (black, settled_at)


@pytest.mark.parametrize(
    ("rule", "answers", "cause"),
    [
        ("rif", "h9", "in the centre, at h8"),
        ("rif", "h8 h10", "central 3×3"),
        ("rif", "h8 h9 k8", "central 5×5"),
        ("rif", "h8 h9 h9", "already taken"),
        ("rif", "h8 h9 h7 more", "not one of the choices"),
        ("rif", "h8 h9 h7 white h6 g7 g7", "g7 is already offered"),
        ("rif", "h8 h9 h7 white h6 g7 g9 g8", "choices: g7, g9"),
        ("soosyrv8", "h8 h9 h7 white h6 9", "not one of the choices"),
        ("swap", "pass", "pass"),
        ("swap", "h8 black h9", "already over"),
    ],
)
def test_a_refusal_names_its_cause(rule, answers, cause):
    with pytest.raises(GomokuError, match=cause):
        played(rule, answers)


@pytest.mark.parametrize("twin", ["g8", "i7", "i8"])
def test_offers_are_symmetric_about_the_stones_and_not_the_centre(twin):
    play = played("rif", "h8 h9 h7 white h6 g7")
    assert twin not in play.answers()
    with pytest.raises(GomokuError, match="same shape as g7"):
        play.answer(twin)


def test_a_mirror_that_exchanges_colours_is_no_symmetry():
    assert "g9" in played("rif", "h8 h9 i8 white i9 g8").answers()


def test_the_first_three_stones_are_the_26_openings():
    starts = (played("rif", f"h8 {second}") for second in played("rif", "h8").answers())
    found = {opening_of(play.answer(third).position) for play in starts for third in play.answers()}
    assert found == set(OPENINGS)


@given(st.sampled_from(OpeningRule), st.sampled_from([9, 15, 20]), st.data())
def test_any_allowed_answers_end_in_a_game(rule, size, data):
    play = OpeningState(rule, Rules(Rule.RENJU, size))
    while play.turn:
        before, allowed = play, play.answers()
        probe = str(data.draw(st.sampled_from(list(play.rules.points()))))
        if probe not in allowed:
            with pytest.raises(GomokuError):
                play.answer(probe)
        play = play.answer(data.draw(st.sampled_from(allowed)))
        assert before.position.stones.items() <= play.position.stones.items()
        if before.turn.step is not OpeningStep.CHOOSE:
            assert play.black is before.black
        elif play.log[-1] in tuple(Color):
            assert play.color_of(before.turn.seat) == play.log[-1]
    assert len(play.offers) == play.offers_due
    assert not play.offers or play.position.moves[4] in play.offers
    assert 0 < play.settled_at <= len(play.position.moves) <= 5
    assert pickle.loads(pickle.dumps(play)).position == play.position
