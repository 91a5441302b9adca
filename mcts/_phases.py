"""UCT. Start with `run` at the bottom, then read its four phases from the top.

Without priors and the solver, this is the textbook algorithm.
"""

import math

from engine.kernels import (
    LINKED_FOURS,
    MAKES_FIVE,
    QUICK_PLIES,
    Board,
    Rows,
    Words,
    entry,
    find_vcf,
    i64,
    is_full,
    kernel,
    make,
    mark_neighbourhood,
    out_of_budget,
    outcome_in_sight,
    unmake,
)
from mcts._candidates import WIDEST, add_edges, mark_candidates
from mcts._playouts import GUIDED_PLIES, guided_playout, random_playout
from mcts._tree import (
    GUIDED_PLAYOUTS,
    MAX_MOVES,
    NO_NODE,
    RANDOM_PLAYOUTS,
    Edge,
    Node,
    Tree,
    Walk,
    add_node,
    find_node,
)

UNTRIED_HANDICAP = 0.05
_MAX_VISITS = (1 << 31) - 1024


@entry
def mean_reward(tree: Tree, parent: Node, child: Node) -> float:
    """What a move has earned so far. An untried one is assumed a little worse than its parent."""
    if child.result:
        return 1.0 if child.result > 0 else 0.0
    if child.visits:
        return child.reward / child.visits
    return 1 - parent.reward / max(parent.visits, 1) - UNTRIED_HANDICAP if tree.priors else 0.0


@entry
def exploration_rate(tree: Tree, parent: Node) -> float:
    """The part of the bonus that all moves of a node share."""
    visits = max(parent.visits, 1)
    return tree.exploration * math.sqrt(visits if tree.priors else math.log(visits))


@entry
def exploration_bonus(tree: Tree, rate: float, edge: Edge) -> float:
    """UCB1's c·sqrt(ln N / n). With priors, c·P·sqrt(N) / (1 + n)."""
    if tree.priors:
        return rate * edge.prior / (1 + edge.visits)
    return rate / math.sqrt(edge.visits) if edge.visits else math.inf


@entry
def choose_edge(tree: Tree, nodes: Rows[Node], edges: Rows[Edge], parent: Node) -> int:
    """The move with the highest mean plus bonus."""
    first, rate = parent.edges >> 9, exploration_rate(tree, parent)
    best, best_urgency = first, -math.inf
    for at in range(first, first + (parent.edges & 511)):
        edge = edges[at]
        child = nodes[edge.child]
        if tree.solver and child.result < 0:
            continue
        urgency = mean_reward(tree, parent, child) + exploration_bonus(tree, rate, edge)
        if urgency > best_urgency:
            best, best_urgency = at, urgency
        # Progressive widening: moves are sorted, and each waits until the one before it is tried.
        if edge.child == NO_NODE:
            break
    return best


@entry
def select(board: Board, tree: Tree, walk: Walk, nodes: Rows[Node], edges: Rows[Edge]) -> None:
    """1. Follow the most urgent moves down from the root, until one leaves the tree.

    Visits are counted on the way down, so other threads see this path as a loss and take another.
    """
    walk.depth, walk.path[0], walk.edge = 0, tree.root, -1
    node = nodes[tree.root]
    while node.edges and (walk.depth == 0 or not node.result):
        at = choose_edge(tree, nodes, edges, node)
        node.visits += 1
        child = i64(edges[at].child)
        if child == NO_NODE:
            walk.edge = at
            return
        edges[at].visits = min(edges[at].visits + 1, _MAX_VISITS)
        make(board, edges[at].cell)
        walk.depth += 1
        walk.path[walk.depth], node = child, nodes[child]
    node.visits += 1


@kernel
def _judge(board: Board, tree: Tree) -> int:
    """The result of a new node, for the player who moved into it, if the solver sees one."""
    if not tree.solver:
        return 0
    plies = outcome_in_sight(board)
    if not plies:
        plies = find_vcf(board, QUICK_PLIES, LINKED_FOURS)
    return -plies - 1 if plies > 0 else 1 - plies if plies else 0


@entry
def expand(
    board: Board, tree: Tree, walk: Walk, nodes: Rows[Node], edges: Rows[Edge], index: Words
) -> None:
    """2. Add one node. A leaf lists its moves only on its second visit, as most never get one."""
    leaf = nodes[walk.path[walk.depth]]
    if walk.edge < 0:
        if leaf.result or is_full(board) or tree.edge_count[0] > len(edges):
            return
        is_forced = mark_candidates(board, tree)
        most = WIDEST if tree.priors and not is_forced else MAX_MOVES
        total = add_edges(board, tree, walk, leaf, edges, most)
        if total == 0 and is_forced and tree.solver:
            leaf.result = 5  # every defence is forbidden
        if total <= 0:
            return
        walk.edge = leaf.edges >> 9

    edge = edges[walk.edge]
    is_five = board.threats[board.to_move, edge.cell] == MAKES_FIVE
    make(board, edge.cell)
    child = find_node(nodes, index, board.key) if tree.priors else NO_NODE
    if child == NO_NODE:
        child = add_node(tree, walk, nodes, index, board.key)
        if child == NO_NODE:
            unmake(board)
            return
        nodes[child].result = 1 if is_five else _judge(board, tree)
    edge.child, edge.visits = child, edge.visits + 1
    nodes[child].visits += 1
    walk.depth += 1
    walk.path[walk.depth] = child


@entry
def simulate(board: Board, tree: Tree, walk: Walk, nodes: Rows[Node]) -> float:
    """3. The reward of the player who moved into the leaf."""
    leaf = nodes[walk.path[walk.depth]]
    walk.playout_length = 0
    if leaf.result:
        return 1.0 if leaf.result > 0 else 0.0
    if tree.playouts == RANDOM_PLAYOUTS:
        mark_neighbourhood(board, tree.radius if tree.radius else board.size)
        return 1 - random_playout(board, tree, walk)
    return 1 - guided_playout(board, walk, GUIDED_PLIES if tree.playouts == GUIDED_PLAYOUTS else 0)


@kernel
def _settle(nodes: Rows[Node], edges: Rows[Edge], node: Node) -> None:
    """Decide a node from its children: by the quickest move that wins, or when all of them lose."""
    first, quickest_win, slowest_loss, is_open = node.edges >> 9, 0, 0, False
    for at in range(first, first + (node.edges & 511)):
        result = nodes[edges[at].child].result
        if result > 0 and (quickest_win == 0 or result < quickest_win):
            quickest_win = result
        slowest_loss = min(slowest_loss, result)
        is_open |= result == 0
    if quickest_win:
        node.result = -quickest_win - 1
    elif not is_open:
        node.result = 1 - slowest_loss


@entry
def back_up(tree: Tree, walk: Walk, nodes: Rows[Node], edges: Rows[Edge], reward: float) -> None:
    """4. Add the reward along the path. One player's win is the other's loss, ply by ply."""
    for depth in range(walk.depth, -1, -1):
        node = nodes[walk.path[depth]]
        node.reward += reward
        reward = 1 - reward
        if tree.solver and depth < walk.depth and nodes[walk.path[depth + 1]].result:
            _settle(nodes, edges, node)
    walk.simulations += 1
    walk.deepest = max(walk.deepest, walk.depth)


@entry
def run(
    board: Board,
    tree: Tree,
    walk: Walk,
    nodes: Rows[Node],
    edges: Rows[Edge],
    index: Words,
    simulations: int,
) -> None:
    """Simulate until this thread has done so many, time is up or the game is decided."""
    root_ply = board.ply
    while walk.simulations < simulations and not nodes[tree.root].result:
        select(board, tree, walk, nodes, edges)
        expand(board, tree, walk, nodes, edges, index)
        back_up(tree, walk, nodes, edges, simulate(board, tree, walk, nodes))
        while board.ply > root_ply:
            unmake(board)
        if out_of_budget(board):
            return
