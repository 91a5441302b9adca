"""No rating is shown until it rests on enough wins and losses."""

import re

from hypothesis import given
from hypothesis import strategies as st

from gomoku import parse_position
from tutor.data.folder import DataFolder
from tutor.play.game import Game, GameTerms
from tutor.play.rating_words import rating_line
from tutor.players.game_ratings import RatedResultStore
from tutor.players.ratings import history


def lines_after(session, scores):
    for at, score in enumerate(scores, 1):
        game = Game(GameTerms(opponent="level2"), parse_position("h8"))
        RatedResultStore(session).record(game.id, 2, score, at)
        yield rating_line(session, game)


def test_the_first_number_has_no_change_beside_it_and_the_next_has():
    guest = DataFolder.open(None).guest()
    lines = list(lines_after(guest, [0, 1, 0, 1, 0, 1, 0]))
    assert not re.search(r"\d", "".join(lines[:5]))
    assert re.fullmatch(r"Your first rating: \d+", lines[5])
    assert re.fullmatch(r"Your rating: \d+ \(−\d+\)", lines[6])


@given(st.lists(st.tuples(st.integers(100, 2600), st.sampled_from([0, 0.5, 1])), max_size=40))
def test_a_rating_settles_once_and_never_on_a_few_results_or_one_kind(results):
    ratings = history((at, *result) for at, result in enumerate(results))
    settled = [rating.is_settled for _at, rating in ratings]
    assert settled == sorted(settled) and not any(settled[:5])
    if {score for _opponent, score in results} in ({0}, {1}):
        assert not any(settled)
