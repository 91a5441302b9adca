"""A position of either game, as the textbook's `State`. Red is MAX.

It holds only what both players can see, so no search can learn what lies face down.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from tutor.i18n import N_
from tutor.lab.textbook.player import WIN
from tutor.lab.xiangqi.board import EMPTY, SIDES, PieceMove, moved, movement
from tutor.lab.xiangqi.evaluation import VALUES, SideEvaluation, side_value
from tutor.lab.xiangqi.pieces import RevealedPiece

QUIET_PLIES = 120
"""Sixty moves each, with nothing captured or turned up, draw the game."""
_PREY = VALUES | {"x": 300, EMPTY: 0}
_PREY |= {piece.upper(): value for piece, value in _PREY.items()}


class XiangqiEnding(Enum):
    CHECKMATE = N_("checkmate")
    STALEMATE = N_("the other side has no legal move")
    PERPETUAL_CHECK = N_("perpetual check loses")
    REPETITION = N_("the same position came three times")
    NO_CAPTURE = N_("sixty moves each passed with no capture")


class XiangqiResult(NamedTuple):
    """`points` are Red's: 1, 0.5 or 0."""

    points: float
    ending: XiangqiEnding


@dataclass(slots=True)
class Xiangqi:
    """`unseen` lists the pieces of both sides that nobody has seen yet, in sorted order.

    `turning` holds the pieces to turn up before the next move: `u` for the one that has just
    moved, and `x` for one captured face down. `earlier` has the boards since the last capture.
    """

    board: str
    is_red: bool = True
    is_co_up: bool = False
    unseen: str = ""
    quiet: int = 0
    plies: int = 0
    earlier: tuple[str, ...] = ()
    turning: str = ""
    _moves: Sequence[PieceMove | RevealedPiece] | None = field(
        default=None, init=False, compare=False, repr=False
    )

    @property
    def by_chance(self) -> bool:
        return bool(self.turning)

    def is_max(self) -> bool:
        return self.is_red

    def moves(self) -> Sequence[PieceMove | RevealedPiece]:
        """Captures come first, the largest prey and the smallest hunter leading."""
        if self._moves is None:
            board = self.board
            if self.turning:
                own = SIDES[self.turning[0].isupper()]
                self._moves = [RevealedPiece(piece) for piece in self.unseen if piece in own]
            elif self._ended_by_history():
                self._moves = []
            else:
                self._moves = sorted(
                    self.legal_moves(),
                    key=lambda move: (
                        (prey := _PREY[board[move[1]]]) and _PREY[board[move[0]]] - 100 * prey
                    ),
                )
        return self._moves

    def play(self, move: PieceMove | RevealedPiece) -> Xiangqi:
        board = self.board
        if isinstance(move, RevealedPiece):
            if self.turning[0] in "Uu":
                board = board.replace(self.turning[0], move.piece)
            unseen = self.unseen.replace(move.piece, "", 1)
            return replace(self, board=board, unseen=unseen, turning=self.turning[1:])
        piece, prey, turning = board[move.origin], board[move.target], ""
        if piece in "Xx":
            piece = turning = "U" if self.is_red else "u"
        if prey in "Xx":
            turning += prey
        is_quiet = prey == EMPTY and not turning
        return Xiangqi(
            moved(board, move, piece),
            not self.is_red,
            self.is_co_up,
            self.unseen,
            self.quiet + 1 if is_quiet else 0,
            self.plies + 1,
            (*self.earlier, board) if is_quiet else (),
            turning,
        )

    def value(self) -> float:
        """Red's evaluation less Black's. A sooner win is worth more than a later one."""
        reach = self._reach(self.is_red)
        if result := self._result(reach):
            return (2 * result.points - 1) * (WIN - self.plies)
        lead = sum(self.parts(self.is_red, reach)) - sum(self.parts(not self.is_red))
        return lead if self.is_red else -lead

    def parts(self, is_red: bool, reach: list[PieceMove] | None = None) -> SideEvaluation:
        return side_value(self.board, self.unseen, is_red, len(reach or self._reach(is_red)))

    def legal_moves(self) -> Iterator[PieceMove]:
        """Those that the pieces allow, even where a repetition has ended the game."""
        return movement(self.is_co_up).legal(self.board, self.is_red, self._reach(self.is_red))

    @property
    def in_check(self) -> bool:
        return movement(self.is_co_up).in_check(self.board, self.is_red)

    @property
    def result(self) -> XiangqiResult | None:
        return self._result(self._reach(self.is_red))

    def _reach(self, is_red: bool) -> list[PieceMove]:
        return movement(self.is_co_up).reach(self.board, is_red)

    def _result(self, reach: list[PieceMove]) -> XiangqiResult | None:
        if self.turning:
            return None
        if not any(movement(self.is_co_up).legal(self.board, self.is_red, reach)):
            ending = XiangqiEnding.CHECKMATE if self.in_check else XiangqiEnding.STALEMATE
            return XiangqiResult(float(not self.is_red), ending)
        return self._ended_by_history()

    def _ended_by_history(self) -> XiangqiResult | None:
        same_turn = self.earlier[-2::-2]
        if same_turn.count(self.board) < 2:
            is_drawn = self.quiet >= QUIET_PLIES
            return XiangqiResult(0.5, XiangqiEnding.NO_CAPTURE) if is_drawn else None
        turns = same_turn.index(self.board, same_turn.index(self.board) + 1) + 1
        in_check = movement(self.is_co_up).in_check
        is_hounded = all(in_check(board, self.is_red) for board in same_turn[:turns])
        is_hounding = all(in_check(board, not self.is_red) for board in self.earlier[::-2][:turns])
        if is_hounded == is_hounding:
            return XiangqiResult(0.5, XiangqiEnding.REPETITION)
        return XiangqiResult(float(is_hounded == self.is_red), XiangqiEnding.PERPETUAL_CHECK)


def count_sequences(state: Xiangqi, depth: int) -> int:
    """Sequences also differ by the kinds of piece that are turned up between their moves."""
    if depth == 0:
        return 1
    if state.turning:
        return sum(count_sequences(state.play(kind), depth) for kind in set(state.moves()))
    if depth == 1:
        return len(list(state.legal_moves()))
    return sum(count_sequences(state.play(move), depth - 1) for move in state.legal_moves())
