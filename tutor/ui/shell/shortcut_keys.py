"""The keys of the current screen, which work wherever the focus is, except while typing."""

from __future__ import annotations

import re
import sys
import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk

from tutor.ui.widgets.keyboard import spellings

IS_MAC = sys.platform == "darwin"


class ShortcutKeys:
    """A key is bound once, on the root, and looked up in `actions()` each time it is pressed."""

    def __init__(
        self, root: tk.Tk, actions: Callable[[], Mapping[str, Callable[[], object]]]
    ) -> None:
        self._root, self._actions = root, actions
        self._bound: set[str] = set()

    def listen_for(self, sequence: str) -> None:
        if sequence not in self._bound:
            on_mac = sequence.replace("Control", "Command") if IS_MAC else sequence
            for keys in spellings(sequence) | spellings(on_mac):
                self._bound.add(keys)
                self._root.bind(keys, partial(self._on_key, sequence))

    def unbind_all(self) -> None:
        for sequence in self._bound:
            self._root.unbind(sequence)

    def _on_key(self, sequence: str, event: tk.Event[tk.Misc]) -> str | None:
        action = self._actions().get(sequence)
        if action is None or _takes_key(event.widget, sequence):
            return None
        action()
        return "break"


def _takes_key(widget: object, sequence: str) -> bool:
    """Whether the focused widget has its own use for a shortcut's key."""
    if re.fullmatch(r"<(Escape|F\d+)>", sequence):
        return False
    moves = sequence[1:-1] in ("Up", "Down", "Left", "Right", "Home", "End", "Prior", "Next")
    if isinstance(widget, ttk.Entry) and widget.instate(["readonly"]):
        return moves
    if isinstance(widget, tk.Entry | tk.Text):
        editable = str(widget.cget("state")) == "normal"
        return editable and sequence not in ("<Control-s>", "<Control-n>", "<Control-o>")
    return moves and isinstance(widget, ttk.Treeview | ttk.Scale | tk.Listbox)
