"""What the coach says of whole games: honest, explained, and in the audience's words."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.coach import board_of, false_words
from benchmarks.shape_checker import ShapeChecker
from gomoku import Color, parse_moves, parse_point, parse_position
from tests.boards import games, setup
from tests.coach.games import IGNORED_THREE, LOST_EARLY, SPENT_FOUR, reviewed
from tutor.coach.analysis.analyser import Analyser
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.grading import Grade, grade_for
from tutor.coach.analysis.likely_lines import LikelyLine, diagnosis
from tutor.coach.analysis.move_grader import grade_move
from tutor.coach.analysis.reasons import passed_over
from tutor.coach.text.beginner_review import BeginnerReview
from tutor.coach.text.comparison import Comparison
from tutor.coach.text.explanation import Explanation
from tutor.coach.text.glossary import TERMS, terms_in
from tutor.coach.text.narration import narrate
from tutor.coach.text.praise import best_moment, praise
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.i18n import LANGUAGES, _, set_language

GAMES = (IGNORED_THREE, LOST_EARLY, SPENT_FOUR)


def explanations(moves, audience=Audience.CLUB):
    review = reviewed(moves)
    return [Explanation.of(review, move, audience) for move in review.moves]


def compared(position, played, better):
    lines = [
        LikelyLine(position, line[0], tuple(line[1:]))
        for line in map(parse_moves, (played, better))
    ]
    return diagnosis(*lines), Comparison(*lines, Audience.IMPROVER).text()


@pytest.mark.parametrize("moves", GAMES)
def test_every_error_has_a_line_whose_shapes_are_on_the_board(moves):
    for explanation in explanations(moves):
        assert not any(false_words(explanation))
        if not explanation.move.grade.is_good:
            assert all(str(step.move) in step.text for step in explanation.why.steps)
            assert explanation.is_proved == bool(explanation.why.steps[-1].position.outcome)


@pytest.mark.parametrize("moves", GAMES)
def test_the_numbers_agree_with_the_grade(moves):
    for move in reviewed(moves).moves:
        if not (move.proof or move.was_lost):
            shown = grade_for(round(move.win_rate_before - move.win_rate, 2))
            assert shown is (Grade.GOOD if move.grade.is_good else move.grade)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_beginner_hears_no_word_that_they_have_not_met(language):
    set_language(language)
    for explanation in (
        explanation for moves in GAMES for explanation in explanations(moves, Audience.BEGINNER)
    ):
        said = [
            explanation.text,
            explanation.basis,
            explanation.label if not explanation.move.grade.is_good else "",
        ]
        said += [step.text for line in explanation.lines.values() for step in line.steps]
        unknown = "VC[FT]|%|open two|closed|split|initiative|set-up|活二|眠|跳活|做杀|先手"
        assert not re.search(unknown, " ".join(said))


def test_a_lost_game_earns_no_praise_and_sets_no_question():
    review = reviewed(LOST_EARLY)
    late = [move for move in review.moves[6:] if move.color is Color.BLACK]
    assert not any(move.earns_praise or move.is_question or move.saves for move in late)
    assert all(
        re.search(r"lost (at|after|by) move [357]\.", Explanation.of(review, m).text) for m in late
    )
    assert [move.neutral for move in late] == [True, False, True]
    assert late[1].kind is FindingKind.UNBLOCKED
    assert str(late[1].best) in ("i5", "i9")
    assert review.oversight(Color.BLACK) is late[1]


def test_only_the_block_that_holds_is_offered():
    # The other end, at j5, leaves White a quiet win that no chain of threats shows.
    move = reviewed("k8i6j11i7i8j8h6k7j7l6h9").moves[-1]
    assert list(map(str, move.saves)) == ["m5"]


def test_a_move_in_a_game_that_was_already_lost_is_not_the_last_chance():
    # White misses a win at move 10. By move 12, nothing saves the game.
    review = reviewed("j10i9f11h10g11h11g12h9h13i14h12f10")
    assert review.last_chance.number == 10


def test_a_threat_that_leads_nowhere_is_called_used_up():
    position = setup("h8i8j8", "g8h10j10")
    finding, text = compared(position, "k8l8i10g10", "i9i10h9g9")
    assert (finding.kind, finding.concept) == (FindingKind.EARLY_THREAT, Concept.INITIATIVE)
    assert text.startswith("k8 makes a four, but White blocks at l8 and it is used up.")


def test_a_block_that_also_builds_is_the_better_one():
    position = setup("h8i8j8", "k10h5", Color.WHITE)
    finding, text = compared(position, "g8i9h10h9", "k8i9h10h9")
    assert finding.kind is FindingKind.WEAKER_BLOCK
    assert "The block at k8 does more: it also makes two open twos." in text


def test_an_error_that_no_shape_explains_is_marked_unclear():
    finding, text = compared(setup("h8", "c3"), "h9d4i9e3", "i8d4i9e3")
    assert finding.kind is FindingKind.UNCLEAR
    assert "No simple shape shows why" in text


def test_a_beginner_is_shown_only_short_wins_and_ends_on_a_habit():
    guided = BeginnerReview.of(reviewed(LOST_EARLY), Color.BLACK)
    assert [move.proof.plies for move in guided.moments] == [3]
    assert guided.practice is Concept.THREE
    assert reviewed(LOST_EARLY).key_moments(Color.BLACK, Audience.BEGINNER) == []
    assert "open four" in BeginnerReview.of(reviewed(LOST_EARLY), Color.WHITE).praise.text


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
@pytest.mark.parametrize("reply", ["g9", "h7"])
def test_the_usual_second_move_is_never_an_error(rule, reply):
    review = reviewed(f"h8{reply}", rule)
    assert review.moves[1].grade.is_good
    assert "usual openings" in Explanation.of(review, review.moves[1]).text


def test_a_beginner_is_not_asked_for_a_long_win_that_an_oversight_hid():
    # White's open three is plain, but Black's answer is a chain of fours.
    position = parse_position("h8i9h9h7g8i8i10j11j9k10h11k8i12k7")
    move = grade_move(Analyser(), position, parse_point("g10"))
    assert (move.seen_by, move.asked_of) == (Audience.BEGINNER, Audience.IMPROVER)
    assert "or else to play a four first" in Explanation(position, move, Audience.BEGINNER).text
    assert "won by force" in Explanation(position, move, Audience.IMPROVER).text


def test_a_beginners_review_with_no_error_shows_how_the_game_ended():
    review = reviewed(IGNORED_THREE)
    guided = BeginnerReview.of(review, Color.BLACK)
    assert guided.moments == ()
    assert guided.finish.intro.startswith("You won!")
    assert guided.finish.steps[-1].position == review.final


def test_a_second_question_of_a_kind_is_not_the_first_over_again():
    review = reviewed("h8g9i8h9j8a1a15")
    win = Analyser().win(review.final.rewind(6))
    missed = passed_over(FindingKind.MISSED_WIN, review.final.rewind(6), parse_point("a15"), win)
    move = replace(review.moves[6], grade=Grade.BLUNDER, findings=(missed,))
    guided = BeginnerReview(None, (move, replace(move, number=9)), None, Concept.FOUR)
    first, second = (guided.question(Explanation.of(review, each)) for each in guided.moments)
    assert "your own stones" in first
    assert "another chance" in second


def test_praise_says_what_was_good_and_never_covers_an_oversight():
    position = setup("h8i8j8", "k9k10", Color.WHITE)
    text = praise(position, parse_point("k8"), Audience.BEGINNER).text
    assert (
        text == "With k8 you blocked an open three, and the same stone made an open three for you."
    )
    assert praise(position, parse_point("k11"), Audience.BEGINNER) is None
    assert best_moment(parse_position(IGNORED_THREE), Color.BLACK).number == 7


def test_a_four_three_is_told_a_move_at_a_time():
    line = narrate(setup("f8g8h8i9i10", "e8"), parse_moves("i8j8i7i6i11"), winner=Color.BLACK)
    assert [step.text for step in line.steps] == [
        "Black plays i8: a four and an open three at once. White cannot stop both.",
        "White blocks a four at j8, but Black still has an open three.",
        "Black plays i7: an open four. White cannot block both ends.",
        "White blocks one end at i6, but the other end is still open.",
        "Black plays i11: five in a row!",
    ]


@settings(max_examples=25)
@given(games(max_moves=45), st.sampled_from(Audience))
def test_a_caption_names_only_shapes_that_a_brute_force_checker_finds(game, audience):
    start, referee = (
        game.rewind(max(0, len(game.moves) - 8)),
        ShapeChecker(game.rules.rule, game.rules.size),
    )
    for step in narrate(start, game.moves[-8:], audience).steps:
        if step.move:
            side = step.before.to_move.value
            assert referee.caption_faults(step.text, board_of(step.before), step.move, side) == []


def test_the_checker_refuses_a_shape_that_is_not_there():
    referee, board = ShapeChecker("freestyle", 15), board_of(setup("h8i8", "g8"))
    for claim in ("an open three", "a four", "two closed threes", "blocks an open two"):
        assert referee.caption_faults(claim, board, (9, 7), "black") == [claim]
    assert referee.caption_faults("a closed three", board, (9, 7), "black") == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_is_found_by_its_name_and_has_a_legal_diagram(language):
    set_language(language)
    for term in TERMS:
        name = _(term.spellings).split("|")[0]
        assert [found for *_span, found in terms_in(f"a {name}.")] == [term]
        assert narrate(term.start, term.moves).steps[-1].text
