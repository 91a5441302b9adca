"""The ladder: each level against the one below, and level 1 against a pupil's first lesson.

    python -m benchmarks.levels [--games 100] [--openings FILE] [--rule RULE] [--levels 2 3 ...]

Every opening is played with both colours. Budgets are in nodes, so the results are the same on
any machine.
"""

import argparse
import random
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from gomoku import Analysis, Color, Point, Position, Rule, Rules, ShapeKind, five_points
from tutor.common.threats import blocking_points, distance, shapes_on_board
from tutor.lab.elo import Tally
from tutor.lab.matches.openings import random_openings, read_openings
from tutor.players.game_loop import Mover, mover, play_as, points_of
from tutor.players.levels import LEVELS, LevelPlayer


class OpenThreePupil:
    """Knows fives, fours and the open three, and nothing of double threats or looking ahead."""

    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)

    def __call__(self, position: Position) -> Analysis:
        own, other = position.to_move, position.to_move.opponent
        mine = partial(shapes_on_board, position, own)
        ideas: list[Callable[[], Sequence[Point]]] = [
            lambda: five_points(position, own),
            lambda: five_points(position, other),
            lambda: [point for three in mine(ShapeKind.OPEN_THREE) for point in three.gains],
            lambda: [
                point
                for three in shapes_on_board(position, other, ShapeKind.OPEN_THREE)
                for point in blocking_points(position, three)
            ],
            lambda: [
                point
                for shape in mine(ShapeKind.OPEN_TWO)
                if shape.kind is ShapeKind.OPEN_TWO
                for point in shape.gains
            ],
            lambda: beside(position, own) or beside(position, other) or [position.rules.centre],
            position.legal_points,
        ]
        for idea in ideas:
            if points := list(filter(position.is_legal, idea())):
                return Analysis(own, self._chance.choice(points), 0.5)
        return Analysis(own, None, 0.5)


def beside(position: Position, color: Color) -> list[Point]:
    stones = [stone for stone, owner in position.stones.items() if owner is color]
    free = (point for point in position.rules.points() if point not in position.stones)
    return [point for point in free if any(distance(point, stone) == 1 for stone in stones)]


def level(number: int, seed: int) -> Mover:
    """Level 0 is the scripted pupil."""
    return mover(LevelPlayer(number, seed=seed)) if number else OpenThreePupil(seed)


def match(first: int, second: int, openings: Sequence[Position], games: int) -> Tally:
    starts = ((opening, side) for opening in cycle(openings) for side in Color)
    return Tally.of(
        points_of(side, play_as(side, opening, level(first, seed), level(second, seed)))
        for seed, (opening, side) in enumerate(islice(starts, games))
    )


def report(name: str, tally: Tally) -> None:
    low, high = tally.score_interval
    print(
        f"{name}: {tally.score:.1%} (95% interval {low:.0%} to {high:.0%}), "
        f"+{tally.wins} -{tally.losses} ={tally.draws}, {tally.elo:+.0f} Elo",
        flush=True,
    )


def main() -> None:
    numbers = [level.number for level in LEVELS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--openings", type=Path)
    parser.add_argument("--rule", choices=list(Rule), default=Rule.FREESTYLE)
    parser.add_argument("--levels", type=int, nargs="+", choices=numbers, default=numbers)
    arguments = parser.parse_args()
    rules, games = Rules(arguments.rule), arguments.games
    file, pairs = arguments.openings, (games + 1) // 2
    openings = read_openings(file, rules) if file else random_openings(rules, pairs, seed=1)
    for number in arguments.levels:
        if number == 1:
            report("open-three pupil v level 1", match(0, 1, openings, games))
        else:
            title = f"level {number} v level {number - 1}"
            report(title, match(number, number - 1, openings, games))


if __name__ == "__main__":
    main()
