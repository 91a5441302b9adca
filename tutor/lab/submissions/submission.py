"""A student's file, and the players that its functions make."""

from __future__ import annotations

import inspect
import linecache
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any

from gomoku import Color, GomokuError, Limit, Point
from storage import decode_text
from tutor.i18n import N_
from tutor.lab.submissions import replaceable_functions
from tutor.lab.textbook.game import Gomoku, State
from tutor.lab.textbook.player import WIN, TextbookPlayer
from tutor.lab.textbook.uct import Chooser

FUNCTIONS = {
    "selection": ("uct", N_("Selection rule")),
    "rollout": ("uct", N_("Rollout")),
    "evaluation": ("alphabeta", N_("Evaluation")),
    "move_order": ("alphabeta", N_("Move order")),
}
MAX_BYTES, MAX_EVALUATION = 1_000_000, 100_000
_HEADER = '''"""Change the function below, and keep its name. It starts as the original.

Step through it on the lab's Textbook page, under My function, or play it against the original:
    gomoku-tutor textbook mark THIS_FILE.py

A state offers is_max() (Black is to move), moves(), play(move), value(), winner,
rows(length, "black"), row_through(move, "white"), and, more slowly, position.stones.
"""

'''


class SubmissionError(GomokuError):
    """What is wrong with a student's file."""


def new_file(name: str) -> bytes:
    function = getattr(replaceable_functions, name)
    imports = inspect.getsource(replaceable_functions).split("\n\n\n")[0].partition("\n\n")[2]
    body = f"{inspect.getcomments(function)}{inspect.getsource(function)}"
    return f"{_HEADER}{imports}\n\n\n{body}".encode()


def error_at(file: str, line: int, reason: object) -> SubmissionError:
    return SubmissionError(
        "{file}, line {line}, `{code}`: {reason}",
        file=Path(file).name,
        line=line,
        code=linecache.getline(file, line).strip()[:200],
        reason=reason,
    )


@dataclass(frozen=True)
class Submission:
    """The original stands in for each function that it lacks. Every result is checked."""

    functions: dict[str, Callable[..., Any]] = field(default_factory=dict)

    @classmethod
    def run_file(cls, path: Path) -> Submission:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise SubmissionError("{file} is larger than 1 MB", file=path.name)
        text = decode_text(data, ["gb18030", "cp1252"]).text.replace("\r\n", "\n")
        linecache.cache[str(path)] = len(text), None, text.splitlines(keepends=True), str(path)
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__ = str(path)
        sys.path.append(str(path.parent))
        exec(compile(text, str(path), "exec"), vars(module))
        found = {name: getattr(module, name, None) for name in FUNCTIONS}
        functions = {name: each for name, each in found.items() if inspect.isfunction(each)}
        if not functions:
            raise SubmissionError(
                "{file} defines none of these functions: {names}",
                file=path.name,
                names=", ".join(FUNCTIONS),
            )
        submission = cls(dict(functions))
        for name, function in functions.items():
            wanted = list(inspect.signature(getattr(replaceable_functions, name)).parameters)
            try:
                inspect.signature(function).bind(*wanted)
            except TypeError:
                reason = GomokuError("it must take {names}", names=", ".join(wanted))
                raise submission._fault(name, reason) from None
        return submission

    @property
    def searches(self) -> list[str]:
        return sorted({FUNCTIONS[name][0] for name in self.functions})

    def player(self, search: str, limit: Limit) -> TextbookPlayer:
        return TextbookPlayer(search, limit, score=self.selection, rollout=self.rollout)

    def guessing(self, state: Any) -> State:
        return _Guessing(state, self)

    def selection(self, reward: float, visits: int, parent_visits: int, c: float) -> float:
        return self._number("selection", -inf, inf, reward, visits, parent_visits, c)

    def rollout(self, state: State, choose: Chooser) -> float:
        return self._number("rollout", 0, 1, state, choose)

    def evaluation(self, state: Gomoku) -> float:
        return self._number("evaluation", -MAX_EVALUATION, MAX_EVALUATION, state)

    def move_order(self, state: Gomoku) -> Sequence[Point]:
        if not (moves := state.moves()) or "move_order" not in self.functions:
            return moves
        order = self.functions["move_order"](state, moves.copy())
        listed = list(order) if hasattr(order, "__iter__") else []
        is_points = listed and all(isinstance(move, Point) for move in listed)
        if not is_points or len(set(listed).intersection(moves)) != len(listed):
            reason = GomokuError(
                "it returned {result}, and must return some or all of its moves, each once",
                result=repr(order)[:60],
            )
            raise self._fault("move_order", reason)
        return listed

    def _number(self, name: str, low: float, high: float, *arguments: object) -> float:
        result = self.functions.get(name, getattr(replaceable_functions, name))(*arguments)
        if not (isinstance(result, Real) and low <= float(result) <= high):
            reason = GomokuError(
                "it returned {result}, and must return a number from {low} to {high}",
                result=repr(result)[:60],
                low=low,
                high=high,
            )
            raise self._fault(name, reason)
        return float(result)

    def _fault(self, name: str, reason: GomokuError) -> SubmissionError:
        code = self.functions[name].__code__
        return error_at(code.co_filename, code.co_firstlineno, reason)


class _Guessing:
    """Gomoku with an order for its moves, and a value for its unfinished games."""

    def __init__(self, state: Gomoku, submission: Submission, plies: int = 0) -> None:
        self._state, self._submission, self._plies = state, submission, plies
        self._moves: Sequence[Point] | None = None

    def is_max(self) -> bool:
        return self._state.is_max()

    def moves(self) -> Sequence[Point]:
        if self._moves is None:
            self._moves = self._submission.move_order(self._state)
        return self._moves

    def play(self, move: Point) -> _Guessing:
        return _Guessing(self._state.play(move), self._submission, self._plies + 1)

    def value(self) -> float:
        if winner := self._state.winner:
            return (WIN - self._plies) * (1 if winner is Color.BLACK else -1)
        return self._submission.evaluation(self._state) if self._state.moves() else 0
