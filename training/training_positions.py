"""The positions of self-play games that are worth learning from, and their targets."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from scipy import special

from engine.kernels import (
    LINKED_FOURS,
    MAKES_FIVE,
    QUICK_PLIES,
    SCORE_UNIT,
    Array,
    Board,
    BoardHolder,
    cell_of,
    find_vcf,
    first_at_least,
    make,
    outcome_in_sight,
)
from gomoku import Move, Position, Rules, parse_moves
from training.self_play import SelfPlayGame
from tutor.lab.learning.td import lambda_returns

Columns = TypeVar("Columns", bound=tuple[Array, ...])


def targets_of(game: SelfPlayGame) -> list[float]:
    """λ-returns over the search's scores. A game's result enters as its last score, a forced win.

    A stray move says nothing of the position before it, so the return is cut there.
    """
    played, bests = game["moves"].split()[-len(game["verdicts"]) :], game["verdicts"]
    values = [float(special.expit(score / SCORE_UNIT)) for _, score in bests]
    return lambda_returns(values, [at for at, (best, _) in enumerate(bests) if played[at] != best])


def quiet_positions(
    holder: BoardHolder, games: Iterable[SelfPlayGame]
) -> Iterator[tuple[Board, Move, int, float]]:
    """The board in each position, with the search's move and score, and the target.

    Positions with a four to block or a VCF are left out: no search evaluates them.
    """
    for game in games:
        moves, verdicts = parse_moves(game["moves"]), game["verdicts"]
        opening = len(moves) - len(verdicts)
        board = holder.load(Position(Rules(game["rule"]), tuple(moves[:opening])))
        bests = parse_moves(" ".join(best for best, _ in verdicts))
        for at, target in enumerate(targets_of(game)):
            is_forced = outcome_in_sight(board) or first_at_least(
                board, board.to_move ^ 1, MAKES_FIVE
            )
            if not (is_forced or find_vcf(board, QUICK_PLIES, LINKED_FOURS)):
                yield board, bests[at], verdicts[at][1], target
            make(board, cell_of(moves[opening + at]))


def joined(parts: Sequence[Columns]) -> Columns:
    """The samples of several jobs as one named tuple of arrays."""
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))
