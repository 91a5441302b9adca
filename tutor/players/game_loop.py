"""The loop that plays engines against each other, for matches, training and benchmarks."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gomoku import Analysis, Color, Limit, Player, Position

Mover = Callable[[Position], Analysis]
"""A player together with its budget."""

OWN_BUDGET = Limit(nodes=1)
"""The limit to give a level, which ignores it."""


class PlayedMove(NamedTuple):
    before: Position
    analysis: Analysis
    after: Position


def mover(player: Player, limit: Limit = OWN_BUDGET) -> Mover:
    return partial(player.analyse, limit=limit)


def play_moves(
    position: Position, black: Mover, white: Mover, max_moves: float = math.inf
) -> Iterator[PlayedMove]:
    """Each move as it is played, until the game is over or has `max_moves` moves in all."""
    while not position.outcome and len(position.moves) < max_moves:
        analysis = (black if position.to_move is Color.BLACK else white)(position)
        before, position = position, position.play(analysis.move)
        yield PlayedMove(before, analysis, position)


def play_out(
    position: Position, black: Mover, white: Mover, max_moves: float = math.inf
) -> Position:
    """The position in which `play_moves` ends."""
    moves = list(play_moves(position, black, white, max_moves))
    return moves[-1].after if moves else position


def play_as(side: Color, position: Position, player: Mover, opponent: Mover) -> Position:
    """The end of a game in which `player` has this side."""
    black, white = (player, opponent) if side is Color.BLACK else (opponent, player)
    return play_out(position, black, white)


def points_of(side: Color, final: Position) -> float:
    """1 for a win and 0 for a loss. A game that was cut short counts as a draw."""
    winner = final.outcome and final.outcome.winner
    return float(winner is side) if winner else 0.5
