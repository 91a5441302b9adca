import pytest

from accounts import NotAllowedError
from tutor.data.folder import DataFolder
from tutor.players.game_ratings import RatedResultStore
from tutor.players.levels import LEVELS
from tutor.players.ratings import Rating, suggested_level


@pytest.fixture
def ratings():
    return RatedResultStore(DataFolder.open().guest())


def test_a_new_student_starts_at_level_one(ratings):
    assert (ratings.suggested_level(), ratings.rating()) == (1, Rating())


def test_wins_raise_the_suggested_level_and_losses_lower_it(ratings):
    for game in range(8):
        ratings.record(f"won{game}", ratings.suggested_level(), 1)
    high = ratings.suggested_level()
    for game in range(8):
        ratings.record(f"lost{game}", ratings.suggested_level(), 0)
    assert high >= 4
    assert ratings.suggested_level() < high
    assert len(ratings.history()) == 16


def test_a_game_counts_once(ratings):
    ratings.record("game", 3, 0)
    after_the_loss = ratings.rating()
    ratings.record("game", 3, 1)
    assert ratings.rating() == after_the_loss


def test_a_game_collected_later_counts_at_the_time_it_was_played(ratings):
    ratings.record("today", 3, 0)
    ratings.record("long-ago", 3, 1, at=1000.0)
    assert ratings.history()[0] == (1000.0, Rating().after(LEVELS[2].rating, 1))


def test_each_level_is_suggested_at_its_own_rating():
    assert [suggested_level(level.rating) for level in LEVELS] == list(range(1, 11))


def test_a_student_cannot_read_another_students_rating():
    folder = DataFolder.open()
    first, second = (folder.register(name, "correct horse 7")[0] for name in ("ana", "ben"))
    with pytest.raises(NotAllowedError):
        RatedResultStore(first, second.id)
