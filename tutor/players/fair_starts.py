"""Starting positions in which neither side is ahead, with Black to move."""

from __future__ import annotations

import random
from dataclasses import dataclass

from gomoku import SYMMETRIES, Analysis, Limit, Point, Position, Rules, StopSignal
from tutor.players.book import shipped_book

FAIR = 0.05
"""How far from 50% a fair start's win rate may be."""
QUICK_NODES = 100_000
QUICK_TRIES = 12
_REACH = 3
_REPLIES = 6


@dataclass(frozen=True)
class Start:
    position: Position
    lean: float
    """How far from 50% the win rate is, by the worse of the searches that looked at it."""


def try_start(rules: Rules, seed: int, nodes: int, stop: StopSignal | None = None) -> Start:
    """Scatter two or four stones, let each side add the one that levels them best, and check that."""
    chance, centre = random.Random(seed), rules.centre
    offsets = range(-_REACH, _REACH + 1)
    near = [Point(centre.x + dx, centre.y + dy) for dx in offsets for dy in offsets if dx or dy]
    position = Position(rules, (centre, *chance.sample(near, chance.choice((1, 3)))))
    # Black is ahead, and has to choose among all moves to give that away.
    for lines in (rules.size**2, _REPLIES):
        moves = _search(position, lines, nodes // 4, stop).candidates
        lean, move = min((abs(each.win_rate - 0.5), each.move) for each in moves)
        position = position.play(move)
    if lean <= FAIR:
        lean = max(lean, abs(_search(position, 1, nodes, stop).win_rate - 0.5))
    return Start(position, lean)


def fair_start(rules: Rules, seed: int | None = None, stop: StopSignal | None = None) -> Position:
    """One from the book, turned at random. On a board that the book lacks, one is searched for."""
    chance = random.Random(seed)
    if known := shipped_book(rules).fair_starts:
        return chance.choice(SYMMETRIES).position(chance.choice(known))
    tried = []
    for _attempt in range(QUICK_TRIES):
        tried.append(try_start(rules, chance.getrandbits(32), QUICK_NODES, stop))
        if tried[-1].lean <= FAIR or (stop and stop.is_set()):
            break
    return min(tried, key=lambda start: start.lean).position


def _search(position: Position, lines: int, nodes: int, stop: StopSignal | None) -> Analysis:
    from engine import ClassicOptions, ClassicSearch

    search = ClassicSearch(ClassicOptions(lines=lines), seed=0, memory_mb=16)
    return search.analyse(position, Limit(nodes=nodes), stop=stop)
