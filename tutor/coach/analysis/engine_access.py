"""The coach's one way to the engine.

Every budget is in nodes and every search is seeded, so the same questions get the same answers.
That makes grades the same on any PC.
"""

import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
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
from tutor.coach.analysis.board_facts import fact_at, missed_fact
from tutor.coach.analysis.errors import CancelledError
from tutor.coach.analysis.grading import HOLDS, HOPELESS
from tutor.coach.analysis.proof_replay import defend
from tutor.coach.analysis.second_core import SecondCore
from tutor.common.threats import makes_four

if TYPE_CHECKING:
    from engine import ClassicSearch, Solver

SEARCH = Limit(nodes=20_000)
SOLVE = Limit(nodes=20_000)
THOROUGH = Limit(nodes=400_000)
SCAN = Limit(nodes=2_000)
CLOSER_LOOK = Limit(nodes=60_000)
DEEP_LOOK = Limit(nodes=200_000)
GLANCE = Limit(nodes=3_000)

# A closer look is spent only where the search gives one side at least this chance.
PROMISING = 0.7
# Only a search that has seen the end of the game gives more than this.
DECIDED = 0.995
# A game's review has time for only so many closer looks that find nothing, and deep looks.
LOOKS_IN_VAIN = 3
DEEP_LOOKS = 4
# A second defence is offered without a deep look if a closer one leaves it this chance.
CLEARLY_HOLDS = 0.5
# Of the likeliest defences, so many are scanned, and so many survivors are searched.
SCANNED_DEFENCES = 24
SEARCHED_DEFENCES = 4


@dataclass(frozen=True)
class BestMoveAndChance:
    """The coach's move and the chance of the side to move, which is 0 if no defence was found.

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
    """Answers questions about positions, and remembers its answers.

    Once longer searches have taken `nodes`, only a defence still gets one.
    """

    def __init__(
        self, stop: StopSignal | None = None, solve: Limit = SOLVE, nodes: float = math.inf
    ) -> None:
        self._stop, self._solve, self._nodes_left = stop, solve, nodes
        self.second_core = SecondCore()
        self._solutions: dict[Position, Solution] = {}
        self._advice: dict[Position, BestMoveAndChance] = {}
        self._analyses: dict[Position, dict[Limit, Analysis]] = {}
        self._kept_wins: dict[tuple[Position, Move], Proof | None] = {}
        self._deep_wins: dict[Position, Proof | None] = {}
        self._losses: dict[Position, Proof] = {}

    def look_ahead(self, positions: Iterable[Position], limit: Limit = SEARCH) -> None:
        """Offer these searches to the second core, in the order in which they will be needed."""
        for position in map(_after_blocks, positions):
            if position.outcome or (position in self._solutions and self.win(position)):
                continue
            if limit is SEARCH and position not in self._solutions:
                self.second_core.offer(self._run_solver, position)
            if limit not in self._analyses.get(position, ()):
                self.second_core.offer(self._run_search, position, limit)

    def look_deep(self, positions: Iterable[Position]) -> None:
        """A deep look at as many as there are nodes left for, but for one to grade them with."""
        free = dict.fromkeys(map(_after_blocks, positions))
        new = [each for each in free if DEEP_LOOK not in self._analyses.get(each, ())]
        del new[max(0, int(self._nodes_left // _nodes(DEEP_LOOK)) - 1) :]
        self.look_ahead(new, DEEP_LOOK)
        for position in new:
            self._search(position, DEEP_LOOK)
        self._advice.clear()

    def lighter(self) -> "Analyser":
        """One with the usual budget, which the same signal stops."""
        return Analyser(self._stop)

    def solution(self, position: Position) -> Solution:
        if position.outcome:
            return Solution(Verdict.NO_THREAT_WIN)
        if position not in self._solutions:
            self._solutions[position] = self.second_core.result(self._run_solver, position)
        return self._solutions[position]

    def win(self, position: Position) -> Proof | None:
        """The forced win of the side to move, if one is found."""
        return self.solution(position).proof

    def deep_win(self, position: Position) -> Proof | None:
        """Like `win`, with a closer look where the solver is unsure and the search is hopeful."""
        solution = self.solution(position)
        if solution.verdict is not Verdict.UNKNOWN or position in self._deep_wins:
            return solution.proof or self._deep_wins.get(position)
        in_vain = sum(proof is None for proof in self._deep_wins.values())
        chance = self._deepest(position).win_rate
        if chance >= PROMISING and (chance > DECIDED or in_vain < LOOKS_IN_VAIN):
            # A win this hard to find is a long one, and is not worth shortening.
            deeper = _engines.solver.solve(position, CLOSER_LOOK, shortest=False, stop=self._stop)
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
        """If the move is proved to win, the position after it is proved lost."""
        if move is None or (after := position.play(move, allow_forbidden=True)).outcome:
            return
        win = self.win_kept(position, move)
        if not self.deep_win(position) and self.chance_after(position, move) > DECIDED:
            win = self._deep_wins[position] = self.win_with(position, move, CLOSER_LOOK)
        if win:
            self._losses[after] = win
            self._advice.pop(after, None)

    def chance(self, position: Position) -> float:
        """The deepest search's value for the side to move. Only a proof gives 0 or 1."""
        if outcome := position.outcome:
            return 0.5 if outcome.winner is None else float(outcome.winner is position.to_move)
        if position in self._losses:
            return 0.0
        if self.win(position):
            return 1.0
        if block := _only_move(position):
            return self.chance_after(position, block)
        return 1.0 if self.deep_win(position) else round(self._deepest(position).win_rate, 3)

    def chance_after(self, position: Position, move: Move) -> float:
        """The mover's win chance once the move is played."""
        return round(1 - self.chance(position.play(move, allow_forbidden=True)), 3)

    def fall(self, position: Position, move: Move) -> float:
        return self.chance(position) - self.chance_after(position, move)

    def chances(self, position: Position, least: Limit = GLANCE) -> list[float]:
        """What the two deepest searches made of it, if so many had at `least` this budget."""
        if not 0 < (chance := self.chance(position)) < 1 or position.outcome:
            return [chance, chance]
        if block := _only_move(position):
            return [1 - each for each in self.chances(position.play(block), least)]
        return [analysis.win_rate for analysis in self._last_searches(position, least)]

    def glance(self, position: Position) -> float:
        """A rough chance, which is never shown."""
        if (free := _after_blocks(position)).outcome:
            return self.chance(position)
        chance = self._search(free, GLANCE).win_rate
        return chance if free.to_move is position.to_move else 1 - chance

    def is_sure_of_choice(self, position: Position) -> bool:
        """Whether its two deepest searches choose one move."""
        return len({analysis.move for analysis in self._last_searches(position, SEARCH)}) < 2

    def chance_without(self, position: Position, point: Point) -> float:
        """What the side to move would have, if this point were denied them for a move."""
        self._nodes_left -= _nodes(SEARCH)
        return self._run_search(position, SEARCH, point).win_rate

    def choice(self, position: Position) -> Move:
        """The deepest search's move. Unlike `advice`, it is not checked by the solver."""
        return _only_move(position) or self._deepest(position).move

    def deepen(self, position: Position, limit: Limit = CLOSER_LOOK) -> None:
        """Search further, unless it is proved or the nodes are spent."""
        if self._nodes_left > 0:
            self._deepen(position, limit)

    def _deepen(self, position: Position, limit: Limit) -> None:
        """A deep look is given only while some are left."""
        if not 0 < self.chance(position) < 1 or position.outcome:
            return
        self._advice.pop(position, None)
        taken = sum(DEEP_LOOK in searches for searches in self._analyses.values())
        if block := _only_move(position):  # The search of an only move is cut short.
            self._deepen(position.play(block, allow_forbidden=True), limit)
        elif DEEP_LOOK not in self._analyses[position]:
            self._search(position, limit if taken < DEEP_LOOKS else CLOSER_LOOK)

    def _second_opinion(self, position: Position, move: Move, limit: Limit = CLOSER_LOOK) -> float:
        """The mover's win chance after a longer search."""
        self._deepen(position.play(move), limit)
        return self.chance_after(position, move)

    def defences(
        self, position: Position, but: Move = None, among: Sequence[Point] = ()
    ) -> dict[Point, float]:
        """The mover's chance after each likely defence that was worth a deep look."""

        def closer(move: Point) -> float:
            chance = self.chance_after(position, move)
            return chance if chance < HOPELESS else self._second_opinion(position, move)

        moves: list[Move] = [*among] or [self.advice(position).move, *_blocks(position)]
        points = [move for move in dict.fromkeys(moves) if move and move != but]
        self.look_ahead(map(position.play, points))
        hopeful = [move for move in points if self.chance_after(position, move) >= HOPELESS]
        self.look_ahead(map(position.play, hopeful), CLOSER_LOOK)
        likely = {move: closer(move) for move in points}
        chances: dict[Point, float] = {}
        for move in sorted(likely, key=lambda move: (makes_four(position, move), -likely[move])):
            if max(chances.values(), default=0) < HOLDS and likely[move] >= HOPELESS:
                chances[move] = self._second_opinion(position, move, DEEP_LOOK)
            elif not HOLDS <= likely[move] < CLEARLY_HOLDS:
                chances[move] = likely[move]
        if not among and max(chances.values(), default=0) < HOLDS:
            self._deepen(position, DEEP_LOOK)
            found = self.choice(position)
            if found and found not in (but, *chances) and not missed_fact(position, found):
                chances[found] = min(self.chance(position), closer(found))
        return chances

    def longest_block(self, position: Position) -> Move:
        """In a lost game, the block that puts off the end longest."""

        def plies(block: Point) -> float:
            win = self.win(position.play(block))
            return win.plies if win else math.inf

        return max(_blocks(position), key=plies, default=None)

    def likely_play(self, position: Position) -> Iterator[Point]:
        """Best play by both sides, as the deepest search so far expects it."""
        line: list[Move] = []
        while not position.outcome:
            if not line and (block := _only_move(position)) and position.is_legal(block):
                line = [block]
            line = line or list(self._deepest(position, GLANCE).line)
            if not line or (move := line.pop(0)) is None or not position.is_legal(move):
                return
            yield move
            position = position.play(move)

    def advice(self, position: Position) -> BestMoveAndChance:
        if position not in self._advice:
            self._advice[position] = self._advise(position)
        return self._advice[position]

    def _advise(self, position: Position) -> BestMoveAndChance:
        if proof := self.deep_win(position):
            return BestMoveAndChance(proof.move, 1.0, proof)
        move, chance = self.choice(position), self.chance(position)
        if missed_fact(position, move) or not position.is_legal(move):
            move = self.longest_block(position) or self._deepest(position).move
        refute = self.deep_win if chance < 1 - PROMISING else self.win
        refutation = refute(position.play(move))
        if win := self._losses.get(position):
            return BestMoveAndChance(
                move, 0.0, refutation=refutation or defend(position, win, move)[1]
            )
        if refutation is None:
            return BestMoveAndChance(move, chance)
        lost = BestMoveAndChance(move, 0.0, refutation=refutation)
        if five_points(position, position.to_move.opponent):
            return lost
        held = self._unrefuted(position, refutation)
        return max(held, key=lambda advice: advice.win_rate, default=lost)

    def _unrefuted(self, position: Position, refutation: Proof) -> Iterator[BestMoveAndChance]:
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
            if not self.deep_win(position.play(move)):
                yield BestMoveAndChance(move, self.chance_after(position, move))

    def _deepest(self, position: Position, least: Limit = SEARCH) -> Analysis:
        limits = (least, *self._analyses.get(position, ()))
        return self._search(position, max(limits, key=_nodes))

    def _last_searches(self, position: Position, least: Limit) -> list[Analysis]:
        searches = self._analyses.get(position, {})
        limits = sorted(searches, key=_nodes)[-2:]
        return [searches[limit] for limit in limits if _nodes(limit) >= _nodes(least)]

    def _search(self, position: Position, limit: Limit) -> Analysis:
        searches = self._analyses.setdefault(position, {})
        if limit not in searches:
            searches[limit] = self.second_core.result(self._run_search, position, limit)
            self._nodes_left -= _nodes(limit) if _nodes(limit) > _nodes(SEARCH) else 0
        return searches[limit]

    # These two may run on either core, so they read nothing that changes.

    def _run_search(self, position: Position, limit: Limit, *denied: Point) -> Analysis:
        """One that is cut off as its favourite turns out to lose has only glanced at the others."""
        depths: list[Analysis] = []
        analysis = _engines.searcher.analyse(
            position, limit, stop=self._stop, on_progress=depths.append, exclude=denied
        )
        self._check_stop()
        lost = depths[-1].move if depths and analysis.depth < depths[-1].depth else None
        if lost and _nodes(limit) > _nodes(SEARCH) and len(denied) < 2:
            others = self._run_search(position, CLOSER_LOOK, *denied, lost)
            return others if others.move and others.depth >= analysis.depth else analysis
        return analysis

    def _run_solver(self, position: Position) -> Solution:
        solution = _engines.solver.solve(position, self._solve, stop=self._stop)
        self._check_stop()
        return solution

    def _check_stop(self) -> None:
        if self._stop and self._stop.is_set():
            raise CancelledError


def _nodes(limit: Limit) -> int:
    return limit.nodes or 0


def _after_blocks(position: Position) -> Position:
    """The first position from here in which no four must be blocked."""
    while not position.outcome and (block := _only_move(position)):
        position = position.play(block, allow_forbidden=True)
    return position


def _blocks(position: Position) -> tuple[Point, ...]:
    """The points that block the opponent's most urgent threat."""
    fact = fact_at(position)
    return fact.answers if fact and not fact.kind.is_own else ()


@lru_cache(maxsize=512)
def _only_move(position: Position) -> Move:
    """The block of a four, even a forbidden one, unless the mover has five to make."""
    blocks = five_points(position, position.to_move.opponent)
    if not blocks or five_points(position, position.to_move):
        return None
    return max(blocks, key=position.is_legal)
