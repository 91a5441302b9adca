"""The advice of a guided game."""

import pytest

from gomoku import Rule, Rules, format_moves, parse_position
from tutor.play.guided_game import tip_for


@pytest.mark.parametrize(
    ("moves", "words", "points"),
    [
        ("", "Start in the middle", "h8"),
        ("c3m1c4m2c5m3c6m4", "to win", "c2c7"),
        ("c3m1c4m2c5m3a9m4", "one more stone for five", "m5"),
        ("c4m4c5m5c6m6", "you move first. Make it four", "c3c7"),
        ("c4m4c5m5c6a1", "room at both ends", "c3c7"),
        ("j5m4k7m5a1m6", "has an open three", "m7"),
    ],
)
def test_the_most_urgent_thing_comes_first(moves, words, points):
    tip = tip_for(parse_position(moves))
    assert words in tip.text
    assert format_moves(sorted(tip.points)) == points


def test_a_forbidden_point_is_never_advised():
    position = parse_position("h8a1i8a4j9a7j10o1", Rules(Rule.RENJU))
    points = tip_for(position).points
    assert points
    assert not set(points) & set(position.forbidden_points())
