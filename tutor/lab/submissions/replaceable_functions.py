"""The four functions that a student may replace. Each goes into a new file with its comment."""

from math import log, sqrt

from gomoku import Point
from tutor.lab.textbook.game import Gomoku
from tutor.lab.textbook.uct import Chooser


# UCT takes the move with the highest score. The move has earned `reward` in `visits` visits,
# of the `parent_visits` that its parent has had.
def selection(reward: float, visits: int, parent_visits: int, c: float) -> float:
    mean = reward / visits
    bonus = sqrt(log(parent_visits) / visits)
    return mean + c * bonus


# UCT judges a new node by this result: 1 if Black wins, 0 if White does, or anything between.
# choose(moves) picks one at random.
def rollout(state: Gomoku, choose: Chooser) -> float:
    while moves := state.moves():
        state = state.play(choose(moves))
    return state.value()


# Alpha-beta judges an unfinished game by this number, from -100000 to 100000.
# The higher it is, the better for Black.
def evaluation(state: Gomoku) -> float:
    black = state.rows(2, "black")
    white = state.rows(2, "white")
    return black - white


# Alpha-beta tries the moves in this order. It prunes most, and so sees furthest, if the best
# come first.
def move_order(state: Gomoku, moves: list[Point]) -> list[Point]:
    return moves
