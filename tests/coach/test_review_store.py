"""Stored reviews, and the mistakes that come back from them."""

import time

import pytest

from accounts import NotAllowedError
from gomoku import Color, parse_point, parse_position
from records import GameRecord
from storage import plain
from tests.boards import setup
from tests.coach.games import reviewed
from tutor.coach.review import review_game
from tutor.coach.review_store import Reviews, Subject
from tutor.course.attempts import Attempts
from tutor.course.exercises import Attempt
from tutor.course.judge import ruling
from tutor.course.mistakes import Mistakes, retries_of
from tutor.data.folder import DataFolder

DAY = 86_400
LONG_AGO = 1_000_000_000


@pytest.fixture
def session():
    return DataFolder.open().guest()


@pytest.fixture
def reviews(session):
    return Reviews(session)


def try_all(session, exercises, at, solved=True):
    for exercise in exercises:
        Attempts(session).add(Attempt(exercise.id, (), solved, at=at))


def test_a_stored_review_comes_back_whole_and_only_for_its_own_game(reviews):
    review = reviewed()
    reviews.save(review, "game", Color.WHITE)
    assert plain(reviews.load(review.final)) == plain(review)
    assert reviews.load(review.final.rewind(-1)) is None
    assert reviews.load(reviewed(rule="renju").final) is None
    assert [rate for _at, rate in reviews.accuracy_history()] == [review.accuracy(Color.WHITE)]
    assert reviews.mistakes_by_concept().total() == len(review.mistakes(Color.WHITE))


def test_a_damaged_or_older_review_is_made_again(session, reviews, monkeypatch):
    review = reviewed()
    reviews.cache(review)
    with monkeypatch.context() as patch:
        patch.setattr("tutor.coach.review_store.COACH_VERSION", 2)
        assert reviews.load(review.final) is None
    (file,) = session.space("reviews").path.glob("*.pkl")
    file.write_bytes(file.read_bytes()[:-5])
    assert reviews.load(review.final) is None


def test_a_game_counts_once_however_it_was_opened(reviews):
    review = reviewed()
    reviews.keep(Subject(review.final, student=Color.WHITE), review)
    reviews.keep(Subject(review.final, "game", Color.WHITE), review)
    stamps = reviews.stamps()
    reviews.keep(Subject(review.final, "game"), review)
    reviews.keep(Subject(review.final, student=Color.WHITE), review)
    assert reviews.stamps() == stamps
    assert [(name, it.student) for name, it in reviews.summaries().items()] == [("game", "white")]


def test_forgetting_a_game_forgets_its_mistakes(session, reviews):
    reviews.save(reviewed(), "game", Color.WHITE)
    reviews.forget("game")
    assert (reviews.load(reviewed().final), Mistakes(session).next_due()) == (None, None)


def test_reviews_are_private():
    folder = DataFolder.open()
    first, second = (folder.register(name, "correct horse 7")[0] for name in ("ana", "ben"))
    with pytest.raises(NotAllowedError):
        Reviews(first, second.id)


@pytest.mark.parametrize("date", ["", "1999", "0001-01-01", "9999-12-31", "2020-02-03 04:05:06"])
def test_any_date_gives_a_time_that_has_passed(reviews, date):
    record = GameRecord.from_position(reviewed().final, date=date)
    reviews.keep(Subject.of(record, "game"), reviewed())
    assert 0 < reviews.summaries()["game"].at <= time.time()


def test_the_retry_list_is_exactly_the_flagged_mistakes(session, reviews):
    review = reviewed()
    reviews.save(review, "game", Color.WHITE)
    flagged = {review.before(move) for move in review.moves[1::2] if move.grade.is_mistake}
    assert {exercise.position for exercise in retries_of(review, Color.WHITE)} == flagged
    assert {exercise.position for exercise in Mistakes(session).due()} == flagged != set()


def test_a_retry_accepts_every_good_move_and_refuses_the_mistake():
    start = setup("h8i8j8", "h10i6", Color.WHITE)
    (exercise,) = retries_of(review_game(start.play(parse_point("c3"))), Color.WHITE)
    assert [ruling(exercise, parse_point(move)).right for move in ("g8", "k8", "c3")] == [
        True,
        True,
        False,
    ]


def test_a_solved_mistake_returns_at_ever_longer_intervals(session, reviews):
    reviews.save(reviewed(), "game", Color.WHITE, played_at=LONG_AGO)
    mistakes, now, waits = Mistakes(session), LONG_AGO + 1, []
    for _ in range(4):
        try_all(session, mistakes.due(now), now)
        assert mistakes.due_count(now) == 0
        waits.append(mistakes.next_due() - now)
        now = mistakes.next_due()
    assert DAY <= waits[0] < waits[1] < waits[2] < waits[3]
    try_all(session, mistakes.due(now), now, solved=False)
    assert 0 < mistakes.next_due() - now < DAY


def test_a_mistake_made_again_is_due_again(session, reviews):
    reviews.save(reviewed(), "first", Color.WHITE, played_at=LONG_AGO)
    mistakes = Mistakes(session)
    exercises = mistakes.due()
    try_all(session, exercises, LONG_AGO + 1)
    reviews.save(reviewed(), "second", Color.WHITE, played_at=LONG_AGO + 2)
    assert mistakes.due_count(LONG_AGO + 3) == len(exercises)


def test_other_peoples_mistakes_are_scheduled_only_once_tried(session, reviews):
    review = review_game(parse_position("h8a1"))
    reviews.save(review, "game", played_at=LONG_AGO)
    assert Mistakes(session).due_count() == 0
    try_all(session, retries_of(review, Color.WHITE), LONG_AGO + 1)
    assert Mistakes(session).due_count() == 1
