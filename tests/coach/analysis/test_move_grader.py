"""What the coach says of single moves, on positions small enough to check by eye."""

import pytest

from gomoku import Color, check_proof, parse_point, parse_position
from tests.boards import setup
from tutor.coach.analysis.engine_access import Analyser
from tutor.coach.analysis.grading import Grade, game_accuracy, grade_for, move_accuracy
from tutor.coach.analysis.move_grader import grade_move
from tutor.coach.text.explanation import MoveExplanation
from tutor.common.concepts import Concept
from tutor.i18n import set_language

RULES = ("freestyle", "standard", "renju")


def graded(position, move):
    review = grade_move(Analyser(), position, parse_point(move))
    for finding in review.findings:
        if finding.proof:
            check_proof(finding.proof_start(position), finding.proof)
    return review


def told(position, move):
    return MoveExplanation(position, graded(position, move)).text


def open_three(rule="freestyle"):
    return setup("h8i8j8", "h10i6", Color.WHITE, rule)


@pytest.mark.parametrize(
    ("drop", "grade"),
    [(0.049, "good"), (0.05, "inaccuracy"), (0.1, "mistake"), (0.15, "blunder")],
)
def test_the_scale(drop, grade):
    assert grade_for(drop) == grade


def test_a_fall_that_the_coachs_own_move_seems_to_share_is_not_called_good():
    position = parse_position("h8i9i8j7j8g8k8l8h7h6j9k10")
    move = grade_move(Analyser(), position, parse_point("g6"))
    assert move.move != move.best
    assert move.win_rate_before - move.win_rate >= 0.08
    assert not move.grade.is_good


def test_accuracy_falls_with_the_drop():
    assert move_accuracy(0) == pytest.approx(100)
    assert move_accuracy(0.1) == pytest.approx(63.6, abs=0.1)
    assert move_accuracy(1) == 0
    assert game_accuracy([0] * 9 + [0.6], [1] * 10) < 80


@pytest.mark.parametrize("rule", RULES)
def test_an_unblocked_three_is_named_with_its_points(rule):
    review = graded(open_three(rule), "c3")
    assert (review.grade.is_mistake, review.concepts) == (True, (Concept.THREE,))
    assert MoveExplanation(open_three(rule), review).text == (
        f"Black had an open three. {review.best} would have blocked it."
    )
    assert str(review.best) in ("g8", "k8")
    assert list(map(str, review.findings[0].stones)) == ["h8", "i8", "j8"]


def test_sentences_follow_the_language():
    set_language("zh")
    assert told(open_three(), "c3").startswith("黑方有活三，下")


@pytest.mark.parametrize("rule", RULES)
def test_a_missed_five_is_a_blunder(rule):
    position = setup("h8i8j8k8", "g8h10c3c12", rule=rule)
    assert graded(position, "a1").grade is Grade.BLUNDER
    assert told(position, "a1") == "l8 would have made five and won."


def test_an_open_four_not_made_is_a_mistake_even_if_the_win_is_kept():
    position = setup("h8i8j8c3c4c5", "c2a15o15o1a8h15")
    assert graded(position, "c6").grade is Grade.MISTAKE
    assert graded(position, "k8").grade is Grade.BEST


def test_the_only_block_of_a_four_earns_neither_praise_nor_blame_in_a_lost_game():
    position = setup("h8i8j8k8d4d5d6", "g8a15o15o1a8h15", Color.WHITE)
    review = graded(position, "l8")
    assert (review.grade, review.neutral, review.win_rate) == (Grade.GOOD, True, 0)
    assert graded(position, "d7").grade.is_mistake


def test_an_open_four_is_never_said_to_be_blocked():
    text = told(setup("h8i8j8k8", "a1a3a5", Color.WHITE), "g8")
    assert text == "Against best play, the game was already lost here."


def test_a_four_that_only_puts_off_a_loss_does_not_hide_it():
    position = setup("h8i8j8d12e12f12c2", "c3c4c5a15o15o1", Color.WHITE)
    assert graded(position, "c6").win_rate < 0.05


def test_a_losing_side_must_still_block_a_four():
    position = parse_position("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10")
    assert graded(position, "e7").grade.is_good


def test_a_three_is_too_slow_against_a_three():
    position = setup("h8i8j8", "d4d5", Color.WHITE)
    assert graded(position, "d6").grade.is_mistake
    assert "open three" in told(position, "d6")


def test_an_overline_wins_only_in_freestyle():
    boards = {rule: setup("d8e8f8h8i8", "d10h11l4b3m13", rule=rule) for rule in RULES}
    grades = {rule: graded(boards[rule], "g8") for rule in RULES}
    assert told(boards["freestyle"], "g8") == "g8 makes five in a row."
    assert grades["standard"].win_rate < 1
    assert grades["renju"].grade is Grade.BLUNDER
    assert "six or more" in told(boards["renju"], "g8")


def test_a_forbidden_only_block_is_not_blamed():
    position = parse_position("h8g6f6g5f7g4h7g3g2a1", setup(rule="renju").rules)
    assert graded(position, "g7").grade.is_good


def test_a_missed_trap_is_named():
    review = graded(setup("h8f6f7h7g2", "g5g4g3a1a15", Color.WHITE, "renju"), "o15")
    assert review.grade is Grade.BLUNDER
    assert review.concepts[0] is Concept.TRAP
