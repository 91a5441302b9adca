import pytest

from gomoku import OPENINGS, Color, format_moves, parse_point
from records import parse_sgf
from tutor.common.errors import UnusableMaterialError
from tutor.course import opening_drills
from tutor.course.exercises import Attempt
from tutor.course.judge import prepare
from tutor.course.opening_drills import DrillSchedule, cards_of, make_drill, opening_cards
from tutor.course.wrong_move_texts import wrong_move_text

DAY = 86_400
# h8 h9, then i9 (j8 g7, or j10 i7) or h6.
TEXT = r'(;SZ[15];B[hh];W[hg](;B[ig]C[花月 "one" \\ two](;W[jh];B[gi])(;W[jf];B[ii]))(;B[hj]))'
LIBRARY = parse_sgf(TEXT)


def answers(drill):
    return [format_moves(exercise.answers) for exercise in drill.exercises]


def test_every_opening_is_named_and_then_played():
    cards = opening_cards()
    named = [card.opening for card in cards if card.opening]
    played = [prepare(card.step.exercise) for card in cards if card.step]
    assert set(named) == set(OPENINGS) and len({card.id for card in cards}) == 52
    assert all(o.moves[2] in each.answers for o, each in zip(named, played, strict=True))


def reply_to(step, move):
    return wrong_move_text(step.exercise, parse_point(move), step.replies)


def test_a_wrong_third_move_is_called_by_its_name():
    step = opening_cards()[3].step
    assert reply_to(step, "h10") == "That is Kansei (direct no. 1)."
    assert "two lines from the centre" in reply_to(step, "a1")


def test_a_drill_asks_one_side_and_accepts_a_mirror_image():
    drill = make_drill(LIBRARY, 0, Color.BLACK, 'A "line"\x7f')
    assert drill.is_drill and str(drill.title) == 'A "line"'
    assert answers(drill) == ["i9g9", "g7"]
    step = drill.steps[0]
    assert str(step.after) == '花月 "one" \\ two'
    assert "another line" in reply_to(step, "h6")
    assert "another move" in reply_to(step, "a1")


def test_any_line_can_be_drilled_alone_or_with_its_variations():
    second = LIBRARY.tree.children(3)[1]
    assert answers(make_drill(LIBRARY, second, Color.BLACK, "x")) == ["i9g9", "i7"]
    assert answers(make_drill(LIBRARY, 2, Color.BLACK, "x", True)) == ["i9g9", "g7", "i7"]
    assert answers(make_drill(LIBRARY, 3, Color.WHITE, "x", True)) == ["h9g8h7i8", "j8i7"]


def test_a_drill_with_nothing_or_too_much_is_refused(monkeypatch):
    with pytest.raises(UnusableMaterialError, match="no move for that side"):
        make_drill(parse_sgf("(;SZ[15];B[hh];W[hg])"), 0, Color.BLACK, "x")
    monkeypatch.setattr(opening_drills, "MAX_STEPS", 2)
    with pytest.raises(UnusableMaterialError, match="at most 2 positions"):
        make_drill(LIBRARY, 0, Color.BLACK, "x", True)


def test_what_is_known_waits_for_days_and_what_is_missed_comes_back_soon():
    known, missed = cards = cards_of(make_drill(LIBRARY, 0, Color.BLACK, "x"))
    past = [Attempt(known.id, (), True, at=DAY), Attempt(missed.id, (), False, at=DAY)]
    rounds = [DrillSchedule(past, DAY + wait).next_round(cards) for wait in (1, 3600, 30 * DAY)]
    assert rounds == [[], [missed], cards]
    assert len(DrillSchedule([]).next_round(opening_cards())) == opening_drills.NEW_CARDS
