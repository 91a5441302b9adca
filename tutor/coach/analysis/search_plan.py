"""Where a game's review spends its nodes, and in what order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from gomoku import Move, Position
from tutor.coach.analysis.engine_access import CLOSER_LOOK, DECIDED, GLANCE, Analyser
from tutor.coach.analysis.grading import BLUNDER_DROP, INACCURACY_DROP, MISTAKE_DROP
from tutor.coach.analysis.move_grader import unsettled
from tutor.coach.analysis.review import LAST_MOVES

Turns = Sequence[tuple[Position, Move]]

# What a review may spend beyond its first looks, for each move and at the least.
NODES_A_MOVE, FEWEST_NODES = 80_000, 400_000
# So many costly moves are graded before the rest have had a first look.
EARLY_MOVES = 2
# Below this doubt, a position is not worth a deep look.
LEAST_DOUBT = 0.15


def grading_order(analyser: Analyser, turns: Turns) -> Iterator[int]:
    """The end of a game that was won, the first moves found to cost much, and then the rest."""
    positions = [position for position, _move in turns] + [_after(*it) for it in turns[-1:]]
    analyser.look_ahead(positions, GLANCE)
    chances = [analyser.glance(position) for position in positions]
    indices = range(len(turns))[::-1]
    ending = indices[:LAST_MOVES] if turns and max(chances[-1], 1 - chances[-1]) > DECIDED else ()
    rest = sorted(indices[len(ending) :], key=lambda index: 1 - chances[index + 1] - chances[index])
    analyser.look_ahead(turns[index][0] for index in (*ending, *rest))
    yield from ending

    def fall(index: int) -> float:
        return analyser.fall(*turns[index])

    # A glance is often wrong, and grading a move costs far more than a first look at it.
    for index in islice((index for index in [*rest] if fall(index) >= BLUNDER_DROP), EARLY_MOVES):
        rest.remove(index)
        yield index
    rest.sort(key=fall, reverse=True)
    _prepare(analyser, [turns[index] for index in rest])
    yield from rest


def _prepare(analyser: Analyser, turns: Turns) -> None:
    """Offer the second core the closer looks that grading these moves will need."""
    wanted = []
    for position, move in turns:
        wanted += unsettled(analyser, position, move)
        if INACCURACY_DROP <= analyser.fall(position, move) < analyser.chance(position):
            wanted.append(_after(position, analyser.choice(position)))
    analyser.look_ahead(wanted, CLOSER_LOOK)


def settle_doubts(analyser: Analyser, turns: Turns) -> None:
    """Spend what is left on deep looks where a value is least sure, and a grade hangs on it."""
    doubts = defaultdict[Position, float](float)
    for position, move in turns:
        if analyser.chance(position) in (0, 1):
            continue
        fall = analyser.fall(position, move)
        if move == analyser.choice(position):
            weight = min(1, abs(fall) / MISTAKE_DROP)
        else:
            weight = 1 if fall < MISTAKE_DROP else 0.3
        # A better move that the search has not found is the commonest cause of a missed error.
        for each, share in ((position, weight), (_after(position, move), weight * 0.7)):
            seen = analyser.chances(each)
            doubts[each] += share * (max(seen) - min(seen) + seen[-1] * (1 - seen[-1]) / 2)
    doubtful = (each for each, doubt in doubts.items() if doubt >= LEAST_DOUBT)
    analyser.look_deep(sorted(doubtful, key=lambda each: -doubts[each]))


def _after(position: Position, move: Move) -> Position:
    return position.play(move, allow_forbidden=True)
