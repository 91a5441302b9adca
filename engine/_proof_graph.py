"""The memory of the proof-number search: positions as nodes, and moves as edges."""

from typing import Annotated, Protocol

from engine._board_memory import CELLS
from engine._jit import Array, i64, kernel

MAX_NODES = 1 << 20
MAX_EDGES = 1 << 22
INFINITE = 1 << 30
ROOT = 1
MAX_GUESS = 0x7FFF


class ProofGraph(Protocol):
    attacker: int
    weakest_attack: int
    focus: int
    node_count: int
    edge_count: int
    edge_limit: int
    root_ply: int
    outcomes: Annotated[Array, "i4", (2, CELLS, 2)]
    """For each side and cell, how often a move there has won in this search, and lost."""

    key: Annotated[Array, "i8", (MAX_NODES,)]
    numbers: Annotated[Array, "i4", (MAX_NODES, 2)]
    """The work left for the side to move at a node to win, then for the other side."""
    first_edge: Annotated[Array, "i4", (MAX_NODES,)]
    edges: Annotated[Array, "i2", (MAX_NODES,)]
    effort: Annotated[Array, "i4", (MAX_NODES,)]
    """The budget spent below a node so far."""
    renumbered: Annotated[Array, "i4", (MAX_NODES,)]
    by_key: Annotated[Array, "i4", (1 << 20,)]

    move: Annotated[Array, "i2", (MAX_EDGES,)]
    guess: Annotated[Array, "i2", (MAX_EDGES, 2)]
    """Until a move is tried, the `numbers` that its node is expected to have."""
    child: Annotated[Array, "i4", (MAX_EDGES,)]


@kernel
def work_after(graph: ProofGraph, edge: int, for_mover: bool) -> int:
    """The work left after a move, for the side that makes it or for the other."""
    child, column = graph.child[edge], i64(for_mover)
    return i64(graph.numbers[child, column] if child else graph.guess[edge, column])
