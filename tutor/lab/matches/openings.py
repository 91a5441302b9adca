"""The positions that the games of a match start from."""

import random
import re
from functools import cache
from pathlib import Path

from gomoku import SYMMETRIES, GomokuError, Point, Position, Rules, StopSignal, parse_position
from storage import decode_text
from tutor.common.threats import distance
from tutor.players.fair_starts import find_start

SHIPPED = Path(__file__).with_name("level-openings.txt")
MAX_BYTES = 1_000_000
MAX_OPENINGS = 5000
ENOUGH_OPENINGS = 30
"""With this many, a longer match uses them again and does not wait for more to be found."""
SEARCH_NODES = 20_000

_OFFSETS = re.compile(r"-?[0-9]{1,3}([\s,]+-?[0-9]{1,3})*[\s,]*")


class OpeningsFileError(GomokuError):
    """A file of openings that cannot be used."""


def match_openings(
    path: Path | None, rules: Rules, games: int, seed: int | None, stop: StopSignal | None = None
) -> list[Position]:
    """Those of a file, or else enough level ones to play each with both colours."""
    if path:
        return read_openings(path, rules)
    return level_openings(rules, min(MAX_OPENINGS, (games + 1) // 2), seed, stop)


def level_openings(
    rules: Rules, count: int, seed: int | None, stop: StopSignal | None = None
) -> list[Position]:
    """Starts in which classic search sees no lead, each turned or mirrored at random.

    Those for freestyle on 15x15 are shipped. Others are searched for, which needs the engine.
    """
    chance, known = random.Random(seed), _shipped_openings() if rules == Rules() else []
    found = chance.sample(known, min(count, len(known)))
    while len(found) < min(count, ENOUGH_OPENINGS):
        found.append(find_start(rules, chance, SEARCH_NODES, stop))
    return [chance.choice(SYMMETRIES).position(found[at % len(found)]) for at in range(count)]


@cache
def _shipped_openings() -> list[Position]:
    return read_openings(SHIPPED, Rules())


def read_openings(path: Path, rules: Rules) -> list[Position]:
    """One opening a line: a move list, or Gomocup's offsets from the centre. `#` comments."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    lines = decode_text(data, ["gb18030"]).text.splitlines()  # only comments go beyond ASCII
    texts = {
        number: text
        for number, line in enumerate(lines, 1)
        if (text := line.partition("#")[0].strip().strip('"\x1a'))
    }
    if len(data) > MAX_BYTES or len(texts) > MAX_OPENINGS:
        raise OpeningsFileError(
            "{file} is too large: the limits are 1 MB and {limit} openings",
            file=path.name,
            limit=MAX_OPENINGS,
        )
    if not texts:
        raise OpeningsFileError("{file} holds no opening", file=path.name)
    openings = []
    for number, text in texts.items():
        try:
            openings.append(_opening(text, rules))
        except GomokuError as error:
            raise OpeningsFileError(
                "{file}, line {number}: {reason}", file=path.name, number=number, reason=error
            ) from None
    return openings


def _opening(text: str, rules: Rules) -> Position:
    numbers = [int(n) for n in re.findall(r"-?[0-9]+", text)] if _OFFSETS.fullmatch(text) else []
    if numbers and len(numbers) % 2 == 0:
        middle = rules.size // 2
        offsets = zip(numbers[::2], numbers[1::2], strict=True)
        # Gomocup counts rows from the top.
        moves = tuple(Point(middle + dx, rules.size - 1 - middle - dy) for dx, dy in offsets)
        position = Position(rules, moves)
    else:
        position = parse_position(text, rules)
    if position.outcome:
        raise GomokuError("the game is already over")
    return position


def random_openings(rules: Rules, count: int, seed: int | None) -> list[Position]:
    """Different three-stone openings, in which Black's stones are too far apart to help each other.

    A small board may have fewer than `count`.
    """
    generator = random.Random(seed)
    near_centre = [point for point in rules.points() if distance(point, rules.centre) <= 3]
    found: dict[tuple[Point, ...], None] = {}
    for _attempt in range(100 * count):
        first, reply, second = stones = tuple(generator.sample(near_centre, 3))
        dx, dy = abs(first.x - second.x), abs(first.y - second.y)
        in_line = dx == dy or 0 in (dx, dy)
        if not in_line and distance(first, second) >= 3 and distance(first, reply) <= 2:
            found[stones] = None
        if len(found) == count:
            break
    return [Position(rules, stones) for stones in found]
