"""Short games in which Black, the pupil, meets a straight three and then a slanting one."""

from gomoku import Color, parse_position
from tutor.home.activity import record_finished_game
from tutor.play.game import Game, GameTerms

LEVEL = GameTerms(opponent="level1")
_EDGE = [f"{column}{row}" for column in "ao" for row in range(3, 14)]


def two_threes(number, sees_slant=False):
    """The first stone differs from game to game. Move 7 blocks h8-j8; move 13 faces e3-g5."""
    last = "h6" if sees_slant else "m13"
    return parse_position(f"{_EDGE[number]} h8 c15 i8 m1 j8 g8 e3 i15 f4 k2 g5 {last}")


def finish(session, numbers, sees_slant=False):
    games = [Game(LEVEL, two_threes(it, sees_slant), resigned=Color.BLACK) for it in numbers]
    for game in games:
        record_finished_game(session, game)
    return games
