"""Positions as FEN. In cờ úp, `X` and `x` are Red's and Black's face-down pieces."""

import re
import unicodedata
from collections import Counter

from gomoku import GomokuError
from tutor.i18n import N_
from tutor.lab.xiangqi.board import (
    EMPTY,
    FILES,
    RANKS,
    SIDES,
    START,
    in_palace,
    movement,
    point_name,
    rank_for,
)
from tutor.lab.xiangqi.pieces import piece_name
from tutor.lab.xiangqi.state import Xiangqi

GAMES = {"xiangqi": N_("Xiangqi"), "co-up": N_("Cờ úp")}
_FULL_SET = Counter(START.replace(EMPTY, ""))
_OTHER_LETTERS = str.maketrans("EHeh", "BNbn")  # Some programs write elephant and horse so.
_POINTS_OF = {"a": {3, 5, 13, 21, 23}, "b": {2, 6, 18, 22, 26, 38, 42}}


class FenError(GomokuError):
    """Text that is no position of the game."""


def start_of(game: str) -> Xiangqi:
    if game == "xiangqi":
        return Xiangqi(START)
    board = re.sub("[abnrcp]", "x", re.sub("[ABNRCP]", "X", START))
    return Xiangqi(board, is_co_up=True, unseen=_unseen(board))


def format_fen(state: Xiangqi) -> str:
    ranks = (state.board[rank * FILES :][:FILES] for rank in reversed(range(RANKS)))
    board = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(ranks))
    return f"{board} {'w' if state.is_red else 'b'} - - {state.quiet} {state.plies // 2 + 1}"


def parse_fen(text: str, game: str) -> Xiangqi:
    """Only the board is needed. In cờ úp, every piece that is not face up counts as unseen."""
    fields = unicodedata.normalize("NFKC", text).strip().strip("\"'").split()
    if not 1 <= len(fields) <= 6:
        raise FenError("a FEN has one to six fields, and this has {count}", count=len(fields))
    placement, turn, *rest = (*fields, *["", "w", "-", "-", "0", "1"][len(fields) :])
    is_co_up, board = game == "co-up", _board(placement.translate(_OTHER_LETTERS))
    if turn.lower() not in ("w", "r", "b"):
        raise FenError("the side to move must be w or b, not {text}", text=turn[:20])
    if rest[:2] != ["-", "-"] or not all(re.fullmatch("[0-9]{1,4}", each) for each in rest[2:]):
        raise FenError("a FEN ends with two dashes and two counts of moves, as in - - 0 1")
    _check_pieces(board, is_co_up)
    is_red = turn.lower() != "b"
    if set(board[board.index("K") + FILES : board.index("k") + 1 : FILES]) == {EMPTY, "k"}:
        raise FenError("the generals face each other on an open file")
    if movement(is_co_up).in_check(board, not is_red):
        raise FenError("the side that is not to move is in check")
    plies = 2 * max(0, int(rest[3]) - 1) + (not is_red)
    return Xiangqi(board, is_red, is_co_up, _unseen(board) * is_co_up, int(rest[2]), plies)


def _board(placement: str) -> str:
    if stray := re.search("[^kabnrcpxKABNRCPX1-9/]", placement):
        raise FenError("{letter} is not a piece in a FEN", letter=stray[0])
    ranks = re.sub("[1-9]", lambda gap: EMPTY * int(gap[0]), placement).split("/")[::-1]
    if len(ranks) != RANKS:
        raise FenError("a FEN has 10 ranks, and this has {count}", count=len(ranks))
    for number, rank in enumerate(ranks, 1):
        if len(rank) != FILES:
            raise FenError("rank {rank} has {count} points, not 9", rank=number, count=len(rank))
    return "".join(ranks)


def _check_pieces(board: str, is_co_up: bool) -> None:
    if board.count("K") != 1 or board.count("k") != 1:
        raise FenError("each side needs exactly one general")
    for piece, most in _FULL_SET.items():
        if board.count(piece) > most:
            raise FenError(
                "a side has at most {most} of this piece: {piece} ({letter})",
                most=most,
                piece=piece_name(piece),
                letter=piece,
            )
    if any(sum(map(board.count, letters)) > 16 for letters in SIDES.values()):
        raise FenError("a side has more than 16 pieces")
    for point, piece in enumerate(board):
        if piece in "Xx":
            if not is_co_up:
                raise FenError("only cờ úp has face-down pieces")
            if START[point] not in SIDES[piece.isupper()][1:]:
                raise FenError("no face-down piece starts on {point}", point=point_name(point))
        elif piece != EMPTY and not _can_stand(piece, point, is_co_up):
            raise FenError(
                "this piece can never reach {point}: {piece}",
                point=point_name(point),
                piece=piece_name(piece),
            )


def _can_stand(piece: str, point: int, is_co_up: bool) -> bool:
    kind, rank, file = piece.lower(), rank_for(point, piece.isupper()), point % FILES
    if kind == "k":
        return in_palace(point, piece.isupper())
    if is_co_up:
        return True
    if kind == "p":
        return rank > 4 or (rank > 2 and file % 2 == 0)
    return kind not in _POINTS_OF or rank * FILES + file in _POINTS_OF[kind]


def _unseen(board: str) -> str:
    return "".join(sorted((_FULL_SET - Counter(board)).elements()))
