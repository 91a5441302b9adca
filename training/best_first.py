"""Best-first minimax: deepens the line that both sides like best, a position at a time."""

from collections.abc import Collection

from engine import ClassicSearch
from gomoku import Color, Limit, Move, Point, Position

SETTLED = 0.47
"""A line is not followed further once its win rate is this far from a half."""


class BestFirstTree:
    """Rates are Black's. Every position knows its best move that has not been followed yet.

    With `passed_over`, the mover must do without that many of their best moves at the root.
    """

    def __init__(
        self,
        position: Position,
        search: ClassicSearch,
        nodes: int,
        passed_over: int = 0,
        excluded: Collection[Point] = (),
    ) -> None:
        self._position, self._search, self._nodes = position, search, nodes
        self._passed_over, self._excluded = passed_over, excluded
        self._searched: dict[Point, tuple[float, tuple[Move, ...]]] = {}
        self._followed: dict[Point, BestFirstTree] = {}
        for _move in range(passed_over + 1):
            self._search_another_move()

    def rate(self) -> float:
        return self._ranked()[self._passed_over][0]

    def line(self) -> tuple[Move, ...]:
        move = self._chosen()
        if move in self._followed:
            return move, *self._followed[move].line()
        return self._searched[move][1]

    def deepen(self) -> None:
        move = self._chosen()
        if move in self._followed:
            self._followed[move].deepen()
        elif abs(self._rate_of(move) - 0.5) < SETTLED:
            after = self._position.play(move)
            self._followed[move] = BestFirstTree(after, self._search, self._nodes)
            self._search_another_move()

    def _search_another_move(self) -> None:
        excluded = [*self._searched, *self._excluded]
        found = self._search.analyse(self._position, Limit(nodes=self._nodes), exclude=excluded)
        if found.move:
            self._searched.setdefault(found.move, (found.win_rate_for(Color.BLACK), found.line))

    def _rate_of(self, move: Point) -> float:
        return self._followed[move].rate() if move in self._followed else self._searched[move][0]

    def _chosen(self) -> Point:
        return self._ranked()[self._passed_over][1]

    def _ranked(self) -> list[tuple[float, Point]]:
        """Each rate is worked out once: twice would double the cost with every move of a line."""
        rated = [(self._rate_of(move), move) for move in self._searched]
        is_black = self._position.to_move is Color.BLACK
        return sorted(rated, key=lambda pair: pair[0], reverse=is_black)
