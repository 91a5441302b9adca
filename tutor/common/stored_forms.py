"""How points, positions and proofs are stored: a field takes one of the `Stored` types."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from gomoku import (
    Color,
    Move,
    Point,
    Position,
    Proof,
    Rule,
    Rules,
    format_move,
    format_moves,
    parse_moves,
)
from storage import plain
from tutor.common.errors import UnusableMaterialError

Data = dict[str, Any]

MAX_PROOF_LENGTH = 5_000_000
MAX_PROOF_DEPTH = 200


def points_from(text: str) -> tuple[Point, ...]:
    return tuple(move for move in parse_moves(text) if move)


def move_from(text: str) -> Move:
    """One point; an empty text and a pass are both nothing."""
    return next(iter(points_from(text)), None)


@dataclass(frozen=True)
class _Board:
    """Ids are hashes of these fields, so none may be added, renamed or moved."""

    rule: Rule
    size: int
    moves: str
    black: str
    white: str
    first: Color

    @classmethod
    def of(cls, position: Position) -> "_Board":
        texts = map(format_moves, (position.moves, sorted(position.black), sorted(position.white)))
        moves, black, white = texts
        return cls(position.rules.rule, position.rules.size, moves, black, white, position.first)

    def position(self) -> Position:
        black, white = frozenset(points_from(self.black)), frozenset(points_from(self.white))
        moves = tuple(parse_moves(self.moves))
        return Position(Rules(self.rule, self.size), moves, black, white, self.first)


def proof_to_text(proof: Proof | None) -> str:
    """Numbered steps, the root last, with equal branches written once.

    A step is its move, then `defence:step` for each reply and `*:step` for any other move.
    """
    steps: dict[str, int] = {}
    seen: dict[int, int] = {}

    def number(node: Proof) -> int:
        if id(node) not in seen:
            branches = [(str(point), branch) for point, branch in sorted(node.replies.items())]
            branches += [("*", node.otherwise)] if node.otherwise else []
            words = [str(node.move), *(f"{name}:{number(branch)}" for name, branch in branches)]
            seen[id(node)] = steps.setdefault(" ".join(words), len(steps))
        return seen[id(node)]

    if proof:
        number(proof)
    return ";".join(steps)


def proof_from_text(text: str) -> Proof | None:
    if len(text) > MAX_PROOF_LENGTH:
        raise UnusableMaterialError("the proof is too large")
    steps: list[Proof] = []
    for step in filter(None, text.split(";")):
        move, *words = step.split()
        branches = {name: steps[int(index)] for name, index in _pairs(words)}
        otherwise = branches.pop("*", None)
        replies = {_point(name): branch for name, branch in branches.items()}
        steps.append(Proof(_point(move), replies, otherwise))
        if steps[-1].plies > 2 * MAX_PROOF_DEPTH:
            raise UnusableMaterialError("the proof is too large")
    return steps[-1] if steps else None


def _pairs(words: Iterable[str]) -> Iterator[list[str]]:
    return (word.split(":") for word in words)


def _point(name: str) -> Point:
    # Several times quicker than `parse_point`, and a long proof has thousands of points.
    return Point(ord(name[0]) - ord("a"), int(name[1:]) - 1)


StoredMove = Annotated[Move, Meta(extra={"form": (str, format_move, move_from)})]
StoredPoints = Annotated[tuple[Point, ...], Meta(extra={"form": (str, format_moves, points_from)})]
StoredPosition = Annotated[Position, Meta(extra={"form": (_Board, _Board.of, _Board.position)})]
StoredProof = Annotated[Proof | None, Meta(extra={"form": (str, proof_to_text, proof_from_text)})]


def digest(content: object, length: int = 16) -> str:
    """A name for an exercise that depends on what it asks, so that it survives a reordering."""
    return hashlib.sha256(repr(content).encode()).hexdigest()[:length]


def key_of(final: Position) -> str:
    """The name that a game's review is filed under."""
    return digest(plain(_Board.of(final)), 32)


def mistake_id(position: Position) -> str:
    """It depends on the stones alone, so the same mistake made twice is one exercise."""
    return f"mistake-{digest(plain(_Board.of(position.as_setup())))}"
