"""Minimax: try every move, and assume that each player picks the best one.

John von Neumann, "Zur Theorie der Gesellschaftsspiele" (1928), proved the minimax theorem.
Claude Shannon, "Programming a Computer for Playing Chess" (1950), stopped at a fixed depth and
estimated the value there. With b moves at each of d levels, the search visits b^d leaves.

MIN would answer MAX's three moves with 4, 1 and 2, so MAX takes the first:

>>> from tutor.lab.textbook.game import Tree
>>> game = Tree([[4, 9, 7], [1, 8, 6], [11, 5, 2]])
>>> minimax(game, depth=2), best_move(game, depth=2)
(4, 0)

In Gomoku, two plies are enough to see that White must block the four:

>>> from gomoku import parse_position
>>> from tutor.lab.textbook.game import Gomoku
>>> print(best_move(Gomoku(parse_position("a1a2b1b2c1c2d1")), depth=2))
e1

Where chance moves, the value is the average of the outcomes. Donald Michie, "Game-Playing and
Game-Learning Automata" (1966), added that step, and the search is then called expectiminimax.
A toss between 10 and 0 is worth more than a sure 4:

>>> minimax(Tree([4, (10, 0)]), depth=2)
5.0
"""

from tutor.lab.textbook.game import Move, State, expected, is_chance


# fmt: off
def minimax(state: State, depth: int) -> float:
    if depth == 0 or not state.moves():
        return state.value()
    if is_chance(state):
        return expected(state, lambda child:
            minimax(child, depth))
    values = []
    for move in state.moves():
        child = state.play(move)
        value = minimax(child, depth - 1)
        values.append(value)
    if state.is_max():
        return max(values)
    return min(values)
# fmt: on


def best_move(state: State, depth: int) -> Move:
    best = max if state.is_max() else min
    return best(state.moves(), key=lambda move: minimax(state.play(move), depth - 1))
