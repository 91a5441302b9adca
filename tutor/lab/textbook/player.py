"""The textbook's searches as players of any game: a budget, and the choice of a move."""

from __future__ import annotations

import random
import time
from contextlib import suppress
from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

from gomoku import Limit, StopSignal
from tutor.lab.textbook.alphabeta import alphabeta
from tutor.lab.textbook.game import Move, State, is_chance
from tutor.lab.textbook.minimax import minimax
from tutor.lab.textbook.uct import Node, Rollout, Selection, playout, simulate, ucb1

SEARCHES = ("minimax", "alphabeta", "uct")
WIN = 1_000_000
"""A game that guesses values gives a won one about this much, and less the longer it lasted."""


class BudgetSpentError(Exception):
    """It ends a search from inside, so that the search needs no clock of its own."""


class SearchBudget:
    def __init__(self, limit: Limit, stop: StopSignal | None = None) -> None:
        self.nodes, self._stop = 0, stop
        self._most = inf if limit.nodes is None else limit.nodes
        self._deadline = time.monotonic() + (inf if limit.seconds is None else limit.seconds)

    def spend(self) -> None:
        is_stopped = self._stop is not None and self._stop.is_set()
        if self.nodes >= self._most or time.monotonic() > self._deadline or is_stopped:
            raise BudgetSpentError
        self.nodes += 1


class Counted:
    """The same game, in which each move is paid for out of a budget."""

    def __init__(self, state: State, budget: SearchBudget) -> None:
        self._state, self._budget = state, budget
        self.is_max, self.moves, self.value = state.is_max, state.moves, state.value
        self.by_chance = is_chance(state)

    def play(self, move: Move) -> Counted:
        self._budget.spend()
        return Counted(self._state.play(move), self._budget)


class ChosenMove(NamedTuple):
    """`depth` is the deepest search that was finished, or 0 for UCT."""

    move: Move
    nodes: int
    depth: int = 0


@dataclass(frozen=True)
class TextbookPlayer:
    search: str
    limit: Limit
    depth: int = 30
    c: float = sqrt(2)
    score: Selection = ucb1
    rollout: Rollout = playout

    def choose(
        self, state: State, dice: random.Random, stop: StopSignal | None = None
    ) -> ChosenMove:
        budget = SearchBudget(self.limit, stop)
        if self.search != "uct":
            return self._deepen(state, dice, budget)
        root, budget.nodes = Node(state), 1  # However small the budget, one simulation is run.
        with suppress(BudgetSpentError):
            while True:
                simulate(root, self.c, dice.choice, self.score, self.rollout)
                budget.spend()
        return ChosenMove(root.favourite(), root.visits)

    def _deepen(self, state: State, dice: random.Random, budget: SearchBudget) -> ChosenMove:
        """Search one move deeper each time, the best move so far first. The dice settle ties."""
        root, moves, finished = Counted(state, budget), list(state.moves()), 0
        dice.shuffle(moves)
        sign = 1 if state.is_max() else -1
        with suppress(BudgetSpentError):
            for depth in range(self.depth):
                best = -inf
                for move in moves.copy():
                    if self.search == "minimax":
                        value = minimax(root.play(move), depth)
                    else:
                        value = alphabeta(
                            root.play(move), depth, *sorted((sign * best, sign * inf))
                        )
                    if sign * value > best:
                        best = sign * value
                        moves.insert(0, moves.pop(moves.index(move)))
                finished = depth + 1
                if abs(best) > 0.99 * WIN or len(moves) == 1:
                    break
        return ChosenMove(moves[0], budget.nodes, finished)
