"""A short game with plain errors, which the tests of reviews share."""

from functools import cache

from gomoku import Rules, parse_position
from tutor.coach.review import review_game

# White ignores the open three h8-j8 with move 6, and Black makes five.
IGNORED_THREE = "h8h9i8g10j8c3k8g8l8"


@cache
def reviewed(moves=IGNORED_THREE, rule="freestyle"):
    return review_game(parse_position(moves, Rules(rule)))
