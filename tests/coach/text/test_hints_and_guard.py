"""Hints, threat marks and the guard."""

import threading

import pytest
from hypothesis import given, settings

from gomoku import Color, parse_point, parse_position
from tests.boards import games, setup
from tutor.coach.analysis.blunder_guard import check_move
from tutor.coach.analysis.engine_access import Analyser
from tutor.coach.analysis.errors import CancelledError
from tutor.coach.analysis.hints import suggest_move
from tutor.coach.analysis.move_grader import grade_move
from tutor.coach.text.blunder_guard import warning
from tutor.coach.text.hints import Hint
from tutor.common.audience import Audience
from tutor.i18n import set_language

OPEN_THREE = setup("h8i8j8", "h10i6", Color.WHITE)


def hint(position, **options):
    return Hint.of(suggest_move(position, **options))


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
    assert given.text(1) == "小心，黑方准备靠四三取胜。"


def test_a_hint_prefers_a_win_to_a_block():
    given = hint(setup("h8i8j8", "d4d5d6"))
    assert given.text(1) == "White has an open three, but a four comes first. Black is faster!"
    assert given.text(3).endswith("It wins by force, with an open four.")


def test_a_hint_names_a_four_before_the_win_that_blocking_it_starts():
    given = hint(setup("g3h8i8j8", "g4g5g6g7"))
    assert given.win is not None
    assert given.text(1) == "White has a four. Block it."


def test_a_beginner_is_told_of_a_long_threat_in_plain_words_and_sees_its_stones():
    given = hint(parse_position("h8a1i9o1h9"))
    assert given.threat.plies > 5
    assert "a chain of threats" in given.text(1)
    assert "VC" not in given.text(1)
    words = [given.text(step, Audience.BEGINNER) for step in (1, 2, 3)]
    assert words[0] == "Black's stones are about to join up. Get in their way first."
    assert "VC" not in "".join(words)
    assert given.stones(1, Audience.BEGINNER)
    assert len(given.line(Audience.BEGINNER).steps) <= 8


def test_a_four_played_against_a_three_comes_with_a_reminder():
    position = setup("h8i8j8c2", "c3c4c5", Color.WHITE)
    assert Hint(position, parse_point("c6")).text(1).endswith("a four first, and block afterwards.")


def test_the_first_hint_of_a_game_is_the_centre():
    given = hint(parse_position(""))
    assert "centre" in given.text(1, Audience.BEGINNER)
    assert str(given.move) == "h8"


def test_a_hint_blocks_a_four():
    assert str(hint(parse_position("h8g8i8a1j8a3k8")).move) == "l8"


@settings(max_examples=10)
@given(games(finished=False, max_moves=40))
def test_the_coach_never_rejects_its_own_hint(position):
    given = hint(position)
    assert position.is_legal(given.move)
    assert all(given.text(step) for step in (1, 2, 3))
    assert grade_move(Analyser(), position, given.move).grade.is_good
    assert check_move(position, given.move) is None


def test_the_guard_stops_a_blunder_without_giving_the_answer():
    finding = check_move(OPEN_THREE, parse_point("c3"))
    assert warning(finding) == "c3 leaves the open three h8-j8 unblocked."


def test_the_guard_stops_only_what_its_audience_could_see():
    position, stray = parse_position("h8h9i9g7i8"), parse_point("o1")
    assert check_move(position, stray, Audience.BEGINNER) is None
    assert check_move(position, stray, Audience.CLUB).proof.plies > 5


def test_the_guard_points_out_a_missed_win():
    finding = check_move(setup("h8i8j8k8", "g8h10c3c12"), parse_point("a1"))
    assert warning(finding) == "There is a better move: you can win with five in a row."


def test_the_guard_lets_a_lost_game_go_on():
    assert check_move(setup("h8i8j8k8", "a1a3a5", Color.WHITE), parse_point("g8")) is None


def test_a_stopped_hint_gives_no_answer():
    stop = threading.Event()
    stop.set()
    with pytest.raises(CancelledError):
        hint(OPEN_THREE, stop=stop)
