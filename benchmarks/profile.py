"""Whether the profile names a planted weakness within ten games, and invents none.

    python -m benchmarks.profile [--pupils 100] [--seed 0] [--blind 0.75]

A pupil overlooks the share `--blind` of the chances that have one trait, and 5% to 15% of the
others. A pupil with no weakness overlooks all alike, at a rate of 5% to 50%. The opponent overlooks
10% to 40%. The scripts find and sort the chances by themselves, without the coach.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count

from benchmarks.children import childs_move, fives, open_fours
from gomoku import Color, Point, Position, Rule, Rules
from tutor.profile.chances import Trait, chances_in
from tutor.profile.weaknesses import ExaminedGame, profile_from

GAMES, LONGEST = 10, 80
PLANTED = [trait for trait in Trait if trait is not Trait.FORBIDDEN]
Blindness = Callable[[set[str]], float]


def _urgent(position: Position) -> tuple[list[Point], set[str]]:
    """The points that the most urgent four or three asks for, and what it looks like."""
    side, stones, last = position.to_move, position.stones, position.moves[-1]
    for look, size in ((fives, 4), (open_fours, 3)):
        for color in (side, side.opponent):
            if not (last and (points := sorted(look(position, color)))):
                continue
            (x, y), rows = points[0], []
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
                sides = (
                    next(n for n in count() if stones.get(Point(x + dx * n, y + dy * n)) is not color)
                    for x, y, dx, dy in ((x + dx, y + dy, dx, dy), (x - dx, y - dy, -dx, -dy))
                )
                ahead, behind = sides
                rows.append((ahead + behind == size, bool(ahead and behind), bool(dx and dy)))
            _is_it, is_split, is_diagonal = max(rows)
            is_far = all(max(abs(it.x - last.x), abs(it.y - last.y)) > 2 for it in points)
            return points, {
                "own" if color is side else "threat",
                "four" if size == 4 else "three",
                "split" if is_split else "solid",
                "diagonal" if is_diagonal else "straight",
                "far" if is_far else "near",
            }
    return [], set()


def scripted_game(side: Color, blindness: Blindness, chance: random.Random) -> Position:
    position = Position(Rules(chance.choice(list(Rule)))).play(Point(7, 7))
    careless = chance.uniform(0.1, 0.4)
    while not position.outcome and len(position.moves) < LONGEST:
        points, traits = _urgent(position)
        if chance.random() < (blindness(traits) if position.to_move is side else careless):
            moves = (childs_move(position, [], chance) for _try in range(20))
            points = next(([move] for move in moves if move not in points), points)
        position = position.play(childs_move(position, points, chance))
    return position


def pupils_games(seed: int, planted: Trait | None, blind: float) -> Iterator[ExaminedGame]:
    chance = random.Random(f"{seed} {planted}")
    usual = chance.uniform(0.05, 0.15 if planted else 0.5)
    for number in count():
        side = list(Color)[number % 2]
        final = scripted_game(side, lambda traits: blind if planted in traits else usual, chance)
        yield ExaminedGame(str(number), number, tuple(chances_in(final, side, final.moves)))


def named(seed: int, planted: Trait | None, blind: float) -> set[Trait]:
    """Every weakness that is named after any of the first ten games."""
    source, games, found = pupils_games(seed, planted, blind), [], set[Trait]()
    for _game in range(GAMES):
        games.append(next(source))
        found |= {weakness.trait for weakness in profile_from(games).weaknesses}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=100, help="with a weakness, and with none")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--blind", type=float, default=0.75)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.pupils)
    tried, right, wrong = Counter[Trait](), Counter[Trait](), 0
    for seed in seeds:
        planted = PLANTED[seed % len(PLANTED)]
        found = named(seed, planted, options.blind)
        tried[planted] += 1
        right[planted] += planted in found
        wrong += bool(found - {planted})
    print(", ".join(f"{trait} {right[trait]}/{tried[trait]}" for trait in tried))
    print(f"named: {right.total()} of {len(seeds)}; given another: {wrong}")
    print(f"with none, given one: {sum(bool(named(it, None, 0)) for it in seeds)} of {len(seeds)}")


if __name__ == "__main__":
    main()
