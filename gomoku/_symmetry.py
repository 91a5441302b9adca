"""The eight rotations and reflections of the board, and the openings named up to them."""

from dataclasses import dataclass

from gomoku._notation import parse_point
from gomoku._points_and_rules import Point
from gomoku._position import Position


@dataclass(frozen=True)
class Symmetry:
    """An optional left-right mirror, then anticlockwise quarter turns."""

    turns: int = 0
    mirrored: bool = False

    def point(self, point: Point, size: int) -> Point:
        x, y = (size - 1 - point.x if self.mirrored else point.x), point.y
        for _ in range(self.turns % 4):
            x, y = size - 1 - y, x
        return Point(x, y)

    def position(self, position: Position) -> Position:
        size = position.rules.size
        return Position(
            position.rules,
            tuple(move and self.point(move, size) for move in position.moves),
            frozenset(self.point(point, size) for point in position.black),
            frozenset(self.point(point, size) for point in position.white),
            position.first,
        )

    @property
    def inverse(self) -> "Symmetry":
        return self if self.mirrored else Symmetry(-self.turns % 4)


SYMMETRIES = tuple(Symmetry(turns, mirrored) for mirrored in (False, True) for turns in range(4))


def twins(position: Position, point: Point) -> set[Point]:
    """The point, and those that make the same shape with the stones, turned or mirrored.

    As in tournaments, the edges are ignored: the axis passes through the middle of the stones.
    """
    stones, found = position.stones, {point}
    for symmetry in SYMMETRIES if stones else ():
        images = {symmetry.point(stone, 1): color for stone, color in stones.items()}
        dx, dy = (new - old for new, old in zip(min(stones), min(images), strict=True))
        if {(x + dx, y + dy): color for (x, y), color in images.items()} == stones:
            x, y = symmetry.point(point, 1)
            found.add(Point(x + dx, y + dy))
    return found


@dataclass(frozen=True)
class ClassicalOpening:
    """One of the 26 classical starts. `moves` are its three stones on 15x15."""

    code: str
    chinese_name: str
    english_name: str
    moves: tuple[Point, ...]


def _family(letter: str, second: str, table: str) -> list[ClassicalOpening]:
    entries = (entry.split() for entry in table.split(","))
    return [
        ClassicalOpening(
            f"{letter}{number}", chinese, english, tuple(map(parse_point, ("h8", second, end)))
        )
        for number, (chinese, english, end) in enumerate(entries, 1)
    ]


OPENINGS = (
    *_family(
        "D",
        "h9",
        """寒星 Kansei h10, 溪月 Keigetsu i10, 疏星 Sosei j10, 花月 Kagetsu i9, 残月 Zangetsu j9,
        雨月 Ugetsu i8, 金星 Kinsei j8, 松月 Shogetsu h7, 丘月 Kyugetsu i7, 新月 Shingetsu j7,
        瑞星 Zuisei h6, 山月 Sangetsu i6, 游星 Yusei j6""",
    ),
    *_family(
        "I",
        "i9",
        """长星 Chosei j10, 峡月 Kyogetsu j9, 恒星 Kosei j8, 水月 Suigetsu j7, 流星 Ryusei j6,
        云月 Ungetsu i8, 浦月 Hogetsu i7, 岚月 Rangetsu i6, 银月 Gingetsu h7, 明星 Myojo h6,
        斜月 Shagetsu g7, 名月 Meigetsu g6, 彗星 Suisei f6""",
    ),
)

_BY_MOVES = {
    tuple(symmetry.point(point, 15) for point in opening.moves): opening
    for opening in OPENINGS
    for symmetry in SYMMETRIES
}


def opening_of(position: Position) -> ClassicalOpening | None:
    """The named opening of a game that starts in the centre of an empty board."""
    if position.black or position.white:
        return None
    shift = 7 - position.rules.centre.x
    start = tuple(Point(move.x + shift, move.y + shift) for move in position.moves[:3] if move)
    return _BY_MOVES.get(start)
