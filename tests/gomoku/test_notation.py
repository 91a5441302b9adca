import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import (
    OPENINGS,
    SYMMETRIES,
    Color,
    GomokuError,
    Position,
    Rules,
    diagram,
    format_moves,
    opening_of,
    parse_moves,
    parse_position,
)
from tests.boards import games


@pytest.mark.parametrize(
    "text", ["h8i9j10", "H8 I9, J10", "ｈ８，ｉ９　Ｊ１０", " h8\ni9\tj10\r\n"]
)
def test_move_lists_as_people_type_them(text):
    assert parse_moves(text) == [(7, 7), (8, 8), (9, 9)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("h8 9i", "cannot read move 2"),
        ("h0", "cannot read move 1"),
        ("h100", "cannot read move 1"),
        ("h8h8", "h8 is already taken"),
        ("p1", "p1 is off the 15x15 board"),
        ("h8" * 20_000, "at most 20000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_lists_name_their_cause(text, cause):
    with pytest.raises(GomokuError, match=cause):
        parse_position(text, any_order=True)


def test_stones_out_of_playing_order_become_a_setup():
    text, rules = "f8a1g8a3h9a5h10a7h8", Rules("renju")
    with pytest.raises(GomokuError, match="forbidden"):
        parse_position(text, rules)
    position = parse_position(text, rules, any_order=True)
    assert (len(position.stones), position.to_move, position.outcome) == (9, Color.WHITE, None)


@given(games(), st.sampled_from(["", " ", ", "]))
def test_a_game_survives_its_move_list(position, separator):
    assert parse_position(format_moves(position.moves, separator), position.rules) == position


@given(st.text(max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        moves = parse_moves(text)
    except GomokuError as error:
        assert "\n" not in str(error)
    else:
        assert parse_moves(format_moves(moves)) == moves


def test_the_diagram_has_row_one_at_the_bottom():
    position = parse_position("a1c2", Rules(size=7))
    assert diagram(position, position.moves[-1]).splitlines()[-3:] == [
        " 2 . .[O]. . . .",
        " 1 X . . . . . .",
        "   a b c d e f g",
    ]


def test_openings_are_named_in_every_symmetry():
    assert len({opening.code for opening in OPENINGS}) == 26
    for opening in OPENINGS:
        for symmetry in SYMMETRIES:
            assert opening_of(symmetry.position(Position(moves=opening.moves))) is opening
    assert opening_of(parse_position("h8i9i7")).chinese_name == "浦月"
    assert opening_of(parse_position("h8a1i7")) is None
