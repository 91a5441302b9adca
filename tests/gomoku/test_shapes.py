import pytest

from gomoku import Color, ShapeKind, five_points, format_moves, parse_point, shapes_at
from tests.boards import setup


@pytest.mark.parametrize(
    ("black", "white", "rule", "kind", "gains"),
    [
        ("i8", "", "freestyle", ShapeKind.OPEN_TWO, "f8g8j8k8"),
        ("i8", "g8", "freestyle", ShapeKind.CLOSED_TWO, "j8k8l8"),
        ("i8j8", "", "freestyle", ShapeKind.OPEN_THREE, "g8k8"),
        ("i8k8", "", "freestyle", ShapeKind.OPEN_THREE, "j8"),
        ("i8j8", "g8", "freestyle", ShapeKind.CLOSED_THREE, "k8l8"),
        ("i8j8k8", "g8", "freestyle", ShapeKind.FOUR, "l8"),
        ("i8j8k8", "", "freestyle", ShapeKind.OPEN_FOUR, "g8l8"),
        ("i8j8k8m8", "", "standard", ShapeKind.FOUR, "g8"),
        ("i8j8k8l8", "", "standard", ShapeKind.FIVE, ""),
    ],
)
def test_shapes_on_a_row(black, white, rule, kind, gains):
    (shape,) = shapes_at(setup(black, white, rule=rule), parse_point("h8"), Color.BLACK)
    assert (shape.kind, format_moves(shape.gains)) == (kind, gains)


def test_a_row_with_no_room_for_five_is_no_shape():
    assert shapes_at(setup("i8j8", "g8l8"), parse_point("h8"), Color.BLACK) == []


def test_a_three_whose_open_four_is_forbidden_is_closed():
    position = setup("i8k8j5j6j7j9j10", rule="renju")
    shapes = shapes_at(position, parse_point("h8"), Color.BLACK)
    assert [shape.kind for shape in shapes if parse_point("k8") in shape.stones] == [
        ShapeKind.CLOSED_THREE
    ]


def test_five_points_follow_the_rule():
    assert format_moves(five_points(setup("a1b1c1e1f1"), Color.BLACK)) == "d1"
    assert five_points(setup("a1b1c1e1f1", rule="standard"), Color.BLACK) == []
