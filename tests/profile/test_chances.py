"""Which chances a game holds, and whose they are."""

from dataclasses import replace

import pytest

from gomoku import Color, Rule, Rules, parse_point, parse_position
from tests.profile.games import LEVEL, two_threes
from tutor.play.game import GUIDED, Game
from tutor.profile.seen_and_missed_chances import chances_in


def found(moves, side=Color.BLACK, rule=Rule.FREESTYLE, **options):
    final = parse_position("", Rules(rule))
    for move in moves.split():
        final = final.play(parse_point(move), allow_forbidden=True)
    chances = chances_in(final, side, final.moves, **options)
    return [(it.number, " ".join(it.traits), it.is_seen) for it in chances]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("a1 h8 o1 i8 a15 j8 g8", [(7, "threat three solid straight near", True)]),
        ("a1 h8 o1 i9 a15 k11 c9", [(7, "threat three split diagonal near", False)]),
        ("h8 a1 h9 o1 h10 a15 h7", [(7, "own three solid straight far", True)]),
        ("g8 h8 o1 i8 a15 k8 a1 j8 l8", [(9, "threat four solid straight near", True)]),
        # The same three, overlooked twice.
        ("a1 h8 o1 i8 a15 j8 c3 m2 c12", [(7, "threat three solid straight near", False)]),
        # Nothing stops an open four, so it is no further chance.
        ("a1 h8 o1 i8 a15 j8 c3 k8 c12", [(7, "threat three solid straight near", False)]),
        # A four first is no oversight. The three is judged afterwards.
        ("a1 h8 b1 i8 c1 j8 d1 e1 g8", [(9, "threat three solid straight far", True)]),
    ],
)
def test_each_shape_is_one_chance_with_its_traits(moves, expected):
    assert found(moves) == expected


def test_whites_four_that_black_may_not_block_is_a_chance_only_in_renju():
    moves = "g8 e4 h8 f5 d3 g6 i9 a1 i10 "  # h7 makes a four, and i8 is a double three
    assert found(moves + "h7", Color.WHITE, Rule.RENJU)[-1] == (10, "forbidden", True)
    assert found(moves + "o1", Color.WHITE, Rule.RENJU)[-1] == (10, "forbidden", False)
    assert all(number != 10 for number, *_rest in found(moves + "o1", Color.WHITE))


def test_blacks_forbidden_point_counts_only_where_it_was_not_marked():
    moves = "g8 a1 h8 o1 i9 a15 i10 o15 "
    assert found(moves + "c3", rule=Rule.RENJU) == []
    assert found(moves + "c3", rule=Rule.RENJU, fouls_hidden=True) == [(9, "forbidden", True)]
    assert found(moves + "c3 m2 i8", rule=Rule.RENJU, fouls_hidden=True) == [
        (11, "forbidden", False)
    ]


def seen(game):
    return [it.is_seen for it in chances_in(game.position, Color.BLACK, game.unaided_moves())]


def test_an_undone_miss_is_a_miss_and_a_hinted_move_is_no_evidence():
    asked, block = Game(LEVEL, two_threes(0).rewind(12)), parse_point("h6")
    assert seen(asked.play(block)) == [True, True]
    undone = asked.play(parse_point("m13")).play(block).undo().play(block)
    assert seen(undone) == [True, False]
    assert seen(undone.undo().play(block)) == [True, False]
    assert seen(replace(asked.tried(None), hints=1).play(block)) == [True]
    for unknown in (replace(asked, terms=GUIDED), replace(asked, hints=1)):
        assert seen(unknown.play(block)) == []
