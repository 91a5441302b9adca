"""The quick look confirms what the games hint at, and nothing else."""

import random
import time
from collections import Counter

import pytest

from tests.profile.games import finish
from tutor.coach.analysis.board_facts import fact_at
from tutor.common.concepts import PositionTrait
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.data.folder import DataFolder
from tutor.profile.quick_look import chances_at, next_look
from tutor.profile.seen_and_missed_chances import traits_of
from tutor.profile.store import WeaknessProfileCache
from tutor.profile.weaknesses import ChanceCount, luck


def take_looks(session, blind_to, count=2):
    for seed in range(count):
        for it in next_look({each.item for each in AttemptLog(session).all()}, random.Random(seed)):
            fact = fact_at(it.position)
            move = it.position.legal_points()[0] if blind_to in traits_of(fact) else fact.answers[0]
            AttemptLog(session).add(Attempt(it.id, (), False, (move,), at=time.time()))


@pytest.mark.parametrize(
    ("games", "blind_to", "named"),
    [
        (3, PositionTrait.DIAGONAL, [PositionTrait.DIAGONAL]),
        (3, None, []),
        (3, PositionTrait.OWN, []),  # never missed in a game
        (2, PositionTrait.DIAGONAL, []),  # too few misses in games
    ],
)
def test_it_names_only_what_the_games_show_too(games, blind_to, named):
    guest = DataFolder.open().guest()
    finish(guest, range(games))
    before = WeaknessProfileCache(guest).profile()
    assert before.wants_look and not before.weaknesses
    take_looks(guest, blind_to)
    after = WeaknessProfileCache(guest).profile()
    assert [it.trait for it in after.weaknesses] == named and after.tallies == before.tallies
    assert all(it.chance.number == 13 for each in after.weaknesses for it in each.examples)


def test_it_is_not_asked_after_one_slip_nor_for_ever():
    guest = DataFolder.open().guest()
    finish(guest, [0])
    assert not WeaknessProfileCache(guest).profile().wants_look
    finish(guest, [1])
    take_looks(guest, None, count=6)
    assert not WeaknessProfileCache(guest).profile().wants_look


def test_a_look_has_every_trait_and_only_first_tries_count():
    look = next_look((), random.Random(3))
    counts = Counter(trait for it in look for trait in traits_of(fact_at(it.position)))
    assert len(counts) == 10 and min(counts.values()) >= 2
    shown = Attempt(look[0].id, (), False)
    again, first = (Attempt(it.id, (), True, line=str(it.answers[0])) for it in look[:2])
    assert [chance.is_seen for _at, chance in chances_at([shown, again, first])] == [True]


def test_harder_positions_are_no_weakness_though_they_hold_more_of_one_trait():
    games, looks = (ChanceCount(2, 2), ChanceCount(20, 20)), (ChanceCount(4, 20), ChanceCount(1, 5))
    assert luck((ChanceCount(6, 22), ChanceCount(21, 25))) < 0.001 < 0.5 < luck(games, looks)
