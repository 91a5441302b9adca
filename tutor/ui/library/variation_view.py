"""A variation tree to click through: lines run to the right, and variations hang below."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import ttkbootstrap as ttk
from PIL import ImageTk

from gomoku import Color
from records import GameRecord, MoveTree
from tutor.common.game_words import legible
from tutor.ui.widgets import board_sprites, theme
from tutor.ui.widgets.theme import px

# A larger tree shows only the current line and the first moves of what branches from it.
MOST_NODES_UNFOLDED = 600
_STEP, _STONE = 36, 30


class VariationCell(NamedTuple):
    column: int
    row: int
    parent_row: int
    is_folded: bool


def lay_out(
    tree: MoveTree, children: Callable[[int], list[int]], unfolded: set[int] | None
) -> dict[int, VariationCell]:
    """Each branch takes the highest row that is free along its whole length."""
    cells: dict[int, VariationCell] = {}
    free_row: dict[int, int] = {}
    branches = [(0, -1)]
    while branches:
        start, parent_row = branches.pop()
        line = [start]
        while (unfolded is None or line[-1] in unfolded) and children(line[-1]):
            line.append(line[-1] + 1)
        columns = range(tree.depth(start) - 1, tree.depth(line[-1]) + 1)
        row = max(parent_row + 1, *(free_row.get(column, 0) for column in columns))
        free_row |= dict.fromkeys(columns, row + 1)
        for node in line:
            goes_on = node + 1 < len(tree) and tree.depth(node + 1) > tree.depth(node)
            above = max(0, parent_row) if node == start else row
            cells[node] = VariationCell(tree.depth(node), row, above, goes_on and node == line[-1])
        for node in line[:-1]:
            branches += [(child, row) for child in reversed(children(node)[1:])]
    return cells


class VariationView(ttk.Frame):
    """Only the cells in sight are drawn, so a tree of any size is quick."""

    def __init__(self, parent: tk.Misc, on_choose: Callable[[int], object]) -> None:
        super().__init__(parent, bootstyle="bordered", padding=px(2))
        self.canvas = canvas = tk.Canvas(self, width=1, height=px(_STEP + 6), highlightthickness=0)
        canvas.configure(background=theme.PAPER, xscrollincrement=1, yscrollincrement=1)
        canvas.grid(row=0, column=0, sticky="nsew")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        canvas.configure(
            xscrollcommand=self._scrollbar("horizontal", canvas.xview, row=1, column=0),
            yscrollcommand=self._scrollbar("vertical", canvas.yview, row=0, column=1),
        )
        self._on_choose = on_choose
        self._record, self._node = GameRecord(), 0
        self._children = cache(self._record.tree.children)
        self.cells: dict[int, VariationCell] = {}
        self._drawn: object = None
        self._stones = {
            side: ImageTk.PhotoImage(
                board_sprites.shrink(board_sprites.stone(side, False), px(_STONE + 2)), master=self
            )
            for side in Color
        }
        canvas.bind("<Configure>", lambda _event: self._reveal())
        canvas.bind("<Button-1>", self._click)

    def show(self, record: GameRecord, node: int) -> None:
        tree = record.tree
        if tree is not self._record.tree:
            self._children = cache(tree.children)
        self._record, self._node = record, node
        line = {0, *tree.path(node), *range(node, tree.leaf(node) + 1)}
        self.cells = lay_out(
            tree, self._children, line if len(tree) > MOST_NODES_UNFOLDED else None
        )
        self._drawn = None
        self._reveal()

    def centre_of(self, node: int) -> tuple[int, int]:
        cell = self.cells[node]
        return _centre(cell.column), _centre(cell.row)

    def _scrollbar(self, orient: Any, view: Any, **place: Any) -> Callable[[Any, Any], None]:
        bar = ttk.Scrollbar(self, orient=orient, command=view, bootstyle="round")

        def follow(first: Any, last: Any) -> None:
            bar.set(first, last)
            if float(first) > 0 or float(last) < 1:
                bar.grid(sticky="nsew", **place)
            else:
                bar.grid_remove()
            self._draw()

        return follow

    def _reveal(self) -> None:
        """Scroll as little as brings the current move and its neighbours into sight."""
        if not self.cells:
            return
        canvas, step = self.canvas, px(_STEP)
        sight = canvas.winfo_width(), canvas.winfo_height()
        last = (max(cell[axis] for cell in self.cells.values()) for axis in (0, 1))
        width, height = (
            max(_centre(n) + step * 2 // 3, s) for n, s in zip(last, sight, strict=True)
        )
        canvas.configure(scrollregion=(0, 0, width, height))
        x, y = self.centre_of(self._node)
        for move_to, at, start, seen, whole, margin in (
            (canvas.xview_moveto, x, canvas.canvasx(0), sight[0], width, 3 * step),
            (canvas.yview_moveto, y, canvas.canvasy(0), sight[1], height, 2 * step),
        ):
            margin = min(margin, seen // 2)
            move_to(min(max(start, at + margin - seen), at - margin) / whole)
        self._draw()

    def _draw(self) -> None:
        canvas, step = self.canvas, px(_STEP)
        left, top = canvas.canvasx(0), canvas.canvasy(0)
        right, bottom = left + canvas.winfo_width(), top + canvas.winfo_height()
        if self._drawn == (left, top, right, bottom):
            return
        self._drawn = (left, top, right, bottom)
        canvas.delete("all")
        stems: dict[tuple[int, int], int] = {}
        shown = []
        for node, cell in self.cells.items():
            x, y = self.centre_of(node)
            if left - step < x < right + step:
                if cell.row > cell.parent_row:
                    stems[x - step, _centre(cell.parent_row)] = y
                if top - step < y < bottom + step:
                    shown.append(node)
                    ends = x - step * bool(node), y, x, y
                    canvas.create_line(ends, fill=theme.MUTED)
        for (x, start), end in stems.items():
            canvas.create_line(x, start, x, end, fill=theme.MUTED)
        for node in shown:
            self._draw_node(node)

    def _draw_node(self, node: int) -> None:
        canvas, record = self.canvas, self._record
        (x, y), half = self.centre_of(node), px(_STEP) // 2
        if node == self._node:
            fill = theme.blend(theme.PAPER, theme.PRIMARY, 0.35)
            box = x - half + 1, y - half + 1, x + half - 1, y + half - 1
            canvas.create_rectangle(box, fill=fill, outline=theme.PRIMARY, width=px(1))
        if node:
            side = record.color(node)
            canvas.create_image(x, y, image=self._stones[side])
            ink = theme.PAPER if side is Color.BLACK else theme.INK
            text = legible(str(record.tree.move(node) or "–"))
            canvas.create_text(x, y - 1, text=text, fill=ink, font=theme.sized_font(px(11)))
        else:
            side_length = px(8)
            box = x - side_length, y - side_length, x + side_length, y + side_length
            canvas.create_rectangle(box, fill=board_sprites.WOOD, outline=theme.MUTED)
        note = record.tree.note(node)
        if note.comment or note.marks or note.arrows or note.grade is not None:
            corner = x + half - px(11), y - half + px(2), x + half - px(3), y - half + px(10)
            canvas.create_oval(corner, fill=theme.INFO, outline=theme.PAPER)
        if self.cells[node].is_folded:
            canvas.create_text(x + half + px(1), y, text="›", fill=theme.MUTED, font=theme.BOLD)

    def _click(self, event: tk.Event[tk.Canvas]) -> None:
        at = self.canvas.canvasx(event.x), self.canvas.canvasy(event.y)
        place = tuple(round((each - _centre(0)) / px(_STEP)) for each in at)
        for node, cell in self.cells.items():
            if cell[:2] == place:
                self._on_choose(node)
                return


def _centre(index: int) -> int:
    return px(3) + px(_STEP) // 2 + index * px(_STEP)
