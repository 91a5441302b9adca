"""Points, move lists and board diagrams as text."""

import re
import unicodedata
from collections.abc import Iterable

from gomoku._errors import IllegalMoveError, NotationError
from gomoku._points_and_rules import Color, Move, Point, Rules
from gomoku._position import Position

MAX_TEXT_LENGTH = 20_000

_TOKEN = re.compile(r"[\s,;、\ufeff]+|(pass)|([a-z])([0-9]{1,2})(?![0-9])")


def parse_moves(text: str) -> list[Move]:
    """Read a move list, packed or spaced, in either case and width.

    >>> format_moves(parse_moves("H8 I9, pass j10"))
    'h8i9passj10'
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise NotationError("a move list has at most {limit} characters", limit=MAX_TEXT_LENGTH)
    text = unicodedata.normalize("NFKC", text).lower()
    moves: list[Move] = []
    offset = 0
    while offset < len(text):
        token = _TOKEN.match(text, offset)
        if token is None or (token[3] and int(token[3]) == 0):
            raise NotationError(
                "cannot read move {number} at {text}: write points like h8",
                number=len(moves) + 1,
                text=repr(text[offset : offset + 12]),
            )
        if token[1]:
            moves.append(None)
        elif token[2]:
            moves.append(Point(ord(token[2]) - ord("a"), int(token[3]) - 1))
        offset = token.end()
    return moves


def parse_point(text: str) -> Point:
    moves = parse_moves(text)
    if len(moves) != 1 or moves[0] is None:
        raise NotationError("{text} is not one point, such as h8", text=repr(text[:20]))
    return moves[0]


def parse_position(text: str, rules: Rules | None = None, *, any_order: bool = False) -> Position:
    """Play a move list from the empty board.

    Puzzle collections list their stones in no particular order. With `any_order`, a list that
    is not a legal game gives the same stones as a set-up.
    """
    moves = parse_moves(text)
    position = Position(rules or Rules())
    try:
        for move in moves:
            position = position.play(move)
    except IllegalMoveError:
        points = [move for move in moves if move]
        if not any_order or len(set(points)) < len(points):
            raise
        black, white = (frozenset(move for move in moves[turn::2] if move) for turn in (0, 1))
        to_move = Color.WHITE if len(moves) % 2 else Color.BLACK
        return Position(position.rules, (), black, white, to_move)
    return position


def format_move(move: Move) -> str:
    return "pass" if move is None else str(move)


def format_moves(moves: Iterable[Move], separator: str = "") -> str:
    return separator.join(map(format_move, moves))


def diagram(position: Position, marked: Move = None) -> str:
    """The board in ASCII: X is Black, O is White, and `marked` stands in brackets."""
    size = position.rules.size
    symbols = {Color.BLACK: "X", Color.WHITE: "O", None: "."}
    rows = []
    for y in reversed(range(size)):
        row = " " + " ".join(symbols[position.stones.get(Point(x, y))] for x in range(size)) + " "
        if marked and marked.y == y:
            left = 2 * marked.x
            row = f"{row[:left]}[{row[left + 1]}]{row[left + 3 :]}"
        rows.append(f"{y + 1:2}{row}".rstrip())
    return "\n".join([*rows, "   " + " ".join(chr(ord("a") + x) for x in range(size))])
