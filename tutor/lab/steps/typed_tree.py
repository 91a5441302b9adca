"""A small game tree as a lecturer types it: [ ] for a player's choice, and { } for chance."""

from __future__ import annotations

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm
from string import ascii_lowercase, ascii_uppercase

from gomoku import GomokuError
from tutor.lab.steps.tree_picture import MovePath

MAX_LEAVES, MAX_LEVELS, MAX_MOVES, MAX_VALUE = 100, 10, 26, 99_999
_NUMBER = r"[-+]?(?:[0-9]{1,9}/[1-9][0-9]{0,8}|[0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})"
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_AS_TYPED = str.maketrans("−–【】、", "--[],")


class TreeSyntaxError(GomokuError):
    """Text that is no game tree."""


@dataclass(frozen=True)
class TypedTree:
    """Each of `listed` names one of the `branches`. A likelier outcome is listed more often."""

    max_to_move: bool
    branches: dict[str, TypedTree]
    listed: tuple[str, ...] = ()
    number: float = 0
    by_chance: bool = False
    text: str = ""

    def is_max(self) -> bool:
        return self.max_to_move

    def moves(self) -> tuple[str, ...]:
        return self.listed

    def play(self, move: str) -> TypedTree:
        return self.branches[move]

    def value(self) -> float:
        return self.number

    def ends(self, path: MovePath = ()) -> Iterator[tuple[MovePath, float]]:
        if not self.branches:
            yield path, self.number
        for move, branch in self.branches.items():
            yield from branch.ends((*path, move))

    def rescaled(self, low: float, high: float) -> TypedTree:
        """With `low` at 0 and `high` at 1."""
        branches = {move: each.rescaled(low, high) for move, each in self.branches.items()}
        return replace(self, branches=branches, number=(self.number - low) / (high - low))


def parse_tree(text: str) -> TypedTree:
    """MAX moves first, unless the text begins with MIN. Commas may be left out.

    >>> tree = parse_tree("[4, {1/3: 9, 2/3: [0, 6]}]")
    >>> tree.moves(), tree.play("B").moves()
    (('A', 'B'), ('B1', 'B2', 'B2'))
    """
    if len(text) > 100 * MAX_LEAVES:
        raise TreeSyntaxError("a typed tree may have at most {limit} ends", limit=MAX_LEAVES)
    text = unicodedata.normalize("NFKC", text).translate(_AS_TYPED)
    words = deque(re.findall(r"[-+\w./%]+|[^\s,;]", text))
    first = words.popleft().upper() if words and words[0].upper() in ("MAX", "MIN") else "MAX"
    if not words or words[0] not in "[(":
        raise TreeSyntaxError(
            "a tree begins with the first player's moves, as in [[3, 12], [2, 4]]"
        )
    tree = _branch(words, first == "MAX", "", 0)
    if words:
        raise TreeSyntaxError("{text} comes after the end of the tree", text=words[0])
    if len(list(tree.ends())) > MAX_LEAVES:
        raise TreeSyntaxError("a typed tree may have at most {limit} ends", limit=MAX_LEAVES)
    return replace(tree, text=" ".join(text.split()))


def _branch(words: deque[str], is_max: bool, name: str, level: int) -> TypedTree:
    word = words.popleft()
    if word not in _CLOSERS:
        return TypedTree(is_max, {}, number=float(_number(word)))
    if level >= MAX_LEVELS:
        raise TreeSyntaxError("a typed tree may have at most {limit} levels", limit=MAX_LEVELS)
    by_chance, branches, odds = word == "{", dict[str, TypedTree](), []
    while words and words[0] not in _CLOSERS.values():
        if by_chance and len(words) > 2 and words[1] == ":":
            odds.append(_number(words.popleft()))
            words.popleft()
        if (index := len(branches)) >= MAX_MOVES:
            raise TreeSyntaxError("a node may have at most {limit} moves", limit=MAX_MOVES)
        letters = ascii_lowercase if level else ascii_uppercase
        move = name + (str(index + 1) if level % 2 else letters[index])
        branches[move] = _branch(words, is_max if by_chance else not is_max, move, level + 1)
    if not words or words.popleft() != _CLOSERS[word]:
        raise TreeSyntaxError(
            "a {opener} is not closed by a {closer}", opener=word, closer=_CLOSERS[word]
        )
    if not branches:
        raise TreeSyntaxError("a node needs at least one move")
    return TypedTree(is_max, branches, _listed(list(branches), odds), by_chance=by_chance)


def _listed(moves: list[str], odds: list[Fraction]) -> tuple[str, ...]:
    if not odds:
        return tuple(moves)
    if len(odds) != len(moves) or min(odds) <= 0:
        raise TreeSyntaxError("give every outcome a probability above 0, or give none")
    if sum(odds) != 1:
        raise TreeSyntaxError(
            "the probabilities add up to {total:g}, not 1", total=float(sum(odds))
        )
    if (parts := lcm(*(each.denominator for each in odds))) > 1000:
        raise TreeSyntaxError("probabilities may be no finer than thousandths")
    pairs = zip(moves, odds, strict=True)
    return tuple(move for move, share in pairs for _copy in range(int(share * parts)))


def _number(word: str) -> Fraction:
    if not re.fullmatch(f"{_NUMBER}%?", word):
        raise TreeSyntaxError("{text} stands where a number or a bracket should", text=word[:20])
    number = Fraction(word.rstrip("%")) / (100 if word.endswith("%") else 1)
    if abs(number) > MAX_VALUE:
        raise TreeSyntaxError("a value must lie between -{limit} and {limit}", limit=MAX_VALUE)
    return number
