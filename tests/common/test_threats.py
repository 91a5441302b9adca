from gomoku import Color, ShapeKind
from tests.boards import setup
from tutor.common.threats import threat_marks


def test_threat_marks_show_fours_and_open_threes_of_both_sides():
    marks = threat_marks(setup("h8i8k8c12d12", "d3d4d5d6m2m3"))
    assert {(mark.color, mark.kind) for mark in marks} == {
        (Color.BLACK, ShapeKind.OPEN_THREE),
        (Color.WHITE, ShapeKind.OPEN_FOUR),
    }


def test_a_row_that_could_only_be_an_overline_is_no_threat_under_the_standard_rule():
    stones = "d8e8f8h8i8", "c8j8"
    assert threat_marks(setup(*stones))
    assert threat_marks(setup(*stones, rule="standard")) == []
