"""A phase of UCT as a tree, a table, the sums of selection, and what it means in words."""

from __future__ import annotations

import math
from dataclasses import replace

from gomoku import Color, Position, format_move, format_moves
from tutor.i18n import _
from tutor.lab.scene import Prediction, Scene, listing, mover_at, moves_caption
from tutor.lab.textbook.uct import simulate
from tutor.lab.tree import SHOWN_CHILDREN, NodeStyle, Path, Twig, bundle
from tutor.lab.uct_steps import HANDFUL, PHASES, Arm, Frame

_CODE = {
    "select": ("# 1.", "while node.children", "best_child"),
    "expand": ("# 2.", "if node.untried", "untried.pop", "add_child"),
    "simulate": ("# 3.", "state = ", "while moves"),
    "back_up": ("# 4.", "node.update", "node.parent"),
}


def uct_scene(
    frame: Frame, position: Position, picked: Path | None = None, asked: int | None = None
) -> Scene:
    """`picked` is a node to look at. With `asked`, selection waits for a guess at that depth."""
    question = None
    if asked is not None:
        question = _question(frame.arms[frame.path[:asked]])
        frame = replace(frame, path=frame.path[:asked], selected=frame.path[:asked])
        picked = frame.path
    focus = frame.selected[:-1] if picked is None else picked
    arms = frame.arms.get(focus, ())
    order = sorted(arms, key=lambda arm: (-arm.visits, arm.move) if question else (-arm.ucb,))
    parent = f" · N = {arms[0].parent_visits}, c = {frame.c:.3g}" if arms else ""
    return Scene(
        _heading(frame),
        _formula(frame) if question else narrate(frame, position),
        _twig(frame, position, (), focus),
        listing(simulate, *_CODE.get(frame.phase, ())),
        frame.path if picked is None else picked,
        moves_caption(focus) + parent,
        (_("Point"), "n", _("Mean"), *["P"] * frame.has_priors, _("Bonus"), "UCB"),
        {(*focus, arm.move): _cells(arm, frame.has_priors, bool(question)) for arm in order},
        [_sum(frame, frame.arm(frame.path[: at + 1])) for at in range(len(frame.selected))],
        question,
    )


def next_question(frame: Frame, depth: int) -> int | None:
    """The first depth from this one at which selection had a real choice."""
    depths = range(depth, len(frame.path) if frame.phase == "select" else 0)
    return next((at for at in depths if _question(frame.arms[frame.path[:at]])), None)


def narrate(frame: Frame, position: Position) -> str:
    """What the phase just did, in the interface language."""
    if frame.is_decided:
        return _("The search has decided the game, so there is nothing left to simulate.")
    if not frame.steps:
        return _("Each simulation has four phases. Press Next phase to see the first.")
    if frame.phase == "select":
        line = _("Take the highest each time: {line}.").format(line=format_moves(frame.path, " → "))
        return f"{_formula(frame)} {line}"
    if frame.phase == "expand":
        if frame.arm(frame.path).visits:
            text = _("The result after {move} is already known, so no node is added.")
        else:
            text = _("The position after {move} is now a node of the tree.")
        return text.format(move=format_move(frame.path[-1]))
    reward = frame.reward or 0.0
    black = reward if mover_at(position, frame.path) is Color.BLACK else 1 - reward
    if frame.phase == "back_up":
        text = _(
            "Each move on the path gains a visit: Black's gain a reward of {black:.2f}, and"
            " White's {white:.2f}. If the search stopped now, it would play {choice}."
        )
    elif not frame.playout:
        text = _(
            "No moves are played out: the position itself is judged to be worth {black:.2f} to"
            " Black and {white:.2f} to White."
        )
    elif frame.is_random:
        text = _(
            "Random moves played: {count}. They can overlook a five, since the five check never"
            " applies to them. Black gets {black:.2f}, and White {white:.2f}."
        )
    else:
        text = _(
            "The game is played on for {count} moves outside the tree. The result is worth"
            " {black:.2f} to Black and {white:.2f} to White."
        )
    choice = format_move(frame.choice)
    return text.format(black=black, white=1 - black, count=len(frame.playout), choice=choice)


def _heading(frame: Frame) -> str:
    if not frame.steps:
        return " → ".join(map(_, PHASES.values()))
    return _("Simulation {number}, phase {index} of 4: {phase}").format(
        number=(frame.steps - 1) // len(PHASES) + 1,
        index=list(PHASES).index(frame.phase) + 1,
        phase=_(PHASES[frame.phase]),
    )


def _formula(frame: Frame) -> str:
    if frame.has_priors:
        return _(
            "UCB = mean + c·P·√N / (1 + n). A move has n visits and prior P; its parent has N."
        )
    return _("UCB = mean + c·√(ln N / n). A move has n visits; its parent has N.")


def _sum(frame: Frame, arm: Arm) -> str:
    """The formula with the numbers that made selection take this move."""
    if frame.has_priors:
        bonus = f"{frame.c:.3g}·{arm.prior:.3f}·√{arm.parent_visits} / (1 + {arm.visits})"
    elif arm.visits:
        bonus = f"{frame.c:.3g}·√(ln {arm.parent_visits} / {arm.visits})"
    else:
        return _("{move}: untried (n = 0), so UCB = ∞").format(move=arm.move)
    return f"{arm.move}: {arm.mean:.2f} + {bonus} = {arm.ucb:.2f}"


def _cells(arm: Arm, has_priors: bool, is_hidden: bool) -> tuple[str, ...]:
    is_new = math.isnan(arm.bonus)
    mean = f"{arm.mean:.3f}" if arm.visits or (has_priors and not is_new) else ""
    scores = ["∞" if math.isinf(each) else f"{each:.3f}" for each in (arm.bonus, arm.ucb)]
    if arm.is_lost:
        scores = ["", _("loses")]
    elif is_new or is_hidden:
        scores = ["?" * is_hidden] * 2
    return str(arm.move), str(arm.visits), mean, *[f"{arm.prior:.3f}"] * has_priors, *scores


def _question(arms: tuple[Arm, ...]) -> Prediction | None:
    """Among a handful of the moves, which always holds a right one and a wrong one."""
    ranked = sorted(arms, key=lambda arm: -arm.ucb)
    right = [str(arm.move) for arm in ranked if math.isclose(arm.ucb, ranked[0].ucb)]
    wrong = [str(arm.move) for arm in ranked[len(right) :]]
    choices = sorted([*right[: max(1, HANDFUL - len(wrong))], *wrong][:HANDFUL])
    return Prediction(_("Which move is next?"), choices, right) if wrong else None


def _twig(frame: Frame, position: Position, path: Path, focus: Path) -> Twig:
    """A node shows its total reward and its visits, as in 3/4."""
    arms = frame.arms.get(path, ())
    favourites = sorted(arms, key=lambda arm: -arm.visits)[:SHOWN_CHILDREN]
    shown = [
        arm
        for arm in arms
        if len(arms) <= HANDFUL
        or (*path, arm.move) in frame.arms
        or (arm.visits and arm in favourites)
    ]
    hidden = [arm.visits for arm in arms if arm not in shown]
    children = [_twig(frame, position, (*path, arm.move), focus) for arm in shown]
    children += bundle(
        path, len(hidden), _("more") if any(hidden) else _("untried"), NodeStyle.UNSEEN
    )
    is_lit = bool(frame.steps) and frame.path[: len(path)] == path
    look = NodeStyle.LIT if is_lit else NodeStyle.SEEN
    if not path:
        visits = f"N = {sum(arm.visits for arm in arms)}"
        return Twig(path, _("Root"), visits, look, None, children, not focus)
    arm = frame.arm(path)
    figures = f"{round(arm.mean * arm.visits, 1):g}/{arm.visits}"
    if not arm.visits and not (is_lit and frame.phase != "select"):
        look, figures = look if is_lit else NodeStyle.UNSEEN, ""
    room = max(1, len(figures) / 4)
    stone = mover_at(position, path)
    return Twig(path, str(arm.move), figures, look, stone, children, path == focus, room)
