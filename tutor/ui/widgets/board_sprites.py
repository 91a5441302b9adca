"""The board's pictures. Tk's canvas has no anti-aliasing, so Pillow draws large and shrinks."""

import random
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from gomoku import Color

WOOD = "#d6a560"
_WOOD_DARK, _WOOD_LIGHT = "#c48f48", "#e4b978"
_STONE_SHADES = {Color.BLACK: ("#6b6b70", "#0b0b0d"), Color.WHITE: ("#ffffff", "#cbc8bf")}
_MASTER = 192  # every sprite is drawn on a square this wide, which stands for 1.25 cells
SPRITE_CELLS = 1.25


@cache
def _grain() -> Image.Image:
    """Noise stretched along the board reads as grain; two widths of it look like a plank."""
    noise = random.Random(5)

    def streaks(across: int, along: int) -> Image.Image:
        seed = Image.frombytes("L", (across, along), noise.randbytes(across * along))
        return seed.resize((480, 48), Image.Resampling.BICUBIC)

    grain = Image.blend(streaks(18, 2), streaks(300, 6), 0.55)
    return ImageOps.colorize(grain, _WOOD_DARK, _WOOD_LIGHT)


def wood(side: int) -> Image.Image:
    return _grain().resize((side, side), Image.Resampling.BILINEAR)


def _box(radius: float, shift: float = 0.0) -> tuple[float, float, float, float]:
    """The square round a circle whose radius and offset are in cells."""
    cell = _MASTER / SPRITE_CELLS
    low, high = _MASTER / 2 + (shift - radius) * cell, _MASTER / 2 + (shift + radius) * cell
    return low, low, high, high


def _disc(radius: float, shift: float = 0.0, opacity: float = 1.0) -> Image.Image:
    mask = Image.new("L", (_MASTER, _MASTER))
    ImageDraw.Draw(mask).ellipse(_box(radius, shift), fill=round(255 * opacity))
    return mask


def _painted(color: str, mask: Image.Image) -> Image.Image:
    image = Image.new("RGBA", mask.size, color)
    image.putalpha(mask)
    return image


@cache
def stone(side: Color, see_through: bool = False) -> Image.Image:
    # The light falls from the upper left, so the gradient's centre sits there.
    light = Image.radial_gradient("L").crop((62, 56, 232, 226)).resize((_MASTER, _MASTER))
    body = ImageOps.colorize(light, *_STONE_SHADES[side], whitepoint=150).convert("RGBA")
    body.putalpha(_disc(0.47, opacity=0.55 if see_through else 1))
    if see_through:
        return body
    shadow = _disc(0.47, shift=0.045, opacity=0.5).filter(ImageFilter.GaussianBlur(5))
    return Image.alpha_composite(_painted("#2a1705", shadow), body)


@lru_cache(maxsize=128)
def symbol(shape: str, color: str, opacity: float = 1.0) -> Image.Image:
    """A mark, "star" point, "disc" behind text, heat "patch", "glow" or keyboard "cursor"."""
    mask = Image.new("L", (_MASTER, _MASTER))
    draw, ink, stroke = ImageDraw.Draw(mask), round(255 * opacity), 11
    left, top, right, bottom = _box(0.2)
    match shape:
        case "star" | "dot" | "disc":
            mask = _disc({"star": 0.095, "dot": 0.14, "disc": 0.42}[shape], opacity=opacity)
        case "circle":
            draw.ellipse(_box(0.26), outline=ink, width=stroke)
        case "square":
            draw.rectangle(_box(0.23), outline=ink, width=stroke)
        case "triangle":
            draw.regular_polygon((_MASTER / 2, _MASTER / 2, 50), 3, outline=ink, width=stroke)
        case "cross":
            draw.line((left, top, right, bottom), fill=ink, width=stroke + 3)
            draw.line((left, bottom, right, top), fill=ink, width=stroke + 3)
        case "patch":
            draw.rounded_rectangle(_box(0.47), radius=24, fill=ink)
        case "cursor":
            draw.rounded_rectangle(_box(0.54), radius=24, outline=ink, width=stroke)
        case "glow":
            draw.ellipse(_box(0.53), outline=ink, width=stroke + 3)
            mask = ImageChops.lighter(mask, mask.filter(ImageFilter.GaussianBlur(7)))
    return _painted(color, mask)


def shrink(master: Image.Image, cell: float) -> Image.Image:
    """A sprite for this cell size. An odd width centres it on a one-pixel grid line."""
    side = int(cell * SPRITE_CELLS) | 1
    return master.resize((side, side), Image.Resampling.LANCZOS)


def emblem(side: int) -> Image.Image:
    """The program's icon: two stones on a corner of the board."""
    image = wood(2 * _MASTER).convert("RGBA")
    draw = ImageDraw.Draw(image)
    for offset in (122, 262):
        draw.line((offset, 0, offset, image.height), fill="#6b4a22", width=7)
        draw.line((0, offset, image.width, offset), fill="#6b4a22", width=7)
    for color, corner in ((Color.BLACK, (2, 142)), (Color.WHITE, (142, 2))):
        image.alpha_composite(stone(color).resize((240, 240)), corner)
    outline = Image.new("L", image.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, *image.size), radius=72, fill=255)
    image.putalpha(outline)
    return image.resize((side, side), Image.Resampling.LANCZOS)
