"""What the board alone asks of a player, against a checker that shares no code with it."""

import pytest

from benchmarks.scripted_children import childs_game, oversight
from gomoku import Color, parse_point, parse_position
from tests.boards import setup
from tutor.coach.analysis.board_facts import BoardFactKind, fact_at, facts_in, missed_fact
from tutor.common.threats import is_diagonal, is_split

NAMES = dict(zip(BoardFactKind, ("five", "four", "open four", "three"), strict=True))


def names(points):
    return " ".join(map(str, points))


@pytest.mark.parametrize("seed", range(3))
def test_the_checker_finds_the_same_oversights(seed):
    final = childs_game(seed)
    for number, move in enumerate(final.moves):
        fact = missed_fact(final.rewind(number), move)
        assert (NAMES[fact.kind] if fact else "") == oversight(final.rewind(number), move)


def test_a_game_gives_what_was_seen_as_well_as_what_was_missed():
    found = facts_in(parse_position("h8a1i9a3j10g7k11a5l12"))
    assert [(fact.kind, fact.is_met_by(move)) for fact, move in found] == [
        (BoardFactKind.BLOCK_THREE, True),
        (BoardFactKind.BLOCK_FOUR, False),
        (BoardFactKind.MAKE_FIVE, True),
    ]


def test_a_split_three_has_three_blocks_and_a_four_may_come_first():
    fact = fact_at(setup("e5f6h8a1", "a2a3a4", Color.WHITE))
    (three,) = fact.shapes
    assert (is_split(three), is_diagonal(three), names(fact.answers)) == (True, True, "d4 g7 i9")
    assert fact.is_met_by(parse_point("a5"))
    assert not fact.is_met_by(parse_point("j10"))


def test_a_forbidden_point_is_no_chance_missed():
    assert fact_at(setup("h8f6f7h7g2", "g6g5g4g3", rule="renju")) is None
    assert fact_at(setup("h8f6f7h7g2", "g6g5g4g3")).kind is BoardFactKind.BLOCK_FOUR


def test_an_overline_is_no_five_where_the_rule_says_so():
    assert fact_at(setup("d8e8f8h8i8", "c8", rule="standard")) is None
    assert names(fact_at(setup("d8e8f8h8i8", "c8")).answers) == "g8"
