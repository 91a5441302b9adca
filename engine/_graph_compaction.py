"""Makes room in a full proof graph, so that the solver can go on for as long as it has time.

Refuted attacks go, and so does the open work that would be cheapest to do again. A move that loses
its node keeps the estimate that the node had reached. Proofs stay whole.
"""

from engine._jit import i64, kernel
from engine._proof_graph import INFINITE, MAX_GUESS, MAX_NODES, ROOT, ProofGraph, work_after

_FIRST_EFFORT = 256


@kernel
def _move_edge(graph: ProofGraph, source: int, target: int, child: int) -> None:
    for column in range(2):
        graph.guess[target, column] = graph.guess[source, column]
    graph.move[target], graph.child[target] = graph.move[source], child


@kernel
def _mark(graph: ProofGraph, node: int, is_attacker: bool, least_effort: int) -> int:
    """Mark what stays below a node, cut its other edges, and count the edges that stay."""
    if graph.renumbered[node]:
        return 0
    graph.renumbered[node] = 1
    first, below = i64(graph.first_edge[node]), 0
    end, is_won = first, graph.numbers[node, 0] == 0
    for edge in range(first, first + graph.edges[node]):
        child, work = i64(graph.child[edge]), work_after(graph, edge, True)
        if is_attacker and (work == INFINITE or (is_won and (work or end > first))):
            continue
        if child and 0 < work < INFINITE and graph.effort[child] < least_effort:
            for column in range(2):
                graph.guess[edge, column] = min(graph.numbers[child, column], MAX_GUESS)
            child = 0
        if child:
            below += _mark(graph, i64(child), not is_attacker, least_effort)
        _move_edge(graph, edge, end, child)
        end += 1
    graph.edges[node] = end - first
    return below + end - first


@kernel
def _compact(graph: ProofGraph) -> None:
    """Slide the marked nodes and their edges down. Both are stored in the order they were made."""
    kept = ROOT
    for node in range(ROOT, graph.node_count):
        if graph.renumbered[node]:
            graph.renumbered[node] = kept
            kept += 1
    end = 0
    for node in range(ROOT, graph.node_count):
        new, first = i64(graph.renumbered[node]), i64(graph.first_edge[node])
        if not new:
            continue
        graph.key[new], graph.effort[new] = graph.key[node], graph.effort[node]
        for column in range(2):
            graph.numbers[new, column] = graph.numbers[node, column]
        graph.first_edge[new], graph.edges[new] = end, graph.edges[node]
        graph.by_key[graph.key[new] & len(graph.by_key) - 1] = new
        for edge in range(first, first + graph.edges[new]):
            _move_edge(graph, edge, end, graph.renumbered[graph.child[edge]])
            end += 1
    graph.node_count, graph.edge_count = kept, end


@kernel
def make_room(graph: ProofGraph, attacker_moves_first: bool) -> bool:
    """Free at least half of the graph. False if the proofs in it take more."""
    least_effort = _FIRST_EFFORT
    while least_effort < INFINITE:
        for node in range(graph.node_count):
            graph.renumbered[node] = 0
        edges = _mark(graph, ROOT, attacker_moves_first, least_effort)
        _compact(graph)
        if 2 * edges <= graph.edge_limit and 2 * graph.node_count <= MAX_NODES:
            return True
        least_effort *= 4
    return False
