"""The coach's one way to the engine.

Every budget is in nodes and every search is seeded, so an answer depends on the position alone.
That makes grades the same on any PC, and makes hints, the guard and the review agree.
"""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from gomoku import (
    Analysis,
    Limit,
    Move,
    Point,
    Position,
    Proof,
    Solution,
    StopSignal,
    Verdict,
    five_points,
)
from tutor.coach.errors import CancelledError

if TYPE_CHECKING:
    from engine import ClassicSearch, Solver

SEARCH = Limit(nodes=25_000)
SOLVE = Limit(nodes=20_000)
THOROUGH = Limit(nodes=400_000)
SCAN = Limit(nodes=2_000)
CLOSER_LOOK = Limit(nodes=120_000)
SECOND_OPINION = Limit(nodes=80_000)

# A closer look is spent only where the search gives one side at least this chance.
PROMISING = 0.8
# Of the likeliest defences, so many are scanned, and so many survivors are searched.
SCANNED_DEFENCES = 24
SEARCHED_DEFENCES = 4


@dataclass(frozen=True)
class Advice:
    """The coach's move and the chance of the side to move.

    `proof` is that side's forced win. `refutation` is the opponent's, after `move`, when no
    defence was found.
    """

    move: Move
    win_rate: float
    proof: Proof | None = None
    refutation: Proof | None = None


class _Engines(threading.local):
    """A pair for each thread, since a hint may be asked for while a review runs."""

    @cached_property
    def solver(self) -> "Solver":
        from engine import Solver

        return Solver()

    @cached_property
    def searcher(self) -> "ClassicSearch":
        from engine import ClassicSearch

        return ClassicSearch(seed=1, memory_mb=4)


_engines = _Engines()


class Examiner:
    """Answers questions about positions, and remembers its answers."""

    def __init__(self, stop: StopSignal | None = None, solve: Limit = SOLVE) -> None:
        self._stop = stop
        self._solve = solve
        self._solutions: dict[Position, Solution] = {}
        self._advice: dict[Position, Advice] = {}
        self._analyses: dict[Position, Analysis] = {}
        self._deep_wins: dict[Position, Proof | None] = {}

    def solution(self, position: Position) -> Solution:
        if position.outcome:
            return Solution(Verdict.NO_THREAT_WIN)
        if position not in self._solutions:
            solution = _engines.solver.solve(position, self._solve, stop=self._stop)
            self._check_stop()
            self._solutions[position] = solution
        return self._solutions[position]

    def win(self, position: Position) -> Proof | None:
        """The forced win of the side to move, if one is found."""
        return self.solution(position).proof

    def deep_win(self, position: Position) -> Proof | None:
        """Like `win`, with a closer look where the solver is unsure and the search is hopeful."""
        solution = self.solution(position)
        if solution.verdict is not Verdict.UNKNOWN or self._search(position).win_rate < PROMISING:
            return solution.proof
        if position not in self._deep_wins:
            deeper = _engines.solver.solve(position, CLOSER_LOOK, stop=self._stop)
            self._check_stop()
            self._deep_wins[position] = deeper.proof
        return self._deep_wins[position]

    def threat(self, position: Position) -> Proof | None:
        """The win that the opponent would have if it were their turn."""
        return self.win(position.as_setup(position.to_move.opponent))

    def win_with(self, position: Position, move: Point, limit: Limit | None = None) -> Proof | None:
        """A forced win that starts with this move."""
        solutions = _engines.solver.winning_moves(
            position, limit or self._solve, moves=[move], stop=self._stop
        )
        self._check_stop()
        return solutions[move].proof if move in solutions else None

    def stops(self, position: Position, move: Point, win: Proof) -> bool:
        """Whether no win is found after the move, and one as quick as `win` is ruled out."""
        after = position.play(move)
        if self.deep_win(after):
            return False
        solution = self.solution(after)
        if solution.verdict is Verdict.UNKNOWN:
            solution = _engines.solver.solve(
                after, self._solve, max_plies=win.plies, stop=self._stop
            )
            self._check_stop()
        return solution.verdict is Verdict.NO_THREAT_WIN

    def chance_after(self, position: Position, move: Move) -> float:
        """The mover's win chance once the move is played."""
        after = position.play(move, allow_forbidden=True)
        if outcome := after.outcome:
            return 0.5 if outcome.winner is None else float(outcome.winner is position.to_move)
        return 1 - self.advice(after).win_rate

    def second_opinion(self, position: Position, move: Move) -> float:
        """The mover's win chance after a longer search."""
        after = position.play(move)
        if after.outcome or five_points(after, position.to_move):
            return self.chance_after(position, move)
        analysis = _engines.searcher.analyse(after, SECOND_OPINION, stop=self._stop)
        self._check_stop()
        return 1 - analysis.win_rate

    def advice(self, position: Position) -> Advice:
        advice = self._first_advice(position)
        is_forced = advice.move in five_points(position, position.to_move.opponent)
        if advice.proof or advice.refutation or not is_forced:
            return advice
        # A four may only put off a loss, which shows once it has been blocked.
        blocked = position.play(advice.move)
        if blocked.outcome:
            return advice
        return Advice(advice.move, 1 - self._first_advice(blocked).win_rate)

    def _first_advice(self, position: Position) -> Advice:
        if position not in self._advice:
            self._advice[position] = self._advise(position)
        return self._advice[position]

    def _advise(self, position: Position) -> Advice:
        if proof := self.deep_win(position):
            return Advice(proof.move, 1.0, proof)
        analysis = self._search(position)
        refute = self.deep_win if analysis.win_rate < 1 - PROMISING else self.win
        refutation = refute(position.play(analysis.move))
        if refutation is None:
            return Advice(analysis.move, analysis.win_rate)
        lost = Advice(analysis.move, 0.0, refutation=refutation)
        if five_points(position, position.to_move.opponent):
            return lost
        held = self._defences(position, refutation)
        return max(held, key=lambda advice: advice.win_rate, default=lost)

    def _defences(self, position: Position, refutation: Proof) -> Iterator[Advice]:
        """The search's move loses by force: these are moves for which no such loss is found."""
        from engine import move_priors

        priors = move_priors(position)
        likely = sorted(priors, key=lambda move: (-priors[move], move))[:SCANNED_DEFENCES]
        moves = dict.fromkeys([refutation.move, *likely, *refutation.replies])
        scanned = _engines.solver.defences(position, SCAN, moves=moves, stop=self._stop)
        self._check_stop()
        hopeful = (move for move, solution in scanned.items() if solution.proof is None)
        unrefuted = (move for move in hopeful if not self.win(position.play(move)))
        for move in islice(unrefuted, SEARCHED_DEFENCES):
            after = position.play(move)
            if after.outcome:
                yield Advice(move, 0.5)
            elif not self.deep_win(after):
                yield Advice(move, 1 - self._search(after).win_rate)

    def _search(self, position: Position) -> Analysis:
        if position not in self._analyses:
            analysis = _engines.searcher.analyse(position, SEARCH, stop=self._stop)
            self._check_stop()
            self._analyses[position] = analysis
        return self._analyses[position]

    def _check_stop(self) -> None:
        if self._stop and self._stop.is_set():
            raise CancelledError
