"""A choice among a few values that are all in sight."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

import ttkbootstrap as ttk

from tutor.ui.widgets import styles
from tutor.ui.widgets.theme import px

T = TypeVar("T")


class SegmentedChoice(ttk.Frame, Generic[T]):
    """`on_choose` hears of every click, also on the chosen one. The caller then sets `value`."""

    def __init__(
        self, parent: tk.Misc, options: Mapping[T, str], on_choose: Callable[[T], object]
    ) -> None:
        super().__init__(parent)
        self._buttons: dict[T, ttk.Button] = {}
        for column, (value, text) in enumerate(options.items()):
            segment = ttk.Button(self, text=text, style=styles.segment_style(), width=0)
            segment.configure(command=partial(on_choose, value))
            segment.grid(row=0, column=column, sticky="ew", padx=(px(3 * bool(column)), 0))
            self.columnconfigure(column, weight=1, uniform="segment")
            self._buttons[value] = segment

    @property
    def value(self) -> T | None:
        return next((key for key, it in self._buttons.items() if it.instate(["selected"])), None)

    @value.setter
    def value(self, value: T) -> None:
        for key, segment in self._buttons.items():
            segment.state(["selected" if key == value else "!selected"])

    def rename(self, value: T, text: str) -> None:
        self._buttons[value].configure(text=text)
