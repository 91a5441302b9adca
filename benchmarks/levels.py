"""The ladder: each level against the one below, and level 1 against a pupil's first lesson.

    python -m benchmarks.levels [--games 100] [--openings FILE] [--rule RULE] [--levels 2 3 ...]

Every opening is played with both colours. Budgets are in nodes, so the results are the same on
any machine.
"""

import argparse
import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from gomoku import (
    Analysis,
    Color,
    Limit,
    Outcome,
    Player,
    Point,
    Position,
    Rule,
    Rules,
    ShapeKind,
    StopSignal,
    five_points,
)
from tutor.common.threats import blocking_points, distance, standing
from tutor.lab.elo import Tally
from tutor.lab.openings import random_openings, read_openings
from tutor.players import create_player
from tutor.players.levels import LEVELS

Maker = Callable[..., Player]
OWN_BUDGETS = dict.fromkeys(Color, Limit(nodes=1))
"""Levels ignore the limit that they are given."""


class OpenThreePupil:
    """Knows fives, fours and the open three, and nothing of double threats or looking ahead."""

    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)

    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        stop: StopSignal | None = None,
        on_progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        own, other = position.to_move, position.to_move.opponent
        mine = partial(standing, position, own)
        ideas: list[Callable[[], Sequence[Point]]] = [
            lambda: five_points(position, own),
            lambda: five_points(position, other),
            lambda: [point for three in mine(ShapeKind.OPEN_THREE) for point in three.gains],
            lambda: [
                point
                for three in standing(position, other, ShapeKind.OPEN_THREE)
                for point in blocking_points(position, three)
            ],
            lambda: [
                point
                for shape in mine(ShapeKind.OPEN_TWO)
                if shape.kind is ShapeKind.OPEN_TWO
                for point in shape.gains
            ],
            lambda: _beside(position, own) or _beside(position, other) or [position.rules.centre],
            position.legal_points,
        ]
        for idea in ideas:
            if points := list(filter(position.is_legal, idea())):
                return Analysis(own, self._chance.choice(points), 0.5)
        return Analysis(own, None, 0.5)


def _beside(position: Position, color: Color) -> list[Point]:
    stones = [stone for stone, owner in position.stones.items() if owner is color]
    free = (point for point in position.rules.points() if point not in position.stones)
    return [point for point in free if any(distance(point, stone) == 1 for stone in stones)]


def play_out(
    position: Position, players: Mapping[Color, Player], limits: Mapping[Color, Limit] = OWN_BUDGETS
) -> Outcome:
    while position.outcome is None:
        side = position.to_move
        position = position.play(players[side].analyse(position, limits[side]).move)
    return position.outcome


def contest(first: Maker, second: Maker, openings: Sequence[Position], games: int) -> Tally:
    points = []
    starts = ((opening, side) for opening in cycle(openings) for side in Color)
    for seed, (opening, side) in enumerate(islice(starts, games)):
        players = {side: first(seed=seed), side.opponent: second(seed=seed)}
        winner = play_out(opening, players).winner
        points.append(0.5 if winner is None else float(winner is side))
    return Tally.of(points)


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
    if arguments.openings:
        openings = read_openings(arguments.openings, rules)
    else:
        openings = random_openings(rules, (games + 1) // 2, seed=1)
    for number in arguments.levels:
        level = partial(create_player, f"level{number}")
        if number == 1:
            report("open-three pupil v level 1", contest(OpenThreePupil, level, openings, games))
        else:
            below = partial(create_player, f"level{number - 1}")
            report(f"level {number} v level {number - 1}", contest(level, below, openings, games))


if __name__ == "__main__":
    main()
