"""When a weakness is named, and when it is cured."""

import random
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.common.concepts import PositionTrait
from tutor.profile.seen_and_missed_chances import Chance
from tutor.profile.weaknesses import ChanceCount, ExaminedGame, luck, profile_from

ITEMS = map(str, count())


def game(**outcomes):
    """`split="xxo"` is two misses and one that was seen."""
    chances = [
        Chance(9, next(ITEMS), (PositionTrait(trait),), mark == "o", None)
        for trait, marks in outcomes.items()
        for mark in marks
    ]
    return ExaminedGame(next(ITEMS), 0, tuple(chances))


def games(number, **outcomes):
    return [game(**outcomes) for _game in range(number)]


def named(played):
    return [it.trait for it in profile_from(played).weaknesses]


def test_the_p_value_is_fishers():
    assert luck((ChanceCount(1, 4), ChanceCount(3, 4))) == pytest.approx(
        17 / 70
    )  # the lady tasting tea


def test_neither_a_slip_nor_one_bad_game_nor_even_carelessness_is_a_weakness():
    good = games(9, solid="ooo")
    assert named([*good, game(split="x")]) == []
    assert named([*good, game(split="xxxxxx")]) == []
    assert named(games(10, solid="xo", split="xo")) == []
    assert named([ExaminedGame(str(n), 0, good[0].chances) for n in range(9)]) == []


def test_whoever_overlooks_nearly_every_threat_is_told_though_nothing_else_arose():
    assert named(games(8, threat="x")) == [PositionTrait.THREAT]


def test_a_weakness_is_named_with_two_games_then_cured_and_may_return():
    weak = games(6, split="x", solid="oo")
    (weakness,) = profile_from(weak).weaknesses
    assert weakness.trait is PositionTrait.SPLIT
    assert [it.game_id for it in weakness.examples] == [weak[-2].id, weak[-1].id]
    assert named(weak + games(3, split="o")) == [PositionTrait.SPLIT]
    better = weak + games(12, split="oo", solid="o")
    assert ([it.trait for it in profile_from(better).cured], named(better)) == (
        [PositionTrait.SPLIT],
        [],
    )
    worse = profile_from(better + games(12, split="xx", solid="oo"))
    assert (len(worse.weaknesses), worse.cured) == (1, ())


def test_a_weakness_that_stops_arising_is_dropped_and_not_called_cured():
    profile = profile_from(games(6, split="x", solid="oo") + games(31, solid="o"))
    assert (profile.weaknesses, profile.cured) == ((), ())


@settings(max_examples=30, derandomize=True)
@given(st.integers(0, 999), st.integers(0, 40))
def test_whatever_is_named_has_its_evidence(seed, number):
    chance = random.Random(seed)
    rates = {trait.value: chance.random() for trait in chance.sample(list(PositionTrait), 3)}
    played = [
        game(**{it: "ox"[chance.random() < rate] for it, rate in rates.items()})
        for _game in range(number)
    ]
    profile = profile_from(played)
    assert all(tally.arose == min(number, 30) for tally in profile.tallies.values())
    assert not {it.trait for it in profile.cured} & {it.trait for it in profile.weaknesses}
    for weakness in profile.weaknesses:
        assert len({it.game_id for it in weakness.examples}) == 2
        assert weakness.tally.missed >= 3
        assert not any(it.chance.is_seen for it in weakness.examples)
