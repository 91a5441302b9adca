"""The mouse wheel, the touchpad, and areas that scroll."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from typing import Any

import ttkbootstrap as ttk

from tutor.ui.widgets import theme
from tutor.ui.widgets.theme import px

PIXELS_A_NOTCH = 30


def wheel(widget: tk.Misc, on_step: Callable[[int], object]) -> None:
    """Call `on_step` with 1 for a notch of the wheel down and -1 for one up, on any system."""
    widget.bind("<MouseWheel>", lambda event: on_step(-1 if event.delta > 0 else 1), add=True)
    if tk.TkVersion < 8.7:
        widget.bind("<Button-4>", lambda _event: on_step(-1), add=True)
        widget.bind("<Button-5>", lambda _event: on_step(1), add=True)
    else:
        widget.bind("<TouchpadScroll>", touchpad_steps(on_step), add=True)


def touchpad_steps(on_step: Callable[[int], object]) -> Callable[[tk.Event[tk.Misc]], None]:
    """A touchpad reports a few pixels at a time: those upwards are the delta's low 16 bits."""
    travelled = 0

    def glide(event: tk.Event[tk.Misc]) -> None:
        nonlocal travelled
        travelled -= (event.delta + 0x8000) % 0x10000 - 0x8000
        while abs(travelled) >= PIXELS_A_NOTCH:
            step = 1 if travelled > 0 else -1
            travelled -= step * PIXELS_A_NOTCH
            on_step(step)

    return glide


def add_scrollbar(frame: tk.Misc, scrolled: Any, on_end: Callable[[], None] | None = None) -> None:
    """Give the widget in cell (0, 0) of `frame` a vertical scrollbar that hides when idle."""
    bar = ttk.Scrollbar(frame, command=scrolled.yview, bootstyle="round")
    frame.grid_rowconfigure(0, weight=1)
    frame.grid_columnconfigure(0, weight=1)

    def follow(first: str, last: str) -> None:
        if float(first) <= 0 and float(last) >= 1:
            bar.grid_remove()
        else:
            bar.grid(row=0, column=1, sticky="ns", padx=(px(3), 0))
        bar.set(first, last)
        if on_end and float(last) > 0.9:
            on_end()

    scrolled.configure(yscrollcommand=follow)


class ScrollableFrame(ttk.Frame):
    """Fill `body`. A scrollbar appears only when it is taller than the room it has.

    A body that is a grid of one column and `tall` rows is stretched to the whole height.
    """

    def __init__(
        self, parent: tk.Misc, width: int = 300, *, centred: bool = False, tall: int = 0
    ) -> None:
        super().__init__(parent)
        self._centred = centred
        self._canvas = tk.Canvas(self, width=px(width), height=px(100), highlightthickness=0)
        self._canvas.configure(background=theme.BACKGROUND, yscrollincrement=px(20))
        self._canvas.grid(row=0, column=0, sticky="nsew")
        add_scrollbar(self, self._canvas)
        self.body = ttk.Frame(self._canvas)
        self._window = self._canvas.create_window(0, 0, window=self.body, anchor="nw")
        self._strut = ttk.Frame(self.body, width=0) if tall else None
        if self._strut:
            self._strut.grid(row=0, column=1, rowspan=tall)
        self._listening: set[str] = set()
        self._canvas.bind("<Configure>", self._fit)
        self.body.bind("<Configure>", self._fit)
        self.bind("<Enter>", lambda _event: self._listen(self._canvas))
        self.bind("<FocusIn>", lambda _event: self._listen(self._canvas))

    def _fit(self, _event: object) -> None:
        width = self._canvas.winfo_width()
        if self._strut:
            self._strut.configure(height=self._canvas.winfo_height())
        height = max(self.body.winfo_reqheight(), self._canvas.winfo_height())
        self._canvas.itemconfigure(self._window, width=width)
        if self._centred:
            self._canvas.coords(self._window, 0, (height - self.body.winfo_reqheight()) // 2)
        self._canvas.configure(scrollregion=(0, 0, width, height))

    def reveal(self, widget: tk.Misc) -> None:
        """Scroll just far enough to show a widget of the body."""
        top = widget.winfo_rooty() - self._canvas.winfo_rooty()
        overflow = top + widget.winfo_height() - self._canvas.winfo_height()
        if top < 0 or overflow > 0:
            self._canvas.yview_scroll(top // px(20) if top < 0 else overflow // px(20) + 1, "units")

    def _listen(self, widget: tk.Misc) -> None:
        """Tk sends the wheel to the widget under the pointer, so each one must pass it on."""
        if isinstance(widget, tk.Text | tk.Toplevel | ttk.Treeview):
            return
        if str(widget) not in self._listening:
            self._listening.add(str(widget))
            wheel(widget, lambda step: self._canvas.yview_scroll(2 * step, "units"))
            widget.bind("<<TraverseIn>>", lambda _event: self.reveal(widget), add=True)
        for child in widget.children.values():
            self._listen(child)
