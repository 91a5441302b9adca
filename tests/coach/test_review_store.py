"""Stored reviews, and the mistakes that come back from them."""

import time
from dataclasses import replace

import pytest

from accounts import NotAllowedError
from gomoku import Color, parse_point
from records import GameRecord
from storage import plain
from tests.coach.games import LOST_EARLY, SAVEABLE, reviewed
from tutor.coach.analysis.review import GameToReview
from tutor.coach.review_store import COACH_VERSION, ReviewStore
from tutor.common.audience import Audience
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.course.judge import judge_move
from tutor.course.mistake_exercises import MistakeExerciseStore, retries_of
from tutor.course.retry_schedule import due_time
from tutor.data.folder import DataFolder
from tutor.data.settings import CHOSEN_AUDIENCE

DAY = 86_400
LONG_AGO = 1_000_000_000


@pytest.fixture
def session():
    return DataFolder.open().guest()


@pytest.fixture
def reviews(session):
    return ReviewStore(session)


def try_all(session, exercises, at, solved=True):
    for exercise in exercises:
        AttemptLog(session).add(Attempt(exercise.id, (), solved, at=at))


def test_a_stored_review_comes_back_whole_and_only_for_its_own_game(reviews):
    review = reviewed()
    reviews.save(review, "game", Color.WHITE)
    assert plain(reviews.load(review.final)) == plain(review)
    assert reviews.load(review.final.rewind(-1)) is None
    assert reviews.load(reviewed(rule="renju").final) is None
    assert [rate for _at, rate in reviews.accuracy_history()] == [review.accuracy(Color.WHITE)]
    (summary,) = reviews.summaries().values()
    assert len(summary.own_mistakes) == len(review.mistakes(Color.WHITE))


def test_a_damaged_or_older_review_is_made_again(session, reviews, monkeypatch):
    review = reviewed()
    reviews.cache(review)
    with monkeypatch.context() as patch:
        patch.setattr("tutor.coach.review_store.COACH_VERSION", COACH_VERSION + 1)
        assert reviews.load(review.final) is None
    (file,) = session.space("reviews").path.glob("*.pkl")
    file.write_bytes(file.read_bytes()[:-5])
    assert reviews.load(review.final) is None


def test_an_older_coachs_figures_follow_its_refreshed_review(session, reviews, monkeypatch):
    review = reviewed(SAVEABLE)
    blind = replace(review, moves=tuple(replace(move, drop=0) for move in review.moves))
    reviews.save(blind, "game", Color.WHITE, LONG_AGO)
    try_all(session, MistakeExerciseStore(session).due(), LONG_AGO + 1)
    history = AttemptLog(session).all()
    monkeypatch.setattr("tutor.coach.review_store.COACH_VERSION", COACH_VERSION + 1)
    reviews.cache(review)  # As the command does, which leaves the summary behind.
    (game,) = MistakeExerciseStore(session).outdated()
    reviews.keep(game, review)
    assert list(reviews.outdated()) == []
    assert reviews.accuracy_history() == [(LONG_AGO, review.accuracy(Color.WHITE))]
    assert AttemptLog(session).all() == history != []


def test_a_game_counts_once_however_it_was_opened(reviews):
    review = reviewed()
    reviews.keep(GameToReview(review.final, student=Color.WHITE), review)
    reviews.keep(GameToReview(review.final, "game", Color.WHITE), review)
    stamps = reviews.stamps()
    reviews.keep(GameToReview(review.final, "game"), review)
    reviews.keep(GameToReview(review.final, student=Color.WHITE), review)
    assert reviews.stamps() == stamps
    assert [(name, it.student) for name, it in reviews.summaries().items()] == [("game", "white")]


def test_forgetting_a_game_forgets_its_mistakes(session, reviews):
    reviews.save(reviewed(), "game", Color.WHITE)
    reviews.forget("game")
    assert (reviews.load(reviewed().final), MistakeExerciseStore(session).next_due()) == (
        None,
        None,
    )


def test_reviews_are_private():
    folder = DataFolder.open()
    first, second = (folder.register(name, "correct horse 7")[0] for name in ("ana", "ben"))
    with pytest.raises(NotAllowedError):
        ReviewStore(first, second.id)


@pytest.mark.parametrize("date", ["", "1999", "0001-01-01", "9999-12-31", "2020-02-03 04:05:06"])
def test_any_date_gives_a_time_that_has_passed(reviews, date):
    record = GameRecord.from_position(reviewed().final, date=date)
    reviews.keep(GameToReview.of(record, "game"), reviewed())
    assert 0 < reviews.summaries()["game"].at <= time.time()


def test_the_retries_are_the_fair_questions_that_the_pupil_could_have_seen(session, reviews):
    review = reviewed(LOST_EARLY)
    reviews.save(review, "game", Color.BLACK)
    assert {3, 9} <= {move.number for move in review.mistakes(Color.BLACK)}
    assert [len(each.position.moves) + 1 for each in MistakeExerciseStore(session).due()] == [9]
    session.settings.set(CHOSEN_AUDIENCE, "improver")
    asked = {len(exercise.position.moves) + 1 for exercise in MistakeExerciseStore(session).due()}
    assert asked == {move.number for move in review.questions(Color.BLACK, Audience.IMPROVER)}
    assert {3, 9} <= asked


def test_a_retry_accepts_every_good_move_and_refuses_the_mistake():
    (exercise,) = retries_of(reviewed(SAVEABLE), Color.WHITE, Audience.BEGINNER)
    judgements = [judge_move(exercise, parse_point(move)).right for move in ("i9", "a15")]
    assert judgements == [True, False]


@pytest.mark.parametrize("hints", [1, 3])
def test_a_retry_solved_with_hints_waits_for_a_day_at_least(hints):
    attempts = []
    for _ in range(3):
        now = due_time(attempts) or LONG_AGO
        attempts.append(Attempt("x", (), True, hints=hints, at=now))
        assert due_time(attempts) - now >= DAY


def test_a_solved_mistake_returns_at_ever_longer_intervals(session, reviews):
    reviews.save(reviewed(SAVEABLE), "game", Color.WHITE, played_at=LONG_AGO)
    mistakes, now, waits = MistakeExerciseStore(session), LONG_AGO + 1, []
    for _ in range(4):
        try_all(session, mistakes.due(now), now)
        assert mistakes.due_count(now) == 0
        waits.append(mistakes.next_due() - now)
        now = mistakes.next_due()
    assert DAY <= waits[0] < waits[1] < waits[2] < waits[3]
    try_all(session, mistakes.due(now), now, solved=False)
    assert 0 < mistakes.next_due() - now < DAY


def test_a_mistake_made_again_is_due_again(session, reviews):
    reviews.save(reviewed(SAVEABLE), "first", Color.WHITE, played_at=LONG_AGO)
    mistakes = MistakeExerciseStore(session)
    exercises = mistakes.due()
    try_all(session, exercises, LONG_AGO + 1)
    reviews.save(reviewed(SAVEABLE), "second", Color.WHITE, played_at=LONG_AGO + 2)
    assert mistakes.due_count(LONG_AGO + 3) == len(exercises) > 0


def test_other_peoples_mistakes_are_scheduled_only_once_tried(session, reviews):
    review = reviewed(SAVEABLE)
    reviews.save(review, "game", played_at=LONG_AGO)
    assert MistakeExerciseStore(session).due_count() == 0
    try_all(session, retries_of(review, Color.WHITE, Audience.BEGINNER), LONG_AGO + 1)
    assert MistakeExerciseStore(session).due_count() == 1
