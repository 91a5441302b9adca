from functools import partial

import pytest
from hypothesis import given, settings

from benchmarks.levels import OpenThreePupil
from benchmarks.low_levels import match, never_blocks, overlooked, seeded
from gomoku import Color, Limit, Position, Rule, Rules, five_points, parse_position
from tests.boards import games, setup
from tutor.players import create_player
from tutor.players.game_loop import mover, play_as
from tutor.players.levels import LEVELS, level_numbered

ANY_LIMIT = Limit(nodes=1)
NUMBERS = [level.number for level in LEVELS]


def reply(level, position, seed=1, limit=ANY_LIMIT):
    return create_player(f"level{level}", seed=seed).analyse(position, limit).move


@pytest.mark.parametrize("level", NUMBERS)
@pytest.mark.parametrize(
    ("moves", "answer"),
    [
        ("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10", "e7"),
        ("h8g8i8a1j8a3k8", "l8"),
        ("h8g8i8a1j8a2k8a3o15a4", "l8"),
    ],
    ids=["blocks when lost", "blocks", "wins rather than blocks"],
)
def test_no_level_overlooks_a_five(level, moves, answer):
    assert {str(reply(level, parse_position(moves), seed)) for seed in range(3)} == {answer}


@pytest.mark.parametrize("level", NUMBERS)
def test_a_forbidden_only_block_still_gets_a_legal_move(level):
    position = parse_position("h8g6f6g5f7g4h7g3g2a1", Rules(Rule.RENJU))
    move = reply(level, position)
    assert move
    assert position.is_legal(move)


@settings(max_examples=25)
@given(games(finished=False))
def test_levels_play_legally_under_every_rule(position):
    fives = five_points(position, position.to_move)
    for level in (1, 4, 6):
        move = reply(level, position)
        assert position.is_legal(move)
        assert move in fives or not fives


@pytest.mark.parametrize("level", NUMBERS)
def test_replies_vary_unless_seeded(level):
    position = parse_position("h8")
    player = create_player(f"level{level}")
    replies = (player.analyse(position, ANY_LIMIT).move for _ in range(60))
    first = next(replies)
    assert any(move != first for move in replies)
    assert reply(level, position, seed=7) == reply(level, position, 7, Limit(seconds=0))


def test_weak_levels_overlook_open_threes_and_strong_ones_do_not():
    position = setup("h8i8j8", "h10i6", Color.WHITE)

    def misses(level, tries):
        return sum(reply(level, position, seed).y != 7 for seed in range(tries))

    assert misses(1, 40) > misses(3, 40)
    assert misses(6, 5) == 0


def test_level_one_loses_to_someone_who_knows_the_open_three():
    wins = 0
    for seed in range(10):
        side = list(Color)[seed % 2]
        level = mover(create_player("level1", seed=seed))
        wins += play_as(side, Position(), OpenThreePupil(seed), level).outcome.winner is side
    assert wins >= 7


def test_level_two_sees_the_plain_three_and_misses_the_hidden_one():
    shares = overlooked(level_numbered(2), 30)
    assert shares["split diagonal"] >= shares["solid straight"] + 0.2


def test_never_blocking_loses_to_level_two():
    assert match(never_blocks, partial(seeded, level_numbered(2)), 12).wins <= 1
