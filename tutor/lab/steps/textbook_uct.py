"""A run of the textbook's UCT, recorded phase by phase."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import nan
from types import FrameType
from typing import Any

from tutor.lab.steps.code_tracer import (
    Function,
    RanLine,
    TracedGameState,
    line_text,
    listing_of,
    observing,
)
from tutor.lab.steps.scene import CHANCE, CodeListing, TreeLabels, listing
from tutor.lab.steps.tree_picture import MovePath
from tutor.lab.steps.uct_snapshot import PHASES, MoveStats, UctSnapshot, nodes_in_view, phase_after
from tutor.lab.textbook.player import TextbookPlayer
from tutor.lab.textbook.uct import Node, simulate

SIMULATIONS = 300
_FIRST_LINES = "while node.moves", "if node.untried", "= rollout(", "node.update"


@dataclass
class RecordedSimulation:
    """`scores` are those that selection compared, level by level. `played` goes on from `path`.

    `totals` are the reward and the visits of each node on the path, after the back-up.
    """

    selected: MovePath = ()
    path: MovePath = ()
    played: MovePath = ()
    result: float = 0
    scores: list[float] = field(default_factory=list)
    totals: dict[MovePath, tuple[float, int]] = field(default_factory=dict)
    code: list[CodeListing] = field(default_factory=list)


@dataclass
class TextbookUctTrace:
    """`moves` covers every node that any simulation reached."""

    labels: TreeLabels
    c: float
    has_own_rule: bool
    simulations: list[RecordedSimulation] = field(default_factory=list)
    moves: dict[MovePath, MovePath] = field(default_factory=dict)

    @property
    def last_step(self) -> int:
        return len(self.simulations) * len(PHASES)

    def snapshot(self, steps: int, picked: MovePath = ()) -> UctSnapshot:
        number, index = divmod(steps - 1, len(PHASES))
        now, phase = self.simulations[number] if steps else RecordedSimulation(), phase_after(steps)
        path = now.selected if phase == "select" else now.path
        selected = () if phase == "back_up" else now.selected
        totals = {path[:length]: (0.0, 0) for length in range(len(path) + 1)}
        for finished in self.simulations[: steps // len(PHASES)]:
            totals |= finished.totals
        parents = (selected[:length] for length in range(len(selected)))
        compared = (
            (*parent, move)
            for parent in parents
            if self.labels.chooser(parent) != CHANCE
            for move in self.moves[parent]
        )
        scores = dict(zip(compared, now.scores, strict=False))

        def stats_of(line: MovePath) -> MoveStats:
            reward, visits = totals.get(line, (0, 0))
            mean, parent_visits = reward / max(1, visits), totals[line[:-1]][1]
            return MoveStats(line[-1], visits, mean, scores.get(line, nan) - mean, 0, parent_visits)

        def moves_at(line: MovePath) -> tuple[MoveStats, ...]:
            moves = self.moves[line] if line in totals else ()
            return tuple(stats_of((*line, move)) for move in moves)

        return UctSnapshot(
            self.labels,
            nodes_in_view(moves_at, path, picked),
            self.c,
            steps,
            path,
            selected,
            now.played if phase == "simulate" else (),
            now.result,
            now.code[index] if steps else listing(simulate),
            self.has_own_rule,
        )


def record_simulations(
    trace: TextbookUctTrace,
    state: Any,
    player: TextbookPlayer,
    own_functions: Sequence[Function],
    shown_rollout: Function,
    seed: int,
) -> None:
    functions = [simulate, shown_rollout, *own_functions]
    ran: list[list[RanLine]] = []

    def note(frame: FrameType, event: str, _result: Any) -> None:
        if event != "line":
            return
        now, coming = trace.simulations[-1], _FIRST_LINES[len(ran) :]
        is_simulate = frame.f_code is simulate.__code__
        if is_simulate and coming and coming[0] in line_text(simulate, frame):
            ran.append([])
            now.path = frame.f_locals["node"].state.path
            now.selected = now.path if len(ran) == 2 else now.selected
            now.result = frame.f_locals.get("result", 0)
        ran[-1].append((frame.f_code, frame.f_lineno))

    def score(reward: float, visits: int, parent_visits: int, c: float) -> float:
        trace.simulations[-1].scores.append(player.score(reward, visits, parent_visits, c))
        return trace.simulations[-1].scores[-1]

    def note_value(path: MovePath) -> None:
        trace.simulations[-1].played = path[len(trace.simulations[-1].path) :]

    root, dice = Node(TracedGameState(state, on_value=note_value)), random.Random(seed)
    for _number in range(SIMULATIONS):
        trace.simulations.append(now := RecordedSimulation())
        ran.clear()
        with observing(functions, note):
            simulate(root, player.c, dice.choice, score, player.rollout)
        now.code = [listing_of(functions, lines) for lines in ran]
        node: Any = root
        for length in range(len(now.path) + 1):
            path = now.path[:length]
            node = node.children[path[-1]] if path else root
            now.totals[path] = node.reward, node.visits
            if path not in trace.moves:
                trace.moves[path] = tuple(dict.fromkeys(node.moves))
                trace.labels.add(path, node.state)
