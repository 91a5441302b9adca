"""What `mcts`, `training` and the benchmarks may use of the engine's insides.

Nothing outside `engine` imports its other modules. Every name that is imported here is offered.
"""

# ruff: noqa: F401
# mypy: implicit-reexport

from engine._bench import POSITIONS, timed_searches
from engine._board import (
    count,
    first_at_least,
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
from engine._board_loading import (
    UNLIMITED,
    BoardHolder,
    cell_of,
    cells_in,
    legal_cells,
    move_of,
    point_of,
    priors_of,
    require_unfinished,
)
from engine._board_memory import (
    BLACK,
    COUNTED,
    EMBEDDINGS,
    MARGIN,
    MAX_PLY,
    MESSAGE_REACH,
    MESSAGES,
    NO_CELL,
    SECOND_LAYER,
    STRIDE,
    Board,
)
from engine._classic import IterativeDeepening, new_search
from engine._classic_state import DECIDED, WIN
from engine._evaluation import (
    FINE,
    PRIOR_UNIT,
    SCORE_UNIT,
    evaluate,
    prepare_priors,
    prior,
    recent_move,
)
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
from engine._move_ordering import cell_in, mark_shaped_points, promise_in, ranked_move
from engine._renju import is_forbidden, is_foul_on_lines
from engine._searcher_base import FORCED_SHARE, Progress, Searcher, SearchTask
from engine._shapes import CODES, MAKES_FIVE, MAKES_FOUR_THREE, THREATS
from engine._simd_vectors import row_of, set_row
from engine._small_network import OUTPUT_UNIT, UNIT
from engine._spatial_network import POOL_DIVISOR, POOL_FLOOR, RECEIVED_UNIT, setting_of
from engine._spatial_tables import MESSAGE_FEATURES, WEIGHT_UNIT, messages
from engine._timer import SearchTimer, helper_threads
from engine._vcf import LINKED_FOURS, QUICK_PLIES, find_vcf, mark_defences, outcome_in_sight
from engine._weights import (
    FEATURES,
    FOLDER,
    NEAR,
    PRIOR_PARTS,
    STORED_UNIT,
    Weights,
    blank_features,
    curve_scale,
    from_worths,
    point_kinds,
    read_arrays,
    read_network,
    weights_of,
    with_network,
)
