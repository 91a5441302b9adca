"""A position as a picture: laid out once as lines, discs and text, then drawn as SVG or pixels."""

import io
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape

from gomoku import Color, Point, Position
from records._diagram_parts import DiagramDisc, DiagramPart, DiagramStroke, DiagramText, Xy, painted
from records._note import NO_NOTE, MarkShape, Note

_MARGIN = 1.1  # in cells, like every length here
_RADIUS = 0.47
_SPARE_LINES = 2
_MOVE_MILLISECONDS, _END_MILLISECONDS = 800, 4000
_LOOSE_END = 0.45  # of a line that goes on past the edge of a cropped picture
_WOOD, _PAPER, _INK, _ACCENT = "#dcb06a", "#ffffff", "#1c1a17", "#c62828"
_GREY = "#777777"  # shows on stones of both colours
_OUTLINES: dict[MarkShape, tuple[tuple[Xy, ...], ...]] = {
    MarkShape.SQUARE: (((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)),),
    MarkShape.TRIANGLE: (((0, -1.3), (1.15, 0.75), (-1.15, 0.75), (0, -1.3)),),
    MarkShape.CROSS: (((-1, -1), (1, 1)), ((-1, 1), (1, -1))),
}


@dataclass(frozen=True)
class Diagram:
    """`rings` circle points in a `#rrggbb` colour, and `labels` add to those of the `note`.

    Without `wood` the board is white, for printing, and a `monochrome` one has no colour at all.
    A `cropped` one shows only what is drawn on it and two lines around. `fouls` crosses the
    points that are forbidden to Black.
    """

    position: Position
    numbered: bool = False
    note: Note = NO_NOTE
    rings: Mapping[Point, str] = field(default_factory=dict)
    labels: Mapping[Point, str] = field(default_factory=dict)
    wood: bool = True
    monochrome: bool = False
    cropped: bool = False
    fouls: bool = False

    def svg(self, pixels: int = 600) -> str:
        """One `<svg>` element, fit for a file or a web page. `pixels` is its longer side."""
        width, height = self._extent
        across, down = (round(pixels * side / max(self._extent)) for side in self._extent)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
            f'viewBox="0 0 {width:g} {height:g}" font-family="sans-serif" text-anchor="middle" '
            f'stroke-linecap="round" stroke-linejoin="round" role="img">'
            f'<rect width="{width:g}" height="{height:g}" fill="{self._ground}"/>'
            f"{''.join(map(_element, self._drawing()))}</svg>\n"
        )

    def png(self, pixels: int = 900) -> bytes:
        content = io.BytesIO()
        painted(self._drawing(), self._extent, pixels, self._ground).save(content, "PNG")
        return content.getvalue()

    @cached_property
    def _crosses(self) -> list[Point]:
        shows_fouls = self.fouls and not self.position.outcome
        return list(self.position.forbidden_points()) if shows_fouls else []

    @cached_property
    def _lines(self) -> tuple[range, range]:
        """The columns and the rows that are shown."""
        note, size = self.note, self.position.rules.size
        points = [*self.position.stones, *self.rings, *self.labels, *self._crosses]
        points += [*dict(note.marks), *dict(note.labels), *(end for a in note.arrows for end in a)]
        if not (self.cropped and points):
            return range(size), range(size)
        columns, rows = (
            range(max(0, min(used) - _SPARE_LINES), min(size, max(used) + _SPARE_LINES + 1))
            for used in zip(*points, strict=True)
        )
        return columns, rows

    @property
    def _extent(self) -> Xy:
        columns, rows = self._lines
        return len(columns) - 1 + 2 * _MARGIN, len(rows) - 1 + 2 * _MARGIN

    @property
    def _ground(self) -> str:
        return _WOOD if self.wood and not self.monochrome else _PAPER

    @property
    def _ink(self) -> str:
        return "#000000" if self.monochrome else _INK

    def _at(self, point: Point) -> Xy:
        columns, rows = self._lines
        return _MARGIN + point.x - columns[0], _MARGIN + rows[-1] - point.y

    def _ink_on(self, point: Point) -> str:
        return _PAPER if self.position.stones.get(point) is Color.BLACK else self._ink

    def _accent_on(self, point: Point, color: str = _ACCENT) -> str:
        return self._ink_on(point) if self.monochrome else color

    def _drawing(self) -> Iterator[DiagramPart]:
        yield from self._board()
        stones, ink = self.position.stones, self._ink
        for point, color in stones.items():
            yield DiagramDisc(
                self._at(point), _RADIUS, ink if color is Color.BLACK else _PAPER, ink
            )
        numbers = enumerate(self.position.moves if self.numbered else (), 1)
        texts = {move: str(number) for number, move in numbers if move}
        marks = dict.fromkeys(self._crosses, MarkShape.CROSS) | dict(self.note.marks)
        for point, mark in marks.items():
            texts.pop(point, None)
            if self.monochrome and point not in stones:  # or the grid would run through it
                yield DiagramDisc(self._at(point), 0.3, _PAPER, _PAPER)
            yield from _mark(self._at(point), mark, self._accent_on(point))
        for point, text in {**texts, **dict(self.note.labels), **self.labels}.items():
            if point not in stones:
                yield DiagramDisc(self._at(point), 0.36, self._ground, self._ground)
            width = sum(1 if char.isascii() else 1.7 for char in text[:4])
            height = min(0.52, 1.25 / max(width, 1))
            yield DiagramText(self._at(point), text[:4], height, self._ink_on(point))
        for point, ring in self.rings.items():
            yield DiagramDisc(self._at(point), _RADIUS, None, self._accent_on(point, ring), 0.11)
        for start, end in self.note.arrows:
            yield from _arrow(self._at(start), self._at(end), _GREY if self.monochrome else _ACCENT)

    def _board(self) -> Iterator[DiagramPart]:
        (columns, rows), (width, height) = self._lines, self._extent
        rules, ink = self.position.rules, self._ink
        edges = (0, rules.size - 1)
        left, top, right, bottom = (
            _MARGIN - _LOOSE_END * (line not in edges)
            for line in (columns[0], rows[-1], columns[-1], rows[0])
        )
        for row in rows:
            y = self._at(Point(0, row))[1]
            yield DiagramStroke(
                ((left, y), (width - right, y)), ink, 0.05 if row in edges else 0.025
            )
            yield DiagramText((_MARGIN - 0.78, y), str(row + 1), 0.38, ink)
        for column in columns:
            x = self._at(Point(column, 0))[0]
            yield DiagramStroke(
                ((x, top), (x, height - bottom)), ink, 0.05 if column in edges else 0.025
            )
            letter = chr(ord("a") + column).replace("l", "L")  # A small L reads as the digit 1.
            yield DiagramText((x, height - _MARGIN + 0.76), letter, 0.38, ink)
        for star in rules.star_points:
            if star.x in columns and star.y in rows:
                yield DiagramDisc(self._at(star), 0.08, ink, ink)


def animation(position: Position, pixels: int = 480) -> bytes:
    """The moves that led to a position, as a GIF that pauses at the end and starts again."""
    from PIL import Image

    def frame(shown: Position) -> Image.Image:
        last = shown.moves[-1] if shown.moves else None
        diagram = Diagram(shown, numbered=True, rings={last: _ACCENT} if last else {})
        return painted(diagram._drawing(), diagram._extent, pixels, _WOOD)

    steps = [replace(position, moves=())]
    for move in position.moves:
        steps.append(steps[-1].play(move, allow_forbidden=True))
    # One palette for all frames lets each of them store only what changed.
    palette = frame(position).quantize(64)
    frames = (frame(step).quantize(palette=palette, dither=Image.Dither.NONE) for step in steps)
    durations = [_MOVE_MILLISECONDS] * len(position.moves) + [_END_MILLISECONDS]
    content = io.BytesIO()
    next(frames).save(
        content, "GIF", save_all=True, append_images=frames, duration=durations, loop=0
    )
    return content.getvalue()


def _mark(at: Xy, mark: MarkShape, color: str) -> Iterator[DiagramPart]:
    if mark is MarkShape.CIRCLE:
        yield DiagramDisc(at, 0.25, None, color, 0.07)
    for outline in _OUTLINES.get(mark, ()):
        yield DiagramStroke(
            tuple((at[0] + x * 0.21, at[1] + y * 0.21) for x, y in outline), color, 0.07
        )


def _arrow(start: Xy, end: Xy, color: str) -> Iterator[DiagramPart]:
    angle = math.atan2(start[1] - end[1], start[0] - end[0])
    left, right = (
        (end[0] + 0.4 * math.cos(angle + turn), end[1] + 0.4 * math.sin(angle + turn))
        for turn in (-0.45, 0.45)
    )
    yield DiagramStroke((start, end), color, 0.09)
    yield DiagramStroke((left, end, right), color, 0.09)


def _element(part: DiagramPart) -> str:
    if isinstance(part, DiagramStroke):
        points = " ".join(f"{x:.4g},{y:.4g}" for x, y in part.points)
        return (
            f'<polyline points="{points}" fill="none" stroke="{part.color}" '
            f'stroke-width="{part.width}"/>'
        )
    x, y = part.at
    if isinstance(part, DiagramDisc):
        return (
            f'<circle cx="{x:g}" cy="{y:g}" r="{part.radius}" fill="{part.fill or "none"}" '
            f'stroke="{escape(part.edge)}" stroke-width="{part.width}"/>'
        )
    # Scaled down from a large size, because browsers round tiny font sizes up.
    text = escape(re.sub(r"[\0-\x1f\ud800-\udfff\ufffe\uffff]", " ", part.text))
    return (
        f'<text transform="translate({x:g} {y + part.height * 0.36:.4g}) '
        f'scale({part.height / 20:.3g})" font-size="20" fill="{part.color}">{text}</text>'
    )
