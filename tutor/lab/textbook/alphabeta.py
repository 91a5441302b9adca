"""Alpha-beta: the value of minimax, without the moves that cannot change it.

Donald Knuth and Ronald Moore, "An Analysis of Alpha-Beta Pruning" (1975), prove it right, and
show that with the best move always first it visits about b^(d/2) leaves instead of b^d.

On the way to a node, MAX has already been offered the value `a` (alpha) and MIN the value `b`
(beta). Only values between them matter. A result outside that window is only a bound.

>>> from math import inf
>>> from tutor.lab.textbook.game import Tree
>>> alphabeta(Tree([[4, 9, 7], [1, 8, 6], [11, 5, 2]]), 2, -inf, inf)
4

MAX's first move is worth 4. The second is worth at most 1 as soon as its first leaf is seen, so
its other leaves are pruned. They need not even be numbers:

>>> alphabeta(Tree([[4, 9, 7], [1, "never", "seen"], [11, 5, 2]]), 2, -inf, inf)
4

An average of bounds would be wrong, so each outcome of chance is searched with the whole window.
"""

from math import inf

from tutor.lab.textbook.game import State, expected, is_chance


# fmt: off
def alphabeta(state: State, depth: int,
              a: float, b: float) -> float:
    if depth == 0 or not state.moves():
        return state.value()
    if is_chance(state):
        return expected(state, lambda child:
            alphabeta(child, depth, -inf, inf))
    best = -inf if state.is_max() else inf
    for move in state.moves():
        child = state.play(move)
        v = alphabeta(child, depth - 1, a, b)
        if state.is_max():
            best = max(best, v)
            a = max(a, v)
        else:
            best = min(best, v)
            b = min(b, v)
        if a >= b:
            break  # cut-off
    return best
# fmt: on
