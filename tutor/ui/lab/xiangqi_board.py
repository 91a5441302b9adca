"""The Xiangqi board. A click picks a piece and shows its moves, and a second click plays one."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from itertools import product

from PIL import Image, ImageDraw, ImageTk

from tutor.i18n import _, language
from tutor.lab.xiangqi.board import EMPTY, FILES, POINTS, RANKS, START, PieceMove
from tutor.lab.xiangqi.pieces import CHARACTERS, LETTERS, piece_name
from tutor.lab.xiangqi.state import Xiangqi
from tutor.ui.widgets import theme
from tutor.ui.widgets.theme import px

_WOOD, _LINE, _IVORY, _RED = "#ecca8e", "#5c4326", "#fff6e0", "#b8231a"
_SMOOTHING = 4


class XiangqiBoard(tk.Canvas):
    def __init__(
        self, parent: tk.Misc, on_move: Callable[[PieceMove], object] | None = None
    ) -> None:
        super().__init__(parent, width=px(90), height=px(100), highlightthickness=0)
        self.configure(background=theme.BACKGROUND)
        self.is_flipped, self.has_characters = False, language() == "zh"
        self.selected: int | None = None
        self._state, self._on_move, self._cell = Xiangqi(START), on_move, 10
        self._last: PieceMove | None = None
        self._offered: list[PieceMove] = []
        self._discs: dict[tuple[str, str, float], ImageTk.PhotoImage] = {}
        self.bind("<Configure>", lambda _event: self.redraw())
        self.bind("<Button-1>", self._click)

    def show(self, state: Xiangqi, last: PieceMove | None, *, may_move: bool = False) -> None:
        self._state, self._last, self.selected = state, last, None
        self._offered = [move for move in state.moves() if may_move and isinstance(move, PieceMove)]
        self.redraw()

    def centre_of(self, point: int) -> tuple[float, float]:
        return self._at(point % FILES, point // FILES)

    def redraw(self) -> None:
        cell = max(10, int(min(self.winfo_width() / 10.4, self.winfo_height() / 11.4)))
        if cell != self._cell:
            self._cell, self._discs = cell, {}
        self.delete("all")
        self._draw_lines()
        state = self._state
        for point in self._last or ():
            self._disc(point, "", theme.INFO, 1.02 if state.board[point] != EMPTY else 0.5, "last")
        if not state.turning and state.in_check:
            general = state.board.index("K" if state.is_red else "k")
            self._disc(general, theme.DANGER, theme.GOLD, 1.2, "check")
        if self.selected is not None:
            self._disc(self.selected, theme.PRIMARY, theme.PRIMARY, 1.06, "selected")
        for point, piece in enumerate(state.board):
            if piece != EMPTY:
                self._draw_piece(point, piece)
        for origin, target in self._offered:
            if origin == self.selected:
                fill, size = (theme.PRIMARY, 0.28) if state.board[target] == EMPTY else ("", 1.04)
                self._disc(target, fill, theme.PRIMARY, size, "legal")

    def _at(self, file: float, rank: float) -> tuple[float, float]:
        step = -self._cell if self.is_flipped else self._cell
        return self.winfo_width() / 2 + (file - 4) * step, self.winfo_height() / 2 - (
            rank - 4.5
        ) * step

    def _draw_lines(self) -> None:
        def line(*points: tuple[float, float]) -> None:
            path = [self._at(*point) for point in points]
            self.create_line(path, fill=_LINE, width=max(1, self._cell // 36))

        def write(file: float, rank: float, text: str, size: float) -> None:
            font = theme.sized_font(self._cell * size)
            self.create_text(self._at(file, rank), text=text, fill=_LINE, font=font)

        self.create_rectangle(*self._at(-1.1, -1.1), *self._at(9.1, 10.1), fill=_WOOD, width=0)
        for rank in range(RANKS):
            line((0, rank), (8, rank))
            write(-0.8, rank, str(rank + 1), 0.3)
        for file in range(FILES):
            line((file, 0), (file, 9 if file in (0, 8) else 4))
            line((file, 5), (file, 9))
            write(file, -0.8, "abcdefghi"[file], 0.3)
        for back, (left, right) in product((0, 7), ((3, 5), (5, 3))):
            line((left, back), (right, back + 2))
        for point, dx, dy in product(POINTS, (-0.08, 0.08), (-0.08, 0.08)):
            x, y = point % FILES + dx, point // FILES + dy
            if START[point] in "CcPp" and 0 < x < 8:
                line((x + 2 * dx, y), (x, y), (x, y + 2 * dy))
        write(4, 4.5, "楚 河　　　　　汉 界" if self.has_characters else _("River"), 0.45)

    def _draw_piece(self, point: int, piece: str) -> None:
        fill, ink = (_IVORY, _RED) if piece.isupper() else (theme.INK, _IVORY)
        x, y = self.centre_of(point)
        if piece in "XxUu":
            self._disc(point, _RED if piece.isupper() else fill, _IVORY, 0.9, "piece")
            rows = [("?", 0.45, 0.0)]
            ink = _IVORY
        else:
            self._disc(point, fill, _RED if piece.isupper() else fill, 0.9, "piece")
            if self.has_characters:
                rows = [(CHARACTERS[piece], 0.52, 0)]
            elif self._cell < 48 or language() == "zh":
                rows = [(LETTERS[piece.lower()], 0.48, 0)]
            else:
                rows = [(LETTERS[piece.lower()], 0.36, -0.12), (piece_name(piece), 0.16, 0.15)]
        for text, size, down in rows:
            font = theme.sized_font(self._cell * size, bold=size > 0.2)
            self.create_text(x, y + down * self._cell, text=text, fill=ink, font=font)

    def _disc(self, point: int, fill: str, edge: str, size: float, tag: str) -> None:
        """As a picture, since Tk does not smooth its own circles."""
        if (key := (fill, edge, size)) not in self._discs:
            side = round(self._cell * size) * _SMOOTHING
            image, width = Image.new("RGBA", (side, side)), self._cell * _SMOOTHING // 18
            ImageDraw.Draw(image).ellipse((0, 0, side - 1, side - 1), fill or None, edge, width)
            self._discs[key] = ImageTk.PhotoImage(image.reduce(_SMOOTHING), master=self)
        self.create_image(self.centre_of(point), image=self._discs[key], tags=tag)

    def _click(self, event: tk.Event[tk.Canvas]) -> None:
        def is_hit(point: int) -> bool:
            x, y = self.centre_of(point)
            return max(abs(x - event.x), abs(y - event.y)) <= self._cell / 2

        point = next(filter(is_hit, POINTS), None)
        move = next((move for move in self._offered if move == (self.selected, point)), None)
        if move and self._on_move:
            self._on_move(move)
        else:
            is_movable = point != self.selected and any(
                move.origin == point for move in self._offered
            )
            self.selected = point if is_movable else None
            self.redraw()
