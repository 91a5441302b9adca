"""A side's material, plus tables of where its pieces stand, plus its mobility."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from tutor.lab.xiangqi.board import FILES, POINTS, SIDES, rank_for

VALUES = {"k": 0, "a": 170, "b": 160, "n": 450, "r": 1000, "c": 450, "p": 60}
MOBILITY = 3
"""For each move that a side's pieces can make, before asking whether the general is safe."""

# A piece's table is the sum of a bonus for its rank, from its own back rank, and one for its file,
# from the edge to the centre.
_PLACES = {
    "k": ((0, -15, -30, 0, 0, 0, 0, 0, 0, 0), (0, 0, 0, -5, 0)),
    "a": ((0, 0, -5, -5, -5, 0, 5, 10, 10, 0), (-10, -5, 0, 0, 8)),
    "b": ((0, 0, 0, -5, -5, 0, 0, 5, 0, 0), (-8, 0, 0, 0, 12)),
    "n": ((-20, -10, 5, 10, 20, 25, 35, 35, 30, 0), (-20, 0, 10, 10, 5)),
    "r": ((-10, 0, 0, 5, 15, 15, 20, 15, 20, 15), (-5, 5, 0, 10, 10)),
    "c": ((0, 0, 5, 0, 0, 0, 5, 0, 0, 10), (0, 0, 0, 5, 20)),
    "p": ((0, 0, 0, 0, 10, 50, 70, 80, 80, 20), (-5, 0, 5, 10, 15)),
}


def _place(piece: str, point: int) -> int:
    ranks, files = _PLACES[piece.lower()]
    file = point % FILES
    return ranks[rank_for(point, piece.isupper())] + files[min(file, FILES - 1 - file)]


_KINDS = "".join(VALUES)
TABLES = {piece: [_place(piece, point) for point in POINTS] for piece in _KINDS + _KINDS.upper()}
_WORTH = {piece: VALUES[piece.lower()] for piece in TABLES}


class SideEvaluation(NamedTuple):
    material: int
    placement: int
    mobility: int


def side_value(board: str, unseen: str, is_red: bool, moves: int) -> SideEvaluation:
    own, material, placement = SIDES[is_red], 0.0, 0
    for point, piece in enumerate(board):
        if piece in own:
            if piece in _WORTH:
                material += _WORTH[piece]
                placement += TABLES[piece][point]
            else:
                material += _face_down_value(unseen, is_red)
    return SideEvaluation(round(material), placement, MOBILITY * moves)


@lru_cache(maxsize=4096)
def _face_down_value(unseen: str, is_red: bool) -> float:
    """The mean of the pieces that it may be."""
    return fmean(_WORTH[piece] for piece in unseen if piece in SIDES[is_red])
