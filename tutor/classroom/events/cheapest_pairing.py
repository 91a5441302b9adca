"""The cheapest way to pair players, by Edmonds' blossom algorithm in rustworkx."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

Pair = tuple[int, int]


def cheapest_matching(costs: Mapping[Pair, int]) -> list[Pair]:
    """As many of the allowed pairs as fit together, at the least cost, in sorted order."""
    import rustworkx

    graph: rustworkx.PyGraph[None, Pair] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*pair, pair) for pair in costs])
    dearest = max(costs.values(), default=0) + 1
    found = rustworkx.max_weight_matching(graph, True, lambda pair: dearest - costs[pair])
    return sorted(graph.get_edge_data(*ends) for ends in found)


def matchings_by_cost(costs: Mapping[Pair, int]) -> Iterator[list[Pair]]:
    """Every largest matching, the cheapest first, by Murty's way of splitting what is left."""
    best = cheapest_matching(costs)
    waiting: list[tuple[int, list[Pair], int, list[Pair]]] = [(0, best, 0, list(costs))]
    while waiting:
        _cost, pairs, fixed, allowed = heappop(waiting)
        yield pairs
        for at in range(fixed, len(pairs)):  # Keep the pairs before this one, and not this one.
            seated = {player for pair in pairs[:at] for player in pair}
            rest = [pair for pair in allowed if pair != pairs[at] and seated.isdisjoint(pair)]
            other = pairs[:at] + cheapest_matching({pair: costs[pair] for pair in rest})
            if len(other) == len(best):
                heappush(waiting, (sum(map(costs.__getitem__, other)), other, at, rest))
