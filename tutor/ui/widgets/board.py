"""The board widget. It draws a position and reports the points chosen; it never plays a move."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from PIL import ImageTk
from PIL.Image import Image

from gomoku import Color, Point, Position, Rule, Symmetry
from tutor.ui.widgets import board_sprites, theme
from tutor.ui.widgets.board_overlays import (
    Arrow,
    GhostStone,
    HeatPatch,
    Overlay,
    RectangleOverlay,
    RingOverlay,
    StoneRowOverlay,
    SymbolOverlay,
    TextOverlay,
)

GRID = "#5b3d19"
EDGE = "#8a5f2b"
SPOTLIGHT = "#fff23d"
_ARROW_KEYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_SMALLEST_CELL = 4
_COLUMNS = "abcdefghijkLmnopqrst"  # a small L reads as the digit 1

PointHandler = Callable[[Point], object]


@lru_cache(maxsize=4)
def _wood_image(root: tk.Misc, side: int) -> ImageTk.PhotoImage:
    """Kept between screens: it is the slowest part of a board to draw."""
    return ImageTk.PhotoImage(board_sprites.wood(side), master=root)


class BoardView(tk.Canvas):
    """The largest square board that fits the widget.

    `on_play` gets any point chosen by click, Enter or Space, taken or not. Set `numbers`,
    `coordinates`, `forbidden`, `symmetry` or `hover`, then call `show` or `redraw`.
    With `arrow_keys` off, the arrows are left to the screen, as a replay wants them.
    """

    def __init__(
        self,
        parent: tk.Misc,
        on_play: PointHandler | None = None,
        *,
        on_right_click: PointHandler | None = None,
        side: int = 320,
        coordinates: bool = True,
        arrow_keys: bool = True,
    ) -> None:
        super().__init__(
            parent,
            width=theme.px(side),
            height=theme.px(side),
            background=theme.BACKGROUND,
            highlightthickness=0,
            takefocus=bool(on_play and arrow_keys),
        )
        self.position = Position()
        self.overlays: tuple[Overlay, ...] = ()
        self.symmetry = Symmetry()
        self.coordinates = coordinates
        self.numbers = False
        self.forbidden = True
        self.hover: Color | bool = on_play is not None
        """True for a stone of the side to move under the pointer, a colour, or False for none."""
        self.cursor: Point | None = None
        self.on_play = on_play
        self._pointer: Point | None = None
        self._cell = self._left = self._top = 0
        self._drawn_frame: object = None
        self._wood: ImageTk.PhotoImage | None = None
        self._sprites: dict[object, ImageTk.PhotoImage] = {}
        self._fouls: tuple[Position | None, Iterable[Point]] = (None, ())
        self.bind("<Configure>", lambda _event: self.redraw())
        self.bind("<Motion>", lambda event: self._move_pointer(self.point_at(event.x, event.y)))
        self.bind("<Leave>", lambda _event: self._move_pointer(None))
        self.bind("<Button-1>", lambda event: self._click(event, self.on_play))
        self.bind("<<ContextMenu>>", lambda event: self._click(event, on_right_click))
        if on_play and arrow_keys:
            for key, step in _ARROW_KEYS.items():
                self.bind(f"<{key}>", partial(self._step_cursor, step))
            for key in ("<Return>", "<space>"):
                self.bind(key, self._play_cursor)

    def show(self, position: Position, overlays: Iterable[Overlay] = ()) -> None:
        self.position, self.overlays = position, tuple(overlays)
        if self.cursor and not position.rules.contains(self.cursor):
            self.cursor = None
        self.redraw()

    def spotlight(self, points: Iterable[Point] = ()) -> None:
        """Light these points over whatever is shown, until the next call or the next drawing."""
        self.delete("spotlight")
        for point in filter(self.position.rules.contains, points if self._cell else ()):
            x, y = self.centre_of(point)
            reach, width = self._cell * 0.62, max(2, self._cell // 9)
            box = x - reach, y - reach, x + reach, y + reach
            self.create_oval(box, outline=theme.INK, width=width + 2, tags="spotlight")
            self.create_oval(box, outline=SPOTLIGHT, width=width, tags="spotlight")

    def centre_of(self, point: Point) -> tuple[int, int]:
        size = self.position.rules.size
        x, y = self.symmetry.point(point, size)
        return self._left + x * self._cell, self._top + (size - 1 - y) * self._cell

    def point_at(self, x: int, y: int) -> Point | None:
        if not self._cell:
            return None
        rules = self.position.rules
        column, row = round((x - self._left) / self._cell), round((y - self._top) / self._cell)
        seen = Point(column, rules.size - 1 - row)
        return self.symmetry.inverse.point(seen, rules.size) if rules.contains(seen) else None

    def redraw(self) -> None:
        width, height = self.winfo_width(), self.winfo_height()
        frame = (width, height, self.position.rules.size, self.coordinates, self.symmetry)
        if frame != self._drawn_frame:
            self._drawn_frame = frame
            self._draw_frame(width, height)
        if not self._cell:
            return
        self.delete("!frame")
        for overlay in self.overlays:
            if isinstance(overlay, HeatPatch | StoneRowOverlay):
                self._draw_overlay(overlay)
        self._draw_stones()
        self._draw_verdicts()
        for overlay in self.overlays:
            if not isinstance(overlay, HeatPatch | StoneRowOverlay):
                self._draw_overlay(overlay)
        self.tag_raise("last||number")
        self._draw_pointer()

    # The empty board

    def _draw_frame(self, width: int, height: int) -> None:
        self.delete("all")
        size, side = self.position.rules.size, min(width, height)
        cell = int(side / (size + (1.3 if self.coordinates else 0.3)))
        if cell != self._cell:
            self._sprites.clear()
        self._cell = cell if cell >= _SMALLEST_CELL else 0
        if not self._cell:
            return
        span = cell * (size - 1)
        self._left, self._top = (width - span) // 2, (height - span) // 2
        self._wood = _wood_image(self.nametowidget("."), side)
        x, y = (width - side) // 2, (height - side) // 2
        self.create_image(x, y, image=self._wood, anchor="nw")
        self.create_rectangle(x, y, x + side - 1, y + side - 1, outline=EDGE)
        left, top, thin = self._left, self._top, max(1, cell // 36)
        for offset in range(0, span + 1, cell):
            self.create_line(left, top + offset, left + span, top + offset, fill=GRID, width=thin)
            self.create_line(left + offset, top, left + offset, top + span, fill=GRID, width=thin)
        self.create_rectangle(left, top, left + span, top + span, outline=GRID, width=thin + 1)
        for point in self.position.rules.star_points:
            self._symbol(point, "star", GRID)
        if self.coordinates:
            self._draw_coordinates(span)
        self.addtag_all("frame")

    def _draw_coordinates(self, span: int) -> None:
        """Each line keeps its own name, so a turned board has its letters down the side."""
        gap = round(self._cell * 0.8)
        font = theme.sized_font(min(self._cell * 0.36, theme.px(22)))
        for index in range(self.position.rules.size):
            x, y = self.centre_of(Point(index, index))
            names = _COLUMNS[index], str(index + 1)
            across, down = names[::-1] if self.symmetry.turns % 2 else names
            for edge in (-gap, span + gap):
                self.create_text(x, self._top + edge, text=across, font=font, fill=GRID)
                self.create_text(self._left + edge, y, text=down, font=font, fill=GRID)

    # What lies on it

    def _draw_stones(self) -> None:
        position = self.position
        for point, color in position.stones.items():
            self._stone(point, color, tag="stone")
        covered = {
            item.point for item in self.overlays if isinstance(item, TextOverlay | SymbolOverlay)
        }
        for number, move in enumerate(position.moves, 1):
            if move is None or move in covered:
                continue
            last = number == len(position.moves)
            if self.numbers:
                ink = "#ff5a47" if last else self._contrast(move)
                self._text(move, str(number), ink, tag="number")
            elif last:
                self._symbol(move, "dot", "#ee4433", tag="last")

    def _draw_verdicts(self) -> None:
        position = self.position
        if position.outcome:
            for point in position.outcome.line:
                self._symbol(point, "glow", theme.DANGER, tag="winning")
        elif self.forbidden and position.rules.rule is Rule.RENJU:
            if self._fouls[0] != position:
                self._fouls = (position, position.forbidden_points())
            for point in self._fouls[1]:
                self._symbol(point, "cross", theme.DANGER, tag="forbidden")

    def _draw_overlay(self, overlay: Overlay) -> None:
        match overlay:
            case RingOverlay(point, color):
                self._symbol(point, "glow", color)
            case SymbolOverlay(point, shape, color):
                self._symbol(point, shape, color or self._contrast(point))
            case TextOverlay(point, text, fill):
                if fill or point not in self.position.stones:
                    self._symbol(point, "disc", fill or board_sprites.WOOD)
                self._text(point, text, theme.PAPER if fill else self._contrast(point))
            case GhostStone(point, side, text):
                self._stone(point, side, see_through=True)
                self._text(point, text, theme.PAPER if side is Color.BLACK else theme.INK)
            case HeatPatch(point, value, text, color):
                strength = round(min(1.0, max(0.0, value)) * 12) / 12  # few shades, few sprites
                self._symbol(point, "patch", color, opacity=0.14 + 0.78 * strength)
                self._text(point, text, theme.PAPER if strength > 0.5 else theme.INK)
            case Arrow(start, end, color, head, dashed):
                line = self.create_line(
                    self.centre_of(start),
                    self.centre_of(end),
                    fill=color,
                    width=max(2, self._cell // 9),
                    capstyle="round",
                    arrowshape=(self._cell * 0.36, self._cell * 0.44, self._cell * 0.14),
                )
                self.itemconfigure(
                    line, arrow="last" if head else "none", dash="." if dashed else ""
                )
            case StoneRowOverlay(start, end, color):
                ends = self.centre_of(start), self.centre_of(end)
                for share, fill in (
                    (1.16, color),
                    (1.02, theme.blend(board_sprites.WOOD, color, 0.45)),
                ):
                    self.create_line(*ends, fill=fill, width=self._cell * share, capstyle="round")
            case RectangleOverlay(corner, opposite, color):
                xs, ys = zip(self.centre_of(corner), self.centre_of(opposite), strict=True)
                half = self._cell // 2
                box = min(xs) - half, min(ys) - half, max(xs) + half, max(ys) + half
                self.create_rectangle(box, outline=color, width=max(2, self._cell // 12))

    def _draw_pointer(self) -> None:
        self.delete("hover", "cursor")
        point, position = self.cursor or self._pointer, self.position
        if point is None or not self._cell or not position.rules.contains(point):
            return
        if isinstance(self.hover, Color):
            if point not in position.stones:
                self._stone(point, self.hover, see_through=True, tag="hover")
        elif self.hover and position.is_legal(point):
            self._stone(point, position.to_move, see_through=True, tag="hover")
        if self.cursor:
            self._symbol(self.cursor, "cursor", theme.INFO, tag="cursor")

    def _contrast(self, point: Point) -> str:
        return theme.PAPER if self.position.stones.get(point) is Color.BLACK else theme.INK

    def _stone(self, point: Point, color: Color, see_through: bool = False, tag: str = "") -> None:
        self._sprite(point, tag, board_sprites.stone, color, see_through)

    def _symbol(
        self, point: Point, shape: str, color: str, opacity: float = 1.0, tag: str = ""
    ) -> None:
        self._sprite(point, tag, board_sprites.symbol, shape, color, opacity)

    def _sprite(self, point: Point, tag: str, draw: Callable[..., Image], *key: object) -> None:
        if key not in self._sprites:
            image = board_sprites.shrink(draw(*key), self._cell)
            self._sprites[key] = ImageTk.PhotoImage(image, master=self)
        self.create_image(self.centre_of(point), image=self._sprites[key], tags=tag)

    def _text(self, point: Point, text: str, color: str, tag: str = "") -> None:
        if text:
            share = 0.44 if len(text) < 3 else 0.35 if len(text) == 3 else 0.28
            font = theme.sized_font(self._cell * share, bold=True)
            x, y = self.centre_of(point)
            self.create_text(x, y - self._cell // 30, text=text, fill=color, font=font, tags=tag)

    # Pointer and keyboard

    def _move_pointer(self, point: Point | None) -> None:
        if point != self._pointer:
            self._pointer = point
            self.cursor = None if point else self.cursor
            self._draw_pointer()

    def _click(self, event: tk.Event[tk.Canvas], handler: PointHandler | None) -> None:
        self.focus_set()
        point = self.point_at(event.x, event.y)
        if point and handler:
            handler(point)

    def _step_cursor(self, step: tuple[int, int], _event: object) -> str:
        """The first press shows the cursor, on the last move; later ones move it."""
        rules = self.position.rules
        if self.cursor is None:
            self.cursor = next(filter(None, reversed(self.position.moves)), rules.centre)
        else:
            x, y = self.symmetry.point(self.cursor, rules.size)
            if rules.contains(seen := Point(x + step[0], y + step[1])):
                self.cursor = self.symmetry.inverse.point(seen, rules.size)
        self._draw_pointer()
        return "break"

    def _play_cursor(self, event: object) -> str:
        if self.cursor is None:
            return self._step_cursor((0, 0), event)
        if self.on_play:
            self.on_play(self.cursor)
        return "break"
