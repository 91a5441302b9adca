"""A sortable table of any objects."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Literal, TypeVar

import ttkbootstrap as ttk

from tutor.ui.widgets import theme
from tutor.ui.widgets.scrolling import add_scrollbar
from tutor.ui.widgets.theme import px

T = TypeVar("T")
PAGE = 200  # rows are inserted as they are scrolled to, so a long list opens at once


@dataclass(frozen=True)
class TableColumn(Generic[T]):
    """`text` gives a row's cell. Rows sort by `key`, or else by what `text` returns."""

    title: str
    text: Callable[[T], Any]
    width: int = 120
    anchor: Literal["w", "center", "e"] = "w"
    key: Callable[[T], Any] | None = None


class Table(ttk.Frame, Generic[T]):
    """`on_open` follows a double click or Enter; `on_select` gets the selected rows.

    `color` gives a row's text colour, or None for the usual one.
    """

    def __init__(
        self,
        parent: tk.Misc,
        columns: Sequence[TableColumn[T]],
        *,
        on_open: Callable[[T], object] | None = None,
        on_select: Callable[[list[T]], object] | None = None,
        color: Callable[[T], str | None] = lambda _row: None,
        multiple: bool = False,
        empty_text: str = "",
        height: int = 8,
    ) -> None:
        super().__init__(parent)
        self.rows: list[T] = []
        self._columns, self._on_open, self._color = columns, on_open, color
        self._order: tuple[int, bool] | None = None
        self._inserted = 0
        self.tree = ttk.Treeview(
            self,
            columns=[str(index) for index in range(len(columns))],
            show="headings",
            height=height,
            selectmode="extended" if multiple else "browse",
        )
        for index, column in enumerate(columns):
            sort = partial(self.sort_by, index)
            self.tree.heading(index, text=column.title, anchor=column.anchor, command=sort)
            self.tree.column(index, width=px(column.width), minwidth=px(30), anchor=column.anchor)
        self.tree.tag_configure("odd", background=theme.blend(theme.BACKGROUND, theme.BORDER, 0.2))
        self.tree.grid(row=0, column=0, sticky="nsew")
        add_scrollbar(self, self.tree, on_end=self._insert_page)
        self._empty = ttk.Label(self, text=empty_text, foreground=theme.MUTED, justify="center")
        self._empty.configure(wraplength=px(360))
        self.tree.bind("<Double-Button-1>", self._open_clicked)
        self.tree.bind("<Return>", lambda _event: self._open())
        if on_select:
            self.tree.bind("<<TreeviewSelect>>", lambda _event: on_select(self.selection))

    def set_rows(self, rows: Iterable[T]) -> None:
        self.rows = list(rows)
        if self._order:
            column = self._columns[self._order[0]]
            self.rows.sort(key=partial(_sort_key, column), reverse=self._order[1])
        self.tree.delete(*self.tree.get_children())
        self._inserted = 0
        self._insert_page()
        if self.rows:
            self._empty.place_forget()
        else:
            self._empty.place(relx=0.5, rely=0.5, anchor="center")

    def set_empty_text(self, text: str) -> None:
        self._empty.configure(text=text)

    def update_rows(self, rows: Iterable[T]) -> None:
        """Like `set_rows`, and the table stays scrolled as it was."""
        top = self.tree.yview()[0]
        self.set_rows(rows)
        self.tree.yview_moveto(top)

    @property
    def selection(self) -> list[T]:
        return [self.rows[int(item)] for item in self.tree.selection()]

    @property
    def selected(self) -> T | None:
        return next(iter(self.selection), None)

    def select(self, wanted: Callable[[T], bool] = lambda _row: True) -> None:
        """Select the first row that matches, and scroll to it."""
        index = next((index for index, row in enumerate(self.rows) if wanted(row)), None)
        if index is not None:
            while self._inserted <= index:
                self._insert_page()
            self.tree.selection_set(index)
            self.tree.focus(index)
            self.tree.see(index)

    def sort_by(self, index: int) -> None:
        descending = self._order == (index, False)
        self._order = index, descending
        for number, column in enumerate(self._columns):
            arrow = (" ▼" if descending else " ▲") if number == index else ""
            self.tree.heading(number, text=column.title + arrow)
        self.set_rows(self.rows)

    def _insert_page(self) -> None:
        for row in self.rows[self._inserted : self._inserted + PAGE]:
            cells = (column.text(row) for column in self._columns)
            texts = ["" if cell is None else " ".join(str(cell).split()) for cell in cells]
            tags = ["odd"] if self._inserted % 2 else []
            if color := self._color(row):
                self.tree.tag_configure(color, foreground=color)
                tags.append(color)
            self.tree.insert("", "end", iid=str(self._inserted), values=texts, tags=tags)
            self._inserted += 1

    def _open_clicked(self, event: tk.Event[Any]) -> None:
        if self.tree.identify_region(event.x, event.y) == "cell":
            self._open()

    def _open(self) -> None:
        if self._on_open and self.selection:
            self._on_open(self.selection[0])


class TickTable(Table[T]):
    """A click or Space ticks a row, or takes its tick away. `title` heads the ticks."""

    def __init__(
        self,
        parent: tk.Misc,
        title: str,
        columns: Sequence[TableColumn[T]],
        rows: Iterable[T],
        ticked: Iterable[T] = (),
        *,
        on_tick: Callable[[], object] = lambda: None,
        height: int = 9,
    ) -> None:
        ticks = TableColumn(title, self._tick, 70, "center")
        super().__init__(parent, [ticks, *columns], height=height)
        self._ticked, self._on_tick = set(ticked), on_tick
        self.set_rows(rows)
        self.tree.bind("<ButtonRelease-1>", self._clicked)
        self.tree.bind("<space>", lambda _event: self.toggle(self.selection))

    @property
    def ticked(self) -> list[T]:
        return [row for row in self.rows if row in self._ticked]

    def toggle(self, rows: Iterable[T]) -> None:
        self._ticked ^= set(rows)
        for item in self.tree.get_children():
            self.tree.set(item, 0, self._tick(self.rows[int(item)]))
        self._on_tick()

    def _tick(self, row: T) -> str:
        return "✓" * (row in self._ticked)

    def _clicked(self, event: tk.Event[Any]) -> None:
        if self.tree.identify_region(event.x, event.y) == "cell":
            self.toggle(self.selection)


def _sort_key(column: TableColumn[T], row: T) -> tuple[bool, bool, Any]:
    """Blanks, numbers and words may share a column; each kind sorts among its own."""
    value = (column.key or column.text)(row)
    is_text = isinstance(value, str)
    return value is None, is_text, value.casefold() if is_text else value
