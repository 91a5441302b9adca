"""Puts a `Position` on a compiled board, and turns cells back into points."""

import numpy as np

from engine._board import add_up_shapes, clear, make_all
from engine._board_memory import BLACK, MARGIN, MAX_PLY, NO_CELL, STRIDE, SUMMED_NETWORK, Board
from engine._evaluation import replace_by_priors
from engine._intrinsics import LANES
from engine._jit import CompileProgress, Words, address_of, new_record, prepare_packages
from engine._renju import is_forbidden
from engine._shapes import (
    CODES,
    FORBIDDEN,
    MAKES_THREE,
    MAKES_THREE_PLUS,
    THREATS,
    reach,
    shape_table,
    threat_table,
)
from engine._small_network import catch_up
from engine._weights import Evaluation, Weights, weights_of
from gomoku import Color, GomokuError, Move, Point, Position, Rule

UNLIMITED = 1 << 62
_SALT_STEP = 0x1E3779B97F4A7C15


def prepare(on_progress: CompileProgress | None = None) -> None:
    """Compile or load the kernels now, reporting `(done, total)`. Searchers do so when made."""
    prepare_packages(("engine",), on_progress)


def cell_of(move: Move) -> int:
    return (move.y + MARGIN) * STRIDE + move.x + MARGIN if move else NO_CELL


def point_of(cell: int) -> Point:
    row, column = divmod(int(cell), STRIDE)
    return Point(column - MARGIN, row - MARGIN)


def move_of(cell: int) -> Move:
    return None if cell == NO_CELL else point_of(cell)


def cells_in(rows: np.typing.NDArray[np.int64], board: Board) -> list[int]:
    """The members of a set that is kept as a bit mask a row."""
    masks = (rows & board.empty_rows).astype("<u4")
    return np.flatnonzero(np.unpackbits(masks.view(np.uint8), bitorder="little")).tolist()


def legal_cells(rows: np.typing.NDArray[np.int64], board: Board) -> list[int]:
    cells = cells_in(rows, board)
    if not board.is_renju or board.to_move != BLACK:
        return cells
    # A call from Python is slow, so only the points that may be forbidden are asked about.
    threats = board.threats[BLACK]
    doubtful = np.flatnonzero((threats == FORBIDDEN) | (threats >= MAKES_THREE_PLUS)).tolist()
    forbidden = {cell for cell in doubtful if is_forbidden(board, cell)}
    return [cell for cell in cells if cell not in forbidden]


def threat_cells(board: Board, side: int, threat: int) -> list[int]:
    return np.flatnonzero(board.threats[side] == threat).tolist()


def forget_vcfs(board: Board) -> None:
    """Void the cached VCFs, so that earlier work cannot change a node count."""
    board.vcf_salt = (int(board.vcf_salt) + _SALT_STEP) % UNLIMITED


def require_unfinished(position: Position) -> None:
    if position.outcome:
        raise GomokuError("the game is already over")


def priors_of(board: Board, cells: list[int]) -> Words:
    priors = np.array(cells, np.int64)
    replace_by_priors(board, priors)
    return priors


def _pass_until(color: Color, plies: int) -> list[int]:
    return [NO_CELL] if plies % 2 != (color is Color.WHITE) else []


class BoardHolder:
    """Owns one compiled board, and fills in its tables when the rule changes."""

    def __init__(self, evaluation: Evaluation | Weights) -> None:
        prepare()
        self.weights = weights_of(evaluation)
        self.board: Board = new_record(Board, needs=self.weights.tables)
        self._rule: Rule | None = None
        self._fill_tables(self.weights)

    def load(self, position: Position) -> Board:
        """The board, showing the position, with a fresh and unlimited budget."""
        board = self.board
        if position.rules.rule is not self._rule:
            self._use_rule(position.rules.rule)
        board.size = position.rules.size
        board.rules_salt = (3 * board.size + list(Rule).index(position.rules.rule)) << 40
        clear(board)
        cells: list[int] = []
        for point, color in position.stones.items():
            cells += [*_pass_until(color, len(cells)), cell_of(point)]
        make_all(board, np.array([*cells, *_pass_until(position.to_move, len(cells))], np.int64))
        self._forget_history(position)
        board.nodes, board.node_limit, board.stop[0] = 0, UNLIMITED, 0
        board.layers_key = -1
        forget_vcfs(board)
        return board

    def _forget_history(self, position: Position) -> None:
        """Leave the whole stack to the search. Priors look only at the last two moves."""
        board = self.board
        add_up_shapes(board)
        if board.network == SUMMED_NETWORK:
            catch_up(board)
        for stack in (board.values, board.counts, board.sums.reshape(MAX_PLY, -1)):
            stack[2] = stack[board.ply]
        board.played[:2] = [cell_of(move) for move in (None, None, *position.moves[-2:])[-2:]]
        board.log_end[2], board.ply, board.valued, board.summed = 0, 2, 2, 2

    def _use_rule(self, rule: Rule) -> None:
        board, table = self.board, shape_table(rule)
        board.shape_of[: len(table)] = table
        board.reach, board.window_mask = reach(rule), len(table) - 1
        board.is_renju = rule is Rule.RENJU
        board.black_offset = CODES if rule is Rule.RENJU else 0
        board.received[:] = board.seen[:] = board.sent[:] = board.sending[:] = 0
        self._rule = rule

    def _fill_tables(self, weights: Weights) -> None:
        board = self.board
        board.zobrist[:] = np.random.default_rng(0).integers(UNLIMITED, size=board.zobrist.shape)
        board.count_unit[MAKES_THREE:THREATS] = 1 << 8 * np.arange(THREATS - MAKES_THREE)
        board.threat_of[:] = np.concatenate([threat_table(False), threat_table(True)])
        board.network, board.tables = weights.network, address_of(weights.tables)
        if weights.network == SUMMED_NETWORK:
            board.sums.reshape(-1, 2, LANES)[:2, 0] = weights.arrays["first_biases"]
