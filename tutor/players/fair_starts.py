"""Starting positions in which neither side is ahead, with Black to move."""

import random
from dataclasses import dataclass
from math import dist

from gomoku import SYMMETRIES, Color, Limit, Position, Rules, StopSignal
from tutor.players.book import shipped_book

FAIR = 0.05
"""How far from 50% a fair start's win rate may be."""
QUICK_NODES = 100_000
QUICK_TRIES = 24
_REACH = 5
_SCATTERINGS = 60
_GLANCE_NODES = 1000


@dataclass(frozen=True)
class FairStartCandidate:
    position: Position
    imbalance: float
    """How far from 50% its win rate is."""


def try_start(
    rules: Rules, seed: int, nodes: int, stop: StopSignal | None = None
) -> FairStartCandidate:
    """Draw starts of four or six stones until two short searches see no lead, then search."""
    from engine import ClassicOptions, ClassicSearch

    search = ClassicSearch(ClassicOptions(curve="self-play"), seed=0, memory_mb=16)

    def imbalance(position: Position, budget: int) -> float:
        return abs(search.analyse(position, Limit(nodes=budget), stop=stop).win_rate - 0.5)

    chance = random.Random(seed)
    for _attempt in range(_SCATTERINGS):
        position = _scattered(rules, chance)
        if imbalance(position, _GLANCE_NODES) <= FAIR and imbalance(position, nodes // 8) <= FAIR:
            break
    return FairStartCandidate(position, imbalance(position, nodes))


def fair_start(rules: Rules, seed: int | None = None, stop: StopSignal | None = None) -> Position:
    """One from the book, turned at random. On a board that the book lacks, one is searched for."""
    chance = random.Random(seed)
    if known := shipped_book(rules).fair_starts:
        return chance.choice(SYMMETRIES).position(chance.choice(known))
    return find_start(rules, chance, QUICK_NODES, stop)


def find_start(
    rules: Rules, chance: random.Random, nodes: int, stop: StopSignal | None = None
) -> Position:
    """The first start that a search finds level, or else the most level of those tried."""
    tried = []
    for _attempt in range(QUICK_TRIES):
        tried.append(try_start(rules, chance.getrandbits(32), nodes, stop))
        if tried[-1].imbalance <= FAIR or (stop and stop.is_set()):
            break
    return min(tried, key=lambda start: start.imbalance).position


def _scattered(rules: Rules, chance: random.Random) -> Position:
    """Black's stones fall at random and White's look sensible, which makes up for Black's move."""
    from engine import move_priors

    position = Position(rules, (rules.centre,))
    for _ply in range(chance.choice((3, 5))):
        if position.to_move is Color.WHITE:
            priors = move_priors(position)
            [move] = chance.choices(list(priors), list(priors.values()))
        else:
            near = (point for point in rules.points() if dist(point, rules.centre) <= _REACH)
            move = chance.choice([point for point in near if point not in position.stones])
        position = position.play(move)
    return position
