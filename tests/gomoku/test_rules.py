import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import (
    SYMMETRIES,
    Color,
    Ending,
    ForbiddenMoveError,
    Foul,
    GomokuError,
    IllegalMoveError,
    Point,
    Position,
    Rule,
    Rules,
    parse_point,
    parse_position,
)
from tests.boards import games, setup

RENJU = Rules(Rule.RENJU)


@pytest.mark.parametrize(
    ("rule", "color", "winner"),
    [
        ("freestyle", Color.BLACK, Color.BLACK),
        ("standard", Color.BLACK, None),
        ("standard", Color.WHITE, None),
        ("renju", Color.WHITE, Color.WHITE),
    ],
)
def test_six_in_a_row(rule, color, winner):
    position = setup(**{color.value: "a1b1c1e1f1"}, to_move=color, rule=rule)
    outcome = position.play(parse_point("d1")).outcome
    assert (outcome and outcome.winner) == winner


@pytest.mark.parametrize(
    ("black", "white", "point", "foul"),
    [
        ("a1b1c1e1f1", "", "d1", Foul.OVERLINE),
        ("f8g8h9h10", "", "h8", Foul.DOUBLE_THREE),
        ("e8f8g8h9h10h11", "", "h8", Foul.DOUBLE_FOUR),
        ("e8g8i8k8", "", "h8", Foul.DOUBLE_FOUR),
        ("e8f8g8h9h10", "", "h8", None),
        ("f8g8h9h10", "e8", "h8", None),
        ("f8g8h9h10", "d8j8", "h8", None),
        ("d8e8f8g8h9h10h11i9j10k11", "", "h8", None),
        ("f8g8h9h10", "d8", "h8", Foul.DOUBLE_THREE),
        # The row's only straight four, at i8, would be an overline, so that three is false.
        ("f8g8h9h10i5i6i7i9i10", "d8", "h8", None),
    ],
)
def test_forbidden_points(black, white, point, foul):
    assert setup(black, white, rule="renju").foul(parse_point(point)) is foul


def test_labelled_forbidden_points(labelled):
    for row in labelled("forbidden-points.tsv"):
        position = parse_position(row["moves"], RENJU, any_order=True)
        expected = set(row["forbidden"].replace(",", " ").split()) - {"-"}
        assert set(map(str, position.forbidden_points())) == expected, row["moves"]


def test_a_forbidden_move_is_refused_or_loses():
    position, point = setup("f8g8h9h10", rule="renju"), parse_point("h8")
    with pytest.raises(ForbiddenMoveError, match="h8 is forbidden to Black: a double three"):
        position.play(point)
    outcome = position.play(point, allow_forbidden=True).outcome
    assert (outcome.winner, outcome.ending) == (Color.WHITE, Ending.FORBIDDEN_MOVE)


def test_a_five_ends_the_game():
    position = parse_position("h8a1i8a2j8a3k8a4l8")
    assert "".join(map(str, position.outcome.line)) == "h8i8j8k8l8"
    with pytest.raises(IllegalMoveError, match="move 10 comes after the end"):
        position.play(parse_point("a5"))


def test_draws():
    assert parse_position("h8 pass pass").outcome.ending is Ending.TWO_PASSES
    rules = Rules(size=7)
    black = frozenset(point for point in rules.points() if (point.x // 2 + point.y) % 2)
    white = frozenset(rules.points()) - black - {Point(0, 0)}
    full = Position(rules, (Point(0, 0),), black, white, Color.WHITE)
    assert (full.outcome.winner, full.outcome.ending) == (None, Ending.FULL_BOARD)


@pytest.mark.parametrize("arguments", [("caro", 15), ("renju", 6), ("renju", 21), ("renju", "15")])
def test_bad_rules_are_refused(arguments):
    with pytest.raises(GomokuError):
        Rules(*arguments)


def test_errors_survive_a_trip_between_processes():
    error = IllegalMoveError("{point} is already taken", point="h8")
    assert str(pickle.loads(pickle.dumps(error))) == "h8 is already taken"


@given(games(), st.sampled_from(SYMMETRIES))
def test_the_rules_are_symmetric(position, symmetry):
    turned = symmetry.position(position)
    size = position.rules.size
    assert (turned.outcome and turned.outcome.winner) == (
        position.outcome and position.outcome.winner
    )
    assert turned.forbidden_points() == {
        symmetry.point(point, size): foul for point, foul in position.forbidden_points().items()
    }
    assert symmetry.inverse.position(turned) == position


@given(games())
def test_rewinding_and_replaying_gives_the_same_position(position):
    replayed = position.rewind(0)
    for move in position.moves:
        replayed = replayed.play(move)
    assert (replayed, replayed.stones, replayed.outcome) == (
        position,
        position.stones,
        position.outcome,
    )
