"""A phase of the textbook's UCT as a tree, a table and words."""

from __future__ import annotations

from gomoku import format_moves
from tutor.i18n import _
from tutor.lab.steps.scene import (
    CHANCE,
    MAX,
    MIN,
    PredictionQuestion,
    SearchStepDisplay,
    listing,
    moves_caption,
    node_name,
)
from tutor.lab.steps.textbook_trace import value_text
from tutor.lab.steps.textbook_uct import RecordedSimulation, TextbookUctTrace
from tutor.lab.steps.tree_picture import (
    SHOWN_CHILDREN,
    WHOLE_LEAVES,
    DrawnNode,
    MovePath,
    NodeStyle,
    grouped_moves,
)
from tutor.lab.steps.uct_replay import FEW_MOVES, PHASES
from tutor.lab.steps.uct_scene import phase_heading
from tutor.lab.textbook.uct import simulate

_SELECT, _EXPAND, _PLAYOUT, _BACK_UP = range(4)


def textbook_uct_scene(
    record: TextbookUctTrace, step: int, picked: MovePath | None = None, *, asks: bool = False
) -> SearchStepDisplay:
    view = _UctAtStep(record, step, picked)
    line = view.lit + (view.now.played if view.phase == _PLAYOUT else ())
    return SearchStepDisplay(
        phase_heading(step),
        view.narrate() if step else _("Each simulation has four phases. Step on to see the first."),
        view.draw(()),
        view.now.code[view.phase] if step else listing(simulate),
        line if picked is None else picked,
        moves_caption(view.focus),
        (_("Move"), "n", _("Mean"), _("Score") if record.has_own_rule else "UCB"),
        {child: view.cells(child) for child in view.children(view.focus)},
        [*view.sums(), *map(_, record.notes)],
        view.question() if asks else None,
    )


class _UctAtStep:
    def __init__(self, record: TextbookUctTrace, step: int, picked: MovePath | None) -> None:
        self._record, self._finished = record, step // len(PHASES)
        self.now = record.simulations[(step - 1) // len(PHASES)] if step else RecordedSimulation()
        self.phase = (step - 1) % len(PHASES)
        self.lit = self.now.selected if self.phase == _SELECT else self.now.path
        self.focus = self.lit[:-1] if picked is None else picked
        self._totals: dict[MovePath, tuple[float, int]] = {}
        for simulation in record.simulations[: self._finished]:
            self._totals |= simulation.totals
        self._scores = self._scores_of(self.now) if self.phase != _BACK_UP else {}
        self._nodes = {*self._totals, *(self.lit[:at] for at in range(len(self.lit) + 1))}
        self._is_small = (
            bool(record.ends)
            or sum(len(self.children(each)) for each in self._nodes) <= WHOLE_LEAVES
        )

    def children(self, path: MovePath) -> list[MovePath]:
        moves = self._record.moves.get(path, ()) if path in self._nodes else ()
        return [(*path, move) for move in dict.fromkeys(moves)]

    def cells(self, path: MovePath) -> tuple[str, ...]:
        reward, visits = self._totals.get(path, (0, 0))
        score = f"{self._scores[path]:.3f}" if path in self._scores else ""
        return self._move(path), str(visits), f"{reward / visits:.3f}" if visits else "", score

    def sums(self) -> list[str]:
        """Why selection took each move."""
        lines = []
        for path in (self.lit[:at] for at in range(1, len(self.lit) + 1)):
            if path in self._scores:
                (reward, n), parent_visits = self._totals[path], self._totals[path[:-1]][1]
                numbers = f"{reward / n:.2f} + {self._record.c:.3g}·√(ln {parent_visits} / {n})"
                if self._record.has_own_rule:
                    numbers = f"selection({reward:.3g}, {n}, {parent_visits}, {self._record.c:.3g})"
                lines.append(f"{path[-1]}: {numbers} = {self._scores[path]:.2f}")
        return lines

    def question(self) -> PredictionQuestion | None:
        """Between two simulations: which of the root's moves will selection take?"""
        if self.phase != _BACK_UP or self._finished == len(self._record.simulations):
            return None
        coming = self._record.simulations[self._finished]
        scores = {
            path[0]: score for path, score in self._scores_of(coming).items() if len(path) == 1
        }
        ranked = sorted(scores, key=lambda move: -scores[move])[:FEW_MOVES]
        right = [str(move) for move in ranked if scores[move] == scores[ranked[0]]]
        question = PredictionQuestion(_("Which move is next?"), sorted(map(str, ranked)), right)
        return question if len(right) < len(ranked) else None

    def narrate(self) -> str:
        now = self.now
        if self.phase == _SELECT and not now.selected:
            return _("The root still has an untried move, so selection stays there.")
        if self.phase == _SELECT:
            is_drawn = any(
                self._record.choosers[now.path[:at]] == CHANCE for at in range(len(now.selected))
            )
            text = _("Take the highest each time: {line}.").format(
                line=format_moves(now.selected, " → ")
            )
            return (
                f"{text} {_('Where chance moves, an outcome is drawn instead.') * is_drawn}".strip()
            )
        if self.phase == _EXPAND:
            if now.path == now.selected:
                return _("The game ends here, so no node is added.")
            return _("The position after {move} is now a node of the tree.").format(
                move=now.path[-1]
            )
        if self.phase == _PLAYOUT:
            text = _("Moves played outside the tree: {count}. The result is {result:.2f} for MAX.")
        else:
            text = _(
                "Each move on the path gains a visit. MAX's moves gain a reward of {result:.2f},"
                " and MIN's {rest:.2f}."
            )
        return text.format(count=len(now.played), result=now.result, rest=1 - now.result)

    def draw(self, path: MovePath) -> DrawnNode:
        record, (reward, visits) = self._record, self._totals.get(path, (0, 0))
        moves = self.children(path)
        ways = [way[: len(path) + 1] for way in (self.lit, self.focus) if way[: len(path)] == path]
        tried = sorted(
            self._nodes.intersection(moves),
            key=lambda each: (-self._visits(each), moves.index(each)),
        )
        wanted = moves if self._is_small else [*tried[:SHOWN_CHILDREN], *ways] if ways else []
        children = [self.draw(child) for child in moves if child in wanted]
        if ways:
            children += grouped_moves(path, len(moves) - len(children), _("more"), NodeStyle.UNSEEN)
        style = NodeStyle.SEEN if path in self._nodes else NodeStyle.UNSEEN
        figures = f"{round(reward, 1):g}/{visits}" if path in self._nodes else ""
        name = node_name(path, record.choosers[path] if children else None)
        if path:
            name = name.replace(str(path[-1]), self._move(path), 1)
        if path in record.ends:
            name += f" = {value_text(record.ends[path])}"
        color = record.max_color if path else None
        return DrawnNode(
            path,
            name,
            figures if path else f"N = {visits}",
            NodeStyle.LIT if self.now.path and self.lit[: len(path)] == path else style,
            color and {MAX: color, MIN: color.opponent}.get(record.choosers[path[:-1]]),
            children,
            path == self.focus,
            max(1, len(figures) / 4, len(name) / 5),
        )

    def _visits(self, path: MovePath) -> int:
        return self._totals.get(path, (0, 0))[1]

    def _move(self, path: MovePath) -> str:
        if self._record.choosers[path[:-1]] != CHANCE:
            return str(path[-1])
        outcomes = self._record.moves[path[:-1]]
        return f"{path[-1]} {outcomes.count(path[-1]) / len(outcomes):.0%}"

    def _scores_of(self, simulation: RecordedSimulation) -> dict[MovePath, float]:
        parents = (simulation.selected[:at] for at in range(len(simulation.selected)))
        compared = (
            (*path, move)
            for path in parents
            if self._record.choosers[path] != CHANCE
            for move in self._record.moves[path]
        )
        return dict(zip(compared, simulation.scores, strict=True))
