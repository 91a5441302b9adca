"""A phase of UCT as a tree, a table, the sums of selection, and what it means in words."""

from __future__ import annotations

import math
from dataclasses import replace

from gomoku import format_move, format_moves
from tutor.i18n import _
from tutor.lab.steps.scene import (
    CHANCE,
    CodeListing,
    PredictionQuestion,
    SearchStepDisplay,
    listing,
    moves_caption,
    value_text,
)
from tutor.lab.steps.tree_picture import (
    SHOWN_CHILDREN,
    DrawnNode,
    MovePath,
    NodeStyle,
    grouped_moves,
)
from tutor.lab.steps.uct_snapshot import FEW_MOVES, PHASES, MoveStats, UctSnapshot
from tutor.lab.textbook.uct import simulate


def uct_scene(
    snapshot: UctSnapshot, picked: MovePath | None = None, asked: int | None = None
) -> SearchStepDisplay:
    """`picked` is a node to look at. With `asked`, selection waits for a guess at that depth."""
    question, labels = None, snapshot.labels
    if asked is not None:
        question = _question(snapshot.moves_at[snapshot.path[:asked]])
        snapshot = replace(snapshot, path=snapshot.path[:asked], selected=snapshot.path[:asked])
        picked = snapshot.path
    focus = snapshot.selected[:-1] if picked is None else picked
    moves = snapshot.moves_at.get(focus, ())
    order = sorted(
        moves, key=lambda stats: (-stats.visits, stats.move) if question else (-stats.ucb,)
    )
    code = snapshot.code or listing(simulate, *_textbook_lines(snapshot))
    if snapshot.steps and not code.lit:
        note = _("This phase is not the textbook's.\nIts code is in mcts/_phases.py.")
        code = CodeListing([f"# {line:40}" for line in note.splitlines()], frozenset())
    is_scored = any(snapshot.has_priors or stats.visits for stats in moves)
    parent = f" · N = {moves[0].parent_visits}, c = {snapshot.c:.3g}" if is_scored else ""
    lines = (snapshot.path[: at + 1] for at in range(len(snapshot.selected)))
    chosen = (line for line in lines if labels.chooser(line[:-1]) != CHANCE)
    scores = [_("Score")] if snapshot.has_own_rule else [_("Bonus"), "UCB"]
    return SearchStepDisplay(
        _heading(snapshot.steps),
        _formula(snapshot) if question else _narrate(snapshot),
        _drawn_node(snapshot, (), focus),
        code,
        snapshot.path if picked is None else picked,
        moves_caption(focus) + parent,
        (_("Move"), "n", _("Mean"), *["P"] * snapshot.has_priors, *scores),
        {(*focus, stats.move): _cells(snapshot, focus, stats, bool(question)) for stats in order},
        [*(_sum(snapshot, snapshot.stats_of(line)) for line in chosen), *map(_, labels.notes)],
        question,
    )


def next_question(snapshot: UctSnapshot, depth: int) -> int | None:
    """The first depth from this one at which selection had a real choice."""
    depths = range(depth, len(snapshot.path) if snapshot.phase == "select" else 0)
    return next((at for at in depths if _question(snapshot.moves_at[snapshot.path[:at]])), None)


def _narrate(snapshot: UctSnapshot) -> str:
    """What the phase just did, in the interface language."""
    if snapshot.is_decided:
        return _("The search has decided the game, so there is nothing left to simulate.")
    if not snapshot.steps:
        return _("Each simulation has four phases. Press Next phase to see the first.")
    if snapshot.phase == "select":
        return _narrate_selection(snapshot)
    if snapshot.phase == "expand":
        if snapshot.stats_of(snapshot.path).visits:
            text = _("The result after {move} is already known, so no node is added.")
        else:
            text = _("The position after {move} is now a node of the tree.")
        return text.format(move=format_move(snapshot.path[-1]))
    if snapshot.code and snapshot.phase == "back_up":
        text = _(
            "Each move on the path gains a visit. MAX's moves gain a reward of {result:.2f},"
            " and MIN's {rest:.2f}."
        )
    elif snapshot.code:
        text = _("Moves played outside the tree: {count}. The result is {result:.2f} for MAX.")
    elif snapshot.phase == "back_up":
        text = _(
            "Each move on the path gains a visit: Black's gain a reward of {result:.2f}, and"
            " White's {rest:.2f}. If the search stopped now, it would play {choice}."
        )
    elif not snapshot.playout:
        text = _(
            "No moves are played out: the position itself is judged to be worth {result:.2f} to"
            " Black and {rest:.2f} to White."
        )
    elif snapshot.is_random:
        text = _(
            "Random moves played: {count}. They can overlook a five, since the five check never"
            " applies to them. Black gets {result:.2f}, and White {rest:.2f}."
        )
    else:
        text = _(
            "The game is played on for {count} moves outside the tree. The result is worth"
            " {result:.2f} to Black and {rest:.2f} to White."
        )
    result, choice = snapshot.result, format_move(snapshot.choice)
    return text.format(result=result, rest=1 - result, count=len(snapshot.playout), choice=choice)


def _narrate_selection(snapshot: UctSnapshot) -> str:
    if not (path := snapshot.path):
        return _("The root still has an untried move, so selection stays there.")
    line = _("Take the highest each time: {line}.").format(line=format_moves(path, " → "))
    is_drawn = any(snapshot.labels.chooser(path[:at]) == CHANCE for at in range(len(path)))
    draw = _("Where chance moves, an outcome is drawn instead.") if is_drawn else ""
    return f"{_formula(snapshot)} {line} {draw}".strip()


def _textbook_lines(snapshot: UctSnapshot) -> list[str]:
    """Those that do just what the search did in this phase."""
    match snapshot.phase:
        case "select" if not snapshot.has_priors:
            compares = snapshot.path and snapshot.stats_of(snapshot.path[:1]).visits
            return ["# 1.", "while node.moves", *["best_child"] * bool(compares)]
        case "expand" if not snapshot.has_priors:
            is_new = not snapshot.stats_of(snapshot.path).visits
            return ["# 2.", "if node.untried", *["untried.pop"] * is_new]
        case "simulate" if snapshot.is_random and (snapshot.playout or not snapshot.has_solver):
            return ["# 3.", "= rollout("]
        case "back_up" if not snapshot.has_solver:
            return ["# 4.", "node.update", "node.parent"]
    return []


def _heading(steps: int) -> str:
    titles = list(map(_, PHASES.values()))
    if not steps:
        return " → ".join(titles)
    number, index = divmod(steps - 1, len(PHASES))
    return _("Simulation {number}, phase {index} of 4: {phase}").format(
        number=number + 1, index=index + 1, phase=titles[index]
    )


def _formula(snapshot: UctSnapshot) -> str:
    if snapshot.has_own_rule:
        return ""
    if snapshot.has_priors:
        return _(
            "UCB = mean + c·P·√N / (1 + n). A move has n visits and prior P; its parent has N."
        )
    return _("UCB = mean + c·√(ln N / n). A move has n visits; its parent has N.")


def _sum(snapshot: UctSnapshot, stats: MoveStats) -> str:
    """The formula with the numbers that made selection take this move."""
    if snapshot.has_own_rule:
        reward, n = stats.mean * stats.visits, stats.visits
        call = f"selection({reward:.3g}, {n}, {stats.parent_visits}, {snapshot.c:.3g})"
        return f"{stats.move}: {call} = {stats.ucb:.2f}"
    if snapshot.has_priors:
        bonus = f"{snapshot.c:.3g}·{stats.prior:.3f}·√{stats.parent_visits} / (1 + {stats.visits})"
    elif stats.visits:
        bonus = f"{snapshot.c:.3g}·√(ln {stats.parent_visits} / {stats.visits})"
    else:
        return _("{move}: untried (n = 0), so UCB = ∞").format(move=stats.move)
    return f"{stats.move}: {stats.mean:.2f} + {bonus} = {stats.ucb:.2f}"


def _cells(
    snapshot: UctSnapshot, parent: MovePath, stats: MoveStats, is_hidden: bool
) -> tuple[str, ...]:
    is_scored, has_priors = not math.isnan(stats.bonus), snapshot.has_priors
    mean = f"{stats.mean:.3f}" if stats.visits or (has_priors and is_scored) else ""
    bonus, ucb = (f"{each:.3f}".replace("inf", "∞") for each in (stats.bonus, stats.ucb))
    if stats.is_lost:
        bonus, ucb = "", _("loses")
    elif is_hidden or not is_scored:
        bonus = ucb = "?" * is_hidden
    move, priors = snapshot.labels.move((*parent, stats.move)), [f"{stats.prior:.3f}"] * has_priors
    return move, str(stats.visits), mean, *priors, *[bonus] * (not snapshot.has_own_rule), ucb


def _question(moves: tuple[MoveStats, ...]) -> PredictionQuestion | None:
    """Among a handful of the moves, which always holds a right one and a wrong one.

    Outcomes of chance have no score, so none of them is right.
    """
    ranked = sorted(moves, key=lambda stats: -stats.ucb)
    right = [str(stats.move) for stats in ranked if math.isclose(stats.ucb, ranked[0].ucb)]
    wrong = [str(stats.move) for stats in ranked[len(right) :]]
    choices = sorted([*right[: max(1, FEW_MOVES - len(wrong))], *wrong][:FEW_MOVES])
    return PredictionQuestion(_("Which move is next?"), choices, right) if right and wrong else None


def _drawn_node(snapshot: UctSnapshot, path: MovePath, focus: MovePath) -> DrawnNode:
    """A node shows its total reward and its visits, as in 3/4."""
    moves = snapshot.moves_at.get(path, ())
    favourites = sorted(moves, key=lambda stats: -stats.visits)[:SHOWN_CHILDREN]
    shown = [
        stats
        for stats in moves
        if len(moves) <= FEW_MOVES
        or (*path, stats.move) in snapshot.moves_at
        or (stats.visits and stats in favourites)
    ]
    hidden = [stats.visits for stats in moves if stats not in shown]
    children = [_drawn_node(snapshot, (*path, stats.move), focus) for stats in shown]
    children += grouped_moves(
        path, len(hidden), _("more") if any(hidden) else _("untried"), NodeStyle.UNSEEN
    )
    is_lit = bool(snapshot.steps) and snapshot.path[: len(path)] == path
    style = NodeStyle.LIT if is_lit else NodeStyle.SEEN
    labels = snapshot.labels
    name = labels.name(path, with_chooser=bool(children and labels.choosers))
    if path in labels.ends:
        name += f" = {value_text(labels.ends[path])}"
    if not path:
        figures = f"N = {sum(stats.visits for stats in moves)}"
    elif (stats := snapshot.stats_of(path)).visits or (is_lit and snapshot.phase != "select"):
        figures = f"{round(stats.mean * stats.visits, 1):g}/{stats.visits}"
    else:
        style, figures = style if is_lit else NodeStyle.UNSEEN, ""
    width = max(1, len(figures) / 4, len(name) / 5)
    return DrawnNode(path, name, figures, style, labels.stone(path), children, path == focus, width)
