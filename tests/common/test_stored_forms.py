import json
from dataclasses import dataclass, fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import Color, Foul, Point, Position, Proof, Rule, Rules, parse_position
from storage import parser, plain
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import Review, parse_review
from tutor.common.concepts import Concept
from tutor.common.stored_forms import StoredPoints, key_of, mistake_id
from tutor.course.exercises import Attempt, Exercise
from tutor.play.game import Game, GameTerms, parse_game


def tuples(each):
    return st.lists(each, max_size=3).map(tuple)


point = st.builds(Point, st.integers(0, 8), st.integers(0, 8))
move, points, rate = st.none() | point, tuples(point), st.floats(0, 1)
concepts, rating = tuples(st.sampled_from(Concept)), st.none() | st.integers(0, 4000)
proofs = st.recursive(
    st.builds(Proof, point),
    lambda inner: st.builds(Proof, point, st.dictionaries(point, inner, max_size=2), inner),
    max_leaves=4,
)
findings = st.builds(
    Finding, move=move, stones=points, foul=st.none() | st.sampled_from(Foul), better=move
)
attempts = st.builds(Attempt, st.text(), concepts, st.booleans(), points, at=rate, rating=rating)


@st.composite
def positions(draw):
    rules = Rules(draw(st.sampled_from(Rule)), draw(st.integers(9, 20)))
    stones = draw(st.lists(point, unique=True, max_size=5))
    black, white = frozenset(stones[3:4]), frozenset(stones[4:])
    return Position(rules, tuple(stones[:3]), black, white, draw(st.sampled_from(Color)))


@st.composite
def reviews(draw):
    final = draw(positions())
    rest = st.tuples(st.sampled_from(Grade), move, rate, rate, rate, tuples(findings))
    moves = (
        MoveReview(index + 1, final.rewind(index).to_move, played, *draw(rest))
        for index, played in enumerate(final.moves)
    )
    return Review(final, tuple(moves))


def sent(value):
    return json.loads(json.dumps(plain(value)))


@given(reviews(), st.lists(attempts, max_size=2))
def test_reviews_games_and_attempts_come_back_equal(review, log):
    game = Game.new(GameTerms(), review.final)
    for carried in (plain, sent):
        assert parse_review(carried(review)) == review
        assert parse_game(carried(game)) == game
        assert parser(list[Attempt])(carried(log)) == log


def unfolded(proof):
    replies = proof and {reply: unfolded(branch) for reply, branch in proof.replies.items()}
    return proof and (proof.move, replies, unfolded(proof.otherwise))


@given(st.builds(Exercise, st.text(), positions(), answers=points, proof=st.none() | proofs))
def test_an_exercise_comes_back_with_its_proof(exercise):
    read = parser(Exercise)(sent(exercise))
    assert vars(read) | {"proof": None} == vars(exercise) | {"proof": None}
    assert unfolded(read.proof) == unfolded(exercise.proof)


def test_ids_are_those_of_the_first_release():
    position = parse_position("h8i9j7", Rules(Rule.RENJU, 13)).as_setup().play(Point(0, 0))
    assert (key_of(position), mistake_id(position)) == (
        "4a8a01fe8c7ad9041c14091fd0b4e9c0",
        "mistake-08deed3025c5010f",
    )


def test_a_new_field_with_a_default_opens_older_data():
    @dataclass(frozen=True)
    class Grown(Attempt):
        looked_at: StoredPoints = ()
        reason: Finding | None = None

    old = Attempt("item", (), True)
    assert parser(Grown)(plain(old)) == Grown(**vars(old))
    reason = Finding(FindingKind.WINS, next(iter(Concept)), Color.BLACK, Point(7, 7))
    new = Grown(**vars(old), looked_at=(Point(0, 0),), reason=reason)
    assert (plain(new)["looked_at"], plain(new)["reason"]["move"]) == ("a1", "h8")
    assert parser(Grown)(plain(new)) == new


ATTEMPT, EXERCISE = Attempt("item", (), True), Exercise("item", Position())


@pytest.mark.parametrize("value", [ATTEMPT, EXERCISE])
def test_a_bundle_may_leave_out_no_required_field(value):
    names = [each.name for each in fields(value)]
    for name in names[: names.index(value.last_required) + 1]:
        with pytest.raises(ValueError, match=name):
            parser(type(value))({key: part for key, part in plain(value).items() if key != name})


@pytest.mark.parametrize(
    ("value", "change"),
    [
        *((ATTEMPT, {"at": at}) for at in (-1, 1e30, float("nan"), True, "1")),
        *((ATTEMPT, {"hints": hints}) for hints in (-1, 10**7)),
        (ATTEMPT, {"rating": 4001}),
        (ATTEMPT, {"wrong_moves": "h8?"}),
        (ATTEMPT, {"concepts": ["luck"]}),
        (EXERCISE, {"id": 1}),
        (EXERCISE, {"goal": "opening", "target": "none"}),
        (EXERCISE, {"target": "circle"}),
        *((EXERCISE, {"proof": proof}) for proof in ("h8 *:3", "h8 :", "h8;h9 :0", " ", 7)),
        (EXERCISE, {"position": plain(EXERCISE)["position"] | {"moves": "h8h8"}}),
        (EXERCISE, {"position": plain(EXERCISE)["position"] | {"size": 10**9}}),
    ],
)
def test_nonsense_is_refused(value, change):
    with pytest.raises(ValueError):
        parser(type(value))(plain(value) | change)
