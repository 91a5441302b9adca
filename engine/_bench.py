"""The speed of the board and of classic search on fixed positions."""

import time
from dataclasses import dataclass

from engine._board import is_empty, make, random_below, unmake
from engine._board_loading import BoardHolder
from engine._board_memory import MARGIN, STRIDE, Board
from engine._classic import ClassicSearch
from engine._jit import entry
from gomoku import Analysis, Limit, Player, parse_position

POSITIONS = (
    "h8i9j6",
    "h8h9j10i9g9i7",
    "f5g7h5g5g6i4h7",
    "k11j9l9k10i8l11m12j11j10",
    "d12e10f12e12e11g13c13f10d10d9",
)
_RUN = 30


@dataclass(frozen=True)
class ClassicBench:
    """`nodes` sums the depths and scores reached with the nodes, so only search changes move it."""

    nodes: int
    nodes_per_second: float
    moves_per_second: float


@entry
def _make_and_unmake(board: Board, runs: int) -> int:
    """Scatter stones over the board and take them back. Gives how many."""
    start, moves = board.ply, 0
    for _ in range(runs):
        while board.ply < start + _RUN:
            row, column = random_below(board, board.size), random_below(board, board.size)
            cell = (MARGIN + row) * STRIDE + MARGIN + column
            if is_empty(board, cell):
                make(board, cell)
        while board.ply > start:
            unmake(board)
            moves += 1
    return moves


def timed_searches(player: Player, nodes: int) -> tuple[list[Analysis], float]:
    """The analysis of each position, and the nodes a second over all of them."""
    analyses = [player.analyse(parse_position(text), Limit(nodes=nodes)) for text in POSITIONS]
    return analyses, sum(each.nodes for each in analyses) / sum(each.seconds for each in analyses)


def bench(nodes: int = 300_000) -> ClassicBench:
    board = BoardHolder("learned").load(parse_position(POSITIONS[0]))
    started = time.perf_counter()
    moves_per_second = _make_and_unmake(board, nodes // 10) / (time.perf_counter() - started)
    analyses, rate = timed_searches(ClassicSearch(seed=1), nodes)
    signature = sum(each.nodes + each.depth + (each.candidates[0].score or 0) for each in analyses)
    return ClassicBench(signature, rate, moves_per_second)
