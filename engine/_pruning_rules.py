"""Where classic search spends its depth. Each of these is a bet, which a match has to justify."""

from engine._board import count
from engine._board_memory import Board
from engine._classic_state import ClassicState
from engine._jit import kernel
from engine._shapes import MAKES_FIVE, MAKES_OPEN_FOUR

NULL_MOVE_DEPTH = 4
"""A pass is tried only with this much depth left."""


@kernel
def move_cost(board: Board, search: ClassicState) -> float:
    """Threat extensions: answers to a threat are few, so they use up less than a ply of depth."""
    opponent = board.to_move ^ 1
    if search.extensions and count(board, opponent, MAKES_FIVE):
        return 0.0
    return 0.62 if search.extensions and count(board, opponent, MAKES_OPEN_FOUR) else 1.0


@kernel
def reduction_for(
    search: ClassicState, depth: float, rank: int, behind: float, is_main: bool
) -> float:
    """Late move reductions: how much less deep to look at a move whose prior is `behind`."""
    if not search.reductions or depth < 2:
        return 0.0
    plies = search.logarithm[int(depth)] * (0.45 * search.logarithm[rank + 1] + 0.2 * behind)
    return max(0.0, min(float(plies) - 0.8 * is_main, depth - 1.5))


@kernel
def is_too_late(depth: float, rank: int, behind: float, is_improving: bool) -> bool:
    """Late move pruning: whether a move and all after it are too unlikely at this depth."""
    most_moves = (1.61 + 0.665 * depth * (1 + 0.12 * depth)) * (1 + 0.4 * is_improving)
    return rank >= most_moves or behind > 2.25 + 0.5 * depth


@kernel
def is_far_below(estimate: int, alpha: int, depth: float) -> bool:
    """Razoring."""
    return depth < 2.5 and estimate + 68 * (depth + 1) < alpha


@kernel
def is_far_above(estimate: int, beta: int, depth: float, improves: bool, threatened: bool) -> bool:
    """Futility pruning."""
    return estimate - max(70 * (depth - 0.7 * improves) + 280 * threatened, 0.0) >= beta
