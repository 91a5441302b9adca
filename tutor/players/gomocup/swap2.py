"""Gomocup's SWAP2BOARD, for both ends: the stones so far, answered by SWAP or by more stones."""

from collections.abc import Sequence
from dataclasses import replace

from gomoku import Color, GomokuError, Move, OpeningRule, OpeningState, Point, Rules
from tutor.players.gomocup import points_and_rules

SWAP = "SWAP"


def request(play: OpeningState) -> list[str]:
    stones = (points_and_rules.to_wire(point, play.rules) for point in play.position.stones)
    return ["SWAP2BOARD", *stones, "DONE"]


def requested(stones: Sequence[Point], rules: Rules) -> OpeningState:
    if len(stones) not in (0, 3, 5):
        raise ValueError("SWAP2BOARD takes 0, 3 or 5 stones")
    log = [str(point) for point in stones]
    log[3:3] = ["more"] * (len(stones) == 5)
    return OpeningState(OpeningRule.SWAP2, rules, tuple(log))


def replied(play: OpeningState, line: str) -> tuple[OpeningState, Move] | None:
    """The opening after a reply, and White's move if that came with it. None for other talk."""
    words = line.replace(", ", ",").split()
    pairs = [points_and_rules.read_numbers(word) for word in words]
    if line.strip().upper() == SWAP:
        return play.answer(Color.BLACK), None
    if not pairs or any(len(pair) != 2 for pair in pairs):
        return None
    points = [points_and_rules.from_wire(x, y, play.rules) for x, y in pairs]
    if not all(map(play.rules.contains, points)):
        raise GomokuError("{text} is off the board", text=repr(line[:40]))
    if len(points) == 1 and play.log:
        play.position.play(points[0])
        return play.answer(Color.WHITE), points[0]
    after = replace(play, log=(*play.log, *["more"] * bool(play.log), *map(str, points)))
    if after.turn and play.turn and after.turn.seat is play.turn.seat:
        raise GomokuError("{text} is too few stones", text=repr(line[:40]))
    return after, None


def unsearched(play: OpeningState) -> OpeningState:
    """A turn taken with no engine: Black's stones go far apart, or Black is chosen."""
    if play.log:
        return play.answer(Color.BLACK)
    last = play.rules.size - 1
    return requested([Point(1, 1), Point(2, 2), Point(last - 1, 1)], play.rules)
