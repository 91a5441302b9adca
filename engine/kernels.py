"""What `mcts`, `training` and the benchmarks may use of the engine's insides.

Nothing outside `engine` imports its other modules. These names are not public: they change with
the kernels, and only `engine.__all__` is kept from release to release.
"""

from engine._bench import POSITIONS, timed_searches
from engine._board import (
    count,
    is_full,
    line_of,
    make,
    mark_neighbourhood,
    out_of_budget,
    random_below,
    row_at_least,
    toggle,
    unmake,
)
from engine._clock import Clock, helping
from engine._evaluation import FINE, PRIOR_UNIT, SCORE_UNIT, evaluate, prior, recent_move
from engine._intrinsics import CEILING, LANES, lowest_bit, publish, take_shared
from engine._jit import (
    Array,
    CompileProgress,
    Rows,
    Words,
    entry,
    i64,
    kernel,
    new_record,
    new_rows,
    prepare_packages,
)
from engine._layout import (
    BLACK,
    COUNTED,
    EMBEDDINGS,
    MARGIN,
    MAX_PLY,
    NO_CELL,
    SECOND_LAYER,
    STRIDE,
    Board,
)
from engine._moves import mark_shaped_points
from engine._network import OUTPUT_UNIT, UNIT
from engine._renju import is_forbidden, is_foul_on_lines
from engine._searcher import FORCED_SHARE, Progress, Searcher, Task
from engine._setup import BoardHolder, cell_of, cells_in, move_of, point_of, require_unfinished
from engine._shapes import MAKES_FIVE, MAKES_FOUR_THREE, THREATS
from engine._state import DECIDED
from engine._vcf import LINKED_FOURS, QUICK_PLIES, find_vcf, mark_defences, outcome_in_sight
from engine._weights import (
    FEATURES,
    FOLDER,
    NEAR,
    PRIOR_PARTS,
    STORED_UNIT,
    Weights,
    blank_features,
    from_worths,
    point_kinds,
    read_arrays,
    weights_of,
)

__all__ = [
    "BLACK",
    "CEILING",
    "COUNTED",
    "DECIDED",
    "EMBEDDINGS",
    "FEATURES",
    "FINE",
    "FOLDER",
    "FORCED_SHARE",
    "LANES",
    "LINKED_FOURS",
    "MAKES_FIVE",
    "MAKES_FOUR_THREE",
    "MARGIN",
    "MAX_PLY",
    "NEAR",
    "NO_CELL",
    "OUTPUT_UNIT",
    "POSITIONS",
    "PRIOR_PARTS",
    "PRIOR_UNIT",
    "QUICK_PLIES",
    "SCORE_UNIT",
    "SECOND_LAYER",
    "STORED_UNIT",
    "STRIDE",
    "THREATS",
    "UNIT",
    "Array",
    "Board",
    "BoardHolder",
    "Clock",
    "CompileProgress",
    "Progress",
    "Rows",
    "Searcher",
    "Task",
    "Weights",
    "Words",
    "blank_features",
    "cell_of",
    "cells_in",
    "count",
    "entry",
    "evaluate",
    "find_vcf",
    "from_worths",
    "helping",
    "i64",
    "is_forbidden",
    "is_foul_on_lines",
    "is_full",
    "kernel",
    "line_of",
    "lowest_bit",
    "make",
    "mark_defences",
    "mark_neighbourhood",
    "mark_shaped_points",
    "move_of",
    "new_record",
    "new_rows",
    "out_of_budget",
    "outcome_in_sight",
    "point_kinds",
    "point_of",
    "prepare_packages",
    "prior",
    "publish",
    "random_below",
    "read_arrays",
    "recent_move",
    "require_unfinished",
    "row_at_least",
    "take_shared",
    "timed_searches",
    "toggle",
    "unmake",
    "weights_of",
]
