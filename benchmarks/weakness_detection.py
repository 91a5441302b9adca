"""Whether the profile names a planted weakness within ten games, and invents none.

    python -m benchmarks.weakness_detection [--pupils 100] [--seed 1000] [--blind 0 0.75 0.9]

A pupil overlooks the share `--blind` of the chances that have one trait, and 5% to 15% of the
others. With 0 they have no weakness, and overlook all alike, at a rate of 5% to 50%. The opponent
overlooks 10% to 40%. The scripts find and sort the chances by themselves, without the coach.

Each pupil is measured twice on the same games: with games only, and also taking the quick look
before a game whenever Home would offer it. There they overlook the planted trait as often as in a
game. Their usual rate is drawn anew, since such positions may be easier or harder than a game's.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice, tee

from benchmarks.scripted_children import childs_move, fives, open_fours
from gomoku import Color, Point, Position, Rule, Rules
from tutor.common.concepts import PositionTrait
from tutor.course.exercises import Attempt
from tutor.profile.quick_look import chances_at, next_look
from tutor.profile.seen_and_missed_chances import chances_in
from tutor.profile.weaknesses import ExaminedGame, profile_from

GAMES, LONGEST = 10, 80
PLANTED = [trait for trait in PositionTrait if trait is not PositionTrait.FORBIDDEN]
Blindness = Callable[[set[str]], float]


def _run(position: Position, color: Color, start: Point, dx: int, dy: int) -> int:
    points = (Point(start.x + dx * step, start.y + dy * step) for step in count(1))
    return next(at for at, point in enumerate(points) if position.stones.get(point) is not color)


def _urgent(position: Position) -> tuple[list[Point], set[str]]:
    """The points that the most urgent four or three asks for, and what it looks like."""
    side, last = position.to_move, position.moves[-1]
    for look, size in ((fives, 4), (open_fours, 3)):
        for color in (side, side.opponent):
            if not (last and (points := sorted(look(position, color)))):
                continue
            rows = []
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
                ahead, behind = (_run(position, color, points[0], dx * s, dy * s) for s in (1, -1))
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


def _move(position: Position, blindness: Blindness, chance: random.Random) -> Point:
    points, traits = _urgent(position)
    if chance.random() < blindness(traits):
        moves = (childs_move(position, [], chance) for _try in range(20))
        points = next(([move] for move in moves if move not in points), points)
    return childs_move(position, points, chance)


def scripted_game(side: Color, blindness: Blindness, chance: random.Random) -> Position:
    position = Position(Rules(chance.choice(list(Rule)))).play(Point(7, 7))
    careless = chance.uniform(0.1, 0.4)
    eyes: dict[Color, Blindness] = {side: blindness, side.opponent: lambda _traits: careless}
    while not position.outcome and len(position.moves) < LONGEST:
        position = position.play(_move(position, eyes[position.to_move], chance))
    return position


def _blindness(planted: PositionTrait | None, blind: float, chance: random.Random) -> Blindness:
    usual = chance.uniform(0.05, 0.15 if planted else 0.5)
    return lambda traits: blind if planted in traits else usual


def pupils_games(seed: int, planted: PositionTrait | None, blind: float) -> Iterator[ExaminedGame]:
    chance = random.Random(f"{seed} {planted}")
    blindness = _blindness(planted, blind, chance)
    for number in count():
        side = list(Color)[number % 2]
        final = scripted_game(side, blindness, chance)
        yield ExaminedGame(str(number), number, tuple(chances_in(final, side, final.moves)))


def named(
    seed: int, planted: PositionTrait | None, blind: float
) -> Iterator[dict[PositionTrait, int]]:
    """After how many games each weakness was first named: with games only, then with looks."""
    chance, tried = random.Random(f"look {seed}"), set[str]()
    blindness = _blindness(planted, blind, chance)
    for takes_looks, played in enumerate(tee(pupils_games(seed, planted, blind))):
        games, found = [], dict[PositionTrait, int]()
        for game in islice(played, 2 * GAMES if planted else GAMES):
            games.append(game)
            profile = profile_from(games)
            if takes_looks and profile.wants_look and len(games) != GAMES:
                look = next_look(tried, chance)
                tried |= {it.id for it in look}
                moves = {it.id: str(_move(it.position, blindness, chance)) for it in look}
                tries = chances_at(Attempt(it, (), False, line=move) for it, move in moves.items())
                games[-1] = replace(game, chances=(*game.chances, *(it for _at, it in tries)))
                profile = profile_from(games)
            found = {it.trait: len(games) for it in profile.weaknesses} | found
            if planted in found:
                break
        yield found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000, help="those under 100 set the thresholds")
    parser.add_argument("--blind", type=float, nargs="*", default=[0, 0.75, 0.9])
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.pupils)
    for blind in options.blind:
        planted = [PLANTED[seed % len(PLANTED)] if blind else None for seed in seeds]
        both = [[*named(seed, it, blind)] for seed, it in zip(seeds, planted, strict=True)]
        for way, name in enumerate(("games only", "games and quick looks")):
            pupils = [(it, found[way]) for it, found in zip(planted, both, strict=True)]
            soon = Counter(str(it) for it, found in pupils if it in found and found[it] <= GAMES)
            later = sum(it in found for it, found in pupils)
            wrong = sum(bool(found.keys() - {it}) for it, found in pupils)
            print(f"blind {blind}, {name}: of {len(pupils)}, given one not planted: {wrong}")
            if blind:
                print(f"  named within ten games: {soon.total()}, twenty: {later}; {dict(soon)}")


if __name__ == "__main__":
    main()
