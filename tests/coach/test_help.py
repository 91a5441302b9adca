"""Hints, threat marks and the guard."""

import threading

import pytest
from hypothesis import given, settings

from gomoku import Color, ShapeKind, parse_point, parse_position
from tests.boards import games, setup
from tutor.coach.appraisal import appraise
from tutor.coach.errors import CancelledError
from tutor.coach.examiner import Advice, Examiner
from tutor.coach.grading import Grade
from tutor.coach.guard import check_move, warning
from tutor.coach.hints import hint
from tutor.coach.reasons import purpose
from tutor.coach.sentences import sentence
from tutor.coach.threats import threat_marks
from tutor.i18n import set_language

OPEN_THREE = setup("h8i8j8", "h10i6", Color.WHITE)


def test_a_hint_gives_a_little_more_at_each_step():
    position = setup("h8i8j8k9k10", "g8h10i11d4m4", Color.WHITE)
    given = hint(position)
    assert given.text(1) == "Black threatens to win with a four-three."
    assert (given.points(1), given.stones(1)) == ((), ())
    assert given.move in given.points(2)
    assert len(given.points(2)) > 1
    assert parse_point("j8") in given.stones(2)
    assert str(given.move) not in given.text(2)
    assert given.points(3) == (given.move,)
    assert str(given.move) in given.text(3)
    set_language("zh")
    assert given.text(1) == "黑方正准备用四三取胜。"


def test_a_hint_prefers_a_win_to_a_block():
    given = hint(setup("h8i8j8", "d4d5d6"))
    assert given.text(1) == "Black can win with an open four."


def test_a_four_played_against_a_three_comes_with_a_reminder():
    position = setup("h8i8j8c2", "c3c4c5", Color.WHITE)
    reason = purpose(Examiner(), position, Advice(parse_point("c6"), 0.5))
    assert sentence(reason).endswith("The open three h8-j8 still needs an answer afterwards.")


def test_a_hint_blocks_a_four():
    assert str(hint(parse_position("h8g8i8a1j8a3k8")).move) == "l8"


@settings(max_examples=20)
@given(games(finished=False, max_moves=40))
def test_the_coach_never_rejects_its_own_hint(position):
    given = hint(position)
    assert position.is_legal(given.move)
    assert all(given.text(step) for step in (1, 2, 3))
    assert appraise(Examiner(), position, given.move).grade is Grade.BEST
    assert check_move(position, given.move) is None


def test_the_guard_stops_a_blunder_without_giving_the_answer():
    finding = check_move(OPEN_THREE, parse_point("c3"))
    assert warning(finding) == "c3 leaves the open three h8-j8 unblocked."


def test_the_guard_points_out_a_missed_win():
    finding = check_move(setup("h8i8j8k8", "g8h10c3c12"), parse_point("a1"))
    assert warning(finding) == "Look again: Black can win with five in a row."


def test_the_guard_lets_a_lost_game_go_on():
    assert check_move(setup("h8i8j8k8", "a1a3a5", Color.WHITE), parse_point("g8")) is None


def test_a_stopped_hint_gives_no_answer():
    stop = threading.Event()
    stop.set()
    with pytest.raises(CancelledError):
        hint(OPEN_THREE, stop=stop)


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
