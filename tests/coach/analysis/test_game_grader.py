"""Whole reviews, and the truth of everything that they say."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import ClassicSearch
from gomoku import (
    Analysis,
    Color,
    Point,
    Position,
    check_proof,
    five_points,
    opening_of,
    parse_position,
    shapes_at,
)
from storage import plain
from tests.boards import games, setup
from tests.coach.games import IGNORED_THREE, SPENT_FOUR, reviewed
from tutor.coach.analysis.engine_access import CLOSER_LOOK, DEEP_LOOK, SEARCH, Analyser
from tutor.coach.analysis.errors import CancelledError
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.game_grader import review_game
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.move_grader import grade_move
from tutor.coach.analysis.proof_replay import ProofReplay
from tutor.coach.analysis.review import parse_review
from tutor.coach.analysis.search_plan import grading_order
from tutor.coach.text.board_marks import marked_position
from tutor.coach.text.explanation import MoveExplanation
from tutor.common.threats import name_of
from tutor.i18n import LANGUAGES, set_language

LONGEST_CHECKED = 9  # The checker tries every point at every step, which is slow.
DOUBLE_THREE = setup("g8h8i9i10", "a1o1a15o15")


def assert_backed(before, finding):
    """A proof holds against the rules alone, and every named shape is on the board."""
    if finding.proof and finding.proof.plies <= LONGEST_CHECKED:
        check_proof(finding.proof_start(before), finding.proof)
    after = before.play(finding.move, allow_forbidden=True)
    if finding.shape:
        is_own = after.stones[finding.row[0]] is finding.color
        board, color = (after, finding.color) if is_own else (before, finding.color.opponent)
        shapes = {(name_of(it), it.stones) for it in shapes_at(board, finding.row[0], color)}
        assert (finding.shape, finding.row) in shapes
    if finding.foul:
        assert before.foul(finding.move) is finding.foul
    if finding.is_refuted:
        for answer in finding.answers:
            again = Analyser().win(before.play(answer))
            assert again is None or again.plies > finding.proof.plies


@settings(max_examples=8)
@given(games(max_moves=44))
def test_every_sentence_is_backed_by_the_board_or_a_proof(game):
    start = game.rewind(max(0, len(game.moves) - 4)).as_setup()
    final = replace(start, moves=game.moves[-4:])
    review = review_game(final)
    for move in review.moves:
        before = review.before(move)
        for finding in move.findings:
            assert_backed(before, finding)
        assert before.is_legal(move.best) or move.best == move.move
        for code in LANGUAGES:
            set_language(code)
            explanation = MoveExplanation.of(review, move)
            assert move.grade.is_good or (
                move.concepts and explanation.text and explanation.why.steps
            )
        blocks = five_points(before, move.color.opponent)
        if blocks == [move.move] and not five_points(before, move.color):
            assert move.grade.is_good
        ringed = [point for rings in marked_position(explanation)[1] for point in rings.points]
        assert len(ringed) == len(set(ringed))
    assert len(review.key_moments()) <= 3
    assert plain(parse_review(plain(review))) == plain(review)


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_the_last_chance_is_a_key_moment(rule):
    review = reviewed(rule=rule)
    assert review.loser is Color.WHITE
    assert review.last_chance.color is Color.WHITE
    assert review.last_chance.grade.is_mistake
    assert review.last_chance in review.key_moments(Color.BLACK)
    assert review.first_to_show(Color.WHITE) == 6
    assert opening_of(review.final).code == "D6"
    assert review.accuracy(Color.BLACK) > review.accuracy(Color.WHITE)
    assert review.black_win_rates()[-1] == 1


def test_a_review_reports_progress_and_can_be_stopped():
    stop, seen = threading.Event(), []

    def follow(progress):
        seen.append(progress)
        if len(seen) == 2:
            stop.set()

    with pytest.raises(CancelledError):
        review_game(parse_position(IGNORED_THREE), stop=stop, on_progress=follow)
    assert seen == [(1, 9), (2, 9)]


def test_the_deciding_move_is_graded_early_and_the_second_core_changes_no_answer(monkeypatch):
    ahead, seen = reviewed(), []
    monkeypatch.setattr(Analyser, "look_ahead", lambda *_: None)
    review = review_game(ahead.final, on_move=seen.append)
    assert [move.number for move in seen[:6]] == [*range(9, 3, -1)]
    assert sorted(move.number for move in seen) == [*range(1, 10)]
    assert plain(review) == plain(ahead)


def test_in_an_unfinished_game_the_costliest_move_is_graded_first():
    final = parse_position("h8h9i9a1j10")
    turns = [(final.rewind(number), move) for number, move in enumerate(final.moves)]
    assert next(grading_order(Analyser(), turns)) == 3


def test_longer_searches_stop_when_the_nodes_are_spent():
    analyser, one, other = Analyser(nodes=1), parse_position("h8h9"), parse_position("h8i9")
    analyser.deepen(one)
    analyser.deepen(other)
    analyser.look_deep([one, other])
    assert (len(analyser.chances(one)), len(analyser.chances(other))) == (2, 1)


def test_a_search_cut_off_as_its_favourite_loses_does_not_call_the_position_lost(monkeypatch):
    position, favourite, other = parse_position("h8h9"), Point(0, 0), Point(8, 8)

    def analyse(_self, _position, limit, *, stop, on_progress, exclude):
        whole = Analysis(Color.BLACK, other if exclude else favourite, 0.4, depth=8)
        on_progress(whole)
        glance = replace(whole, move=Point(1, 1), win_rate=0.001, depth=3)
        return whole if exclude or limit is SEARCH else glance

    monkeypatch.setattr(ClassicSearch, "analyse", analyse)
    analyser = Analyser()
    analyser.deepen(position)
    assert (analyser.choice(position), analyser.chance(position)) == (other, 0.4)


def test_an_empty_game_has_an_empty_review():
    review = review_game(Position())
    assert (review.accuracy(Color.BLACK), review.key_moments(), review.loser) == (None, [], None)


def test_the_error_that_was_easier_to_see_is_told_first():
    # Black has a four-three at k8, but White's open three is the plainer matter.
    position = setup("h8i8j8k9k10", "g8d3d4d5m13")
    move = grade_move(Analyser(), position, parse_position("a15").moves[0])
    assert [finding.kind for finding in move.findings] == [
        FindingKind.UNBLOCKED,
        FindingKind.MISSED_WIN,
    ]


def test_damaged_data_is_refused():
    data = plain(reviewed())
    data["moves"][0]["after"] = float("nan")
    with pytest.raises(ValueError, match="after"):
        parse_review(data)


@given(st.randoms(use_true_random=True))
def test_a_proof_answers_any_defence(random):
    proof = Analyser().win(DOUBLE_THREE)
    replay = ProofReplay(DOUBLE_THREE, proof)
    while not replay.is_over:
        last = replay.position.moves[-1]
        near = [
            p for p in replay.position.legal_points() if abs(p.x - last.x) + abs(p.y - last.y) < 6
        ]
        replay.defend(random.choice(near))
    assert replay.position.outcome.winner is Color.BLACK


def test_no_move_of_a_forced_win_is_a_mistake():
    line = Analyser().win(DOUBLE_THREE).main_line(DOUBLE_THREE)
    final = Position(DOUBLE_THREE.rules, line, DOUBLE_THREE.black, DOUBLE_THREE.white)
    assert review_game(final).mistakes() == []


def test_known_losing_moves_are_blunders(labelled):
    def grade(row):
        game, index = parse_position(row["moves"]), int(row["losing_move_number"]) - 1
        return grade_move(Analyser(), game.rewind(index), game.moves[index]).grade

    with ThreadPoolExecutor(2) as pool:  # The searches run outside the interpreter's lock.
        grades = list(pool.map(grade, labelled("losing-moves.tsv")))
    assert grades.count(Grade.BLUNDER) >= 0.95 * len(grades)


@pytest.mark.parametrize("moves", ["h8i9i7g9", "h8h9i9g7"])
def test_white_is_not_told_that_a_usual_opening_has_lost_the_game(moves):
    assert not any(move.was_lost for move in reviewed(moves).moves)


def test_a_second_stone_in_the_corner_takes_the_blame():
    corner = reviewed("h8a1i8a3").moves[1]
    assert corner.grade.is_mistake
    assert corner.is_question


def test_every_number_is_the_value_of_a_search_of_that_position():
    review, search = reviewed(SPENT_FOUR), ClassicSearch(seed=1, memory_mb=4)
    for move, following in pairwise(review.moves):
        assert move.win_rate == pytest.approx(1 - following.win_rate_before)
    for move in review.moves[1:4]:
        limits = (SEARCH, CLOSER_LOOK, DEEP_LOOK)
        values = (search.analyse(review.before(move), limit).win_rate for limit in limits)
        assert move.win_rate_before in (round(value, 3) for value in values)


def test_a_four_whose_only_block_is_forbidden_is_reviewed():
    review = reviewed("h8g7h7h6h10g6i6i5f8g9g5g10f9g8", "renju")
    trap, trapped = review.moves[11:13]
    assert trap.win_rate == 1
    assert trapped.was_lost
    assert review.before(trapped).is_legal(trapped.best)
