"""A short shower of paper over a canvas, for a win."""

import random
import tkinter as tk
from collections.abc import Callable
from functools import partial

from tutor.ui.widgets import theme
from tutor.ui.widgets.theme import px

PIECES, FRAMES, FRAME_MILLISECONDS = 48, 36, 35
_COLORS = (theme.GOLD, theme.PRIMARY, theme.INFO, theme.DANGER, theme.PAPER)


def throw_confetti(canvas: tk.Canvas, later: Callable[[int, Callable[[], object]], object]) -> None:
    """`later` is the screen's, so that the shower ends with it."""
    chance, width, height = random.Random(5), canvas.winfo_width(), canvas.winfo_height()
    speeds = {}
    for index in range(PIECES):
        x, y, size = chance.uniform(0, width), -chance.uniform(0, height / 3), px(11)
        corners = x, y, x + size, y + chance.uniform(-size, size) / 2, x + size / 2, y + size
        piece = canvas.create_polygon(corners, fill=_COLORS[index % len(_COLORS)], tags="confetti")
        speeds[piece] = chance.uniform(-2, 2), chance.uniform(1.1, 1.8) * height / FRAMES

    def fall(frames_left: int) -> None:
        for piece, speed in speeds.items():
            canvas.move(piece, *speed)
        if frames_left:
            later(FRAME_MILLISECONDS, partial(fall, frames_left - 1))
        else:
            canvas.delete("confetti")

    fall(FRAMES)
