"""A position as a picture. It is laid out once as simple figures, then drawn as SVG or pixels."""

import io
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from html import escape

from gomoku import Color, Point, Position
from records._figures import Disc, Figure, Stroke, Text, Xy, painted
from records._note import NO_NOTE, Mark, Note

_MARGIN = 1.1  # in cells, like every length here
_RADIUS = 0.47
_WOOD, _PAPER, _INK, _ACCENT = "#dcb06a", "#ffffff", "#1c1a17", "#c62828"
_OUTLINES: dict[Mark, tuple[tuple[Xy, ...], ...]] = {
    Mark.SQUARE: (((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)),),
    Mark.TRIANGLE: (((0, -1.3), (1.15, 0.75), (-1.15, 0.75), (0, -1.3)),),
    Mark.CROSS: (((-1, -1), (1, 1)), ((-1, 1), (1, -1))),
}


@dataclass(frozen=True)
class Diagram:
    """`rings` circle points in a `#rrggbb` colour, and `labels` add to those of the `note`.

    Without `wood` the board is white, for printing.
    """

    position: Position
    numbered: bool = False
    note: Note = NO_NOTE
    rings: Mapping[Point, str] = field(default_factory=dict)
    labels: Mapping[Point, str] = field(default_factory=dict)
    wood: bool = True

    def svg(self, pixels: int = 600) -> str:
        """One `<svg>` element, fit for a file or a web page."""
        side = f"{self._side:g}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" '
            f'viewBox="0 0 {side} {side}" font-family="sans-serif" text-anchor="middle" '
            f'stroke-linecap="round" stroke-linejoin="round" role="img">'
            f'<rect width="{side}" height="{side}" fill="{self._ground}"/>'
            f"{''.join(map(_element, self._figures()))}</svg>\n"
        )

    def png(self, pixels: int = 900) -> bytes:
        content = io.BytesIO()
        painted(self._figures(), self._side, pixels, self._ground).save(content, "PNG")
        return content.getvalue()

    @property
    def _side(self) -> float:
        return self.position.rules.size - 1 + 2 * _MARGIN

    @property
    def _ground(self) -> str:
        return _WOOD if self.wood else _PAPER

    def _at(self, point: Point) -> Xy:
        return _MARGIN + point.x, _MARGIN + self.position.rules.size - 1 - point.y

    def _figures(self) -> Iterator[Figure]:
        yield from self._board()
        stones = self.position.stones
        for point, color in stones.items():
            yield Disc(self._at(point), _RADIUS, _INK if color is Color.BLACK else _PAPER, _INK)
        numbers = enumerate(self.position.moves if self.numbered else (), 1)
        texts = {move: str(number) for number, move in numbers if move}
        for point, mark in self.note.marks:
            texts.pop(point, None)
            yield from _mark(self._at(point), mark)
        for point, text in {**texts, **dict(self.note.labels), **self.labels}.items():
            if point not in stones:
                yield Disc(self._at(point), 0.36, self._ground, self._ground)
            ink = _PAPER if stones.get(point) is Color.BLACK else _INK
            width = sum(1 if char.isascii() else 1.7 for char in text[:4])
            yield Text(self._at(point), text[:4], min(0.52, 1.25 / max(width, 1)), ink)
        for point, ring in self.rings.items():
            yield Disc(self._at(point), _RADIUS, None, ring, 0.11)
        for start, end in self.note.arrows:
            yield from _arrow(self._at(start), self._at(end))

    def _board(self) -> Iterator[Figure]:
        last = self.position.rules.size - 1
        near, far = _MARGIN, _MARGIN + last
        for index in range(last + 1):
            at, width = near + index, 0.05 if index in (0, last) else 0.025
            yield Stroke(((near, at), (far, at)), _INK, width)
            yield Stroke(((at, near), (at, far)), _INK, width)
            yield Text((at, far + 0.76), chr(ord("a") + index), 0.38, _INK)
            yield Text((near - 0.78, at), str(last + 1 - index), 0.38, _INK)
        for star in self.position.rules.star_points:
            yield Disc(self._at(star), 0.08, _INK, _INK)


def animation(position: Position, pixels: int = 480, seconds_a_move: float = 0.8) -> bytes:
    """The moves that led to a position, as a GIF that pauses at the end and starts again."""
    from PIL import Image

    def frame(shown: Position) -> Image.Image:
        last = shown.moves[-1] if shown.moves else None
        diagram = Diagram(shown, numbered=True, rings={last: _ACCENT} if last else {})
        return painted(diagram._figures(), diagram._side, pixels, _WOOD)

    steps = [replace(position, moves=())]
    for move in position.moves:
        steps.append(steps[-1].play(move, allow_forbidden=True))
    # One palette for all frames lets each of them store only what changed.
    palette = frame(position).quantize(64)
    frames = (frame(step).quantize(palette=palette, dither=Image.Dither.NONE) for step in steps)
    durations = [round(seconds_a_move * 1000)] * len(position.moves) + [4000]
    content = io.BytesIO()
    next(frames).save(
        content, "GIF", save_all=True, append_images=frames, duration=durations, loop=0
    )
    return content.getvalue()


def _mark(at: Xy, mark: Mark) -> Iterator[Figure]:
    if mark is Mark.CIRCLE:
        yield Disc(at, 0.25, None, _ACCENT, 0.07)
    for outline in _OUTLINES.get(mark, ()):
        yield Stroke(tuple((at[0] + x * 0.21, at[1] + y * 0.21) for x, y in outline), _ACCENT, 0.07)


def _arrow(start: Xy, end: Xy) -> Iterator[Figure]:
    angle = math.atan2(start[1] - end[1], start[0] - end[0])
    left, right = (
        (end[0] + 0.4 * math.cos(angle + turn), end[1] + 0.4 * math.sin(angle + turn))
        for turn in (-0.45, 0.45)
    )
    yield Stroke((start, end), _ACCENT, 0.09)
    yield Stroke((left, end, right), _ACCENT, 0.09)


def _element(figure: Figure) -> str:
    if isinstance(figure, Stroke):
        points = " ".join(f"{x:.4g},{y:.4g}" for x, y in figure.points)
        return (
            f'<polyline points="{points}" fill="none" stroke="{figure.color}" '
            f'stroke-width="{figure.width}"/>'
        )
    x, y = figure.at
    if isinstance(figure, Disc):
        return (
            f'<circle cx="{x:g}" cy="{y:g}" r="{figure.radius}" fill="{figure.fill or "none"}" '
            f'stroke="{escape(figure.edge)}" stroke-width="{figure.width}"/>'
        )
    # Scaled down from a large size, because browsers round tiny font sizes up.
    text = escape(re.sub(r"[\0-\x1f\ud800-\udfff\ufffe\uffff]", " ", figure.text))
    return (
        f'<text transform="translate({x:g} {y + figure.height * 0.36:.4g}) '
        f'scale({figure.height / 20:.3g})" font-size="20" fill="{figure.color}">{text}</text>'
    )
