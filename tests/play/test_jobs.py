"""The opponents of the play screen, on positions that other programs have got wrong."""

import pytest

from gomoku import Rule, Rules, parse_position
from tutor.jobs.engine_worker import JobContext
from tutor.play.game import GameTerms
from tutor.play.jobs import choose_move

OPPONENTS = ("uct", "uct-plain", "classic", "level1", "level8")


@pytest.fixture(scope="module")
def reply():
    context = JobContext()

    def reply(opponent, position, seed=1):
        return choose_move(
            context, GameTerms(opponent=opponent, seconds=0.02), position, seed, 0
        ).move

    return reply


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_a_four_is_blocked_even_in_a_lost_game(reply, opponent):
    lost = parse_position("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10")
    assert str(reply(opponent, lost)) == "e7"
    assert str(reply(opponent, parse_position("h8g8i8a1j8a3k8"))) == "l8"


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_a_legal_move_comes_when_the_only_block_is_forbidden(reply, opponent):
    position = parse_position("h8g6f6g5f7g4h7g3g2a1", Rules(Rule.RENJU))
    assert reply(opponent, position) in position.legal_points()


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_replies_vary_from_game_to_game(reply, opponent):
    seeds = iter(range(20))
    first = reply(opponent, parse_position("h8"), next(seeds))
    assert any(reply(opponent, parse_position("h8"), seed) != first for seed in seeds)
