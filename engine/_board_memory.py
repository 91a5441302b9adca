"""The board's memory: one record, so that a kernel reaches all of it through one pointer."""

from typing import Annotated, Protocol

from engine._intrinsics import LANES
from engine._jit import Array, record_at
from engine._shapes import CODES, MAKES_THREE, THREATS
from gomoku import MAX_SIZE

BLACK, WHITE = 0, 1

STRIDE = 32
MARGIN = 5
CELLS = STRIDE * STRIDE
"""A cell is `row * STRIDE + column`. The margin is wall, so no line needs an edge check."""

NO_CELL = 0
"""A corner of the wall. It also stands for a pass."""

MAX_PLY = 1024
COUNTED = THREATS - MAKES_THREE
"""Points are counted for each threat from `MAKES_THREE` up, a byte each in one integer."""

VCF_CACHE = 1 << 17

SUMS = 2 * LANES
"""A side's share of the network's first layer: for when it moves, then for when it waits."""
SECOND_LAYER = 16
EMBEDDINGS = 3877
"""One for each choice of four shapes in any order, and one for forbidden points."""

MESSAGE_REACH = 4
"""How far along its line a message of the spatial network is received."""
MESSAGES = 4096
RECEIVED_STRIDE = 25
RECEIVED_ROWS = 30 * RECEIVED_STRIDE
POINTS = MAX_SIZE * MAX_SIZE
POLICIES = 1 << 13

NO_NETWORK, SUMMED_NETWORK, SPATIAL_NETWORK = range(3)


class WeightTables(Protocol):
    """An evaluation's weights, which all boards share. Black in Renju has codes of its own."""

    # The spatial network.
    codebook: Annotated[Array, "i1", (4 * MESSAGES * (MESSAGE_REACH + 1) * LANES,)]
    """By mover or waiter, straight or diagonal, message and distance."""
    layers: Annotated[Array, "f4", (3 * LANES, LANES)]
    layer_biases: Annotated[Array, "f4", (6, LANES)]
    """Of the second layer, of the policy, then of the first layer in each setting."""
    value: Annotated[Array, "f4", (LANES,)]
    message_of: Annotated[Array, "i8", (2 * CODES,)]
    """Sixteen bits for each direction."""

    # The network that sums over the whole board.
    embeddings: Annotated[Array, "i2", (EMBEDDINGS * SUMS,)]
    second_weights: Annotated[Array, "i2", (SECOND_LAYER * LANES,)]
    second_biases: Annotated[Array, "i8", (SECOND_LAYER,)]
    output_weights: Annotated[Array, "i8", (SECOND_LAYER,)]
    embedding_of: Annotated[Array, "u2", (2 * CODES,)]

    # The worth of shapes, and the priors, which a network corrects.
    value_of: Annotated[Array, "i8", (2 * CODES,)]
    pressure: Annotated[Array, "i4", (2, COUNTED, 4)]
    race: Annotated[Array, "i4", (COUNTED + 1, COUNTED + 1)]
    both_prior: Annotated[Array, "i2", (16, THREATS)]
    near_prior: Annotated[Array, "i2", (2, 2 * CELLS)]
    attack_prior: Annotated[Array, "i2", (2 * CODES,)]
    defence_prior: Annotated[Array, "i2", (2 * CODES,)]


tables_at = record_at(WeightTables)


class Board(Protocol):
    # The spatial network keeps a view of the board for each side to move.
    received: Annotated[Array, "i2", (2 * RECEIVED_ROWS, LANES)]
    layers: Annotated[Array, "f4", (4, LANES)]
    seen: Annotated[Array, "u4", (2, CELLS)]
    """The codes that `received` was made from."""
    sent: Annotated[Array, "i8", (2, CELLS, 2)]
    """The messages of those codes, for each side."""
    sending: Annotated[Array, "i8", (2, STRIDE)]
    resends: Annotated[Array, "i8", (8 * POINTS + 1,)]

    # Each new depth of a search meets the same positions, so what the network says is kept.
    scores: Annotated[Array, "i8", (1 << 17,)]
    policies: Annotated[Array, "i2", (POLICIES, POINTS)]
    policy_keys: Annotated[Array, "i8", (POLICIES,)]
    rules_salt: int

    sums: Annotated[Array, "i2", (MAX_PLY * 2 * SUMS,)]
    """For each ply and side, the embeddings of its codes added up. Valid to ply `summed`."""
    changes: Annotated[Array, "i8", (64,)]
    codes: Annotated[Array, "u4", (CELLS,)]
    """For an empty cell, the shapes that Black (low half) and White would make there. Else 0."""
    valued: int
    summed: int
    layers_key: int
    """The key of the position that `layers` describe."""
    network: int
    tables: int
    """The address of its `WeightTables`."""

    size: int
    reach: int
    window_mask: int
    is_renju: bool
    to_move: int
    ply: int
    stones: int
    key: int

    lines: Annotated[Array, "i8", (4, 64)]
    """Two bits a point, for every line in every direction."""
    empty_rows: Annotated[Array, "i8", (STRIDE,)]
    threats: Annotated[Array, "i1", (2, CELLS)]

    # One row a ply, so that taking a move back is a step down.
    played: Annotated[Array, "i2", (MAX_PLY,)]
    values: Annotated[Array, "i8", (MAX_PLY, 2)]
    """A side's shapes summed: their worth when it moves, plus 2**32 times that when it waits.
    Valid to ply `valued`."""
    counts: Annotated[Array, "i8", (MAX_PLY, 2)]
    log_end: Annotated[Array, "i8", (MAX_PLY,)]
    log: Annotated[Array, "i8", (41 * 401,)]
    """What the moves overwrote."""
    log_of_new: Annotated[Array, "u4", (41 * 401,)]

    # The budget, shared by everything that searches on this board.
    nodes: int
    node_limit: int
    stop: Annotated[Array, "i8", (1,)]
    random_state: int

    # Results and scratch space of the threat kernels. A set of cells is a bit mask a row.
    attack_line: Annotated[Array, "i2", (MAX_PLY,)]
    moves: Annotated[Array, "i8", (STRIDE,)]
    zone: Annotated[Array, "i8", (STRIDE,)]
    spread: Annotated[Array, "i8", (STRIDE,)]
    vcf_salt: int
    vcf_cache: Annotated[Array, "i8", (VCF_CACHE,)]

    # The rules. Codes of Black in Renju use the second half.
    black_offset: int
    zobrist: Annotated[Array, "i8", (2, CELLS)]
    count_unit: Annotated[Array, "i8", (16,)]
    threat_of: Annotated[Array, "i1", (2 * CODES,)]
    shape_of: Annotated[Array, "u1", (1 << 22,)]
