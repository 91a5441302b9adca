"""Whether the three weakest levels err as children do, at the strength that ratings rest on.

    python -m benchmarks.low_levels [--games 200] [--levels 1 2 3]

Each level plays the level of release 0.1, which is the same code without a child's habits.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from benchmarks.levels import beside, report
from gomoku import Analysis, Color, Point, Position, ShapeKind, five_points
from tutor.common.threats import blocks, is_diagonal, is_split, shapes_on_board, urgent_threats
from tutor.lab.elo import Tally
from tutor.players.game_loop import Mover, mover, play_as, points_of
from tutor.players.levels import Level, LevelPlayer, level_numbered

RELEASED_SIGHT = {1: 0.27, 2: 0.47, 3: 0.69}
KINDS = ("solid straight", "solid diagonal", "split straight", "split diagonal")


def never_blocks(seed: int) -> Mover:
    """Lengthens its strongest row, and never looks at the other side's."""
    chance = random.Random(seed)

    def move(position: Position) -> Analysis:
        side = position.to_move
        shapes = shapes_on_board(position, side, ShapeKind.OPEN_TWO)
        gains = [gain for each in shapes if each.kind is shapes[0].kind for gain in each.gains]
        near = beside(position, side) or beside(position, side.opponent)
        points = five_points(position, side) or gains or near or [position.rules.centre]
        return Analysis(side, chance.choice(points), 0.5)

    return move


def seeded(level: Level, seed: int) -> Mover:
    return mover(LevelPlayer(level, seed=seed))


def match(first: Callable[[int], Mover], second: Callable[[int], Mover], games: int) -> Tally:
    """From the empty board, as pupils play, with each colour in turn."""
    sides = (list(Color)[seed % 2] for seed in range(games))
    return Tally.of(
        points_of(side, play_as(side, Position(), first(seed), second(games + seed)))
        for seed, side in enumerate(sides)
    )


def overlooked(level: Level, tries: int) -> dict[str, float]:
    """The share of each kind of open three that is left unblocked, among scattered stones."""
    chance, asked, missed = random.Random(1), Counter[str](), Counter[str]()
    player = seeded(level, 1)
    middle = [Point(x, y) for x in range(4, 11) for y in range(4, 11)]
    while min(asked[kind] for kind in KINDS) < tries:
        (x, y), (dx, dy) = chance.choice(middle), chance.choice([(1, 0), (0, 1), (1, 1), (1, -1)])
        row = [Point(x + dx * at, y + dy * at) for at in (-1, 0, chance.choice([1, 2]))]
        others = chance.sample([point for point in middle if point not in row], 4)
        position = Position(
            moves=(others[0], others[1], row[0], others[2], row[1], others[3], row[2])
        )
        threes = urgent_threats(position)
        can_attack = shapes_on_board(position, position.to_move, ShapeKind.CLOSED_THREE)
        if len(threes) == 1 and threes[0].kind is ShapeKind.OPEN_THREE and not can_attack:
            kind, move = (
                KINDS[2 * is_split(threes[0]) + is_diagonal(threes[0])],
                player(position).move,
            )
            if move and asked[kind] < tries:
                asked[kind] += 1
                missed[kind] += not blocks(position, move, threes[0])
    return {kind: missed[kind] / tries for kind in KINDS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--levels", type=int, nargs="+", choices=[1, 2, 3], default=[1, 2, 3])
    arguments = parser.parse_args()
    for number in arguments.levels:
        level, games = level_numbered(number), arguments.games
        released = replace(level, sight=RELEASED_SIGHT[number], habits=None)
        shares = (f"{kind} {share:.0%}" for kind, share in overlooked(level, games).items())
        print(f"level {number} overlooks, of {games} threes of each kind:", ", ".join(shares))
        today = partial(seeded, level)
        report(f"level {number} v the release's", match(today, partial(seeded, released), games))
        report(f"never blocking v level {number}", match(never_blocks, today, games))


if __name__ == "__main__":
    main()
