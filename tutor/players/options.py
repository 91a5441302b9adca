"""The switches of each searcher: their names, their ranges and what they do."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass

from gomoku import GomokuError
from tutor.i18n import N_

Value = bool | int | float | str

ON_OFF: Mapping[str, Value] = {"on": True, "off": False}
_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


class PlayerSpecError(GomokuError):
    """A PLAYER that cannot be read or created."""


@dataclass(frozen=True)
class SearchOption:
    """One switch. It takes a word from `choices`, or a number from `low` to `high`."""

    name: str
    title: str
    explanation: str
    choices: Mapping[str, Value] | None = None
    low: float = 0
    high: float = 0
    whole: bool = True
    takes_file: bool = False

    @property
    def words(self) -> list[str]:
        """One word for each value that can be chosen."""
        return list(dict.fromkeys(map(self.write, (self.choices or {}).values())))

    def read(self, text: str) -> Value:
        word = text.lower().replace("-", "_")
        if self.choices is None:
            return self._read_number(text)
        word = word if word in self.choices else _SYNONYMS.get(word, word)
        if word not in self.choices and self.takes_file:
            return self._read_path(text)
        if word not in self.choices:
            raise PlayerSpecError(
                "{option} must be one of {choices}, not {text}",
                option=self.name,
                choices=", ".join(self.choices),
                text=repr(text[:20]),
            )
        return self.choices[word]

    def write(self, value: Value) -> str:
        words = (word for word, meaning in (self.choices or {}).items() if meaning == value)
        return next(words, str(value))

    def _read_path(self, text: str) -> str:
        # Unlike pathlib's, these never raise, whatever the text.
        if os.path.isfile(path := os.path.expanduser(text)):  # noqa: PTH111, PTH113
            return path
        raise PlayerSpecError(
            "{option} must be one of {choices} or a file, and there is no file {text}",
            option=self.name,
            choices=", ".join(self.words),
            text=repr(text[-200:]),
        )

    def _read_number(self, text: str) -> Value:
        details = {"option": self.name, "low": self.low, "high": self.high, "text": repr(text[:20])}
        try:
            number = int(text) if self.whole else float(text)
            if self.low <= number <= self.high:
                return number
        except ValueError:
            pass
        if self.whole:
            raise PlayerSpecError(
                "{option} must be a whole number from {low} to {high}, not {text}", **details
            )
        raise PlayerSpecError(
            "{option} must be a number from {low} to {high}, not {text}", **details
        )


_SOLVER = SearchOption(
    "solver",
    N_("Threat solver"),
    N_("Look for forced wins made of fours and threes."),
    ON_OFF,
)

_EVALUATION = SearchOption(
    "evaluation",
    N_("Evaluation"),
    N_("The spatial network, a smaller learned one, evolved weights or fixed weights."),
    {word: word for word in ("spatial", "learned", "tuned", "static")},
    takes_file=True,
)

_BOOK = SearchOption(
    "book",
    N_("Opening book"),
    N_("Play known openings from the book, without a search."),
    ON_OFF,
)

_UCT = (
    SearchOption(
        "c",
        N_("Exploration constant"),
        N_("Higher tries more moves; lower stays with the best so far."),
        high=10,
        whole=False,
    ),
    SearchOption(
        "radius",
        N_("Radius"),
        N_("Consider only points this close to a stone, or all points."),
        {"1": 1, "2": 2, "3": 3, "all": 0, "0": 0},
    ),
    SearchOption(
        "fives",
        N_("Five check"),
        N_("In the tree, always make or block a five. Random playouts do not."),
        ON_OFF,
    ),
    SearchOption(
        "playouts",
        N_("Playouts"),
        N_("Finish the game at random, guided by shapes, or just evaluate."),
        {word: word for word in ("random", "guided", "none")},
    ),
    SearchOption(
        "priors",
        N_("Priors"),
        N_("Try the moves that make or block good shapes first."),
        ON_OFF,
    ),
    _SOLVER,
    SearchOption(
        "choice",
        N_("Final choice"),
        N_("Play the move with the best win rate, or the most visits."),
        {word: word for word in ("win_rate", "visits")},
    ),
    _EVALUATION,
    _BOOK,
)

_CLASSIC = (
    SearchOption(
        "depth",
        N_("Depth"),
        N_("Stop after looking this many moves ahead."),
        low=1,
        high=60,
    ),
    SearchOption(
        "width",
        N_("Search width"),
        N_("Search only this many of the most promising moves at each node."),
        low=1,
        high=400,
    ),
    SearchOption(
        "pruning",
        N_("Pruning"),
        N_("Skip moves that cannot change the result. Off is plain minimax."),
        ON_OFF,
    ),
    SearchOption(
        "ordering",
        N_("Move ordering"),
        N_("Search promising moves first, so that cut-offs come sooner."),
        ON_OFF,
    ),
    SearchOption(
        "table",
        N_("Transposition table"),
        N_("Remember positions that are reached by several move orders."),
        ON_OFF,
    ),
    SearchOption(
        "null",
        N_("Null move"),
        N_("Stop early where even a pass keeps the advantage."),
        ON_OFF,
    ),
    SearchOption(
        "extensions",
        N_("Threat extensions"),
        N_("Look deeper along forcing lines."),
        ON_OFF,
    ),
    SearchOption(
        "reductions",
        N_("Reductions"),
        N_("Search unpromising moves less deeply."),
        ON_OFF,
    ),
    _SOLVER,
    SearchOption(
        "lines",
        N_("Best lines"),
        N_("Find exact scores for this many moves."),
        low=1,
        high=400,
    ),
    _EVALUATION,
    _BOOK,
)

_PLAIN_UCT: dict[str, Value] = {
    "c": math.sqrt(2),
    "radius": 3,
    "fives": True,
    "playouts": "random",
    "choice": "win_rate",
    "evaluation": "learned",
    **dict.fromkeys(("priors", "solver", "book"), False),
}
_GUIDANCE: dict[str, Value] = {"c": 0.45, "playouts": "none", "choice": "visits", "priors": True}
_FULL_STRENGTH: dict[str, Value] = {"evaluation": "spatial", "solver": True}
_ALPHA_BETA: dict[str, Value] = {"pruning": True, "lines": 1, "null": False, "book": False}
_REFINEMENTS = ("ordering", "table", "extensions")

DEFAULTS: Mapping[str, Mapping[str, Value]] = {
    "uct": _PLAIN_UCT | _GUIDANCE | _FULL_STRENGTH,
    "uct-plain": _PLAIN_UCT,
    "classic": _ALPHA_BETA | dict.fromkeys(_REFINEMENTS, True) | _FULL_STRENGTH,
    "classic-plain": _ALPHA_BETA
    | dict.fromkeys((*_REFINEMENTS, "reductions", "solver"), False)
    | {"evaluation": "static"},
}
"""A searcher is both made and described from these. A switch that is left out has no fixed one."""

OPTIONS: Mapping[str, Mapping[str, SearchOption]] = {
    name: {option.name: option for option in (_UCT if name.startswith("uct") else _CLASSIC)}
    for name in DEFAULTS
}
