"""How the pieces move. A board is 90 letters as in FEN, from a1 along each rank up to i10.

Red's letters are capitals. `x` lies face down, and `u` has moved and is about to be turned up.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

FILES, RANKS = 9, 10
POINTS = range(FILES * RANKS)
EMPTY = "."
_HALF = "RNBAKABNR" "........." ".C.....C." "P.P.P.P.P" "........."  # fmt: skip
START = _HALF + _HALF[::-1].lower()
SIDES = {True: "KABNRCPXU", False: "kabnrcpxu"}
"""The letters of Red (True) and of Black (False)."""

_STRAIGHT = (0, 1), (1, 0), (0, -1), (-1, 0)
_DIAGONAL = (1, 1), (1, -1), (-1, -1), (-1, 1)


def point_name(point: int) -> str:
    return f"{'abcdefghi'[point % FILES]}{point // FILES + 1}"


class PieceMove(NamedTuple):
    origin: int
    target: int

    def __str__(self) -> str:
        return point_name(self.origin) + point_name(self.target)


def in_palace(point: int, is_red: bool) -> bool:
    return 3 <= point % FILES <= 5 and rank_for(point, is_red) <= 2


def rank_for(point: int, is_red: bool) -> int:
    """Counted from 0 on a side's own back rank. The river lies between 4 and 5."""
    return point // FILES if is_red else RANKS - 1 - point // FILES


def _shifted(point: int, right: int, up: int) -> int | None:
    x, y = point % FILES + right, point // FILES + up
    return y * FILES + x if 0 <= x < FILES and 0 <= y < RANKS else None


def _leaps(piece: str, origin: int, roams: bool) -> Iterator[tuple[int, int | None]]:
    """The targets of a piece that does not slide, each with the point that must be empty."""
    kind, is_red = piece.lower(), piece.isupper()
    sideways = [(1, 0), (-1, 0)] if rank_for(origin, is_red) > 4 else []
    offsets = {
        "k": _STRAIGHT,
        "a": _DIAGONAL,
        "b": [(2 * x, 2 * y) for x, y in _DIAGONAL],
        "n": [(x * far, y * (3 - far)) for x, y in _DIAGONAL for far in (1, 2)],
        "p": [(0, 1 if is_red else -1), *sideways],
    }
    for x, y in offsets.get(kind, ()):
        if (target := _shifted(origin, x, y)) is None:
            continue
        if (kind == "k" or (kind == "a" and not roams)) and not in_palace(target, is_red):
            continue
        if kind == "b" and not roams and rank_for(target, is_red) > 4:
            continue
        yield target, _shifted(origin, int(x / 2), int(y / 2)) if kind in "bn" else None


def _rays(origin: int) -> list[list[tuple[int, PieceMove]]]:
    lines = ([_shifted(origin, x * n, y * n) for n in range(1, RANKS)] for x, y in _STRAIGHT)
    return [[(to, PieceMove(origin, to)) for to in line if to is not None] for line in lines]


_RAYS = [_rays(point) for point in POINTS]


class MovementRules:
    """The moves of one game. In cờ úp, advisors and elephants roam once they are face up."""

    def __init__(self, is_co_up: bool) -> None:
        self._leaps: dict[str, list[list[tuple[int, int | None, PieceMove]]]] = {}
        for piece in SIDES[True] + SIDES[False]:
            is_down = piece in "Xx"
            self._leaps[piece] = [
                [
                    (to, block, PieceMove(at, to))
                    for to, block in _leaps(
                        START[at] if is_down else piece, at, is_co_up and not is_down
                    )
                ]
                for at in POINTS
            ]
        # No face-down piece can reach the other palace from its starting point.
        self._attackers: dict[str, list[list[tuple[int, str, int | None]]]] = {}
        for general, attackers in (("K", "abnp"), ("k", "ABNP")):
            self._attackers[general] = [[] for _point in POINTS]
            for piece in attackers:
                for at in POINTS:
                    for to, block, _move in self._leaps[piece][at]:
                        self._attackers[general][to].append((at, piece, block))

    def reach(self, board: str, is_red: bool) -> list[PieceMove]:
        """Every move of a side's pieces, whether or not it leaves the general safe."""
        own, moves = SIDES[is_red], []
        for origin, piece in enumerate(board):
            if piece not in own:
                continue
            kind = START[origin] if piece in "Xx" else piece
            if kind not in "RrCc":
                for target, block, move in self._leaps[piece][origin]:
                    if board[target] not in own and (block is None or board[block] == EMPTY):
                        moves.append(move)
                continue
            for ray in _RAYS[origin]:
                has_jumped = False
                for target, move in ray:
                    if board[target] == EMPTY:
                        if not has_jumped:
                            moves.append(move)
                    elif kind in "Cc" and not has_jumped:
                        has_jumped = True
                    else:
                        if board[target] not in own:
                            moves.append(move)
                        break
        return moves

    def in_check(self, board: str, is_red: bool) -> bool:
        """Whether a side's general is attacked, or faces the other on an open file."""
        general, direct, cannon = ("K", "rk", "c") if is_red else ("k", "RK", "C")
        point = board.index(general)
        for ray in _RAYS[point]:
            has_screen = False
            for at, _move in ray:
                if (piece := board[at]) != EMPTY:
                    if piece in (cannon if has_screen else direct):
                        return True
                    if has_screen:
                        break
                    has_screen = True
        for at, piece, block in self._attackers[general][point]:
            if board[at] == piece and (block is None or board[block] == EMPTY):
                return True
        return False

    def legal(self, board: str, is_red: bool, reach: list[PieceMove]) -> Iterator[PieceMove]:
        is_checked = self.in_check(board, is_red)
        lines, near = _exposing(board.index("K" if is_red else "k"))
        for move in reach:
            origin, target = move
            may_expose = is_checked or origin in near or target in lines
            if not (may_expose and self.in_check(moved(board, move, board[origin]), is_red)):
                yield move


@cache
def _exposing(general: int) -> tuple[set[int], set[int]]:
    """Where an arriving piece may screen a cannon, and where a leaving one may open an attack."""
    lines = {general, *(at for ray in _RAYS[general] for at, _move in ray)}
    corners = (_shifted(general, x, y) for x, y in _DIAGONAL)
    return lines, lines | {at for at in corners if at is not None}


@cache
def movement(is_co_up: bool) -> MovementRules:
    return MovementRules(is_co_up)


def moved(board: str, move: PieceMove, piece: str) -> str:
    origin, target = move
    board = f"{board[:origin]}{EMPTY}{board[origin + 1 :]}"
    return f"{board[:target]}{piece}{board[target + 1 :]}"
