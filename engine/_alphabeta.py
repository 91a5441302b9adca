"""Classic search: negamax with alpha-beta pruning (Knuth and Moore, 1975).

Start with `search_node`, which reads as numbered steps. A score always belongs to the side to
move, so a parent negates what its child returns. With `reductions` and `null` off, the value at
the root is exactly the minimax value; with them on, the search trades that for depth.
"""

from engine._board import count, has_at_least, is_empty, is_full, make, out_of_budget, unmake
from engine._board_memory import CELLS, NO_CELL, Board
from engine._classic_state import (
    CUT_OFF,
    DECIDED,
    ENTERED,
    FOURS,
    INFINITE,
    LEAF,
    MARGIN_CUT,
    MAX_HEIGHT,
    NULL_MOVE,
    OUTCOME,
    REMEMBERED,
    SEARCHED,
    WIN,
    ClassicState,
)
from engine._evaluation import PRIOR_UNIT, evaluate, recent_move
from engine._jit import Words, entry, i64, kernel
from engine._move_ordering import cell_in, list_moves, pick_next, promise_in, reward
from engine._pruning_rules import (
    NULL_MOVE_DEPTH,
    is_far_above,
    is_far_below,
    is_too_late,
    move_cost,
    reduction_for,
)
from engine._renju import is_forbidden
from engine._shapes import MAKES_FIVE, MAKES_FOUR, MAKES_FOUR_THREE
from engine._transposition_table import (
    EXACT,
    LOWER,
    UPPER,
    bound_in,
    depth_in,
    look_up,
    move_in,
    score_in,
    store,
)
from engine._vcf import LINKED_FOURS, QUICK_PLIES, find_vcf, outcome_in_sight


@kernel
def _note(board: Board, search: ClassicState, kind: int, first: int, second: int) -> None:
    if search.event_count < search.event_limit:
        row = search.event_count
        search.events[row, 0], search.events[row, 1] = kind, board.ply - search.root_ply
        search.events[row, 2], search.events[row, 5] = recent_move(board, 1), board.nodes
        search.events[row, 3], search.events[row, 4] = first, second
        search.event_count += 1


@kernel
def _end(board: Board, search: ClassicState, reason: int, value: int) -> int:
    """Every node returns through here, so that the lab can show why."""
    _note(board, search, reason, value, 0)
    return value


@kernel
def _noise(board: Board, search: ClassicState) -> int:
    return (board.key ^ search.noise) * 0x2545F4914F6CDD1D >> 60


@kernel
def _table_key(board: Board, search: ClassicState) -> int:
    """With a `width`, the last two moves count too, since they change which moves are kept."""
    if not search.width:
        return board.key
    return board.key ^ (recent_move(board, 1) * CELLS + recent_move(board, 2)) << 39


@kernel
def _extend_line(search: ClassicState, height: int, cell: int) -> None:
    length = search.line[height + 1, 0]
    search.line[height, 0], search.line[height, 1] = length + 1, cell
    for index in range(1, length + 1):
        search.line[height, index + 1] = search.line[height + 1, index]


@kernel
def _settles(
    search: ClassicState, found: int, score: int, depth: float, alpha: int, beta: int
) -> bool:
    """Whether a table entry answers the question that this node asks."""
    if search.reductions:
        if depth_in(found) < depth - 1 / 8 and abs(score) < DECIDED:
            return False
    elif depth_in(found) != depth:
        return False
    return bound_in(found) & (LOWER if score >= beta else UPPER if score <= alpha else 0) != 0


@kernel
def search_node(
    board: Board, search: ClassicState, table: Words, depth: float, alpha: int, beta: int
) -> int:
    """The value of the position if it lies within the window, or else a bound on that side."""
    height, side = board.ply - search.root_ply, board.to_move
    is_main = beta - alpha > 1
    board.nodes += 1
    search.line[height, 0] = 0
    _note(board, search, ENTERED, alpha, beta)

    # 1. Terminal test: is the game as good as over?
    plies = outcome_in_sight(board)
    if plies > 0:
        return _end(board, search, OUTCOME, WIN - height - plies)
    if plies < 0 or is_full(board):
        return _end(board, search, OUTCOME, height - plies - WIN if plies else 0)
    # Mate distance pruning: no win from here can be quicker than one already found.
    if alpha >= WIN - height - 3 and search.pruning:
        return _end(board, search, OUTCOME, alpha)

    # 2. Static evaluation. A little noise, fixed for each position, varies the play.
    must_block = count(board, side ^ 1, MAKES_FIVE) > 0
    if must_block and search.reductions:
        static = -search.evaluation[height - 1]
    else:
        static = evaluate(board) + _noise(board, search)
    search.evaluation[height] = static
    is_leaf = (depth <= 0 and not (must_block and search.extensions)) or height >= MAX_HEIGHT
    if is_leaf and static >= beta:
        return _end(board, search, LEAF, static)

    # 3. Transposition table: has this position been searched before?
    key = _table_key(board, search)
    found = look_up(table, key) if search.table and not is_leaf else 0
    hint = move_in(found) if search.ordering and not search.width else NO_CELL
    estimate = static
    if found:
        score = score_in(found, height)
        if not is_main and _settles(search, found, score, depth, alpha, beta):
            return _end(board, search, REMEMBERED, score)
        if bound_in(found) & (LOWER if score > static else UPPER) and abs(score) < DECIDED:
            estimate = score

    # 4. Quiescence search: a win by fours (VCF) settles the node, even at a leaf.
    if search.solver and not must_block:
        plies = find_vcf(board, QUICK_PLIES, LINKED_FOURS)
        if plies:
            return _end(board, search, FOURS, WIN - height - plies)
    if is_leaf:
        return _end(board, search, LEAF, static)

    # 5. Razoring and futility pruning: off the main line, give up far below or above the window.
    is_threatened = has_at_least(board, side ^ 1, MAKES_FOUR_THREE)
    is_improving = height >= 2 and static > search.evaluation[height - 2]
    may_cut = not is_main and not must_block and abs(beta) < DECIDED
    is_far = is_far_below(estimate, alpha, depth) or is_far_above(
        estimate, beta, depth, is_improving, is_threatened
    )
    if may_cut and search.reductions and is_far:
        return _end(board, search, MARGIN_CUT, (2 * estimate + beta) // 3)

    # 6. Null-move pruning: if a pass is good enough, a move will be too.
    may_pass = search.null and may_cut and not is_threatened and recent_move(board, 1) != NO_CELL
    if may_pass and depth >= NULL_MOVE_DEPTH and estimate >= beta:
        make(board, NO_CELL)
        value = -search_node(board, search, table, 0.75 * depth - 2.5, -beta, 1 - beta)
        unmake(board)
        if value >= beta:
            return _end(board, search, NULL_MOVE, min(value, DECIDED - 1))

    if hint != NO_CELL and (not is_empty(board, hint) or must_block or is_forbidden(board, hint)):
        hint = NO_CELL
    # 7. Internal iterative reduction: no earlier iteration thought this node worth a search.
    if search.reductions and hint == NO_CELL and not must_block and depth >= 4:
        depth -= 0.75

    # 8. Move ordering: the table's move first, since it often saves listing the others.
    remaining = depth - move_cost(board, search)
    search.killers[height + 2, 0] = search.killers[height + 2, 1] = NO_CELL
    best, best_move, floor = -INFINITE, NO_CELL, alpha
    index, total, rank, top = -1 if hint else 0, -1, 0, 0
    while not out_of_budget(board):
        cell, behind = hint, 0.0
        if index >= 0:
            if total < 0:
                total = list_moves(board, search, height, depth, hint)
            if index == total:
                break
            listed = pick_next(search, height, index, total)
            top = top if index else promise_in(listed)
            cell, behind = cell_in(listed), (top - promise_in(listed)) / PRIOR_UNIT
        index += 1

        # 9. Late move pruning: near the leaves, unlikely moves are not tried at all.
        if search.reductions and best > -DECIDED and is_too_late(depth, rank, behind, is_improving):
            break

        # 10. Principal variation search, with late move reductions. The first move gets the whole
        # window. The rest need only be shown to be worse, which takes a window of one point and,
        # for late moves, less depth. If one is not worse, look again.
        reduction = reduction_for(search, depth, rank, behind, is_main) if rank else 0.0
        if is_threatened and rank and board.threats[side, cell] >= MAKES_FOUR and search.reductions:
            reduction += 1  # a four instead of a defence mostly just delays
        ceiling = alpha + 1 if rank and search.pruning and search.ordering else beta
        make(board, cell)
        while True:
            value = -search_node(board, search, table, remaining - reduction, -ceiling, -alpha)
            if value <= alpha or (reduction == 0 and (ceiling == beta or value >= beta)):
                break
            ceiling = ceiling if reduction else beta
            reduction = 0.0
        unmake(board)
        rank += 1

        # 11. Beta cut-off: after a move this good, the opponent will not allow this position.
        if value > best:
            best = value
            if value > alpha:
                best_move = cell
                if is_main:
                    _extend_line(search, height, cell)
                if value >= beta:
                    break
                alpha = value if search.pruning else alpha

    if out_of_budget(board):
        return 0
    if best == -INFINITE:
        best = height + 4 - WIN if is_threatened else static  # every defence is forbidden

    # 12. Killer moves, history and the table keep what this node has taught.
    if best >= beta and not must_block:
        reward(board, search, height, best_move, depth, max(index - 1, 0))
    if search.table:
        bound = LOWER if best >= beta else EXACT if best > floor else UPPER
        store(table, key, best_move, bound, max(depth, 0.0), best, height, search.generation)
    return _end(board, search, CUT_OFF if best >= beta else SEARCHED, best)


@kernel
def _promote(search: ClassicState, index: int, value: int) -> None:
    """Move a root move up past those that scored less, and keep its line."""
    cell = search.root_moves[index]
    _extend_line(search, 0, cell)
    for at in range(search.line[0, 0] + 1):
        search.root_lines[cell, at] = search.line[0, at]
    while index and search.root_scores[index - 1] < value:
        search.root_moves[index] = search.root_moves[index - 1]
        search.root_scores[index] = search.root_scores[index - 1]
        index -= 1
    search.root_moves[index], search.root_scores[index] = cell, value


@kernel
def _after_five(board: Board, search: ClassicState, alpha: int, beta: int) -> int:
    """The game is over. Only a root move gets here: deeper nodes end when a five is in sight."""
    board.nodes += 1
    search.line[1, 0] = 0
    _note(board, search, ENTERED, alpha, beta)
    return _end(board, search, OUTCOME, 1 - WIN)


@entry
def search_root(
    board: Board, search: ClassicState, table: Words, depth: float, alpha: int, beta: int
) -> int:
    """Search every root move, and sort the best `lines` to the front. Gives the best value.

    When the budget ends, moves that were searched to the end keep their new places.
    """
    best, remaining = -INFINITE, depth - 1
    search.evaluation[0], search.event_count, search.root_done = evaluate(board), 0, 0
    _note(board, search, ENTERED, alpha, beta)
    for index in range(search.root_count):
        is_wanted = index < search.lines
        floor = (
            alpha
            if is_wanted or not search.pruning
            else max(alpha, search.root_scores[search.lines - 1])
        )
        ceiling = beta if is_wanted or not (search.pruning and search.ordering) else floor + 1
        reduction = 0.0 if is_wanted else reduction_for(search, depth, index, 1.0, True)
        makes_five = board.threats[board.to_move, search.root_moves[index]] >= MAKES_FIVE
        make(board, search.root_moves[index])
        while True:
            if makes_five:
                value = -_after_five(board, search, -ceiling, -floor)
                break
            value = -search_node(board, search, table, remaining - reduction, -ceiling, -floor)
            if value <= floor or (reduction == 0 and ceiling == beta):
                break
            ceiling = ceiling if reduction else beta
            reduction = 0.0
        unmake(board)
        if out_of_budget(board):
            return best
        best, search.root_done = max(best, value), index + 1
        if value > floor:
            _promote(search, index, value)
        elif index:
            search.root_scores[index] = -INFINITE
        else:
            return _end(board, search, SEARCHED, value)  # the window was too high
        if value >= beta:
            break
    return _end(board, search, SEARCHED, i64(best))
