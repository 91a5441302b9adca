"""The coach's one way to the engine.

Every budget is in nodes and every search is seeded, so the same questions get the same answers.
That makes grades the same on any PC.
"""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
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
from tutor.coach.analysis.errors import CancelledError
from tutor.coach.analysis.grading import HOLDS, HOPELESS, tempered
from tutor.coach.analysis.proofs import defend
from tutor.common.threats import blocking_points, makes_four, urgent_threats

if TYPE_CHECKING:
    from engine import ClassicSearch, Solver

SEARCH = Limit(nodes=12_000)
SOLVE = Limit(nodes=20_000)
THOROUGH = Limit(nodes=400_000)
SCAN = Limit(nodes=2_000)
CLOSER_LOOK = Limit(nodes=60_000)
SECOND_OPINION = Limit(nodes=40_000)
DEEP_LOOK = Limit(nodes=200_000)
GLANCE = Limit(nodes=3_000)

# A closer look is spent only where the search gives one side at least this chance.
PROMISING = 0.8
# A game's review has time for only so many closer looks that find nothing, and deep looks.
LOOKS_IN_VAIN = 3
DEEP_LOOKS = 6
# A second defence is offered without a deep look if a closer one leaves it this chance.
CLEARLY_HOLDS = 0.5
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


class Analyser:
    """Answers questions about positions, and remembers its answers."""

    def __init__(self, stop: StopSignal | None = None, solve: Limit = SOLVE) -> None:
        self._stop = stop
        self._solve = solve
        self._solutions: dict[Position, Solution] = {}
        self._advice: dict[Position, Advice] = {}
        self._analyses: dict[Position, dict[Limit, Analysis]] = {}
        self._kept_wins: dict[tuple[Position, Move], Proof | None] = {}
        self._deep_wins: dict[Position, Proof | None] = {}

    def lighter(self) -> "Analyser":
        """One with the usual budget, which the same signal stops."""
        return Analyser(self._stop)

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

    def deep_win(self, position: Position, *, insist: bool = False) -> Proof | None:
        """Like `win`, with a closer look where the solver is unsure and the search is hopeful.

        After a few looks in vain, only a caller who insists gets another.
        """
        solution = self.solution(position)
        if solution.verdict is not Verdict.UNKNOWN or self._search(position).win_rate < PROMISING:
            return solution.proof
        in_vain = sum(proof is None for proof in self._deep_wins.values())
        if position not in self._deep_wins and (insist or in_vain < LOOKS_IN_VAIN):
            deeper = _engines.solver.solve(position, CLOSER_LOOK, stop=self._stop)
            self._check_stop()
            self._deep_wins[position] = deeper.proof
        return self._deep_wins.get(position)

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

    def win_kept(self, position: Position, move: Move) -> Proof | None:
        """How the win of a position that has one goes on after this move."""
        win = self.deep_win(position)
        if win is None or move is None or move == win.move:
            return win if move else None
        if (position, move) not in self._kept_wins:
            self._kept_wins[position, move] = self.win_with(position, move, CLOSER_LOOK)
        return self._kept_wins[position, move]

    def recall(self, position: Position, move: Move) -> None:
        """If the move is proved to win, no defence to it may be advised as one that holds."""
        if (win := self.win_kept(position, move)) and not (after := position.play(move)).outcome:
            defence = win.longest_defence(after)
            if after.is_legal(defence):  # In Renju the only block may be forbidden.
                refutation = defend(after, win, defence)[1]
                self._advice[after] = Advice(defence, 0.0, refutation=refutation)

    def chance_after(self, position: Position, move: Move) -> float:
        """The mover's win chance once the move is played."""
        after = position.play(move, allow_forbidden=True)
        if outcome := after.outcome:
            return 0.5 if outcome.winner is None else float(outcome.winner is position.to_move)
        return 1 - self.advice(after).win_rate

    def second_opinion(
        self, position: Position, move: Move, limit: Limit = SECOND_OPINION
    ) -> float:
        """The mover's win chance after a longer search."""
        after = position.play(move)
        # The search of an only move is cut short, so step over it.
        while not after.outcome and not five_points(after, after.to_move):
            blocks = five_points(after, after.to_move.opponent)
            if len(blocks) != 1 or not after.is_legal(blocks[0]):
                return self._search(after, limit).win_rate_for(position.to_move)
            after = after.play(blocks[0])
        return self.chance_after(position, move)

    def defences(self, position: Position, but: Move = None) -> dict[Point, float]:
        """The mover's chance after each likely defence that was worth a deep look."""

        def closer(move: Point) -> float:
            chance = self.chance_after(position, move)
            return chance if chance < HOPELESS else self.second_opinion(position, move, CLOSER_LOOK)

        moves = dict.fromkeys([self.advice(position).move, *_blocks(position)])
        likely = {move: closer(move) for move in moves if move and move != but}
        chances: dict[Point, float] = {}
        for move in sorted(likely, key=lambda move: (makes_four(position, move), -likely[move])):
            if max(chances.values(), default=0) < HOLDS:
                is_lost = likely[move] < HOPELESS
                chances[move] = likely[move] if is_lost else self.deep_opinion(position, move)
            elif likely[move] >= CLEARLY_HOLDS:
                chances[move] = likely[move]
        if max(chances.values(), default=0) < HOLDS:
            found = self._search(position, self._deep_look())
            if found.win_rate >= HOPELESS and found.move and found.move not in (but, *chances):
                chances[found.move] = min(found.win_rate, closer(found.move))
        return chances

    def deep_opinion(self, position: Position, move: Point) -> float:
        return self.second_opinion(position, move, self._deep_look())

    def _deep_look(self) -> Limit:
        taken = sum(DEEP_LOOK in searches for searches in self._analyses.values())
        return DEEP_LOOK if taken < DEEP_LOOKS else CLOSER_LOOK

    def longest_block(self, position: Position, threat: Proof) -> Move:
        """In a lost game, the block that puts off the end longest, if any puts it off."""

        def plies(block: Point) -> float:
            win = self.win(position.play(block))
            return win.plies if win else math.inf

        block = max(_blocks(position), key=plies, default=None)
        return block if block and plies(block) >= 2 * threat.plies + 1 else None

    def likely_play(self, position: Position) -> Iterator[Point]:
        """Best play by both sides, as the deepest search so far expects it."""
        searches = self._analyses.get(position, {})
        line = list(max(searches.values(), key=lambda each: each.nodes).line if searches else ())
        advice = self._advice.get(position)
        if advice and len(searches) < 2 and line[:1] != [advice.move]:
            line = [advice.move]
        while not position.outcome:
            line = line or list(self._search(position, GLANCE).line)
            if not line or (move := line.pop(0)) is None or not position.is_legal(move):
                return
            yield move
            position = position.play(move)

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
        held = self._unrefuted(position, refutation)
        return max(held, key=lambda advice: advice.win_rate, default=lost)

    def _unrefuted(self, position: Position, refutation: Proof) -> Iterator[Advice]:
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

    def _search(self, position: Position, limit: Limit = SEARCH) -> Analysis:
        searches = self._analyses.setdefault(position, {})
        if limit not in searches:
            analysis = _engines.searcher.analyse(position, limit, stop=self._stop)
            self._check_stop()
            chance = tempered(analysis.win_rate, len(position.stones))
            searches[limit] = replace(analysis, win_rate=chance)
        return searches[limit]

    def _check_stop(self) -> None:
        if self._stop and self._stop.is_set():
            raise CancelledError


def _blocks(position: Position) -> list[Point]:
    """The points that block the opponent's most urgent threat."""
    threats = urgent_threats(position)[:1]
    return [point for shape in threats for point in blocking_points(position, shape)]
