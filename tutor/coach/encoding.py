"""Positions, points and proofs as plain data, fit for JSON and for the store."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from gomoku import Color, Move, Point, Position, Proof, Rules, format_moves, parse_moves
from tutor.coach.errors import TeachingError

Data = dict[str, Any]

MAX_PROOF_LENGTH = 5_000_000
MAX_PROOF_DEPTH = 200


@contextmanager
def decoding() -> Iterator[None]:
    """Turn whatever malformed data raises into one error."""
    try:
        yield
    except TeachingError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise TeachingError("the coach's data is damaged: {cause}", cause=error) from error


def number_in(value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise ValueError(repr(value)[:40])
    return value


def text_of(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(repr(value)[:40])
    return value


def points_from(text: str) -> tuple[Point, ...]:
    return tuple(move for move in parse_moves(text) if move)


def move_from(text: str) -> Move:
    """One point; an empty text and a pass are both nothing."""
    return next(iter(points_from(text)), None)


def position_to_data(position: Position) -> Data:
    return {
        "rule": position.rules.rule.value,
        "size": position.rules.size,
        "moves": format_moves(position.moves),
        "black": format_moves(sorted(position.black)),
        "white": format_moves(sorted(position.white)),
        "first": position.first.value,
    }


def position_from_data(data: Data) -> Position:
    return Position(
        Rules(data["rule"], data["size"]),
        tuple(parse_moves(data["moves"])),
        frozenset(points_from(data["black"])),
        frozenset(points_from(data["white"])),
        Color(data["first"]),
    )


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
        raise TeachingError("the proof is too large")
    steps: list[Proof] = []
    for step in filter(None, text.split(";")):
        move, *words = step.split()
        branches = {name: steps[int(index)] for name, index in _pairs(words)}
        otherwise = branches.pop("*", None)
        replies = {_point(name): branch for name, branch in branches.items()}
        steps.append(Proof(_point(move), replies, otherwise))
        if steps[-1].plies > 2 * MAX_PROOF_DEPTH:
            raise TeachingError("the proof is too large")
    return steps[-1] if steps else None


def _pairs(words: Iterable[str]) -> Iterator[list[str]]:
    return (word.split(":") for word in words)


def _point(name: str) -> Point:
    # Several times quicker than `parse_point`, and a long proof has thousands of points.
    return Point(ord(name[0]) - ord("a"), int(name[1:]) - 1)


def digest(content: object) -> str:
    """A name for an exercise that depends on what it asks, so that it survives a reordering."""
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def mistake_id(position: Position) -> str:
    """It depends on the stones alone, so the same mistake made twice is one exercise."""
    return f"mistake-{digest(position_to_data(position.as_setup()))}"
