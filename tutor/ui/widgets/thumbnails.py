"""Small pictures of the part of a board where the stones are."""

import tkinter as tk
from collections.abc import Collection
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageTk

from gomoku import Color, Point, Position
from tutor.ui.widgets import board_sprites
from tutor.ui.widgets.board import GRID
from tutor.ui.widgets.theme import px

FEWEST_LINES = 5

_shrunk_stone = lru_cache(maxsize=32)(
    lambda side, cell: board_sprites.shrink(board_sprites.stone(side), cell)
)


@cache
def stone_picture(color: Color, size: int) -> ImageTk.PhotoImage:
    return ImageTk.PhotoImage(_shrunk_stone(color, px(size)))


def thumbnail(
    master: tk.Misc, position: Position, side: int, frame: Collection[Point] = ()
) -> ImageTk.PhotoImage:
    """It shows the points of `frame` too. The caller keeps it for as long as it is on show."""
    xs, ys = zip(*position.stones, *frame, strict=True)
    size = position.rules.size
    lines = max(FEWEST_LINES, max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    left, bottom = (min(size - lines, max(0, (min(v) + max(v) + 1 - lines) // 2)) for v in (xs, ys))
    cell = int(side / (lines + 0.3))
    margin = (side - cell * (lines - 1)) // 2
    image = Image.new("RGBA", (side, side), board_sprites.WOOD)
    draw = ImageDraw.Draw(image)
    for offset in range(margin, margin + cell * lines, cell):
        draw.line((0, offset, side, offset), fill=GRID)
        draw.line((offset, 0, offset, side), fill=GRID)
    for (x, y), color in position.stones.items():
        stone = _shrunk_stone(color, cell)
        corner = margin - stone.width // 2
        image.paste(
            stone, (corner + (x - left) * cell, corner + (lines - 1 - y + bottom) * cell), stone
        )
    return ImageTk.PhotoImage(image.convert("RGB"), master=master)
