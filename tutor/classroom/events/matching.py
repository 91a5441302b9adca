"""The cheapest way to pair players, by Edmonds' blossom algorithm in rustworkx."""

from collections.abc import Mapping

Pair = tuple[int, int]


def cheapest_matching(costs: Mapping[Pair, int]) -> list[Pair]:
    """As many of the allowed pairs as fit together, at the least cost, in sorted order."""
    import rustworkx

    graph: rustworkx.PyGraph[None, Pair] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*pair, pair) for pair in costs])
    dearest = max(costs.values(), default=0) + 1
    found = rustworkx.max_weight_matching(graph, True, lambda pair: dearest - costs[pair])
    return sorted(graph.get_edge_data(*ends) for ends in found)
