"""How the coach's shapes and lines look on a board."""

from collections.abc import Iterable

from gomoku import Move, Position, Shape, ShapeKind
from tutor.coach.text.narration import NarratedLine
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import Overlay, StoneRowOverlay, SymbolOverlay, TextOverlay

THREE_COLOR = "#8e3fd1"  # orange would be lost on the wood
BLOCKED_COLOR = "#77706a"


def shape_color(shape: Shape) -> str:
    if shape.kind >= ShapeKind.FOUR:
        return theme.DANGER
    return THREE_COLOR if shape.kind is ShapeKind.OPEN_THREE else theme.INFO


def shape_overlays(
    position: Position, shapes: Iterable[Shape], blocked: Iterable[Shape] = ()
) -> list[Overlay]:
    """A band under each shape, and a dot where a four would become five."""
    found: list[Overlay] = [
        StoneRowOverlay(it.stones[0], it.stones[-1], BLOCKED_COLOR) for it in blocked
    ]
    for shape in shapes:
        found.append(StoneRowOverlay(shape.stones[0], shape.stones[-1], shape_color(shape)))
        fives = shape.gains if shape.kind >= ShapeKind.FOUR else ()
        found += [
            SymbolOverlay(gain, "dot", theme.DANGER)
            for gain in fives
            if gain not in position.stones
        ]
    return found


def move_numbers(moves: Iterable[Move]) -> list[Overlay]:
    return [TextOverlay(move, str(number)) for number, move in enumerate(moves, 1) if move]


def line_overlays(line: NarratedLine, shown: int) -> list[Overlay]:
    """The first `shown` moves numbered, with the shapes of the last of them."""
    if not shown:
        return []
    step = line.steps[shown - 1]
    numbers = move_numbers(line.moves[:shown])
    return [*shape_overlays(step.position, step.caption.shapes, step.caption.blocked), *numbers]
