import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.events import faults, is_best_by_brute_force, simulate, small_field_rounds
from storage import parser, plain
from tutor.classroom.errors import ClassroomError
from tutor.classroom.events import ladder
from tutor.classroom.events.model import Entrant, Event, EventGameResult, EventKind
from tutor.classroom.events.pairing import has_rounds_left, with_next_round
from tutor.classroom.events.pairing_by_hand import with_table
from tutor.classroom.events.round_robin import berger_round


def event_of(players, kind=EventKind.SWISS, **settings):
    return Event("Cup", kind, entrants=tuple(Entrant(f"P{n}") for n in range(players)), **settings)


def scored(event, score_of=lambda game: EventGameResult.OPENER_WON):
    for game in [game for game in event.games() if game.is_open]:
        event = event.with_score(game.id, score_of(game))
    return event


def seeds_win(game):
    return EventGameResult.OPENER_WON if game.opener < game.other else EventGameResult.OTHER_WON


def pairs(event):
    return [game.players for game in event.rounds[-1]]


def test_the_top_half_meets_the_bottom_half_and_the_last_seed_rests():
    event = with_next_round(event_of(9))
    assert pairs(event) == [(0, 4), (5, 1), (2, 6), (7, 3), (8,)]


def test_equal_scores_meet_and_take_turns_to_open():
    event = with_next_round(scored(with_next_round(event_of(8, planned_rounds=3)), seeds_win))
    assert pairs(event) == [(3, 0), (1, 2), (4, 7), (6, 5)]


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_nobody_meets_twice_or_rests_twice_whoever_comes_and_goes(seed):
    event = simulate(seed, most_players=24)
    assert not {"second meeting", "second bye", "left out"} & faults(event)
    assert parser(Event)(plain(event)) == event


@pytest.mark.parametrize("players", [5, 6, 7, 8, 10])
def test_a_small_field_can_always_play_its_last_round(players):
    for seed in range(8):
        chance, event = (
            random.Random(seed),
            event_of(players, planned_rounds=players - 1 + players % 2),
        )
        while has_rounds_left(event):
            event = scored(
                with_next_round(event), lambda _b, c=chance: c.choice(list(EventGameResult)[:3])
            )
        games = [frozenset(game.players) for game in event.games() if game.other is not None]
        assert sorted(map(sorted, games)) == sorted(map(list, combinations(range(players), 2)))


def test_a_winner_by_forfeit_gets_no_bye():
    event = with_next_round(event_of(3, planned_rounds=2))
    event = with_next_round(scored(event, lambda _game: EventGameResult.OPENER_ABSENT))
    assert pairs(event)[-1] == (0,)


def test_what_cannot_be_paired_is_explained():
    with pytest.raises(ClassroomError, match="4 players can play at most 3 rounds"):
        with_next_round(event_of(4))
    event = with_next_round(event_of(4, planned_rounds=3))
    with pytest.raises(ClassroomError, match="Games with none: 2"):
        with_next_round(event)
    event = scored(event)
    with pytest.raises(ClassroomError, match="has results"):
        event.without_last_round()
    first, second = pairs(event)[1]
    with pytest.raises(ClassroomError, match="without a second meeting"):
        with_next_round(event.without(first).without(second))


def test_bergers_table_for_six_is_the_published_one():
    assert [set(berger_round(6, number)) for number in (1, 3, 4, 5)] == [
        {(1, 6), (2, 5), (3, 4)},
        {(2, 6), (3, 1), (4, 5)},
        {(6, 5), (1, 4), (2, 3)},
        {(3, 6), (4, 2), (5, 1)},
    ]


@given(st.integers(2, 11), st.integers(1, 2), st.none() | st.integers(1, 4))
def test_in_a_round_robin_all_play_all_even_with_a_late_entry(players, cycles, joins_after):
    event = event_of(players, EventKind.ROUND_ROBIN, cycles=cycles)
    while has_rounds_left(event):
        event = with_next_round(event)
        if len(event.rounds) == joins_after:
            event = event.with_entrant(Entrant("Late"))
    games = [game.players for game in event.games() if game.other is not None]
    everyone = range(len(event.entrants))
    assert Counter(map(frozenset, games)) == {
        frozenset(p): cycles for p in combinations(everyone, 2)
    }
    assert len(set(games)) == len(games)
    assert all(
        len(set(seated := [p for b in r for p in b.players])) == len(seated) for r in event.rounds
    )
    if len(event.entrants) == players:
        assert len(event.rounds) == cycles * (players - 1 + players % 2)
        opened = Counter(opener for opener, _other in games)
        assert max(opened[p] for p in everyone) - min(opened[p] for p in everyone) <= 1


def test_who_leaves_a_round_robin_forfeits_the_rest():
    event = scored(with_next_round(event_of(4, EventKind.ROUND_ROBIN))).without(0)
    event = with_next_round(with_next_round(event))
    assert [(each.points, each.was_played) for each in event.round_results()[0]] == [
        (1, True),
        (0, False),
        (0, False),
    ]


def test_a_ladder_follows_its_results_and_their_corrections():
    event = scored(ladder.with_challenge(event_of(5, EventKind.LADDER), 4, 1))
    assert ladder.rungs(event) == [0, 4, 1, 2, 3]
    event = scored(ladder.with_challenge(event, 4, 0)).with_entrant(Entrant("Late"))
    assert ladder.rungs(event) == [4, 0, 1, 2, 3, 5]
    corrected = event.with_score(event.rounds[0][0].id, EventGameResult.DRAW)
    assert ladder.rungs(corrected.without(2)) == [4, 0, 1, 3, 5]
    with pytest.raises(ClassroomError, match="up to 3 rungs"):
        ladder.with_challenge(event, 5, 0)
    assert pairs(with_next_round(event)) == [(0, 4), (2, 1), (5, 3)]
    assert pairs(with_next_round(replace(event, rounds=event.rounds[:1]))) == [(1, 4), (3, 2)]


def test_the_two_leaders_meet_whoever_opened():
    first = with_next_round(event_of(6, planned_rounds=3))
    for wins in product((EventGameResult.OPENER_WON, EventGameResult.OTHER_WON), repeat=2):
        scores = dict(zip(first.rounds[0], (EventGameResult.DRAW, *wins), strict=True))
        leaders = {
            game.players[scores[game] is EventGameResult.OTHER_WON] for game in first.rounds[0][1:]
        }
        assert {*pairs(with_next_round(scored(first, scores.get)))[0]} == leaders


def test_small_fields_are_paired_as_brute_force_would():
    assert all(is_best_by_brute_force(each) for n in range(40) for each in small_field_rounds(n))


@pytest.mark.parametrize("kind", EventKind)
def test_the_absent_are_not_paired_and_those_kept_apart_never_meet(kind):
    event = event_of(7, kind, planned_rounds=4).with_apart(1, 2).with_apart(0, 3).with_absent(4)
    event = scored(with_next_round(event))
    assert all(4 not in pair or len(pair) == 1 for pair in pairs(event))
    assert event.round_results()[4][0].points == 0
    event = event.with_absent(4, absent=False)
    while has_rounds_left(event) and len(event.rounds) < 12:
        event = scored(with_next_round(event), lambda _game: EventGameResult.DRAW)
    met = {frozenset(game.players) for game in event.games() if game.other is not None}
    assert not met & {frozenset({1, 2}), frozenset({0, 3})} and any(4 in pair for pair in met)
    assert kind is not EventKind.ROUND_ROBIN or len(met) == 21 - 2


def test_a_table_by_hand_changes_as_few_others_as_it_can():
    event = with_next_round(event_of(9))
    event = event.with_score(event.rounds[0][0].id, EventGameResult.DRAW)
    changed = with_table(event, 1, 2)
    assert pairs(changed) == [(0, 4), (1, 2), (5, 6), (7, 3), (8,)]
    assert changed.rounds[0][::3] == event.rounds[0][::3]
    late = with_table(event.with_entrant(Entrant("Late")), 9, 8)
    assert pairs(late) == [*pairs(event)[:4], (9, 8)]
    assert pairs(with_table(event.with_absent(6), 8, 2)) == [(0, 4), (5, 1), (8, 2), (7, 3)]
    for players, cause in (((0, 1), "has a result"), ((1, 1), "different"), ((3, 5), "apart")):
        with pytest.raises(ClassroomError, match=cause):
            with_table(event.with_apart(5, 3), *players)


@given(st.sampled_from(EventKind), st.integers(6, 11), st.randoms(use_true_random=False))
def test_tables_by_hand_seat_nobody_twice_and_keep_every_result(kind, players, chance):
    event = with_next_round(scored(with_next_round(event_of(players, kind, planned_rounds=4))))
    event = event.with_score(event.rounds[-1][0].id, EventGameResult.DRAW)
    kept, running = event.rounds[-1][:2]
    others = [player for player in event.active if player not in running.players]
    for _change in range(3):
        chosen = tuple(chance.sample(others, 2))
        with suppress(ClassroomError):
            event = with_table(event, *chosen, [running.id])
            assert chosen in pairs(event)
        seated = sorted(player for pair in pairs(event) for player in pair)
        assert event.rounds[-1][:2] == (kept, running) and len(seated) == len({*seated})
        if kind is not EventKind.LADDER:
            games = [frozenset(each.players) for each in event.games() if each.other is not None]
            assert seated == event.active and len(games) == len({*games})
