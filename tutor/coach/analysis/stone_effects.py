"""What one stone does on the board: the shapes that it makes, blocks and leaves standing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from gomoku import Color, Point, Position, Shape, ShapeKind, shapes_at
from tutor.common.threats import DIRECTIONS, blocks, shapes_on_board, stones_needed


@dataclass(frozen=True)
class MoveEffect:
    """Each list is strongest first. Closed twos are left out: they are too small to speak of."""

    before: Position
    move: Point

    @cached_property
    def after(self) -> Position:
        return self.before.play(self.move, allow_forbidden=True)

    @cached_property
    def made(self) -> tuple[Shape, ...]:
        return shapes_through(self.before, self.move, self.before.to_move)

    @cached_property
    def threats(self) -> tuple[Shape, ...]:
        """The five, fours and open threes among `made`."""
        return tuple(shape for shape in self.made if shape.kind >= ShapeKind.OPEN_THREE)

    @cached_property
    def fours(self) -> tuple[Shape, ...]:
        return tuple(shape for shape in self.made if shape.kind >= ShapeKind.FOUR)

    @cached_property
    def blocked(self) -> tuple[Shape, ...]:
        """The opponent's shapes that it weakens, as they stood before."""
        before, opponent = self.before, self.before.to_move.opponent
        near = dict.fromkeys(
            shape
            for stone in self._facing(opponent)
            for shape in shapes_through(before, stone, opponent)
        )
        found = [shape for shape in near if blocks(before, self.move, shape)]
        return _one_a_line(sorted(found, key=lambda shape: -shape.kind), self.move)

    @cached_property
    def stopped(self) -> tuple[Shape, ...]:
        """The fours and open threes among `blocked`."""
        return tuple(shape for shape in self.blocked if shape.kind >= ShapeKind.OPEN_THREE)

    @cached_property
    def left(self) -> tuple[Shape, ...]:
        """The opponent's fours and open threes that still stand afterwards."""
        return threats_of(self.after, self.before.to_move.opponent)

    def _facing(self, opponent: Color) -> Iterator[Point]:
        """The nearest opposing stone each way, on the lines that hold two of them."""
        stones = self.before.stones
        for dx, dy in DIRECTIONS:
            sides: list[list[Point]] = [[], []]
            for seen, sign in zip(sides, (1, -1), strict=True):
                for offset in range(sign, 5 * sign, sign):
                    point = Point(self.move.x + dx * offset, self.move.y + dy * offset)
                    if stones.get(point) is opponent:
                        seen.append(point)
                    elif point in stones:
                        break
            if sum(map(len, sides)) > 1:
                yield from (seen[0] for seen in sides if seen)


@lru_cache(maxsize=512)
def effect_of(before: Position, move: Point) -> MoveEffect:
    """Naming shapes is slow, and a move is asked about many times."""
    return MoveEffect(before, move)


def threats_of(position: Position, color: Color) -> tuple[Shape, ...]:
    """One side's fours and open threes, strongest first."""
    found = shapes_on_board(position, color, ShapeKind.OPEN_THREE)
    exact = dict.fromkeys(part for shape in found for part in _exact(position, shape, None))
    return tuple(shape for shape in exact if shape.kind >= ShapeKind.OPEN_THREE)


def overlooks_threat(effect: MoveEffect) -> bool:
    """Whether the move passes over a more urgent four or open three, of either side."""
    best = effect.made[0].kind if effect.made else ShapeKind.CLOSED_TWO
    if best is ShapeKind.FIVE:
        return False
    own = threats_of(effect.before, effect.before.to_move)
    if own and own[0].kind >= ShapeKind.FOUR:
        return True
    if effect.left:
        is_decisive = best is ShapeKind.OPEN_FOUR or (effect.fours and len(effect.threats) > 1)
        return effect.left[0].kind >= ShapeKind.FOUR or not is_decisive
    is_forced = any(shape.kind >= ShapeKind.FOUR for shape in effect.stopped)
    return bool(own) and best is not ShapeKind.OPEN_FOUR and not is_forced


def shapes_through(position: Position, point: Point, color: Color) -> tuple[Shape, ...]:
    found = (
        part
        for shape in shapes_at(position, point, color)
        for part in _exact(position, shape, point)
        if part.kind >= ShapeKind.OPEN_TWO
    )
    return tuple(sorted(found, key=lambda shape: -shape.kind))


def _exact(position: Position, shape: Shape, point: Point | None) -> list[Shape]:
    """The shape without the further stones of its line. Two fours on one line come apart."""
    count = stones_needed(shape.kind)
    if len(shape.stones) == count or not ShapeKind.OPEN_TWO <= shape.kind < ShapeKind.FIVE:
        return [shape]
    setup, side, parts = position.as_setup(), shape.color.value, []
    for start in range(len(shape.stones) - count + 1):
        run = shape.stones[start : start + count]
        if point is None or point in run:
            kept = (getattr(setup, side) - set(shape.stones)) | set(run)
            alone = shapes_at(replace(setup, **{side: kept}), run[0], shape.color)
            parts += [
                replace(part, gains=gains)
                for part in alone
                if part.stones == run and part.kind <= shape.kind
                if (gains := tuple(gain for gain in part.gains if gain in shape.gains))
            ]
    parts.sort(key=lambda part: -part.kind)
    if parts and parts[0].kind is ShapeKind.FOUR:
        return list({part.gains: part for part in parts}.values())
    return parts[:1]


def _one_a_line(shapes: list[Shape], move: Point) -> tuple[Shape, ...]:
    lines: dict[float | None, Shape] = {}
    for shape in shapes:
        dx, dy = shape.stones[0].x - move.x, shape.stones[0].y - move.y
        lines.setdefault(dy / dx if dx else None, shape)
    return tuple(lines.values())
