"""What the coach says of whole games: honest, explained, and in the audience's words."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.caption_checker import ShapeChecker
from benchmarks.coach import board_of, false_words
from gomoku import Color, parse_moves, parse_point, parse_position
from tests.boards import games, setup
from tests.coach.games import IGNORED_THREE, LOST_EARLY, SAVEABLE, SPENT_FOUR, reviewed
from tutor.coach.analysis.board_facts import fact_at
from tutor.coach.analysis.engine_access import Analyser
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.game_grader import draft_review, review_game
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.likely_lines import LikelyLine, diagnosis
from tutor.coach.analysis.move_grader import grade_move
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.reason_check import is_the_cause
from tutor.coach.analysis.spent_threats import with_spent_threats
from tutor.coach.text.beginner_review import BeginnerReview
from tutor.coach.text.explanation import MoveExplanation
from tutor.coach.text.glossary import TERMS, terms_in
from tutor.coach.text.narration import narrate
from tutor.coach.text.praise import best_moment, praise, surely_right
from tutor.coach.text.unproved_reasons import reason
from tutor.coach.text.why_not import answer
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.i18n import LANGUAGES, _, set_language

GAMES = (IGNORED_THREE, LOST_EARLY, SPENT_FOUR)


def explanations(moves, audience=Audience.CLUB):
    review = reviewed(moves)
    return [MoveExplanation.of(review, move, audience) for move in review.moves]


def compared(position, played, better):
    lines = [
        LikelyLine(position, line[0], tuple(line[1:]))
        for line in map(parse_moves, (played, better))
    ]
    return diagnosis(*lines), reason(*lines, Audience.IMPROVER)


@pytest.mark.parametrize("moves", GAMES)
def test_every_error_has_a_line_whose_shapes_are_on_the_board(moves):
    for explanation in explanations(moves):
        assert not any(false_words(explanation))
        if not explanation.move.grade.is_good:
            assert all(str(step.move) in step.text for step in explanation.why.steps)
            assert explanation.why.steps[-1].position.outcome or not explanation.is_proved


@pytest.mark.parametrize("moves", GAMES)
def test_only_a_proof_calls_a_game_lost_and_never_to_a_beginner(moves):
    for club, beginner in zip(
        explanations(moves), explanations(moves, Audience.BEGINNER), strict=True
    ):
        assert "lost" not in (beginner.text + beginner.verdict).lower()
        if "lost" in (club.text + club.verdict).lower():
            assert Analyser().win(club.before.play(club.move.move)) or club.move.move is None


def test_five_missed_three_times_is_three_blunders_and_one_lesson():
    review = draft_review(parse_position("c3h8c4i9c5j10c7k11a1o1a3o3a5o5a7l12"))
    missed = [move for move in review.mistakes(Color.WHITE) if move.fact == "make-five"]
    assert [move.grade for move in missed] == [Grade.BLUNDER] * 3
    assert review.accuracy(Color.WHITE) < 60
    moments = BeginnerReview.of(review, Color.WHITE).moments
    assert [move.number for move in moments if move in missed] == [10]
    assert moments[-1].number == 16
    told = [MoveExplanation.of(review, move, Audience.BEGINNER).text for move in missed]
    assert ["This happened 3 times." in text for text in told] == [True, False, False]


def test_the_ignored_four_that_ended_the_game_is_a_moment_and_the_advice_blocks():
    review = draft_review(parse_position("a1h8a3h9a5h10a7h12c1h11"))
    guided = BeginnerReview.of(review, Color.BLACK)
    assert [(move.number, str(move.best)) for move in guided.moments] == [(7, "h7"), (9, "h11")]
    three = guided.moments[0]
    assert guided.question(three) == "White has an open three. Where must you play?"
    assert list(map(str, guided.clue(three, after_a_try=False))) == ["h8", "h9", "h10"]


def test_moments_that_were_met_in_the_draft_stay_in_front():
    review = draft_review(parse_position("a1h8a3h9a5h10a7h12c1h11"))
    guided = BeginnerReview.of(review, Color.BLACK, [review.moves[8]])
    assert [move.number for move in guided.moments] == [9, 7]


def test_only_the_move_that_lost_is_called_so_in_chinese():
    set_language("zh")
    named = [it.move for it in explanations("h8a1i9a3j10a5c3c1k11c7l12") if it.verdict == "败着"]
    assert [move.color for move in named] == [Color.WHITE]


def test_a_last_chance_is_named_only_where_the_coach_saw_one():
    def labels(moves):
        return {it.label for it in explanations(moves)}

    assert "Last chance to save the game" in labels(SAVEABLE)
    assert "Last chance to save the game" not in labels("h8a1h6a15h7o15h5o1h4")


def test_a_run_of_threats_that_leads_nowhere_is_named_and_graded_so():
    final = parse_position("h8a1h9a3h10h11h7h6c3")
    chances = {5: (0.7, 0.66), 7: (0.6, 0.45)}
    turns = [(final.rewind(number), move) for number, move in enumerate(final.moves)]
    best = parse_point("i9")
    moves = [
        MoveReview(at, before.to_move, move, Grade.GOOD, best, *chances.get(at, (0.5, 0.5)))
        for at, (before, move) in enumerate(turns, 1)
    ]
    spent = [it for it in with_spent_threats(turns, moves) if it.grade is Grade.INACCURACY]
    assert {it.number: (it.win_rate_before, it.win_rate) for it in spent} == chances
    assert "spends a four for nothing" in MoveExplanation(turns[6][0], spent[1]).text
    moves[4] = replace(moves[4], grade=Grade.BEST, best=moves[4].move)
    assert with_spent_threats(turns, moves)[4] == moves[4]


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


def test_a_lost_game_earns_no_praise_but_an_oversight_in_it_is_still_asked():
    late = [move for move in reviewed(LOST_EARLY).moves[8:] if move.color is Color.BLACK]
    assert all(move.was_lost and not (move.earns_praise or move.saves) for move in late)
    assert (late[0].grade, late[0].asked_of) == (Grade.BLUNDER, Audience.BEGINNER)
    assert str(late[0].best) in ("i5", "i9")


def test_only_the_block_that_leaves_a_chance_is_offered():
    assert list(map(str, reviewed(SAVEABLE).moves[5].saves)) == ["i9"]
    # The other blocks, at j5 and i9, leave White a win that is too long to see.
    move = reviewed("k8i6j11i7i8j8h6k7j7l6h9").moves[-1]
    assert list(map(str, move.findings[0].answers)) == ["m5"]


def test_a_move_in_a_game_that_was_already_lost_is_not_the_last_chance():
    # White misses a win at move 10. By move 12, nothing saves the game.
    review = reviewed("j10i9f11h10g11h11g12h9h13i14h12f10")
    assert review.last_chance.number == 10


def test_a_threat_that_leads_nowhere_is_called_used_up():
    position = setup("h8i8j8", "g8h10j10")
    finding, text = compared(position, "k8l8i10g10", "i9i10h9g9")
    assert (finding.kind, finding.concept) == (FindingKind.EARLY_THREAT, Concept.INITIATIVE)
    assert text.startswith("This spends a four for nothing, and the block at l8 gives White an o")
    assert compared(setup("h8i8j8", "g8c3"), "k8l8i10g10", "i9i10h9g9")[1] == (
        "This spends a four for nothing: White just blocks it. "
        "Better is i9, which makes two open twos."
    )


@pytest.mark.parametrize(
    ("black", "white", "played", "better", "said"),
    [
        ("h8i8j8", "g8l10", "k8l8c3l9", "i9c3h9d3", "can attack with the stone that blocks it"),
        ("h8i8j8", "g8l9l10", "k8l8l11c3", "i9c3h9d3", "the block at l8 makes an open three. B"),
        ("h8i8j8", "g8l10", "k8l8c3l9", "l8k8h9d3", "Make the threat at l8 instead."),
        ("h8i8", "g8d4", "l8c12m3c3", "h9c9j7d9", "too slow: it makes no open two"),
    ],
)
def test_a_reason_speaks_of_the_move_and_its_first_answer(black, white, played, better, said):
    assert said in compared(setup(black, white), played, better)[1]


def test_a_threat_that_comes_later_in_the_line_is_never_named():
    assert "f4" not in compared(setup("h8i8j8", "g8d4e4"), "k8l8m3f4", "i10c9h9d9")[1]


@pytest.mark.parametrize(
    ("without", "earlier", "is_told"),
    [(0.55, [0.78], True), (0.78, [0.78], False), (0.55, [0.5], False), (0.55, [], False)],
)
def test_a_reply_is_blamed_only_if_two_depths_see_the_gap_and_denying_it_closes_that(
    without, earlier, is_told
):
    position = setup("h8i8", "h9", Color.WHITE)
    played, better = (
        LikelyLine(position, first, tuple(rest))
        for first, *rest in map(parse_moves, ("h10g8f8c3", "j8i7j6h7"))
    )
    searches = SimpleNamespace(
        chances=lambda after, _least: (
            [*earlier, 0.8] if played.move in after.stones else [0.5, 0.5]
        ),
        chance_without=lambda _after, point: without if point == played.line[0] else 0.8,
        is_sure_of_choice=lambda _after: True,
    )
    assert is_the_cause(searches, diagnosis(played, better).kind, played, better) is is_told


def test_no_reason_is_given_where_the_better_move_is_in_trouble_too():
    position = parse_position("h8i8g8i7h9")
    move = grade_move(Analyser(), position, parse_point("i5"))
    assert MoveExplanation(position, move).reason == ""


def test_an_open_four_left_alone_is_called_one():
    review = draft_review(parse_position("c3o1d3o3e3o5f3o7"))
    assert "an open four. Block one end" in MoveExplanation.of(review, review.moves[-1]).text


def test_a_block_that_also_attacks_is_the_better_one():
    position = setup("h8i8j8", "k10k9", Color.WHITE)
    finding, text = compared(position, "g8i9h10h9", "k8i9h10h9")
    assert finding.kind is FindingKind.WEAKER_BLOCK
    assert text == "This only blocks. The block at k8 also makes an open three."


def test_a_small_error_gets_no_reason():
    position = setup("h8i8j8", "g8h10j10")
    played, better = (
        LikelyLine(position, first, tuple(rest))
        for first, *rest in map(parse_moves, ("k8l8i10g10", "i9i10h9g9"))
    )
    found = (diagnosis(played, better, is_clear=False),)
    move = MoveReview(7, Color.BLACK, played.move, Grade.INACCURACY, better.move, 0.5, 0.44)
    move = replace(move, findings=found, line=played.line, better_line=better.line)
    assert MoveExplanation(position, move).text == "Better is i9."


def test_a_two_left_free_is_the_reason_only_if_it_is_then_used():
    position = setup("h8i8", "h9", Color.WHITE)
    text = "This lets Black attack with an open three at g8. Playing j8 prevents that."
    assert compared(position, "h10g8f8c3", "j8i7j6h7")[1] == text
    assert compared(position, "h10i7h11j6", "j8i7j6h7")[1] == ""


def test_a_move_is_not_praised_because_there_was_nothing_left_to_lose():
    idle = explanations(LOST_EARLY)[4]
    assert idle.move.win_rate_before > 0
    assert not idle.move.earns_praise


def test_a_missed_open_four_leads_to_the_habit_of_looking_for_fours():
    # With b3 on its line, the open four at e3 is filed as a double threat.
    review = draft_review(parse_position("b3o1d3o15f3a15g3a9m9"))
    assert review.moves[-1].fact == "make-open-four"
    assert BeginnerReview.of(review, Color.BLACK).practice is Concept.FOUR


def test_an_error_that_no_shape_explains_gets_no_reason():
    finding, text = compared(setup("h8", "c3"), "h9d4i9e3", "i8d4i9e3")
    assert finding.kind is FindingKind.UNCLEAR
    assert text == ""


def test_a_beginner_is_shown_only_short_wins_and_ends_on_a_habit():
    guided = BeginnerReview.of(reviewed(LOST_EARLY), Color.BLACK)
    assert [move.proof.plies for move in guided.moments] == [3]
    assert MoveExplanation.of(guided.review, guided.review.moves[2], Audience.BEGINNER).text == ""
    assert guided.practice is Concept.THREE
    assert "open four" in BeginnerReview.of(reviewed(LOST_EARLY), Color.WHITE).praise.text


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
@pytest.mark.parametrize("reply", ["g9", "h7"])
def test_the_usual_second_move_is_never_an_error(rule, reply):
    review = reviewed(f"h8{reply}", rule)
    assert review.moves[1].grade.is_good


def test_a_beginner_is_not_asked_for_a_long_win_that_an_oversight_hid():
    # White's open three is plain, but Black's answer is a chain of fours.
    position = parse_position("h8i9h9h7g8i8i10j11j9k10h11k8i12k7")
    move = grade_move(Analyser(), position, parse_point("g10"))
    assert move.asked_of is Audience.BEGINNER
    assert move.best in fact_at(position).answers
    assert "win" not in MoveExplanation(position, move, Audience.BEGINNER).text
    assert "There was even a win" in MoveExplanation(position, move, Audience.IMPROVER).text


def test_a_beginner_who_was_asked_for_a_win_hears_of_that_alone():
    position = setup("h8i8j8k9k10c2", "g8c3c4c5d6e6")
    move = grade_move(Analyser(), position, parse_point("o15"))
    assert "White can play c6" in MoveExplanation(position, move, Audience.IMPROVER).text
    assert MoveExplanation(position, move, Audience.BEGINNER).text == (
        "Black could have played k8 and won, with a four and an open three at once."
    )


def test_a_beginner_who_was_asked_for_a_block_hears_of_that_alone():
    position = setup("h8i8j8k9k10", "g8d3d4d5m13")
    move = grade_move(Analyser(), position, parse_point("a15"))
    assert "even a win" in MoveExplanation(position, move, Audience.IMPROVER).text
    told = MoveExplanation(position, move, Audience.BEGINNER)
    assert "win" not in told.text
    assert list(told.lines) == ["See what happens"]


def test_a_loss_to_two_threats_that_no_move_could_be_blamed_for_leads_to_that_habit():
    final = setup("g8h8i9i10", "a1o1a15o15")
    review = review_game(replace(final, moves=tuple(parse_moves("i8j8i7i6i11"))))
    assert BeginnerReview.of(review, Color.WHITE).practice is Concept.DOUBLE_THREAT


def test_a_beginner_who_resigned_is_asked_for_the_move_that_won():
    review = review_game(replace(setup("g8h8i9i10", "a1o1a15o15"), moves=(parse_point("i8"),)))
    assert [move.number for move in BeginnerReview.of(review, Color.WHITE).moments] == [1]
    assert BeginnerReview.of(review, Color.BLACK).moments == ()


@pytest.mark.parametrize(
    ("color", "kinds", "habit"),
    [
        (Color.BLACK, [FindingKind.ALLOWED_WIN], Concept.FORBIDDEN),
        (Color.WHITE, [FindingKind.MISSED_WIN], Concept.TRAP),
        (Color.BLACK, [FindingKind.ALLOWED_WIN, FindingKind.MISSED_WIN], Concept.DOUBLE_THREAT),
    ],
)
def test_the_habit_is_for_the_pupils_colour_and_for_what_was_asked(color, kinds, habit):
    move, best = parse_moves("a1h8")
    concepts = zip(kinds, (Concept.TRAP, Concept.DOUBLE_THREAT), strict=False)
    found = tuple(Finding(kind, concept, color, move) for kind, concept in concepts)
    error = MoveReview(1, color, move, Grade.BLUNDER, best, 1, 0, 1, found)
    guided = BeginnerReview(draft_review(parse_position("a1")), color, (error,))
    assert guided.practice is habit
    assert ("With White" in guided.advice) is (color is Color.WHITE)


def test_a_beginner_who_asks_about_a_point_gets_an_answer():
    position, move, best = parse_position("h8i7i8g8g10h9j8f7"), *parse_moves("i10e6")
    tried = MoveReview(9, Color.BLACK, move, Grade.BLUNDER, best, 0.4, 0.1)
    assert answer(MoveExplanation(position, tried, Audience.BEGINNER)) == (
        "i10 blocks the open three f7-h9. The coach would rather play e6."
    )


def test_a_winner_with_no_error_is_asked_for_the_winning_move():
    guided = BeginnerReview.of(reviewed(IGNORED_THREE), Color.BLACK)
    assert [move.number for move in guided.moments] == [9]
    assert guided.question(guided.moments[0]).startswith("You won")


def test_with_no_review_only_what_is_surely_right_is_praised():
    # The block of the three, at move 6, may be at the wrong end. That of the four cannot be.
    assert surely_right(parse_position("h8c3i8d4j8g8k8l8"), Color.WHITE) == {8}


def test_praise_says_what_was_good_and_never_covers_an_oversight():
    position = setup("h8i8j8", "k9k10", Color.WHITE)
    text = praise(position, parse_point("k8"), Audience.BEGINNER).text
    assert (
        text == "With k8 you blocked an open three, and the same stone made an open three for you."
    )
    assert praise(position, parse_point("k11"), Audience.BEGINNER) is None
    final = parse_position(IGNORED_THREE)
    sure = surely_right(final, Color.BLACK)
    assert best_moment(final, Color.BLACK, Audience.BEGINNER, sure).number == 7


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


def test_the_advice_on_fours_puts_blocking_before_making_an_open_four(monkeypatch):
    monkeypatch.setattr(BeginnerReview, "practice", Concept.FOUR)
    advice = BeginnerReview(None, Color.BLACK, ()).advice
    assert advice.index("block a four") < advice.index("make an open four")
