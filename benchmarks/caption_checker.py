"""Checks the English of a caption against the board. It shares no code with the coach.

A board is a dict from (x, y) to "black" or "white". Every shape is found by brute force from its
definition: a four is one stone short of five, an open three of an open four, and so on.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

Cell = tuple[int, int]
Board = dict[Cell, str]
Row = tuple[Cell, ...]

_KINDS = "open four|open three|split three|closed three|open two|four"
_NAMED = re.compile(rf"(blocks |still has )?\b(?:(an?|two) ({_KINDS})s?|five in a row)")
_ROW = re.compile(rf"the ({_KINDS}) ([a-t]\d+)-([a-t]\d+)")
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


@dataclass(frozen=True)
class ShapeChecker:
    rule: str
    size: int

    def caption_faults(self, text: str, before: Board, move: Cell, side: str) -> list[str]:
        """A shape that is blocked stood there before the move. Any other stands there after it."""
        after, other = before | {move: side}, "white" if side == "black" else "black"
        faults, verb = [], None
        for match in _NAMED.finditer(text):
            is_joined = text[: match.start()].endswith(" and ")
            verb = match[1] or (verb if is_joined else None)
            kind = match[3] or "five"
            if verb == "blocks ":
                left = set(self.shapes(after, other, kind))
                rows = [row for row in self.shapes(before, other, kind) if row not in left]
            elif verb:
                rows = list(self.shapes(after, other, kind))
            else:
                rows = [row for row in self.shapes(after, side, kind) if move in row]
            if len(rows) < (2 if match[2] == "two" else 1):
                faults.append(match[0])
        return faults

    def row_faults(self, text: str, *boards: Board) -> list[str]:
        """Each shape that is named with its ends, such as "the four h8-k8", is on some board."""
        return [
            match[0]
            for match in _ROW.finditer(text)
            if not any(
                (row[0], row[-1]) == (_cell(match[2]), _cell(match[3]))
                for board in boards
                for side in ("black", "white")
                for row in self.shapes(board, side, match[1])
            )
        ]

    def shapes(self, board: Board, side: str, kind: str) -> Iterator[Row]:
        count = {"five": 5, "four": 4, "three": 3, "two": 2}[kind.split()[-1]]
        for first in [cell for cell, owner in board.items() if owner == side]:
            for step in _DIRECTIONS:
                ahead = (_along(first, step, offset) for offset in range(1, 5))
                own = [cell for cell in ahead if board.get(cell) == side]
                for rest in combinations(own, count - 1):
                    if self._is(kind, board, side, (first, *rest), step):
                        yield (first, *rest)

    def _is(self, kind: str, board: Board, side: str, row: Row, step: Cell) -> bool:
        span = max(abs(row[-1][0] - row[0][0]), abs(row[-1][1] - row[0][1])) + 1
        is_restricted = self.rule == "renju" and side == "black"

        def ways_to(stronger: str) -> int:
            near = (_along(row[0], step, offset) for offset in range(span - 5, 5))
            free = (c for c in near if c not in board and min(c) >= 0 and max(c) < self.size)
            grown = ((board | {cell: side}, tuple(sorted((*row, cell)))) for cell in free)
            return sum(self._is(stronger, stones, side, longer, step) for stones, longer in grown)

        match kind:
            case "five":
                flanks = board.get(_along(row[0], step, -1)), board.get(_along(row[-1], step, 1))
                must_be_exact = self.rule == "standard" or is_restricted
                return span == 5 and not (must_be_exact and side in flanks)
            case "open four":
                return ways_to("five") == 2
            case "four":
                return ways_to("five") > 0
            case "open three":
                return ways_to("open four") > 0
            case "split three":
                return span == 4 and ways_to("open four") > 0
            case "closed three":
                # In Renju a three is also closed if its open four is forbidden.
                return ways_to("four") > 0 and (is_restricted or not ways_to("open four"))
        return ways_to("open three") > 0


def _along(cell: Cell, step: Cell, offset: int) -> Cell:
    return cell[0] + step[0] * offset, cell[1] + step[1] * offset


def _cell(name: str) -> Cell:
    return ord(name[0]) - ord("a"), int(name[1:]) - 1
