"""Finding a position in a tree: in any variation, order of moves, rotation or reflection.

No index is needed. A line can lead to the position only if each of its moves is one of the
position's stones, so the search leaves nearly every branch at once, however large the tree is.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gomoku import SYMMETRIES, Color, Point, Position, Symmetry
from records._record import GameRecord


class MatchingNode(NamedTuple):
    """The record at this node, turned by `symmetry`, shows the position that was sought."""

    node: int
    symmetry: Symmetry


def find_position(record: GameRecord, position: Position) -> list[MatchingNode]:
    """Every node that shows a position, first those that need no turning."""
    nodes: dict[int, MatchingNode] = {}
    for found, _extra in _search(record, position, one_more=False):
        nodes.setdefault(found.node, found)
    return list(nodes.values())


def known_moves(record: GameRecord, position: Position) -> dict[Point, MatchingNode]:
    """The moves from a position that lead to one in the record, and where most is known of each."""
    moves: dict[Point, MatchingNode] = {}
    size = cache(record.tree.size)
    for found, extra in _search(record, position, one_more=True):
        assert extra
        move = found.symmetry.point(extra, position.rules.size)
        if move not in moves or size(found.node) > size(moves[move].node):
            moves[move] = found
    return moves


def _search(
    record: GameRecord, position: Position, *, one_more: bool
) -> Iterator[tuple[MatchingNode, Point | None]]:
    """With `one_more`, the side to move has one more stone anywhere, which is given too."""
    tree, size, mover = record.tree, position.rules.size, position.to_move
    if record.rules.size != size:
        return
    children, start = cache(tree.children), record.start.stones
    count = len(position.stones) + one_more
    last_mover = mover if one_more else mover.opponent
    for symmetry in SYMMETRIES:
        back = symmetry.inverse
        wanted = {back.point(point, size): color for point, color in position.stones.items()}
        if not start.items() <= wanted.items():
            continue
        lines: list[tuple[int, Color, int, Point | None]]
        lines = [(0, record.first.opponent, len(start), None)]
        while lines:
            node, moved, stones, extra = lines.pop()
            if stones == count and moved is last_mover:
                yield MatchingNode(node, symmetry), extra
                continue
            side = moved.opponent
            for child in reversed(children(node)):
                move = tree.move(child)
                if move is None or wanted.get(move) is side:
                    lines.append((child, side, stones + bool(move), extra))
                elif one_more and not extra and side is mover and move not in wanted:
                    lines.append((child, side, stones + 1, move))
