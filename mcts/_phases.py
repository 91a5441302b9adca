"""UCT. Start with `run` at the bottom, then read its four phases from the top.

Without priors and the solver, this is the algorithm of Kocsis and Szepesvári, "Bandit Based
Monte-Carlo Planning" (2006).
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
    SearchNode,
    SearchTree,
    Simulation,
    add_node,
    end_of_edges,
    find_node,
    first_edge,
)

UNTRIED_HANDICAP = 0.06
_MAX_VISITS = (1 << 31) - 1024


@entry
def mean_reward(tree: SearchTree, parent: SearchNode, child: SearchNode) -> float:
    """What a move has earned. First-play urgency: an untried one is a bit worse than its parent."""
    if child.result:
        return 1.0 if child.result > 0 else 0.0
    if child.visits:
        return child.reward / child.visits
    return 1 - parent.reward / max(parent.visits, 1) - UNTRIED_HANDICAP if tree.priors else 0.0


@kernel
def ucb1_bonus(c: float, parent_visits: int, visits: int) -> float:
    """UCB1 (Auer, Cesa-Bianchi and Fischer, 2002): c·sqrt(ln N / n). Untried moves come first."""
    return c * math.sqrt(math.log(parent_visits)) / math.sqrt(visits) if visits else math.inf


@kernel
def puct_bonus(c: float, prior: float, parent_visits: int, visits: int) -> float:
    """PUCT (Rosin, 2011), as in AlphaGo (Silver and others, 2016): c·P·sqrt(N) / (1 + n)."""
    return c * math.sqrt(parent_visits) * prior / (1 + visits)


@entry
def exploration_bonus(tree: SearchTree, parent: SearchNode, edge: Edge) -> float:
    """What a move gets on top of its mean for being little explored."""
    parent_visits = max(parent.visits, 1)
    if tree.priors:
        return puct_bonus(tree.exploration, edge.prior, parent_visits, edge.visits)
    return ucb1_bonus(tree.exploration, parent_visits, edge.visits)


@entry
def choose_edge(
    tree: SearchTree, nodes: Rows[SearchNode], edges: Rows[Edge], parent: SearchNode
) -> int:
    """The move with the highest mean plus bonus."""
    best, best_urgency = first_edge(parent), -math.inf
    for at in range(first_edge(parent), end_of_edges(parent)):
        edge = edges[at]
        child = nodes[edge.child]
        if tree.solver and child.result < 0:
            continue
        urgency = mean_reward(tree, parent, child) + exploration_bonus(tree, parent, edge)
        if urgency > best_urgency:
            best, best_urgency = at, urgency
        # Progressive widening: moves are sorted, and each waits until the one before it is tried.
        if edge.child == NO_NODE:
            break
    return best


@kernel
def _take_back_to(board: Board, ply: int) -> None:
    while board.ply > ply:
        unmake(board)


@kernel
def _play_selection(board: Board, simulation: Simulation) -> None:
    """The last simulation's moves are still on the board, and the first few are often the same."""
    start, same = simulation.root_ply, 0
    most = min(simulation.depth, board.ply - start)
    while same < most and board.played[start + same] == simulation.cells[same]:
        same += 1
    _take_back_to(board, start + same)
    for at in range(same, simulation.depth):
        make(board, simulation.cells[at])


@entry
def select(
    board: Board,
    tree: SearchTree,
    simulation: Simulation,
    nodes: Rows[SearchNode],
    edges: Rows[Edge],
) -> None:
    """1. Selection: follow the most urgent moves down from the root, until one leaves the tree.

    Virtual loss: visits count on the way down, so other threads see a loss here and go elsewhere.
    """
    simulation.depth, simulation.path[0], simulation.edge = 0, tree.root, -1
    node = nodes[tree.root]
    while node.edges and (simulation.depth == 0 or not node.result):
        at = choose_edge(tree, nodes, edges, node)
        child = i64(edges[at].child)
        if child == NO_NODE:
            simulation.edge = at
            break
        node.visits += 1
        edges[at].visits = min(edges[at].visits + 1, _MAX_VISITS)
        simulation.cells[simulation.depth] = edges[at].cell
        simulation.depth += 1
        simulation.path[simulation.depth], node = child, nodes[child]
    node.visits += 1
    _play_selection(board, simulation)


@kernel
def _judge(board: Board, tree: SearchTree) -> int:
    """The result of a new node, for the player who moved into it, if the solver sees one."""
    if not tree.solver:
        return 0
    plies = outcome_in_sight(board)
    if not plies:
        plies = find_vcf(board, QUICK_PLIES, LINKED_FOURS)
    return -plies - 1 if plies > 0 else 1 - plies if plies else 0


@entry
def expand(
    board: Board,
    tree: SearchTree,
    simulation: Simulation,
    nodes: Rows[SearchNode],
    edges: Rows[Edge],
    index: Words,
) -> None:
    """2. Expansion: add one node. A leaf lists its moves on its second visit, if it gets one."""
    leaf = nodes[simulation.path[simulation.depth]]
    if simulation.edge < 0:
        if leaf.result or is_full(board) or tree.edge_count[0] > len(edges):
            return
        is_forced = mark_candidates(board, tree)
        most = WIDEST if tree.priors and not is_forced else MAX_MOVES
        total = add_edges(board, tree, simulation, leaf, edges, most)
        if total == 0 and is_forced and tree.solver:
            leaf.result = 5  # every defence is forbidden
        if total <= 0:
            return
        simulation.edge = first_edge(leaf)

    edge = edges[simulation.edge]
    is_five = board.threats[board.to_move, edge.cell] == MAKES_FIVE
    make(board, edge.cell)
    child = find_node(nodes, index, board.key) if tree.priors else NO_NODE
    if child == NO_NODE:
        child = add_node(tree, simulation, nodes, index, board.key)
        if child == NO_NODE:
            unmake(board)
            return
        nodes[child].result = 1 if is_five else _judge(board, tree)
    edge.child, edge.visits = child, edge.visits + 1
    nodes[child].visits += 1
    simulation.depth += 1
    simulation.path[simulation.depth] = child


@entry
def simulate(
    board: Board, tree: SearchTree, simulation: Simulation, nodes: Rows[SearchNode]
) -> float:
    """3. Simulation: the reward of the player who moved into the leaf."""
    leaf = nodes[simulation.path[simulation.depth]]
    simulation.playout_length = 0
    if leaf.result:
        return 1.0 if leaf.result > 0 else 0.0
    if tree.playouts == RANDOM_PLAYOUTS:
        mark_neighbourhood(board, tree.radius if tree.radius else board.size)
        return 1 - random_playout(board, tree, simulation)
    plies = GUIDED_PLIES if tree.playouts == GUIDED_PLAYOUTS else 0
    return 1 - guided_playout(board, tree, simulation, plies)


@kernel
def _settle(nodes: Rows[SearchNode], edges: Rows[Edge], node: SearchNode) -> None:
    """MCTS-Solver (Winands, Björnsson and Saito, 2008): decide a node from its children.

    The quickest move that wins decides it, and so do its moves when all of them lose.
    """
    quickest_win, slowest_loss, is_open = 0, 0, False
    for at in range(first_edge(node), end_of_edges(node)):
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
def back_up(
    tree: SearchTree,
    simulation: Simulation,
    nodes: Rows[SearchNode],
    edges: Rows[Edge],
    reward: float,
) -> None:
    """4. Backpropagation: add the reward along the path. One's win is the other's loss."""
    for depth in range(simulation.depth, -1, -1):
        node = nodes[simulation.path[depth]]
        node.reward += reward
        reward = 1 - reward
        if tree.solver and depth < simulation.depth and nodes[simulation.path[depth + 1]].result:
            _settle(nodes, edges, node)
    simulation.simulations += 1
    simulation.deepest = max(simulation.deepest, simulation.depth)


@entry
def run(
    board: Board,
    tree: SearchTree,
    simulation: Simulation,
    nodes: Rows[SearchNode],
    edges: Rows[Edge],
    index: Words,
    simulations: int,
) -> None:
    """Simulate until this thread has done so many, time is up or the game is decided."""
    simulation.root_ply = board.ply
    while simulation.simulations < simulations and not nodes[tree.root].result:
        select(board, tree, simulation, nodes, edges)
        expand(board, tree, simulation, nodes, edges, index)
        back_up(tree, simulation, nodes, edges, simulate(board, tree, simulation, nodes))
        if out_of_budget(board):
            break
    _take_back_to(board, simulation.root_ply)
