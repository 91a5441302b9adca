"""A short game with plain errors, which the tests of reviews share."""

from functools import cache

from gomoku import Rules, parse_position
from tutor.coach.analysis.game_grader import review_game

# White ignores the open three h8-j8 with move 6, and Black makes five.
IGNORED_THREE = "h8h9i8g10j8c3k8g8l8"
# White could have blocked the three f6-h8 with move 6, and stood well.
SAVEABLE = "h8i8g7h9f6a15e5i9d4"
# Black plays in the corners, and is lost before leaving the three i6-i8 alone with move 9.
LOST_EARLY = "h8i8o15h7o13i6o11i7a15i9a13i10"
# Black's four at move 7 leads nowhere.
SPENT_FOUR = "h8h7h9g9h10f10h11h12g8f9"


def reviewed(moves=IGNORED_THREE, rule="freestyle"):
    # The cache would keep a call with its defaults apart from one that spells them out.
    return _reviewed(moves, rule)


@cache
def _reviewed(moves, rule):
    return review_game(parse_position(moves, Rules(rule)))
