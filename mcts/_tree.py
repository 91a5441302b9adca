"""The search tree's memory.

Nodes and edges are rows of two arrays and name each other by index. Move orders that reach the
same position share one node, which also lets the next search start from this one's work.
"""

from typing import Annotated, Protocol

from engine.kernels import MAX_PLY, Array, Rows, Words, entry, i64, kernel, take_shared

NO_NODE = 0
MAX_MOVES = 400
_BATCH = 64
_COUNT_BITS = MAX_MOVES.bit_length()
RANDOM_PLAYOUTS, GUIDED_PLAYOUTS, NO_PLAYOUTS = range(3)


class SearchNode(Protocol):
    """A position. Its reward belongs to the player who moved into it: 1 a win, 0 a loss."""

    key: int
    visits: int
    reward: float
    edges: int
    """Made by `edge_span`, in one word so that threads see it whole. 0 until moves are listed."""
    result: int
    """Once the game is decided: 1 + the plies to its end, negative if that player loses."""


class Edge(Protocol):
    """A move."""

    cell: Annotated[int, "i4"]
    child: Annotated[int, "i4"]
    visits: Annotated[int, "i4"]
    prior: Annotated[float, "f4"]


class SearchTree(Protocol):
    """The settings, and how much of the arrays is used. All threads share it."""

    exploration: float
    radius: int
    fives: bool
    playouts: int
    priors: bool
    solver: bool
    score_scale: float
    """Points of evaluation for one unit of log-odds."""

    root: int
    gap: Annotated[Array, "i8", (16,)]
    """Keeps the counts, which every thread writes, out of the settings' cache line."""
    node_count: Annotated[Array, "i8", (1,)]
    edge_count: Annotated[Array, "i8", (1,)]


class Simulation(Protocol):
    """One thread's simulation in progress."""

    root_ply: int
    depth: int
    path: Annotated[Array, "i8", (MAX_PLY,)]
    """The nodes from the root down to `depth`."""
    cells: Annotated[Array, "i8", (MAX_PLY,)]
    """The moves that selection chose."""
    edge: int
    """The move at which selection left the tree, or -1."""
    playout_length: int
    playout: Annotated[Array, "i2", (MAX_PLY,)]

    next_node: int
    batch_end: int
    """Nodes are taken in batches, so that two threads' new nodes share no cache line."""

    simulations: int
    deepest: int
    candidates: Annotated[Array, "i8", (MAX_MOVES + 1,)]
    empty_rows: Annotated[Array, "i8", (32,)]


@kernel
def edge_span(first: int, total: int) -> int:
    return first << _COUNT_BITS | total if total else 0


@entry
def first_edge(node: SearchNode) -> int:
    return node.edges >> _COUNT_BITS


@entry
def end_of_edges(node: SearchNode) -> int:
    """One past its last edge."""
    return first_edge(node) + (node.edges & (1 << _COUNT_BITS) - 1)


@entry
def find_node(nodes: Rows[SearchNode], index: Words, key: int) -> int:
    node = i64(index[key & len(index) - 1])
    return node if node != NO_NODE and nodes[node].key == key else NO_NODE


@entry
def add_node(
    tree: SearchTree, simulation: Simulation, nodes: Rows[SearchNode], index: Words, key: int
) -> int:
    """`NO_NODE` when the memory is full. The search then goes on without growing."""
    if simulation.next_node == simulation.batch_end:
        simulation.next_node = take_shared(tree.node_count, _BATCH)
        simulation.batch_end = simulation.next_node + _BATCH
    node = simulation.next_node
    if node >= len(nodes):
        return NO_NODE
    simulation.next_node += 1
    fresh = nodes[node]
    fresh.key, fresh.visits, fresh.reward, fresh.edges, fresh.result = key, 0, 0.0, 0, 0
    index[key & len(index) - 1] = node
    return node
