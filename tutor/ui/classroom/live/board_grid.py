"""The wall: a small board for each pupil, as large as the room allows."""

import math
import tkinter as tk
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from tkinter import font

from gomoku import Position
from tutor.classroom.live.room import Attendee
from tutor.ui.classroom.live import words
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px

SMALLEST, LARGEST = 96, 260  # a board's side
RIM, GAP = 3, 2
NEW_AT_ONCE = 6  # tiles a poll, so that opening the wall does not stall the window

_EMPTY = Position()


@dataclass(frozen=True)
class TileContent:
    """All that a tile shows."""

    name: str
    activity: str
    position: Position
    fill: str
    ink: str

    @classmethod
    def of(cls, attendee: Attendee, now: float, shows_stuck: bool) -> "TileContent":
        colors = theme.PAPER, theme.INK
        if not attendee.is_here:
            colors = theme.BORDER, theme.MUTED
        elif attendee.hand_is_up:
            colors = theme.INFO, theme.PAPER
        elif shows_stuck and attendee.is_stuck(now):
            colors = theme.GOLD, theme.INK
        activity = words.activity(attendee, now, shows_stuck)
        return cls(attendee.person.name, activity, attendee.position or _EMPTY, *colors)


class PupilTile(tk.Frame):
    def __init__(self, parent: tk.Misc, on_click: Callable[[], object]) -> None:
        super().__init__(parent, padx=px(RIM), pady=px(RIM), cursor="hand2", takefocus=True)
        self.configure(highlightthickness=1, highlightbackground=theme.BORDER)
        self.look: TileContent | None = None
        self.board = BoardView(self, coordinates=False)
        self.board.forbidden = False
        self.board.pack()
        self._title, self._activity = (
            tk.Label(self, font=each) for each in (theme.BOLD, theme.SMALL)
        )
        for line in (self._title, self._activity):
            line.configure(width=1, anchor="w", pady=0, borderwidth=0, highlightthickness=0)
            line.pack(fill="x")
        for widget in (self, self.board, self._title, self._activity):
            widget.bind("<ButtonRelease-1>", lambda _event: on_click())
        self.bind("<Return>", lambda _event: on_click())

    def show(self, look: TileContent) -> None:
        if look != self.look:
            self.look = look
            self.configure(background=look.fill)
            self._title.configure(text=look.name, background=look.fill, foreground=look.ink)
            self._activity.configure(text=look.activity, background=look.fill, foreground=look.ink)
            self.board.show(look.position)


class PupilBoardGrid(ScrollableFrame):
    def __init__(self, parent: tk.Misc, on_click: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.tiles: dict[str, PupilTile] = {}
        self._on_click = on_click
        self._order: list[str] = []
        self._expected = 0
        self._laid_out: object = None
        fonts = (font.nametofont(name, self) for name in (theme.BOLD, theme.SMALL))
        self._caption = sum(each.metrics("linespace") for each in fonts)
        self.body.grid_anchor("n")
        self.bind("<Configure>", lambda _event: self._lay_out())

    def show(self, looks: dict[str, TileContent]) -> None:
        """By pupil, in the order to show them. Call again while `tiles` has fewer."""
        for pupil_id in [each for each in looks if each not in self.tiles][:NEW_AT_ONCE]:
            self.tiles[pupil_id] = PupilTile(self.body, partial(self._on_click, pupil_id))
        self._order, self._expected = [each for each in looks if each in self.tiles], len(looks)
        for pupil_id in self._order:
            self.tiles[pupil_id].show(looks[pupil_id])
        self._lay_out()

    def _lay_out(self) -> None:
        width, height = self.winfo_width() - px(16), self.winfo_height()
        columns, side = _best_fit(self._expected, width, height, self._caption)
        if self._laid_out != (wanted := (columns, side, self._order)):
            self._laid_out = wanted
            for index, pupil_id in enumerate(self._order):
                tile, (row, column) = self.tiles[pupil_id], divmod(index, columns)
                tile.board.configure(width=side, height=side)
                tile.grid(row=row, column=column, padx=px(GAP), pady=px(GAP))


def _best_fit(count: int, width: int, height: int, caption: int) -> tuple[int, int]:
    """The columns, and the largest side at which all boards fit. Past the smallest, it scrolls."""
    frame = 2 * (px(RIM) + px(GAP) + 1)
    for side in range(px(LARGEST), px(SMALLEST) - 1, -1):
        columns = max(1, width // (side + frame))
        if math.ceil(count / columns) * (side + frame + caption) <= height:
            break
    return columns, side
