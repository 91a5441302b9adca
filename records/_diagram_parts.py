"""The three kinds of part that diagrams are made of, and how Pillow paints them."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL import Image, ImageFont

Xy = tuple[float, float]

_OVERSAMPLING = 2
# Pillow looks for these in the system's font folders.
_CHINESE_FONTS = (
    "msyh.ttc",
    "msjh.ttc",
    "simsun.ttc",
    "PingFang.ttc",
    "Hiragino Sans GB.ttc",
    "STHeiti Medium.ttc",
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJKsc-Regular.otf",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
)


class DiagramStroke(NamedTuple):
    points: tuple[Xy, ...]
    color: str
    width: float


class DiagramDisc(NamedTuple):
    at: Xy
    radius: float
    fill: str | None
    edge: str
    width: float = 0.03


class DiagramText(NamedTuple):
    at: Xy
    text: str
    height: float
    color: str


DiagramPart = DiagramStroke | DiagramDisc | DiagramText


def painted(parts: Iterable[DiagramPart], extent: Xy, pixels: int, ground: str) -> Image.Image:
    """A picture of parts that lie between 0 and `extent`. `pixels` is its longer side."""
    from PIL import Image, ImageDraw

    width, height = (round(pixels * side / max(extent)) * _OVERSAMPLING for side in extent)
    image = Image.new("RGB", (width, height), ground)
    draw, scale = ImageDraw.Draw(image), pixels * _OVERSAMPLING / max(extent)
    for part in parts:
        if isinstance(part, DiagramStroke):
            points = [(x * scale, y * scale) for x, y in part.points]
            draw.line(points, part.color, max(1, round(part.width * scale)), joint="curve")
            continue
        at = (part.at[0] * scale, part.at[1] * scale)
        if isinstance(part, DiagramDisc):
            radius, edge = (part.radius + part.width / 2) * scale, part.width * scale
            draw.circle(at, radius, part.fill, part.edge, max(1, round(edge)))
        else:
            font = _font(max(1, round(part.height * scale)), part.text.isascii())
            draw.text(at, " ".join(part.text.split()), part.color, font, anchor="mm")
    return image.reduce(_OVERSAMPLING)


@cache
def _font(size: int, is_ascii: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    from PIL import ImageFont

    for name in () if is_ascii else _CHINESE_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
