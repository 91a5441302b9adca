"""A run of the textbook's minimax or alpha-beta, recorded step by step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf
from types import FrameType
from typing import Any

from gomoku import GomokuError
from tutor.lab.steps.alphabeta_trace import CUT_OFF, MAX_NODES, AlphaBetaTrace, TraceNode, TraceStep
from tutor.lab.steps.code_tracer import (
    Function,
    RanLine,
    TracedGameState,
    line_text,
    listing_of,
    observing,
)
from tutor.lab.steps.scene import CHANCE, TreeLabels, value_text
from tutor.lab.steps.tree_picture import WHOLE_LEAVES, MovePath
from tutor.lab.textbook.alphabeta import alphabeta
from tutor.lab.textbook.game import Move, is_chance
from tutor.lab.textbook.minimax import minimax

_LAST_LINES_OF_TAKING_IN = "a = max(", "b = min(", "values.append"
_MOST_COUNTED = 2 * MAX_NODES


class _Recorder:
    """A call enters a node, and a return leaves it and hands the value to its parent."""

    def __init__(self, search: Function, labels: TreeLabels) -> None:
        self.search, self._labels = search, labels
        self.steps: list[TraceStep] = []
        self.ran: list[list[RanLine]] = []
        self._node: TraceNode | None = None
        self._lines: list[RanLine] = []
        self.count = 0

    def note(self, frame: FrameType, event: str, result: Any) -> None:
        is_search = frame.f_code is self.search.__code__
        if event == "line":
            self._lines.append((frame.f_code, frame.f_lineno))
            text = line_text(self.search, frame) if is_search else ""
            if any(part in text for part in _LAST_LINES_OF_TAKING_IN):
                self._lines = []
            elif "break" in text and self._node:
                self._node.reason = CUT_OFF
        elif is_search and event == "call":
            self._enter(frame.f_locals)
        elif is_search and event == "return" and self._node and result is not None:
            self._leave(self._node, frame.f_locals, result)

    def _enter(self, names: dict[str, Any]) -> None:
        self.count += 1
        if self.count > MAX_NODES:
            raise GomokuError(
                "this search has over {limit:,} nodes: choose a smaller depth or fewer moves",
                limit=MAX_NODES,
            )
        state, window = names["state"], (names.get("a", -inf), names.get("b", inf))
        self._labels.add(state.path, state)
        node = TraceNode(state.path, *window, len(self.steps), self._node)
        node.chooser = self._labels.chooser(state.path)
        if self._node:
            self._node.children.append(node)
        self._node = node
        self._add(TraceStep(node), [])

    def _leave(self, node: TraceNode, names: dict[str, Any], value: float) -> None:
        if node.children:
            moves = names["state"].moves()
            node.pruned = tuple(moves[len(node.children) :]) if node.reason else ()
            self._add(TraceStep(node), self._lines_of(node))
        else:
            node.reason = "leaf" if names["depth"] == 0 else "end"
        node.left, node.value, self._node = len(self.steps) - 1, value, node.parent
        if node.parent:
            self._add(TraceStep(node.parent, node), self._lines_of(node.parent, is_new=True))

    def _lines_of(self, node: TraceNode, is_new: bool = False) -> list[RanLine]:
        """A chance node stays on its last line until every outcome is in."""
        if node.chooser == CHANCE:
            return self.ran[node.entered][-1:]
        return [] if is_new else self._lines

    def _add(self, step: TraceStep, lines: list[RanLine]) -> None:
        self.steps.append(step)
        self.ran.append(lines)
        self._lines = lines


def record_textbook_trace(
    root: TracedGameState,
    depth: int,
    prunes: bool,
    own_functions: Sequence[Function],
    labels: TreeLabels,
) -> AlphaBetaTrace:
    """A step shows a student's `own_functions` where they ran, and otherwise the search."""
    recorder = _Recorder(alphabeta if prunes else minimax, labels)
    functions = [recorder.search, *own_functions]
    with observing(functions, recorder.note):
        recorder.search(root, depth, *[-inf, inf] * prunes)
    top = recorder.steps[0].node
    every = dict(islice(_minimax_nodes(root, depth, labels), _MOST_COUNTED + 1))
    is_counted = len(every) <= _MOST_COUNTED
    is_small = is_counted and sum(not moves for moves in every.values()) <= WHOLE_LEAVES
    return AlphaBetaTrace(
        recorder.steps,
        counts=(recorder.count,),
        minimax_counts=(len(every),) if is_counted else (),
        whole=every if is_small or labels.ends else {},
        move=next(child.path[-1] for child in top.children if child.value == top.value),
        prunes=prunes,
        lines=1,
        labels=labels,
        text=value_text,
        code=[listing_of(functions, lines) for lines in recorder.ran],
    )


def _minimax_nodes(
    state: TracedGameState, depth: int, labels: TreeLabels
) -> Iterator[tuple[MovePath, list[Move]]]:
    """Each node that minimax would visit, with its moves."""
    labels.add(state.path, state)
    moves = list(dict.fromkeys(state.moves())) if depth else []
    yield state.path, moves
    for move in moves:
        yield from _minimax_nodes(state.play(move), depth - (not is_chance(state)), labels)
