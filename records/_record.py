"""A game, or a study: where it starts, its variation tree, and what is known about it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from gomoku import (
    Color,
    GomokuError,
    IllegalMoveError,
    Move,
    OpeningRule,
    OpeningState,
    Point,
    Position,
    Rule,
    Rules,
    Symmetry,
)
from records._errors import MAX_FIELD_LENGTH, MAX_TAGS, RecordError
from records._note import Note
from records._tree import MoveTree


class Result(StrEnum):
    BLACK = "black"
    WHITE = "white"
    DRAW = "draw"

    @classmethod
    def won_by(cls, winner: Color | None) -> Result:
        return cls(winner.value) if winner else cls.DRAW

    @property
    def winner(self) -> Color | None:
        return None if self is Result.DRAW else Color(self.value)


class Termination(StrEnum):
    """How a game ended. The first four are the endings that the board itself shows."""

    FIVE = "five"
    FORBIDDEN_MOVE = "forbidden-move"
    FULL_BOARD = "full-board"
    TWO_PASSES = "two-passes"
    RESIGNATION = "resignation"
    TIME = "time"
    FORFEIT = "forfeit"
    AGREEMENT = "agreement"


TEXT_FIELDS = ("black", "white", "date", "title", "event", "place", "round", "opponent")
_SWAP_CHANCES = {
    OpeningRule.SWAP: (1,),
    OpeningRule.SOOSYRV8: (3, 4),
    OpeningRule.TARAGUCHI10: (1, 2, 3, 4, 5),
}
# How many stones stand when the colours can last change, after an answer that moves that moment.
_SETTLED_BY_ANSWER = {"more": 5, "offer": 4}


@dataclass(frozen=True)
class GameRecord:
    """`black` and `white` are names. `date` is ISO text, from `2030` to `2030-07-01 09:00:00`.

    A game against the computer also keeps the `human` side, the `opponent` as the command line
    names it, and the `hints` and `undos` that were used. `times` are the milliseconds that each
    move of the main line took, as far as they are known.

    `opening_log` holds the answers of an `OpeningState` under `opening_rule`. It is empty, or stops
    early, where a file leaves them out. `black` is whoever had Black after any swaps.
    """

    rules: Rules = field(default_factory=Rules)
    tree: MoveTree = field(default_factory=MoveTree)
    setup_black: frozenset[Point] = frozenset()
    setup_white: frozenset[Point] = frozenset()
    first: Color = Color.BLACK
    black: str = ""
    white: str = ""
    result: Result | None = None
    termination: Termination | None = None
    date: str = ""
    title: str = ""
    event: str = ""
    place: str = ""
    round: str = ""
    tags: tuple[str, ...] = ()
    human: Color | None = None
    opponent: str = ""
    hints: int = 0
    undos: int = 0
    times: tuple[int, ...] = ()
    opening_rule: OpeningRule | None = None
    opening_log: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        texts = {name: _one_line(getattr(self, name)) for name in TEXT_FIELDS}
        tags = tuple(dict.fromkeys(filter(None, map(_one_line, self.tags))))
        if len(tags) > MAX_TAGS:
            raise RecordError("a game has at most {limit} tags", limit=MAX_TAGS)
        self.__dict__.update(
            texts,
            tags=tags,
            times=tuple(self.times),
            setup_black=frozenset(self.setup_black),
            setup_white=frozenset(self.setup_white),
            first=Color(self.first),
            result=self.result and Result(self.result),
            termination=self.termination and Termination(self.termination),
            human=self.human and Color(self.human),
            opening_rule=self.opening_rule and OpeningRule(self.opening_rule),
            opening_log=tuple(self.opening_log),
        )

    @classmethod
    def from_position(cls, position: Position, **fields: Any) -> GameRecord:
        """The game that led to a position. A finished one supplies its own result."""
        if outcome := position.outcome:
            ending = Termination(outcome.ending.value)
            fields = {"result": Result.won_by(outcome.winner), "termination": ending} | fields
        tree = MoveTree.from_moves(position.moves)
        return cls(position.rules, tree, position.black, position.white, position.first, **fields)

    @property
    def start(self) -> Position:
        return Position(self.rules, (), self.setup_black, self.setup_white, self.first)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The main line."""
        return tuple(map(self.tree.move, range(1, self.tree.main_length + 1)))

    @property
    def opening(self) -> OpeningState | None:
        """The swaps and offers, if they are known and the main line still begins with them."""
        if not self.opening_rule or not self.opening_log:
            return None
        try:
            play = OpeningState(self.opening_rule, self.rules, self.opening_log)
        except GomokuError:
            return None
        stones = play.position.moves
        return play if self.moves[: len(stones)] == stones else None

    @property
    def opening_stones(self) -> int:
        """How many stones were placed before the colours were settled.

        If only the rule is known, this is its usual number.
        """
        if not self.opening_rule:
            return 0
        said = (count for answer, count in _SETTLED_BY_ANSWER.items() if answer in self.opening_log)
        return min(next(said, swap_chances(self.opening_rule)[-1]), self.tree.main_length)

    def color(self, node: int) -> Color:
        """Who made the move that leads to a node."""
        return self.first if self.tree.depth(node) % 2 else self.first.opponent

    def position(self, node: int | None = None) -> Position:
        """The position at a node, or at the end of the main line.

        Other programs let a line run on after a five or a forbidden move. No game leads there,
        so such a position comes as set-up stones.
        """
        moves = self.moves if node is None else self.tree.line(node)
        try:
            return Position(self.rules, moves, self.setup_black, self.setup_white, self.first)
        except IllegalMoveError:
            own, other = (frozenset(filter(None, moves[turn::2])) for turn in (0, 1))
            black, white = (own, other) if self.first is Color.BLACK else (other, own)
            to_move = self.first.opponent if len(moves) % 2 else self.first
            return Position(
                self.rules, (), self.setup_black | black, self.setup_white | white, to_move
            )

    def played(self, node: int | None = None) -> Position:
        """The main line, or the line to a node, as far as the rules let it go."""
        moves = self.moves if node is None else self.tree.line(node)
        try:
            return Position(self.rules, moves, self.setup_black, self.setup_white, self.first)
        except IllegalMoveError:
            position = self.start
            for move in moves:
                if position.outcome:
                    break
                position = position.play(move, allow_forbidden=True)
            return position

    def with_result_from_board(self) -> GameRecord:
        """Fill in a missing result, if the last move of a game with no variations ends it."""
        if self.result or not 1 < len(self.tree) == self.tree.main_length + 1:
            return self
        position = self.played()
        if position.outcome is None or len(position.moves) < self.tree.main_length:
            return self
        ending = Termination(position.outcome.ending.value)
        return replace(self, result=Result.won_by(position.outcome.winner), termination=ending)

    @property
    def has_stated_result(self) -> bool:
        """Whether the result says something that the board does not."""
        shown = replace(self, result=None, termination=None).with_result_from_board()
        return (self.result, self.termination) != (shown.result, shown.termination)

    def with_rule(self, rule: Rule) -> GameRecord:
        """The same moves under another rule. A result that came from the board is read again."""
        changed = replace(self, rules=replace(self.rules, rule=rule))
        if self.has_stated_result:
            return changed
        return replace(changed, result=None, termination=None).with_result_from_board()

    def with_note(self, node: int, note: Note) -> GameRecord:
        return replace(self, tree=self.tree.with_notes({node: note}))

    def with_comments(self, comments: Mapping[int, str]) -> GameRecord:
        """Add to what is said at each of these nodes, leaving out what is said already."""
        if not comments:
            return self
        notes = {}
        for node, text in comments.items():
            note = self.tree.note(node)
            if text not in note.comment:
                notes[node] = replace(note, comment=f"{note.comment}\n{text}".strip())
        return replace(self, tree=self.tree.with_notes(notes))

    def with_line(self, node: int, moves: Iterable[Move]) -> tuple[GameRecord, int]:
        """Play on from a node. Gives the new record, and the node of the last move."""
        moves, position = tuple(moves), self.position(node)
        for move in moves:
            position = position.play(move, allow_forbidden=True)
        tree, last = self.tree.with_line(node, moves)
        return replace(self, tree=tree), last

    def transformed(self, symmetry: Symmetry) -> GameRecord:
        """The record rotated or mirrored. Every node keeps its number."""
        images = {point: symmetry.point(point, self.rules.size) for point in self.rules.points()}
        names = {str(point): str(image) for point, image in images.items()}
        return replace(
            self,
            tree=self.tree.moved(images),
            opening_log=tuple(names.get(answer, answer) for answer in self.opening_log),
            setup_black=frozenset(images[point] for point in self.setup_black),
            setup_white=frozenset(images[point] for point in self.setup_white),
        )


def swap_chances(rule: OpeningRule) -> tuple[int, ...]:
    """The moves after which the colours may change. Swap2 can put its one chance off to move 5."""
    return _SWAP_CHANCES.get(rule, (3,))


def _one_line(text: str) -> str:
    if len(text) > MAX_FIELD_LENGTH:
        raise RecordError(
            "a name, title or tag has at most {limit} characters", limit=MAX_FIELD_LENGTH
        )
    return " ".join(text.split())
