"""What a step of alpha-beta means, in words and as lines of the textbook's code."""

from __future__ import annotations

from gomoku import format_move
from tutor.i18n import N_, _, ngettext
from tutor.lab.steps.alphabeta_trace import CUT_OFF, AlphaBetaTrace, TraceNode
from tutor.lab.steps.scene import CHANCE, CodeListing, PredictionQuestion, listing
from tutor.lab.textbook.alphabeta import alphabeta
from tutor.lab.textbook.minimax import minimax

_REASONS = {
    "leaf": N_("The depth is used up, so the evaluation gives the value: {value}."),
    "end": N_("The game ends here, with the value {value}."),
    "outcome": N_("The game is as good as decided here, so the value is {value}."),
    "fours": N_("The solver finds a win by fours, so the value is {value}."),
    "table": N_("The table remembers this position, with the value {value}."),
    "margin": N_("The evaluation {value} is so far outside the window that no move is tried."),
    "null": N_("Even a pass is good enough here, with {value}, so no move is tried."),
}


def headline(trace: AlphaBetaTrace, step: int) -> str:
    """The nodes so far beside minimax's, which are estimated where counting takes too long."""
    depth = len(trace.counts)
    counted = trace.minimax_counts[:depth] or (1,)
    nodes = [node for node in trace.nodes if node.entered <= step]
    # The engine's count also holds the solver's nodes, which have no steps.
    total = trace.counts[-1] if trace.root.left is None else len(trace.nodes)
    if trace.code and not trace.minimax_counts:
        text = _("Node {visited:,} of {total:,}. Moves pruned: {pruned:,}.")
    elif len(counted) == depth:
        text = _("Node {visited:,} of {total:,}. Moves pruned: {pruned:,}. Minimax visits {all:,}.")
    else:
        text = _(
            "Node {visited:,} of {total:,}. Moves pruned: {pruned:,}. Minimax would visit about"
            " {all:,}."
        )
    return text.format(
        visited=len(nodes),
        total=total,
        pruned=sum(len(node.pruned) for node in nodes if node.is_done(step)),
        all=round(counted[-1] ** (depth / len(counted))),
    )


def narrate(trace: AlphaBetaTrace, step: int, *, is_asking: bool = False) -> str:
    node, child = trace.steps[step]
    if step == trace.last_step and trace.root.left is None:
        return _("The record ends here, though the search went on. A smaller depth shows it all.")
    alpha, beta = trace.window_at(node, step - is_asking)
    if is_asking:
        text = _("{move} returns {value} to {side}, who had α = {alpha} and β = {beta}.")
    elif node.chooser == CHANCE and node.children:
        return _by_chance(trace, node, child, step)
    elif child:
        text = _taking_in(trace, node, child)
    elif not node.is_done(step):
        text = _entering(trace, node)
    else:
        text = _(_REASONS[node.reason]) if node.reason in _REASONS else _leaving(node)
    return text.format(
        move=format_move(child.path[-1] if child else trace.move),
        side="MAX" if node.is_max else "MIN",
        value=(child.sign if child else "") + trace.text((child or node).value),
        alpha=trace.text(alpha),
        beta=trace.text(beta),
    )


def code_at(trace: AlphaBetaTrace, step: int) -> CodeListing:
    """No line is lit for a refinement that the textbook lacks."""
    if trace.code:
        return trace.code[step]
    node, child = trace.steps[step]
    function = alphabeta if trace.prunes else minimax
    if child and _is_trial(node, child):
        return listing(function)
    if child:
        return listing(function, "= max(" if node.is_max else "= min(", "values.append")
    if not node.is_done(step):
        return listing(function, "best = -inf", "values = []", "for move")
    if node.reason == CUT_OFF:
        return listing(function, "a >= b", "break")
    if node.reason in _REASONS:
        is_end = node.reason in ("leaf", "outcome")
        return listing(function, *["depth == 0", "state.value()"] * is_end)
    return listing(function, "return best", "return max" if node.is_max else "return min")


def question_at(trace: AlphaBetaTrace, step: int) -> PredictionQuestion | None:
    """The bound and a cut-off are in question when a player below the root takes in a value."""
    node, child = trace.steps[step]
    is_open = trace.prunes and node.parent and step + 1 < len(trace.steps)
    if not (is_open and child) or node.chooser == CHANCE or _is_trial(node, child):
        return None
    name, end = ("α", 0) if node.is_max else ("β", 1)
    old, new = (trace.window_at(node, at)[end] for at in (step - 1, step))

    def answer(bound: float, is_cut: bool) -> str:
        return f"{name} = {trace.text(bound)}, {_('cut-off') if is_cut else _('go on')}"

    choices = (answer(bound, is_cut) for bound in (old, child.value) for is_cut in (False, True))
    return PredictionQuestion(
        _("What is {bound} now, and is this a cut-off?").format(bound=name),
        list(dict.fromkeys(choices)),
        [answer(new, node.reason == CUT_OFF and node.left == step + 1)],
    )


def _is_trial(node: TraceNode, child: TraceNode) -> bool:
    """Whether the child is a pass, or a quick look at a move that is then searched again."""
    later = (other.path for other in node.children if other.entered > child.entered)
    return child.path[-1] is None or child.path in later


def _entering(trace: AlphaBetaTrace, node: TraceNode) -> str:
    if not trace.prunes:
        if node.is_max:
            return _("MAX tries every move, and takes the highest value.")
        return _("MIN tries every move, and takes the lowest value.")
    if node.beta - node.alpha == 1 and not trace.code:
        return _(
            "The window from α = {alpha} to β = {beta} holds no value. It only asks on which side"
            " the value lies, which is quicker to find out."
        )
    if node.is_max:
        return _("MAX looks for the highest value. Only α = {alpha} to β = {beta} matters.")
    return _("MIN looks for the lowest value. Only α = {alpha} to β = {beta} matters.")


def _taking_in(trace: AlphaBetaTrace, node: TraceNode, child: TraceNode) -> str:
    if child.path[-1] is None:
        return _("As a test, {side} has passed. That returns {value}.")
    if _is_trial(node, child):
        return _("A quick look at {move} returns {value}, so {side} must search it again in full.")
    if not trace.prunes:
        return _("{move} returns {value} to {side}.")
    return _("{move} returns {value} to {side}. Now α = {alpha} and β = {beta}.")


def _leaving(node: TraceNode) -> str:
    if node.parent is None:
        return _("The search is over. It plays {move}, with the value {value}.")
    if node.reason != CUT_OFF:
        return (
            f"{_('No move is left to try. The best for {side} gives {value}.')} {_certainty(node)}"
        )
    if node.is_max:
        why = _("Cut-off: {value} is at least β = {beta}. MIN has something as good elsewhere.")
    else:
        why = _("Cut-off: {value} is at most α = {alpha}. MAX has something as good elsewhere.")
    count = len(node.pruned)
    saving = ngettext("{count} move is pruned.", "{count} moves are pruned.", count)
    saving = saving.format(count=count) if count else _("But no move was left to prune.")
    return f"{why} {saving} {_certainty(node)}"


def _certainty(node: TraceNode) -> str:
    if not node.sign:
        return _("That value is exact.")
    if node.pruned:
        return _("A pruned move might be better for {side}, so the value is only a bound.")
    return _("Every move was tried, but some gave only bounds, so this value is a bound too.")


def _by_chance(trace: AlphaBetaTrace, node: TraceNode, child: TraceNode | None, step: int) -> str:
    odds = trace.labels.probabilities
    if child:
        return _(
            "The outcome {move} has a probability of {probability:.0%}, and is worth {value}."
        ).format(move=child.path[-1], probability=odds[child.path], value=trace.text(child.value))
    if not node.is_done(step):
        return _("Nobody chooses here: chance does. Every outcome is searched, and none is pruned.")
    terms = (f"{odds[each.path]:.3g} × {trace.text(each.value)}" for each in node.children)
    return _("The value is the weighted average: {sum}.").format(
        sum=f"{' + '.join(terms)} = {trace.text(node.value)}"
    )
