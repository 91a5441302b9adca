"""Watches the textbook's own code as it runs, as a debugger would."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from tutor.lab.steps.scene import CodeListing, source_lines
from tutor.lab.steps.tree_picture import MovePath
from tutor.lab.textbook.game import Move, State, is_chance

Function = Callable[..., Any]
RanLine = tuple[CodeType, int]


class TracedGameState:
    """The same game, which knows the moves that led to it. `on_value` hears of each valuation."""

    def __init__(
        self,
        state: State,
        width: int | None = None,
        on_value: Callable[[MovePath], object] = lambda _path: None,
        path: MovePath = (),
    ) -> None:
        self.state, self.path, self._width, self._on_value = state, path, width, on_value

    def __getattr__(self, name: str) -> Any:
        return getattr(self.state, name)

    def is_max(self) -> bool:
        return self.state.is_max()

    def moves(self) -> Sequence[Move]:
        return self.state.moves()[: None if is_chance(self.state) else self._width]

    def play(self, move: Move) -> TracedGameState:
        return TracedGameState(
            self.state.play(move), self._width, self._on_value, (*self.path, move)
        )

    def value(self) -> float:
        self._on_value(self.path)
        return self.state.value()


@contextmanager
def observing(
    functions: Sequence[Function], on_event: Callable[[FrameType, str, Any], object]
) -> Iterator[None]:
    """Reports each "call", "line" and "return" of these functions on this thread."""
    codes = {id(function.__code__) for function in functions}

    def trace(frame: FrameType, event: str, result: Any) -> Any:
        if id(frame.f_code) not in codes:
            return None
        on_event(frame, event, result)
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(earlier)


def line_text(function: Function, frame: FrameType) -> str:
    return source_lines(function)[frame.f_lineno - frame.f_code.co_firstlineno]


def listing_of(functions: Sequence[Function], ran: Sequence[RanLine]) -> CodeListing:
    """The last of the functions that ran, or else the first, with the lines that ran lit."""
    codes = {code for code, _line in ran}
    shown = next((each for each in functions[::-1] if each.__code__ in codes), functions[0])
    lit = (line - code.co_firstlineno for code, line in ran if code is shown.__code__)
    return CodeListing(source_lines(shown), frozenset(lit))
