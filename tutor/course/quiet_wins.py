"""Forced wins that the solver cannot see, because one of their moves threatens nothing yet.

The search proposes that move, and the win counts only once every answer to it is refuted.
"""

from gomoku import Limit, Move, Point, Position, StopSignal, five_points
from tutor.coach.analysis.errors import CancelledError

SEARCH, CLOSER_LOOK = Limit(nodes=20_000), Limit(nodes=120_000)
REFUTE = Limit(nodes=10_000)
# A proof is tried only where the search gives the attacker this chance, in self-play.
PROMISING = 0.92
# A short search can miss the quiet move, so an attacker with this chance gets a closer look.
AHEAD = 0.6
# One question may take so many searches, and so many of the solver's nodes.
MOST_SEARCHES, MOST_NODES = 8, 400_000


class QuietWinFinder:
    """Its budgets are in nodes, so it gives the same answers on any PC."""

    def __init__(self, stop: StopSignal | None = None) -> None:
        from engine import ClassicOptions, ClassicSearch, Solver

        self._solver = Solver()
        self._search = ClassicSearch(ClassicOptions(curve="self-play"), seed=1, memory_mb=4)
        self._stop = stop
        self._searches = self._nodes = 0

    def is_likely(self, position: Position) -> bool:
        """Whether the search expects the side to move to win. It proves nothing."""
        if position.outcome:
            return False
        return self._search.analyse(position, SEARCH, stop=self._stop).win_rate >= PROMISING

    def first_move(self, position: Position) -> Move:
        """A move with which the side to move is proved to win. None shows nothing."""
        self._searches = self._nodes = 0
        move = self._prove(position)
        if self._stop and self._stop.is_set():
            raise CancelledError
        return move

    def _prove(self, position: Position) -> Move:
        if position.outcome or self._searches >= MOST_SEARCHES:
            return None
        self._searches += 1
        if blocks := five_points(position, position.to_move.opponent):
            move = blocks[0] if len(blocks) == 1 and position.is_legal(blocks[0]) else None
        else:
            found = self._search.analyse(position, SEARCH, stop=self._stop)
            if AHEAD <= found.win_rate < PROMISING:
                found = self._search.analyse(position, CLOSER_LOOK, stop=self._stop)
            move = found.move if found.win_rate >= PROMISING else None
        return move if move and self._is_lost(position.play(move)) else None

    def _is_lost(self, position: Position) -> bool:
        if position.outcome:
            return position.outcome.winner is position.to_move.opponent
        # Near the stones first, since a move that holds ends the work.
        moves = sorted(position.legal_points(), key=lambda move: _remoteness(position, move))
        return bool(moves) and all(self._loses(position, move) for move in moves)

    def _loses(self, position: Position, move: Point) -> bool:
        if self._nodes >= MOST_NODES:
            return False
        solution = self._solver.defences(position, REFUTE, moves=[move], stop=self._stop)[move]
        self._nodes += solution.nodes
        return bool(solution.proof or self._prove(position.play(move)))


def _remoteness(position: Position, move: Point) -> int:
    return sum(abs(move.x - stone.x) + abs(move.y - stone.y) for stone in position.stones)
